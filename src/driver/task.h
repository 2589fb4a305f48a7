// What the Lua of a run may ask of the driver. A task is one branch of a run, on its coroutine.
// After a function marked "then yield", the caller must yield that coroutine at once.
#pragma once

#include "driver/driver.h"

// What started a run.
typedef struct wf_cause {
    const char *name;
    wf_entity initiator, trigger;
    const wf_value *value; // NULL: none.
} wf_cause;

// These give nothing outside a run.
wf_entity wf_task_owner(const wf_driver *driver); // Whose script it is.
// The same, but within a node that is made of a graph, that node's target.
wf_entity wf_task_self(const wf_driver *driver);
const wf_cause *wf_task_cause(const wf_driver *driver);
const wf_program *wf_task_program(const wf_driver *driver);
int wf_task_arguments(const wf_driver *driver); // The registry reference of a call's, or LUA_NOREF.
// Pushes the table that holds the state of self's nodes.
void wf_task_push_states(wf_driver *driver, lua_State *L);

// Why `L` cannot wait at this node now, or NULL if it can; then the task is at that node.
const char *wf_task_arrive(wf_driver *driver, lua_State *L, int node);

void wf_task_sleep(wf_driver *driver, int64_t ticks); // Then yield.
// The inline `wait`, which can always wait. `node` is 0 outside a strand. Then yield.
void wf_task_sleep_at(wf_driver *driver, int node, int64_t ticks);
// Waits for an event, or with a NULL name for the end of a motion. It also ends when another
// entity that it listens to is destroyed, or after `timeout` ticks unless that is 0. Then yield.
void wf_task_listen(wf_driver *driver, wf_entity target, const char *name, wf_motion motion,
                    int64_t timeout);
const wf_event *
wf_task_heard(const wf_driver *driver); // After the yield. NULL if it heard nothing.

// Follows an output's fibers, with the value on top of `L` for the node's `store`. True: then
// yield. If it `waits`, the task goes on only when all that follows from them has ended.
bool wf_task_fire(wf_driver *driver, lua_State *L, const char *output, bool waits);
void wf_task_reach(wf_driver *driver, lua_State *L, int fiber);

// Looping fibers that a goto function may follow by itself. 0: then yield, and ask again with
// `resumed` set. An inline loop asks `after_pass`, and takes its turn as a node that fired would.
int wf_task_take_loop_budget(wf_driver *driver, int node, bool after_pass, bool resumed);
void wf_task_return_loop_budget(wf_driver *driver, int loop_budget);

// Between these two the node can be interrupted: by its side input, or by `target`'s destruction.
void wf_task_watch(wf_driver *driver, wf_entity target);
void wf_task_unwatch(wf_driver *driver);
bool wf_task_interrupted(const wf_driver *driver);
void wf_task_interrupt(wf_driver *driver, int node); // Wherever self runs this node.

// Moves a function and its arguments from `L` to a task of its own, at the same node. Once all such
// helpers are added, yield; wf_task_helped then tells whether none of them gave false.
void wf_task_add_helper(wf_driver *driver, lua_State *L, int arguments);
bool wf_task_helped(wf_driver *driver);

// Runs a graph, with the table on top of `L` as its arguments. Then yield. If it ends by
// wf_task_finish, the coroutine resumes with that result and value.
void wf_task_call(wf_driver *driver, lua_State *L, wf_program *program);
// The same, with `target` as its self. Above the arguments is the table for its nodes' states.
void wf_task_call_as_node(wf_driver *driver, lua_State *L, wf_program *program, wf_entity target);
const wf_node_type *wf_task_caller(const wf_driver *driver); // NULL if the run was not called.
// Fires an output of that node, with the value on top of `L`. Then yield.
void wf_task_fire_caller(wf_driver *driver, lua_State *L, const char *output);
void wf_task_finish(wf_driver *driver, lua_State *L); // Takes those two from `L`. Then yield.
// Cancels an entity's runs, of one script or with a NULL name of all. Then yield.
void wf_task_stop(wf_driver *driver, wf_entity entity, const char *script);
// False if none of the entity's scripts has the state. Otherwise, then yield.
bool wf_task_go_to_state(wf_driver *driver, lua_State *L, wf_entity entity, const char *name);
const char *
wf_task_owning_state(const wf_driver *driver); // The one that its run belongs to, or NULL.
