// A node's `ctx`. There is one for each node of a script, shared by all its runs: it says which
// node is asking, and the driver knows which run.
#pragma once

#include "api/convert.h"
#include "driver/task.h"

typedef struct wf_context {
    int program, node;
} wf_context;

void wf_open_context(lua_State *L);
void wf_push_context(lua_State *L, wf_context context);
// The node that a ctx stands for. Raises an error unless its script is the one running.
const wf_plan_node *wf_check_context(lua_State *L, int index);
// The same for a node that is about to wait.
const wf_plan_node *wf_check_waiting(lua_State *L, int index, const char *verb);
int64_t wf_check_ticks(lua_State *L, int index); // From seconds.
// The error that unwinds an interrupted node as far as `act`.
bool wf_is_interruption(lua_State *L, int index);
