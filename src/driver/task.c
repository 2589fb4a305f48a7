// The requests of driver/task.h. Each only leaves the task where the driver will find it again.
#include "driver/internal.h"

wf_entity wf_task_self(const wf_driver *driver) {
    return driver->run ? driver->run->instance->actor->entity : (wf_entity){0};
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

bool wf_task_fire(wf_driver *driver, lua_State *L, const char *output) {
    wf_task *task = driver->task;
    wf_run *run = task->run;
    int function = 0;
    WF_EACH (wired, &run->program->plan->nodes.items[task->node].wired)
        if (wf_equal(wired->name, output)) function = wired->function;
    if (!function && wf_take_loop_budget(driver, run, 1)) return false;
    if (function) {
        int arguments = wf_push_function(L, run->instance, run->program, run->table, function);
        lua_pushvalue(L, -arguments - 2);
        lua_call(L, arguments + 1, 0);
    }
    defer(task, &wf_run_extras_of(driver, run)->fires);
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

int wf_task_take_loop_budget(wf_driver *driver, int node, bool resumed) {
    wf_task *task = driver->task;
    // A looping fiber gives way to all else that can run. A resumed one has been granted its turn.
    int loop_budget = resumed + (wf_others_can_run(driver, task->run)
                                     ? 0
                                     : wf_take_loop_budget(driver, task->run, WF_LOOPS_PER_TICK));
    if (loop_budget) return loop_budget;
    task->node = node;
    defer(task, &wf_run_extras_of(driver, task->run)->loops);
    return 0;
}

void wf_task_return_loop_budget(wf_driver *driver, int loop_budget) {
    if (loop_budget) wf_take_loop_budget(driver, driver->run, -loop_budget);
}

void wf_task_watch(wf_driver *driver, wf_entity target) {
    wf_task *task = driver->task;
    task->interruptible = true;
    if (wf_same(target, wf_task_self(driver))) return;
    wf_listener *watch = wf_task_extras_of(driver, task)->watch = wf_listen(driver, target, NULL);
    watch->task = task;
}

void wf_task_unwatch(wf_driver *driver) {
    wf_task *task = driver->task;
    task->interruptible = task->interrupted = false;
    if (task->task_extras) wf_unlisten(driver, &task->task_extras->watch);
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

void wf_task_add_helper(wf_driver *driver, lua_State *L, int arguments) {
    wf_task *leader = driver->task;
    check_branches(leader->run, L);
    wf_thread thread = wf_take_thread(driver);
    if (!lua_checkstack(thread.state, arguments + 1)) {
        WF_PUSH(&driver->spare_threads, thread);
        luaL_error(L, "not enough memory");
    }
    wf_task *helper = wf_new_task(driver, leader->run, leader->frame, leader->node);
    helper->thread = thread.state;
    helper->thread_reference = thread.reference;
    helper->arguments = (uint8_t)arguments;
    helper->state = leader->state = WF_DEFERRED;
    lua_xmove(L, thread.state, arguments + 1);
    wf_task_extras_of(driver, helper)->leader = leader;
    wf_task_extras_of(driver, leader)->helpers++;
    wf_occupy(helper);
    wf_make_ready(driver, helper);
}

bool wf_task_helped(wf_driver *driver) {
    bool failed = driver->task->helper_failed;
    driver->task->helper_failed = false;
    return !failed;
}

void wf_task_call(wf_driver *driver, lua_State *L, wf_program *program) {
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
    int arguments = luaL_ref(L, LUA_REGISTRYINDEX);
    wf_run *callee = wf_task_extras_of(driver, task)->callee =
        wf_new_run(driver, run->instance, program, run->cause);
    callee->depth = run->depth + 1;
    wf_run_extras *run_extras = wf_run_extras_of(driver, callee);
    run_extras->caller = task;
    run_extras->outermost = outermost;
    run_extras->arguments = arguments;
    outermost->run_extras->callees++;
    task->state = WF_CALLING;
}

void wf_task_finish(wf_driver *driver, lua_State *L) {
    const wf_run_extras *run_extras = driver->run->run_extras;
    wf_task *caller = run_extras ? run_extras->caller : NULL;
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
