// The timer wheel has a slot for each of the next ticks. Longer waits sit in a heap, where they
// cost nothing until their tick comes.
#include "driver/prefetch.h"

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
            wf_prefetch_task(WF_OWNER(third, wf_task, queue));
        if (task->run->run_extras && task->run->run_extras->has_pointer)
            wake_with_pointer(driver, task);
        else
            wf_wake(driver, task);
    }
}
