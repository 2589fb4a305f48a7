// The driver's records. An actor is an entity's scripts; an instance is one way for one of them to
// start; a run is one such start; a task is one branch of a run. A sleeping run holds one of each,
// so these stay small.
#pragma once

#include <lauxlib.h>

#include "base/limits.h"
#include "base/list.h"
#include "driver/priority_queue.h"
#include "driver/task.h"

typedef struct wf_actor wf_actor;
typedef struct wf_run wf_run;

struct wf_program {
    const wf_plan *plan;
    int number;
    int contexts;             // The registry reference of its nodes' ctx, by id.
    int *functions;           // Registry references, from index 1.
    wf_strings *events;       // For each start, interned.
    wf_pool *frames;          // For each region.
    wf_integers spare_tables; // Of runs' variables, as registry references.
    wf_integers spare_kept;   // Likewise, of sleepers' locals.
    bool outdated;            // A reload has replaced it.
};

typedef struct wf_script_instance {
    wf_link runs; // Under way, then queued.
    wf_actor *actor;
    wf_program *program;
    int start;
    int16_t run_count;
    bool batched; // Its script is plain, with no other start.
    bool bound;   // It listens to all that it should.
} wf_script_instance;

// An instance or a task that wants events from an entity other than by owning it.
typedef struct wf_listener {
    wf_link on_broadcast, on_target;
    wf_script_instance *instance;
    wf_task *task;
    const char *name;
    wf_motion motion;
    struct wf_listener *next_of_actor;
    int place, last_place; // In the roster, from 1: its own, and the end of a batch that it heads.
} wf_listener;

// The batched listeners to `tick`, in order.
typedef struct wf_roster {
    WF_ARRAY(wf_listener *) members;
    WF_ARRAY(int) loops;       // By member: which loop calls the batch that it heads.
    int functions, columns[4]; // Registry references. A column has one value for each member.
    bool stale;
} wf_roster;

// Which state one script is in, on one entity. The names are interned.
typedef struct wf_machine {
    wf_program *program;
    const char *state;
    const char *named; // What scripts are told: the state before, until the run of this one begins.
    bool started;      // It has been given a state to enter, by `spawn` or by a script.
    bool begun;        // The run of this state has.
    bool warned, restored;
    uint64_t delivery; // In which it began. A state does not hear the event that led to it.
    int64_t changes_tick;
    int changes;
    struct wf_machine *next;
} wf_machine;

struct wf_actor {
    wf_link listeners; // To this entity.
    wf_entity entity;
    int variables, states; // Registry references.
    wf_listener *own_listeners;
    wf_machine *machines;
    int64_t clock; // How far its own is ahead of the driver's, since it travelled here.
    int instance_count;
    wf_script_instance instances[];
};

typedef struct wf_node_slot {
    wf_task *waiting; // To start this node.
    int busy;         // Tasks suspended in this node, or due to loop back to it.
    wf_link parked;   // Joins that wait for this node. {0} until the first.
} wf_node_slot;

// One entry into a region: the slots of its nodes, then a mark for each fiber into a join.
typedef struct wf_frame {
    int users, region;
    wf_node_slot slots[];
} wf_frame;

typedef enum wf_task_state {
    WF_RUNNING,
    WF_WAITING,   // To start its node: ready, or a parked join.
    WF_SUSPENDED, // Until a timer, an event, a called graph or its helpers wake it.
    WF_DEFERRED,  // On one of its run's lists or ready to go on, with no need to be woken.
    WF_PAUSING,   // The run has used this tick's loop budget, and goes on next tick.
    // What a task has asked for as it yields.
    WF_CALLING,
    WF_STOPPING,
    WF_FINISHING,
    WF_CHANGING_STATE,
} wf_task_state;

struct wf_task {
    wf_link queue; // A timer's slot, the due list, a list of its run's, or a slot's parked joins.
    lua_State *thread;
    wf_run *run;
    const void *variables; // Where its entity's are, to prefetch them. May be NULL.
    wf_frame *frame;       // NULL in a closed branch that is one function.
    int node;
    uint8_t state;
    uint8_t arguments; // On its thread, for the next resume.
    bool counted : 1;  // In its slot's `busy`.
    bool interruptible : 1, interrupted : 1, helper_failed : 1, parked_behind : 1, held : 1;
    bool asleep : 1; // In a long `wait`, with no thread.
    bool dozing : 1; // In a `wait_until` whose variables have not changed.
    int heap_place;  // Plus one, in the heap of far timers or of ready tasks.
    int thread_reference;
    int kept; // While it is asleep: the registry reference of an array of its locals, or 0.
    wf_link in_run;
    struct wf_task_extras *task_extras;
};

typedef struct wf_pass {
    int users;      // Its tasks, and the passes within it.
    int node;       // That fired it.
    int table;      // The registry reference of its copy of a variable, or LUA_NOREF.
    bool abandoned; // The node that waited for it was cancelled.
    wf_task *firer; // If that waits for it.
    struct wf_pass *outer;
} wf_pass;

// What few tasks need.
typedef struct wf_task_extras {
    wf_listener *listener, *watch;
    wf_run *callee;
    wf_pass *pass, *awaited;
    wf_task *leader; // Of a helper.
    int helpers;
    wf_entity target;     // Of its node, unless that is self.
    int64_t deadline;     // Of a wait for a condition, or 0.
    struct wf_doze *doze; // Of one that reads only variables.
    int progress;         // A registry reference, or 0.
    wf_motion motion;     // That its node holds in place of that, or null.

    // Only until a restored task is taken up.
    wf_task *task;
    wf_link replay;
    int resumed;      // The registry reference of what its function is given, or 0.
    uint8_t replayed; // A wf_standing.
    bool was_due, starts_afresh;
} wf_task_extras;

// What only runs with loops, outputs, calls, tangled joins or a queued press need.
typedef struct wf_run_extras {
    wf_link loops, fires;
    int64_t budget_tick;
    int loop_budget;
    int parked_behind; // Joins that wait for a later node, without which there is no deadlock.
    bool paused, warned;
    bool has_pointer; // Of the event that queued the run, until the run starts.
    wf_xy pointer;
    wf_task *caller;
    wf_run *outermost;
    int arguments;
    // Within a node that is made of a graph: its target, and the registry reference of what the
    // nodes in it remember. Otherwise null, and LUA_NOREF.
    wf_entity self;
    int states;
    int callees; // Of an outermost run: all the calls under way beneath it.
} wf_run_extras;

struct wf_run {
    wf_link tasks;
    wf_run_extras *run_extras;
    int table;
    int16_t task_count;
    uint8_t depth; // Of calls.
    bool settling : 1, ended : 1, queued : 1;
    wf_script_instance *instance;
    wf_program *program;
    wf_link in_instance;
    wf_cause cause;
};

_Static_assert(WF_MAX_BRANCHES < INT16_MAX / 2 && WF_MAX_RUNS < INT16_MAX, "counts have 16 bits");

typedef struct wf_thread {
    lua_State *state;
    int reference;
} wf_thread;

enum { WF_WHEEL_SLOTS = 1024 };
enum { WF_ON_TICK, WF_ON_PRESS, WF_ON_RELEASE, WF_ON_ANY_INPUT, WF_BROADCAST_COUNT };

struct wf_driver {
    wf_driver_desc desc;
    lua_State *L;
    int64_t now;
    int budget;  // Steps left in this tick.
    bool behind; // The last tick ran out of them.

    // What is executing. A filter has a run but no task.
    wf_run *run;
    wf_task *task;
    bool waking, cancelling;
    const wf_event *heard;
    const wf_xy *pointer; // That of the event being delivered, if it has one.

    wf_link due; // Tasks to wake now, in order.
    // Those that go before them: the ones that the run being settled has added, and the rest.
    wf_link next, urgent;
    wf_link *stored; // The watched variables that were stored in, which all drivers share.
    int new_dozes;   // In this tick.
    wf_link replays; // Restored tasks that stand inside a node.
    bool replaying;  // The task that is executing is one, and has not come to its wait.
    uint8_t replayed_state;
    int skipped;
    wf_integers spare_progress;
    uint64_t deliveries; // Of events, so far.
    bool was_heard;      // The last of them, by a script or a handler.
    wf_link wheel[WF_WHEEL_SLOTS];
    wf_priority_queue far_timers;
    wf_priority_queue ready[WF_MAX_CALL_DEPTH + 1]; // Of the run that is settling at each depth.
    WF_ARRAY(wf_run *) doomed;

    wf_events front, back; // The cycle being delivered, and the next.
    int delivered;         // Of `front`.
    size_t queued_bytes;   // Of text.
    int64_t next_flood_tick;
    wf_strings flooders; // The interned names of the events that have filled the queue.
    int flooders_sent;   // In this tick.
    bool tick_queued;
    const char *broadcast_names[WF_BROADCAST_COUNT];
    wf_link broadcasts[WF_BROADCAST_COUNT];
    wf_roster roster;
    wf_targets departed, targets;

    WF_ARRAY(wf_actor *) actors; // By the index of their entity.
    wf_programs programs;
    WF_ARRAY(wf_thread) spare_threads;
    wf_pool runs, tasks, task_extras_pool, run_extras_pool, listeners, values, passes;

    // For walking a graph backwards.
    WF_ARRAY(uint64_t) visits;
    uint64_t walk;
    wf_integers pending;
};

// actors.c
wf_actor *wf_find_actor(const wf_driver *driver, wf_entity entity);
void wf_cancel_runs_of(wf_driver *driver, wf_actor *actor);
void wf_detach(wf_driver *driver, wf_actor *actor);
wf_listener *wf_listen(wf_driver *driver, wf_entity target, const char *name);
void wf_unlisten(wf_driver *driver, wf_listener **listener);
int wf_broadcast_index(const wf_driver *driver, const char *name); // -1 for any other event.

// events.c
bool wf_deliver_cycle(wf_driver *driver); // False if there was nothing, or no budget, for it.
void wf_drop_events(wf_driver *driver);

// task.c
void wf_stop_held_motion(wf_driver *driver, wf_task *task);

// timers.c
void wf_collect_timers(wf_driver *driver);
bool wf_timers_pending(const wf_driver *driver);
void wf_wake_due(wf_driver *driver);

static inline void wf_set_timer(wf_driver *driver, wf_task *task, int64_t ticks) {
    if (ticks < WF_WHEEL_SLOTS)
        wf_list_append(&driver->wheel[(driver->now + ticks) & (WF_WHEEL_SLOTS - 1)], &task->queue);
    else
        wf_priority_queue_push(&driver->far_timers, driver->now + ticks, task);
}

// threads.c
wf_thread wf_take_thread(wf_driver *driver);
// Pushes a generated function and its arguments, and gives their number.
int wf_push_function(lua_State *L, const wf_script_instance *instance, const wf_program *program,
                     int function);
// The same for one of a task's run, with that run's own self and variables.
int wf_push_task_function(const wf_driver *driver, lua_State *L, const wf_task *task, int function);
void wf_drop_events_for(wf_driver *driver, wf_entity entity);
int wf_node_on(lua_State *thread, const wf_plan *plan, int fallback);
void wf_complain(wf_driver *driver, wf_severity severity, const wf_run *run, int node,
                 const char *message);
const char *wf_error_message(lua_State *L);
int wf_outermost_level(lua_State *thread); // For lua_getstack. -1 if the stack is empty.

static inline void wf_tell_switch(const wf_driver *driver, bool goes_on) {
    if (driver->desc.switches) driver->desc.switches(driver->desc.user, goes_on);
}

// plain.c
void wf_run_plain(wf_driver *driver, const wf_script_instance *instance);
void wf_roster_open(wf_driver *driver);
void wf_roster_update(wf_driver *driver);
wf_link *wf_run_batch(wf_driver *driver, const wf_listener *head); // Gives the link after it.

// runs.c
void wf_start_run(wf_driver *driver, wf_script_instance *instance, const wf_event *event);
wf_run *wf_new_run(wf_driver *driver, wf_script_instance *instance, wf_program *program,
                   wf_cause cause);
wf_run *wf_new_callee(wf_driver *driver, wf_task *caller, wf_program *program);
wf_run_extras *wf_run_extras_of(wf_driver *driver, wf_run *run);
wf_task_extras *wf_task_extras_of(wf_driver *driver, wf_task *task);
wf_task *wf_new_task(wf_driver *driver, wf_run *run, wf_frame *frame, int node);
void wf_free_task(wf_driver *driver, wf_task *task); // Closes its coroutine if it has one.
void wf_cancel_run(wf_driver *driver, wf_run *run);
void wf_cancel_callee(wf_driver *driver, const wf_task *caller);
void wf_cancel_doomed(wf_driver *driver);
void wf_release_run(wf_driver *driver, wf_run *run);
void wf_wake_soon(wf_driver *driver, wf_task *task);
void wf_stop_waiting(wf_driver *driver, wf_task *task); // Leaves any timer, queue or event.

// settle.c
void wf_wake(wf_driver *driver, wf_task *task);       // And all that follows from it in its run.
void wf_begin_task(wf_driver *driver, wf_task *task); // Gives it a coroutine.
void wf_complete_task(wf_driver *driver, wf_task *task);
void wf_fail_task(wf_driver *driver, wf_task *task, const char *message);
int wf_take_loop_budget(wf_driver *driver, wf_run *run, int most);
bool wf_others_can_run(const wf_driver *driver, const wf_run *run);
void wf_make_ready(wf_driver *driver, wf_task *task);

// sleepers.c
void wf_rouse(wf_driver *driver, wf_task *task); // Puts its function on its new thread.

// dozing.c
// For a dozing task that is the first of those due. False if it must be woken.
bool wf_pass_over(wf_driver *driver, wf_task *task);
void wf_stir(wf_task *task); // If it dozes, it will look at its condition in its next turn.
void wf_end_doze(wf_driver *driver, wf_task *task);

// replay.c
void wf_replay_all(wf_driver *driver);

// passes.c
wf_pass *wf_pass_of(const wf_task *task);
int wf_pass_table(const wf_pass *pass); // The nearest that has one.
// Puts a task in a pass, or in the nearest one around it that the task's node belongs to.
void wf_join_pass(wf_driver *driver, wf_task *task, wf_pass *pass);
// Puts a task in a new pass of its own node, which the tasks that it starts then join.
wf_pass *wf_begin_pass(wf_driver *driver, lua_State *L, wf_task *firer);
void wf_release_pass(wf_driver *driver, wf_run *run, wf_pass *pass);
bool wf_pass_is_abandoned(const wf_pass *pass);

// states.c
void wf_add_machine(wf_driver *driver, wf_actor *actor, wf_program *program);
void wf_free_machines(wf_actor *actor);
wf_machine *wf_find_machine(const wf_actor *actor, const wf_program *program);
wf_script_instance *wf_state_instance(wf_actor *actor, const wf_program *program, const char *name,
                                      wf_start_kind kind);
// Whether an event may start a run from a start that has a state.
bool wf_state_admits(wf_driver *driver, const wf_script_instance *instance, const wf_event *event);
wf_entity wf_run_self(const wf_run *run);
const char *wf_run_state(const wf_run *run);               // The one that it belongs to, or NULL.
void wf_begin_state(wf_driver *driver, const wf_run *run); // If it is the run of a state.
wf_task *wf_new_state_task(wf_driver *driver, wf_script_instance *instance, wf_cause cause);

// joins.c
bool *wf_marks_of(const wf_task *task);
void wf_enter_frame(wf_task *task);
void wf_leave_frame(wf_task *task);
void wf_occupy(wf_task *task);
void wf_vacate(wf_driver *driver, wf_task *task);
void wf_arrive_by(wf_driver *driver, const wf_task *from, const wf_plan_fiber *fiber);
bool wf_park_if_blocked(wf_driver *driver, wf_task *join);
void wf_unpark(wf_task *join);
void wf_cancel_rivals(wf_driver *driver, const wf_task *first);
wf_task *wf_find_deadlock(wf_driver *driver, const wf_run *run);
