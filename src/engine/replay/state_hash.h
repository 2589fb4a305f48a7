// A hash of all that the next ticks depend on, input aside. docs/replays.md says what is out of
// its reach.
#pragma once

#include "engine/engine.h"
#include "model/hash.h"

enum {
    WF_STATE_ENTITIES,
    WF_STATE_VARIABLES,
    WF_STATE_RUNS,
    WF_STATE_EVENTS,
    WF_STATE_RANDOM,
    WF_STATE_SCREENS,
    WF_STATE_LUA,
    WF_STATE_PARTS
};

extern const char *const wf_state_part_names[WF_STATE_PARTS];

typedef struct wf_state_hash {
    uint32_t parts[WF_STATE_PARTS];
    int64_t words; // As wf_hash has it.
} wf_state_hash;

// Between ticks, and outside the sandbox's limits. Only engines that trace alike agree.
wf_state_hash wf_engine_hash(wf_engine *engine);
void wf_state_hash_write(const wf_state_hash *hash, wf_text *text); // Hex parts, between dashes.
bool wf_state_hash_read(const char *text, wf_state_hash *hash);
