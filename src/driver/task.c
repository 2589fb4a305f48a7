// The requests of driver/task.h. Each only leaves the task where the driver will find it again.
#include "driver/internal.h"

wf_entity wf_task_owner(const wf_driver *driver) {
    return driver->run ? driver->run->instance->actor->entity : (wf_entity){0};
}

wf_entity wf_run_self(const wf_run *run) {
    bool is_lent = run->depth && run->run_extras->self.generation;
    return is_lent ? run->run_extras->self : run->instance->actor->entity;
}

wf_entity wf_task_self(const wf_driver *driver) {
    return driver->run && driver->run->depth ? wf_run_self(driver->run) : wf_task_owner(driver);
}

const wf_cause *wf_task_cause(const wf_driver *driver) {
    static const wf_cause none = {.name = ""};
    return driver->run ? &driver->run->cause : &none;
}

const wf_program *wf_task_program(const wf_driver *driver) {
    return driver->run ? driver->run->program : NULL;
}

int wf_task_arguments(const wf_driver *driver) {
    return driver->run && driver->run->run_extras ? driver->run->run_extras->arguments : LUA_NOREF;
}

void wf_task_push_states(wf_driver *driver, lua_State *L) {
    if (driver->run->depth && driver->run->run_extras->states != LUA_NOREF) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, driver->run->run_extras->states);
        return;
    }
    wf_actor *actor = driver->run->instance->actor;
    if (actor->states == LUA_NOREF) {
        lua_newtable(L);
        actor->states = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, actor->states);
}

const char *wf_task_arrive(wf_driver *driver, lua_State *L, int node) {
    wf_task *task = driver->task;
    if (!task || driver->cancelling) return "while it is being cancelled";
    if (L != task->thread) return "inside a coroutine of its own";
    if (!lua_isyieldable(L)) return "inside a side input, or a callback of a library function";
    const wf_plan_node *planned = &task->run->program->plan->nodes.items[node];
    int region = planned->opens == WF_SAME_FRAME ? planned->region : planned->opens;
    if (region != (task->frame ? task->frame->region : WF_NO_FRAME))
        return "with another node's ctx";
    task->node = node;
    return NULL;
}

void wf_task_sleep(wf_driver *driver, int64_t ticks) { wf_task_sleep_at(driver, 0, ticks); }

void wf_task_sleep_at(wf_driver *driver, int node, int64_t ticks) {
    wf_task *task = driver->task;
    if (node) task->node = node;
    task->state = WF_SUSPENDED;
    wf_set_timer(driver, task, ticks);
}

void wf_task_listen(wf_driver *driver, wf_entity target, const char *name, wf_motion motion,
                    int64_t timeout) {
    wf_task *task = driver->task;
    wf_listener *listener = wf_task_extras_of(driver, task)->listener =
        wf_listen(driver, target, name);
    listener->task = task;
    listener->motion = motion;
    int broadcast = wf_broadcast_index(driver, name);
    if (broadcast >= 0) wf_list_append(&driver->broadcasts[broadcast], &listener->on_broadcast);
    task->state = WF_SUSPENDED;
    if (timeout) wf_set_timer(driver, task, timeout);
}

const wf_event *wf_task_heard(const wf_driver *driver) { return driver->heard; }

static void defer(wf_task *task, wf_link *list) {
    task->state = WF_DEFERRED;
    wf_list_append(list, &task->queue);
}

static const wf_plan_node *node_of(const wf_task *task) {
    return &task->run->program->plan->nodes.items[task->node];
}

static int function_of(const wf_task *task, const char *output) {
    WF_EACH (wired, &node_of(task)->wired)
        if (wf_equal(wired->name, output)) return wired->function;
    return 0;
}

bool wf_task_fire(wf_driver *driver, lua_State *L, const char *output, bool waits) {
    wf_task *task = driver->task;
    int function = function_of(task, output);
    if (!function && wf_take_loop_budget(driver, task->run, 1)) return false;
    wf_pass *pass =
        function && (waits || node_of(task)->copied) ? wf_begin_pass(driver, L, task) : NULL;
    if (function) {
        int arguments = wf_push_task_function(driver, L, task, function);
        lua_pushvalue(L, -arguments - 2);
        lua_call(L, arguments + 1, 0);
    }
    if (waits && pass && pass->users > 1) {
        task->state = WF_SUSPENDED;
        task->task_extras->awaited = pass;
        pass->firer = task;
    } else {
        defer(task, &wf_run_extras_of(driver, task->run)->fires);
    }
    if (pass) wf_join_pass(driver, task, pass->outer);
    return true;
}

static void check_branches(const wf_run *run, lua_State *L) {
    // The task that asks is about to end, or to wait for the branch.
    if (run->task_count > WF_MAX_BRANCHES)
        luaL_error(L,
                   "the run has reached the limit of %d branches; a loop or an output starts them "
                   "faster than they end",
                   WF_MAX_BRANCHES);
}

void wf_task_reach(wf_driver *driver, lua_State *L, int fiber) {
    const wf_task *task = driver->task;
    check_branches(task->run, L);
    wf_arrive_by(driver, task, &task->run->program->plan->fibers.items[fiber]);
}

int wf_task_take_loop_budget(wf_driver *driver, int node, bool after_pass, bool resumed) {
    wf_task *task = driver->task;
    // A looping fiber gives way to all else that can run. A resumed one has been granted its turn.
    int loop_budget = resumed + (wf_others_can_run(driver, task->run)
                                     ? 0
                                     : wf_take_loop_budget(driver, task->run, WF_LOOPS_PER_TICK));
    if (loop_budget) return loop_budget;
    task->node = node;
    wf_run_extras *run_extras = wf_run_extras_of(driver, task->run);
    defer(task, after_pass ? &run_extras->fires : &run_extras->loops);
    return 0;
}

void wf_task_return_loop_budget(wf_driver *driver, int loop_budget) {
    if (loop_budget) wf_take_loop_budget(driver, driver->run, -loop_budget);
}

void wf_task_watch(wf_driver *driver, wf_entity target) {
    wf_task *task = driver->task;
    task->interruptible = true;
    if (wf_same(target, wf_task_self(driver))) return;
    wf_task_extras *extras = wf_task_extras_of(driver, task);
    extras->target = target;
    if (extras->watch) return; // A restored task has its place among the listeners.
    extras->watch = wf_listen(driver, target, NULL);
    extras->watch->task = task;
}

void wf_task_unwatch(wf_driver *driver) {
    wf_task *task = driver->task;
    task->interruptible = task->interrupted = false;
    wf_task_extras *extras = task->task_extras;
    if (!extras) return;
    wf_unlisten(driver, &extras->watch);
    extras->target = (wf_entity){0};
}

void wf_task_push_progress(wf_driver *driver, lua_State *L) {
    wf_task_extras *extras = wf_task_extras_of(driver, driver->task);
    if (!extras->progress && driver->spare_progress.count) {
        extras->progress = driver->spare_progress.items[--driver->spare_progress.count];
    } else if (!extras->progress) {
        lua_newtable(L);
        extras->progress = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, extras->progress);
}

bool wf_task_has_progress(const wf_driver *driver) {
    return driver->task->task_extras && driver->task->task_extras->progress;
}

void wf_task_hold_motion(wf_driver *driver, wf_motion motion) {
    wf_task_extras_of(driver, driver->task)->motion = motion;
}

wf_motion wf_task_motion(const wf_driver *driver) { return driver->task->task_extras->motion; }

void wf_stop_held_motion(wf_driver *driver, wf_task *task) {
    wf_task_extras *extras = task->task_extras;
    if (!extras || !extras->motion.generation) return;
    driver->desc.stop_motion(driver->desc.world, extras->motion);
    extras->motion = (wf_motion){0};
}

void wf_task_end_progress(wf_driver *driver, lua_State *L) {
    wf_task_extras *extras = driver->task->task_extras;
    wf_stop_held_motion(driver, driver->task);
    if (!extras || !extras->progress) return;
    lua_rawgeti(L, LUA_REGISTRYINDEX, extras->progress);
    lua_pushnil(L);
    lua_setmetatable(L, -2);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    lua_pop(L, 1);
    WF_PUSH(&driver->spare_progress, extras->progress);
    extras->progress = 0;
}

int64_t wf_task_deadline(const wf_driver *driver) {
    return driver->task->task_extras ? driver->task->task_extras->deadline : 0;
}

void wf_task_set_deadline(wf_driver *driver, int64_t tick) {
    if (tick != wf_task_deadline(driver)) wf_task_extras_of(driver, driver->task)->deadline = tick;
}

int64_t wf_task_clock(const wf_driver *driver) {
    return driver->now + (driver->run ? driver->run->instance->actor->clock : 0);
}

bool wf_task_interrupted(const wf_driver *driver) { return driver->task->interrupted; }

static void interrupt_in(wf_driver *driver, const wf_run *run, int node) {
    WF_EACH_LINK (link, &run->tasks) {
        wf_task *task = WF_OWNER(link, wf_task, in_run);
        if (task->task_extras && task->task_extras->callee)
            interrupt_in(driver, task->task_extras->callee, node);
        if (run->program != driver->run->program || task->node != node || !task->interruptible)
            continue;
        task->interrupted = true;
        if (task->state == WF_SUSPENDED) wf_wake_soon(driver, task);
    }
}

void wf_task_interrupt(wf_driver *driver, int node) {
    if (driver->cancelling) return;
    wf_actor *actor = driver->run->instance->actor;
    for (int i = 0; i < actor->instance_count; i++)
        WF_EACH_LINK (link, &actor->instances[i].runs)
            interrupt_in(driver, WF_OWNER(link, wf_run, in_instance), node);
}

// Another task at the same node, with a thread that has room for this many values.
static wf_task *new_task_beside(wf_driver *driver, lua_State *L, const wf_task *other, int room) {
    check_branches(other->run, L);
    wf_thread thread = wf_take_thread(driver);
    if (!lua_checkstack(thread.state, room)) {
        WF_PUSH(&driver->spare_threads, thread);
        luaL_error(L, "not enough memory");
    }
    wf_task *task = wf_new_task(driver, other->run, other->frame, other->node);
    task->thread = thread.state;
    task->thread_reference = thread.reference;
    wf_join_pass(driver, task, wf_pass_of(other));
    return task;
}

void wf_task_add_helper(wf_driver *driver, lua_State *L, int arguments, wf_entity target) {
    wf_task *leader = driver->task, *helper = new_task_beside(driver, L, leader, arguments + 1);
    helper->arguments = (uint8_t)arguments;
    helper->state = leader->state = WF_DEFERRED;
    lua_xmove(L, helper->thread, arguments + 1);
    wf_task_extras_of(driver, helper)->leader = leader;
    helper->task_extras->target = target;
    wf_task_extras_of(driver, leader)->helpers++;
    wf_occupy(helper);
    wf_make_ready(driver, helper);
}

bool wf_task_helped(wf_driver *driver) {
    bool failed = driver->task->helper_failed;
    driver->task->helper_failed = false;
    return !failed;
}

// It takes the table of the nodes' states from `L`, if `self` is given, and then the arguments.
static void call(wf_driver *driver, lua_State *L, wf_program *program, wf_entity self) {
    wf_task *task = driver->task;
    wf_run *run = task->run;
    if (run->depth == WF_MAX_CALL_DEPTH)
        luaL_error(L,
                   "calls have reached the limit of %d deep; does a graph call itself without end?",
                   WF_MAX_CALL_DEPTH);
    wf_run *outermost = wf_run_extras_of(driver, run)->outermost;
    if (outermost->run_extras->callees >= WF_MAX_BRANCHES)
        luaL_error(L, "the run has reached the limit of %d branches, in the graphs that it calls",
                   WF_MAX_BRANCHES);
    int states = self.generation ? luaL_ref(L, LUA_REGISTRYINDEX) : LUA_NOREF;
    int arguments = luaL_ref(L, LUA_REGISTRYINDEX);
    wf_run_extras *run_extras = wf_new_callee(driver, task, program)->run_extras;
    run_extras->arguments = arguments;
    run_extras->self = self;
    run_extras->states = states;
    task->state = WF_CALLING;
}

void wf_task_call(wf_driver *driver, lua_State *L, wf_program *program) {
    wf_entity self = wf_run_extras_of(driver, driver->run)->self;
    if (self.generation) wf_task_push_states(driver, L);
    call(driver, L, program, self);
}

void wf_task_call_as_node(wf_driver *driver, lua_State *L, wf_program *program, wf_entity target) {
    call(driver, L, program, target);
}

static wf_task *caller_of(const wf_run *run) {
    return run->run_extras ? run->run_extras->caller : NULL;
}

const wf_node_type *wf_task_caller(const wf_driver *driver) {
    return caller_of(driver->run) ? node_of(caller_of(driver->run))->type : NULL;
}

// The caller's coroutine is in the middle of the call, so the output gets a task of its own.
void wf_task_fire_caller(wf_driver *driver, lua_State *L, const char *output) {
    const wf_task *caller = caller_of(driver->run);
    int function = function_of(caller, output);
    if (!function) {
        defer(driver->task, &driver->run->run_extras->fires);
        return;
    }
    wf_task *firer = new_task_beside(driver, L, caller, LUA_MINSTACK);
    if (node_of(firer)->copied) wf_begin_pass(driver, L, firer);
    firer->arguments = (uint8_t)(wf_push_task_function(driver, firer->thread, firer, function) + 1);
    lua_xmove(L, firer->thread, 1);
    firer->state = WF_SUSPENDED;
    wf_list_append(&driver->next, &firer->queue);
    defer(driver->task, &driver->next);
}

void wf_task_finish(wf_driver *driver, lua_State *L) {
    wf_task *caller = caller_of(driver->run);
    if (caller && lua_checkstack(caller->thread, 2)) {
        lua_xmove(L, caller->thread, 2);
        caller->arguments = 2;
    }
    driver->task->state = WF_FINISHING;
}

void wf_task_stop(wf_driver *driver, wf_entity entity, const char *script) {
    wf_actor *actor = wf_find_actor(driver, entity);
    for (int i = 0; actor && i < actor->instance_count; i++) {
        const wf_script_instance *instance = &actor->instances[i];
        if (script && !wf_equal(instance->program->plan->name, script)) continue;
        WF_EACH_LINK (link, &instance->runs)
            WF_PUSH(&driver->doomed, WF_OWNER(link, wf_run, in_instance));
    }
    driver->task->state = WF_STOPPING;
}
