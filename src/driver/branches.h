// The runs that are under way, for a debugger. What these give is good until the driver goes on.
#pragma once

#include "driver/driver.h"

// One branch of a run, or a whole run that has not begun.
typedef struct wf_branch {
    const struct wf_run *run; // The same for each branch of one run. A called graph has its own.
    const struct wf_task *task;
    wf_node_location at;
    wf_entity self;    // In a node that is made of a graph, its target.
    const char *state; // The one that it belongs to, or NULL.
    const char *event; // That started the run.
    int variables;     // The registry reference of its Script variables, or LUA_NOREF.
    bool executing;
} wf_branch;

typedef WF_ARRAY(wf_branch) wf_branches;

typedef enum wf_wait_kind {
    WF_WAITS_NOT,       // It is executing.
    WF_WAITS_TURN,      // It can go on.
    WF_WAITS_RUN,       // It is queued behind another.
    WF_WAITS_TIME,      // `ticks` more.
    WF_WAITS_CONDITION, // Which it tests on each tick.
    WF_WAITS_EVENT,     // An `event`, from the `entity` unless that is null.
    WF_WAITS_MOTION,    // Of the `entity`.
    WF_WAITS_JOIN,      // Its other fibers.
    WF_WAITS_GRAPH,     // That it has called.
    WF_WAITS_PASS,      // That it has fired.
    WF_WAITS_TARGETS,   // The node acts on several.
    WF_WAITS_NEXT_TICK, // The run has used this tick's loop budget.
    WF_WAITS_STATE,     // It is no run, but the state that a script is in.
} wf_wait_kind;

typedef struct wf_wait {
    wf_wait_kind kind;
    int64_t ticks; // With an event, its timeout. Negative: none.
    const char *event;
    wf_entity entity;
} wf_wait;

void wf_driver_branches(const wf_driver *driver, wf_branches *found); // Appends.
// Appends the state that each script is in, as a branch at that node, with no task or event.
void wf_driver_states(const wf_driver *driver, wf_branches *found);
// The table of each ctx.state that an entity's nodes have, as a registry reference, or LUA_NOREF.
int wf_driver_node_states(const wf_driver *driver, wf_entity entity);
// Where it has one of its Script variables: its pass may have a copy of its own.
int wf_branch_table(const wf_branch *branch, const char *variable);
wf_wait wf_branch_wait(const wf_driver *driver, const wf_branch *branch);
