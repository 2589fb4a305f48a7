// What the files that restore a driver share. Nothing in the tables that they read can be trusted,
// so whatever is not as expected counts as absent.
#pragma once

#include "driver/portable_parts.h"

// A task or a listener that is to take its place in a list, once all of them are known.
typedef struct wf_placing {
    wf_link *list, *link; // With no list, a timer.
    int64_t place, ticks;
    int serial;
} wf_placing;

typedef WF_ARRAY(wf_placing) wf_placings;

typedef struct wf_restorer {
    wf_driver *driver;
    lua_State *L;
    const wf_porter *porter;
    wf_placings queued, listening;
} wf_restorer;

// These read a field of the table at `index`, and leave the stack as it is.
const char *wf_text_in(lua_State *L, int index, const char *key);
int64_t wf_number_in(lua_State *L, int index, const char *key, int64_t fallback);
bool wf_flag_in(lua_State *L, int index, const char *key);
wf_handle wf_handle_in(lua_State *L, int index, const char *key, int tag);
wf_handle wf_pop_handle(lua_State *L, int tag); // Null if the value is anything else.
// Pushes the field, or an empty table if that is none. Gives its length.
int wf_push_table_in(lua_State *L, int index, const char *key);

wf_program *wf_script_named(lua_State *L, const wf_actor *actor, const char *key); // May be NULL.
// The instance that a table names with "script", and "start", "state" or "exit". May be NULL.
wf_script_instance *wf_instance_named(lua_State *L, int index, wf_actor *actor);
int wf_node_named(const wf_plan *plan, const char *id); // 0 if it is gone, or dead code.
// Its value lasts until the porter is next asked for one.
wf_event wf_event_in(const wf_restorer *r, int index);
void wf_restore_run(wf_restorer *r, wf_actor *actor, int index);

// changed_runs.c: what becomes of a run whose script is no longer as it was.
// The id of a node that the run stands at and the script has lost, or NULL.
const char *wf_lost_node(lua_State *L, const wf_plan *plan, int run);
// Its own start, or the likest that its script has left. May be NULL.
wf_script_instance *wf_start_for(lua_State *L, int run, wf_actor *actor);
// Whether one of the saved tasks stands at a node that leads to this one.
bool wf_is_yet_to_come(lua_State *L, const wf_plan *plan, int tasks, int node);
// A node that will never be taken up cannot clean up either, so these stop its motions for it.
void wf_abandon_task(const wf_restorer *r, int task, int depth);
void wf_abandon_run(const wf_restorer *r, int run, int depth);
