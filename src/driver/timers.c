// The timer wheel has a slot for each of the next ticks. Longer waits sit in a heap, where they
// cost nothing until their tick comes.
#include "driver/internal.h"

void wf_collect_timers(wf_driver *driver) {
    // A far timer began before any in the wheel that ends on the same tick.
    wf_heap *far = &driver->far_timers;
    while (far->entries.count && far->entries.items[0].key <= driver->now)
        wf_list_append(&driver->due, &wf_heap_pop(far)->queue);
    wf_list_splice(&driver->due, &driver->wheel[driver->now & (WF_WHEEL_SLOTS - 1)]);
}

bool wf_timers_pending(const wf_driver *driver) {
    if (driver->far_timers.entries.count || !wf_list_empty(&driver->due)) return true;
    for (int i = 0; i < WF_WHEEL_SLOTS; i++)
        if (!wf_list_empty(&driver->wheel[(driver->now + i) & (WF_WHEEL_SLOTS - 1)])) return true;
    return false;
}

// With thousands of runs, most of a resume is waiting for its memory.
static void prefetch_after(const wf_driver *driver, const wf_link *link) {
    if (link->next == &driver->due) return;
    const wf_task *next = WF_OWNER(link->next, wf_task, queue);
    __builtin_prefetch(next->queue.next);
    __builtin_prefetch(next->run);
    __builtin_prefetch(next->thread);
}

void wf_wake_due(wf_driver *driver) {
    while (!wf_list_empty(&driver->due) && driver->budget > 0) {
        prefetch_after(driver, driver->due.next);
        wf_wake(driver, WF_OWNER(driver->due.next, wf_task, queue));
    }
}
