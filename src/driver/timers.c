// The timer wheel has a slot for each of the next ticks. Longer waits sit in a heap, where they
// cost nothing until their tick comes.
#include "driver/internal.h"

void wf_collect_timers(wf_driver *driver) {
    // A far timer began before any in the wheel that ends on the same tick.
    wf_priority_queue *far = &driver->far_timers;
    while (far->entries.count && far->entries.items[0].key <= driver->now)
        wf_list_append(&driver->due, &wf_priority_queue_pop(far)->queue);
    wf_list_splice(&driver->due, &driver->wheel[driver->now & (WF_WHEEL_SLOTS - 1)]);
}

bool wf_timers_pending(const wf_driver *driver) {
    if (driver->far_timers.entries.count || !wf_list_empty(&driver->due)) return true;
    for (int i = 0; i < WF_WHEEL_SLOTS; i++)
        if (!wf_list_empty(&driver->wheel[(driver->now + i) & (WF_WHEEL_SLOTS - 1)])) return true;
    return false;
}

// With thousands of runs, most of a resume is waiting for its memory. These are only hints: Lua
// allocates a coroutine's state, stack and call records one after another, and likewise a table
// and its fields, so they usually lie together. The `agents` benchmark is about a tenth slower
// without them. Unless this is inlined, GCC finds that it has no effect and drops the call.
static inline __attribute__((always_inline)) void prefetch(const wf_task *task) {
    enum { LINE = 64, STATE_AND_STACK_BOTTOM = 6 * LINE, CALLS = 15 * LINE, END = 18 * LINE };
    const char *thread = (const char *)task->thread, *variables = task->variables;
    __builtin_prefetch(task->run);
    if (!thread) return;
    for (int at = 0; at < STATE_AND_STACK_BOTTOM; at += LINE) __builtin_prefetch(thread + at);
    for (int at = CALLS; at < END; at += LINE) __builtin_prefetch(thread + at);
    if (!variables) return;
    __builtin_prefetch(variables);
    __builtin_prefetch(variables + LINE);
}

// A run that a press queued starts with the pointer where that press had it.
static void wake_with_pointer(wf_driver *driver, wf_task *task) {
    wf_xy pointer = task->run->run_extras->pointer;
    task->run->run_extras->has_pointer = false;
    driver->pointer = &pointer;
    wf_wake(driver, task);
    driver->pointer = NULL;
}

void wf_wake_due(wf_driver *driver) {
    while (!wf_list_empty(&driver->due) && driver->budget > 0) {
        wf_link *first = driver->due.next;
        wf_task *task = WF_OWNER(first, wf_task, queue);
        if (task->dozing && wf_pass_over(driver, task)) continue;
        wf_link *third = first->next->next;
        __builtin_prefetch(third->next);
        if (first->next != &driver->due && third != &driver->due)
            prefetch(WF_OWNER(third, wf_task, queue));
        if (task->run->run_extras && task->run->run_extras->has_pointer)
            wake_with_pointer(driver, task);
        else
            wf_wake(driver, task);
    }
}
