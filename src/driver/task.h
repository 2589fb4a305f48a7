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

// What a node's ctx is. There is one for each node of a program, shared by all its runs.
typedef struct wf_context {
    int program, node;
} wf_context;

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
// The same for a long one at which its function can be entered again. True: that function must
// return at once. Otherwise yield.
bool wf_task_sleep_long(wf_driver *driver, lua_State *L, int node, int64_t ticks);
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
void wf_task_add_helper(wf_driver *driver, lua_State *L, int arguments, wf_entity target);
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

// The table in which a node keeps how far it has come, until it ends.
void wf_task_push_progress(wf_driver *driver, lua_State *L);
bool wf_task_has_progress(const wf_driver *driver);
// In place of that table, for a node with nothing to keep but its motion. A save has it as
// `progress.motion`. The motion is stopped when the node ends or is cancelled.
void wf_task_hold_motion(wf_driver *driver, wf_motion motion);
wf_motion wf_task_motion(const wf_driver *driver);
void wf_task_end_progress(wf_driver *driver, lua_State *L); // Of either kind.
// The tick at which a wait for a condition gives up, or 0.
int64_t wf_task_deadline(const wf_driver *driver);
void wf_task_set_deadline(wf_driver *driver, int64_t tick);
// Before the sleep of one tick between two looks at the condition, which is a function in `L`. If
// that reads only variables, the task is then woken only once one has changed, or at its deadline.
void wf_task_doze(wf_driver *driver, lua_State *L, int condition);
void wf_task_end_doze(wf_driver *driver); // The wait for that condition is over.
// The driver's clock, but an entity that has travelled here keeps its own.
int64_t wf_task_clock(const wf_driver *driver);

// Replaying: a restored task calls its node again, up to the wait that was under way. While it
// does, each request above must first be put to wf_task_replay.
typedef enum wf_task_request {
    WF_ASKS_TIME,
    WF_ASKS_EVENT,
    WF_ASKS_MOTION,
    WF_ASKS_GRAPH,
    WF_ASKS_TARGETS,
    WF_ASKS_FIRE,
    WF_ASKS_TURN, // To change state, or to fire its caller's output.
    WF_ASKS_END,  // To finish, or to stop a script.
} wf_task_request;

typedef enum wf_replay {
    WF_REPLAY_WAITS,     // That is under way already. Yield, as if it had just been asked for.
    WF_REPLAY_SKIPS,     // It came before that wait, and is not done again.
    WF_REPLAY_ASKS_AGAIN // The node has changed. Yield, and then ask for real.
} wf_replay;

bool wf_task_replaying(const wf_driver *driver);
wf_replay wf_task_replay(wf_driver *driver, wf_task_request request);
// Whether the wait under way is for an event of another name.
bool wf_task_awaits_other_event(const wf_driver *driver, const char *name);
void wf_task_end_replay(wf_driver *driver); // The node has ended with no wait. Then yield.
wf_entity wf_task_replayed_target(const wf_driver *driver);
// In place of wf_task_add_helper, for as long as one is left.
bool wf_task_has_restored_helper(const wf_driver *driver);
void wf_task_resume_helper(wf_driver *driver, lua_State *L, int arguments);
// In place of either call. The table of the nodes' states stays on top of `L`.
void wf_task_resume_call(wf_driver *driver, lua_State *L, wf_entity target);
