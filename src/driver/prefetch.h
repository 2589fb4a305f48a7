// Asking for the memory of the tasks that are about to be woken.
#pragma once

#include "driver/internal.h"

// With thousands of runs, most of a resume is waiting for its memory. These are only hints: Lua
// allocates a coroutine's state, stack and call records one after another, and likewise a table
// and its fields, so they usually lie together. The `agents` benchmark is about a tenth slower
// without them. Unless this is inlined, GCC finds that it has no effect and drops the call.
static inline __attribute__((always_inline)) void wf_prefetch_task(const wf_task *task) {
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

// That of the event so many places behind the next. Any actor in its slot will do for a hint.
static inline const wf_actor *wf_actor_ahead(const wf_driver *driver, int places) {
    uint32_t index = driver->front.items[driver->delivered + places].target.index;
    return index < (uint32_t)driver->actors.count ? driver->actors.items[index] : NULL;
}

// The listener that such an event most likely wakes is its entity's newest.
static inline const wf_listener *wf_listener_ahead(const wf_driver *driver, int places) {
    const wf_actor *actor = wf_actor_ahead(driver, places);
    if (!actor || wf_list_empty(&actor->listeners)) return NULL;
    return WF_OWNER(actor->listeners.previous, wf_listener, on_target);
}

// When a crowd's motions end together, each event leads through several records to a coroutine,
// none of them in the cache. So each is asked for one event before it is read.
static inline __attribute__((always_inline)) void wf_prefetch_listeners(const wf_driver *driver) {
    enum { RUN_EXTRAS = 1, THREAD, TASK, LISTENER, ACTOR };
    if (driver->front.count - driver->delivered <= ACTOR) return;
    __builtin_prefetch(wf_actor_ahead(driver, ACTOR));
    const wf_listener *listener = wf_listener_ahead(driver, LISTENER);
    if (listener) {
        __builtin_prefetch(listener);
        __builtin_prefetch(&listener->motion);
    }
    listener = wf_listener_ahead(driver, TASK);
    if (listener && listener->task) {
        __builtin_prefetch(listener->task);
        __builtin_prefetch(&listener->task->task_extras);
    }
    listener = wf_listener_ahead(driver, THREAD);
    if (listener && listener->task) {
        wf_prefetch_task(listener->task);
        __builtin_prefetch(listener->task->frame);
        __builtin_prefetch(listener->task->task_extras);
        __builtin_prefetch(&listener->task->task_extras->motion);
    }
    listener = wf_listener_ahead(driver, RUN_EXTRAS);
    if (listener && listener->task) __builtin_prefetch(listener->task->run->run_extras);
}
