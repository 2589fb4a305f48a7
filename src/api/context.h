// A node's `ctx`. There is one for each node of a script, shared by all its runs: it says which
// node is asking, and the driver knows which run.
#pragma once

#include "api/convert.h"
#include "driver/task.h"

void wf_open_context(lua_State *L);
void wf_push_context(lua_State *L, wf_context context);
// The node that a ctx stands for. Raises an error unless its script is the one running.
const wf_plan_node *wf_check_context(lua_State *L, int index);
// The same for a node that is about to wait.
const wf_plan_node *wf_check_waiting(lua_State *L, int index, const char *verb);
int64_t wf_check_ticks(lua_State *L, int index); // From seconds.
// The error that unwinds an interrupted node as far as `act`.
bool wf_is_interruption(lua_State *L, int index);
void wf_raise_if_interrupted(lua_State *L);
// As wf_check_waiting, for a node that need not be declared to wait.
const wf_plan_node *wf_check_can_yield(lua_State *L, int index, const char *verb);
// Puts a request to a task that is being replayed. If that is its wait, this yields, with `kept`
// values on the stack for `goes_on`. True: the request is not to be carried out.
bool wf_is_replayed(lua_State *L, wf_task_request request, int kept, lua_KFunction goes_on);
void wf_check_output(lua_State *L, const wf_node_type *type, const char *name);

// In these two, the ctx is the first argument.
void wf_push_node_state(lua_State *L);
// A collection on top of the stack is for this node. If that is a game's Lua, it gets a plain copy.
void wf_hand_to_node(lua_State *L);

// l_calls.c
extern const luaL_Reg wf_calling_methods[];
int wf_l_run_graph(lua_State *L); // The `run` of every node that is made of a graph.
