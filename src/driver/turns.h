// When each waiting task is due, and where it stands among those that wait for the same. A task
// does not know these itself, so they are gathered from the timers and the lists of listeners.
#pragma once

#include "base/index.h"
#include "driver/internal.h"

typedef struct wf_turn {
    bool is_timed;
    int64_t ticks;
    int64_t order;                           // From 1. 0: it is in no queue.
    int place, watch_place, broadcast_place; // From 1, likewise.
    wf_entity from;                          // Whom it listens to.
} wf_turn;

typedef struct wf_turns {
    wf_index by_task;
    WF_ARRAY(wf_turn) all;
} wf_turns;

// Pushes a table that has, by the address of a script's instance, the entities that it listens to.
wf_turns wf_turns_gather(const wf_driver *driver);
void wf_turns_add_queue(wf_turns *turns, const wf_link *queue, int64_t *order);
wf_turn wf_turn_of(const wf_turns *turns, const wf_task *task);
void wf_turns_free(wf_turns *turns);
