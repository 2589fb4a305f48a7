// What a driver's next ticks depend on, as hashes. Between ticks.
#pragma once

#include "driver/driver.h"
#include "model/hash.h"

// Is told of each Lua value that holds state, by its registry reference or LUA_NOREF, and of a
// number that stands for its place.
typedef struct wf_state_finder {
    void (*find)(void *user, uint64_t place, int reference);
    void *user;
} wf_state_finder;

// Runs, timers and listeners. It finds coroutines and the states of nodes for `runs`, and the
// tables of Controller and Script variables for `variables`.
void wf_driver_hash_runs(const wf_driver *driver, wf_hash *hash, wf_state_finder runs,
                         wf_state_finder variables);
void wf_driver_hash_events(const wf_driver *driver, wf_hash *hash);
