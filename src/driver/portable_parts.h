// What describing and restoring share.
#pragma once

#include "driver/handles.h"
#include "driver/internal.h"
#include "driver/portable.h"

// What a task is doing, as its "wait" has it.
typedef enum wf_standing {
    WF_STANDS_AT_NODE, // It is due to start it, or is a join that waits.
    WF_STANDS_IN_TIME,
    WF_STANDS_IN_EVENT,
    WF_STANDS_IN_MOTION,
    WF_STANDS_IN_GRAPH,
    WF_STANDS_IN_TARGETS,
    WF_STANDS_IN_PASS,
    // The rest are of a run that has used its loop budget.
    WF_STANDS_IN_FIRE,
    WF_STANDS_IN_LOOP,
    WF_STANDS_IN_PAUSE,
} wf_standing;

extern const char *const wf_standing_names[], *const wf_start_kind_names[]; // Each ends with NULL.

// Pushes what tells a program from the entity's others: `script "open"`, and a number if need be.
const char *wf_push_script_key(lua_State *L, const wf_actor *actor, const wf_program *program);
bool wf_run_is_outdated(const wf_run *run);
