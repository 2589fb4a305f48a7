// Taking up a restored task that stands inside a node. Its function jumps to that node, whose `run`
// is called again. The task is among the timers and listeners already, so the node's first wait
// only yields. If the node does anything else, the task leaves those, and goes on once all are
// replayed.
#include "driver/portable_parts.h"

enum { MOST_SKIPPED = 100 };

static void end_replay(wf_driver *driver, wf_task *task) {
    wf_task_extras *extras = task->task_extras;
    driver->replaying = false;
    task->state = driver->replayed_state;
    wf_stop_waiting(driver, task);
    if (extras->callee) wf_cancel_callee(driver, task);
    WF_EACH_LINK (link, &task->run->tasks) {
        wf_task *helper = WF_OWNER(link, wf_task, in_run);
        if (helper->task_extras && helper->task_extras->leader == task)
            wf_free_task(driver, helper);
    }
    extras->helpers = 0;
}

bool wf_task_replaying(const wf_driver *driver) { return driver->replaying; }

bool wf_task_awaits_other_event(const wf_driver *driver, const char *name) {
    const wf_listener *listener = driver->task->task_extras->listener;
    return name && listener && listener->name && !wf_equal(listener->name, name);
}

void wf_task_end_replay(wf_driver *driver) {
    wf_task *task = driver->task;
    end_replay(driver, task);
    task->state = WF_SUSPENDED;
    wf_list_append(&driver->due, &task->queue);
}

static bool is_fire(wf_standing standing) {
    return standing == WF_STANDS_IN_FIRE || standing == WF_STANDS_IN_PASS;
}

wf_replay wf_task_replay(wf_driver *driver, wf_task_request request) {
    static const wf_standing standings[] = {
        [WF_ASKS_TIME] = WF_STANDS_IN_TIME,       [WF_ASKS_EVENT] = WF_STANDS_IN_EVENT,
        [WF_ASKS_MOTION] = WF_STANDS_IN_MOTION,   [WF_ASKS_GRAPH] = WF_STANDS_IN_GRAPH,
        [WF_ASKS_TARGETS] = WF_STANDS_IN_TARGETS, [WF_ASKS_FIRE] = WF_STANDS_IN_FIRE,
        [WF_ASKS_TURN] = WF_STANDS_IN_TIME,       [WF_ASKS_END] = WF_STANDS_AT_NODE};
    wf_task *task = driver->task;
    wf_standing saved = task->task_extras->replayed, asked = standings[request];
    // A wait that has ended leaves its task due, as if from a timer.
    bool has_ended =
        task->task_extras->was_due && request != WF_ASKS_END && request != WF_ASKS_FIRE;
    if ((saved == asked && request != WF_ASKS_END) || has_ended ||
        (is_fire(saved) && (request == WF_ASKS_FIRE || request == WF_ASKS_TURN))) {
        driver->replaying = false;
        task->state = driver->replayed_state;
        return WF_REPLAY_WAITS;
    }
    bool comes_before = request == WF_ASKS_FIRE || (is_fire(saved) && request == WF_ASKS_TIME);
    if (comes_before && ++driver->skipped <= MOST_SKIPPED) return WF_REPLAY_SKIPS;
    wf_task_end_replay(driver);
    return WF_REPLAY_ASKS_AGAIN;
}

static wf_task *next_helper(const wf_driver *driver) {
    WF_EACH_LINK (link, &driver->run->tasks) {
        wf_task *helper = WF_OWNER(link, wf_task, in_run);
        if (helper->task_extras && helper->task_extras->leader == driver->task && !helper->thread)
            return helper;
    }
    return NULL;
}

bool wf_task_has_restored_helper(const wf_driver *driver) { return next_helper(driver); }

void wf_task_resume_helper(wf_driver *driver, lua_State *L, int arguments) {
    wf_task *helper = next_helper(driver);
    wf_thread thread = wf_take_thread(driver);
    lua_checkstack(thread.state, arguments + 1);
    helper->thread = thread.state;
    helper->thread_reference = thread.reference;
    helper->arguments = (uint8_t)arguments;
    lua_xmove(L, thread.state, arguments + 1);
}

wf_entity wf_task_replayed_target(const wf_driver *driver) {
    const wf_task_extras *extras = driver->task->task_extras;
    return extras->target.generation ? extras->target : wf_task_self(driver);
}

void wf_task_resume_call(wf_driver *driver, lua_State *L, wf_entity target) {
    wf_run *callee = driver->task->task_extras->callee;
    if (!callee) return;
    if (!target.generation) target = wf_run_extras_of(driver, driver->run)->self;
    callee->run_extras->self = target;
    if (!target.generation) return;
    lua_pushvalue(L, -1);
    callee->run_extras->states = luaL_ref(L, LUA_REGISTRYINDEX);
}

static void replay(wf_driver *driver, wf_task *task) {
    wf_run *run = task->run;
    wf_list_remove(&task->task_extras->replay);
    if (!task->thread) wf_begin_task(driver, task);
    int arguments = task->arguments, results = 0;
    task->arguments = 0;
    driver->replayed_state = task->state;
    driver->replaying = run->settling = true;
    driver->skipped = 0;
    driver->run = run;
    driver->task = task;
    int status = wf_sandbox_resume(driver->desc.sandbox, task->thread, arguments, &results);
    wf_tell_switch(driver, false);
    driver->run = NULL;
    driver->task = NULL;
    if (driver->replaying) {
        end_replay(driver, task);
        if (status == LUA_OK) {
            wf_complete_task(driver, task);
        } else {
            wf_fail_task(driver, task,
                         status == LUA_YIELD ? "a node cannot yield by itself; use ctx:wait"
                                             : wf_error_message(task->thread));
        }
    }
    run->settling = false;
    if (!run->task_count) wf_release_run(driver, run);
}

void wf_replay_all(wf_driver *driver) {
    while (!wf_list_empty(&driver->replays)) {
        const wf_task_extras *extras = WF_OWNER(driver->replays.next, wf_task_extras, replay);
        replay(driver, extras->task);
    }
}

bool wf_run_is_outdated(const wf_run *run) {
    WF_EACH_LINK (link, &run->tasks) {
        const wf_task_extras *extras = WF_OWNER(link, wf_task, in_run)->task_extras;
        if (extras && extras->callee && wf_run_is_outdated(extras->callee)) return true;
    }
    return run->program->outdated;
}

static void drop_threads(wf_driver *driver, wf_run *run) {
    WF_EACH_LINK (link, &run->tasks) {
        wf_task *task = WF_OWNER(link, wf_task, in_run);
        if (task->task_extras && task->task_extras->callee)
            drop_threads(driver, task->task_extras->callee);
        if (!task->thread) continue;
        const wf_plan *plan = run->program->plan;
        const wf_node_type *type =
            plan->nodes.items[wf_node_on(task->thread, plan, task->node)].type;
        // Its `progress` goes along, and is not to be used again here.
        if (task->task_extras) {
            luaL_unref(driver->L, LUA_REGISTRYINDEX,
                       task->task_extras->progress ? task->task_extras->progress : LUA_NOREF);
            task->task_extras->progress = 0;
        }
        if (type && !type->graph &&
            (type->on_load == WF_RESTARTS || type->on_load == WF_SAYS_NOTHING))
            continue;
        luaL_unref(driver->L, LUA_REGISTRYINDEX, task->thread_reference);
        task->thread = NULL;
    }
}

void wf_driver_hand_over(wf_driver *driver, wf_entity entity, bool only_outdated) {
    wf_actor *actor = wf_find_actor(driver, entity);
    for (int i = 0; actor && i < actor->instance_count; i++) {
        wf_link *runs = &actor->instances[i].runs;
        // From the last, so that no queued run is started.
        for (wf_link *link = runs->previous, *before = link->previous; link != runs;
             link = before, before = link->previous) {
            wf_run *run = WF_OWNER(link, wf_run, in_instance);
            if (only_outdated && !wf_run_is_outdated(run)) continue;
            drop_threads(driver, run);
            wf_cancel_run(driver, run);
        }
    }
}
