// Running one run as far as it can go in this instant. By priority: the lowest ready strand, the
// oldest looping fiber, the lowest deadlocked join, the newest node suspended in a fire.
#include "driver/internal.h"

static void settle(wf_driver *driver, wf_run *run, wf_task *first);

void wf_make_ready(wf_driver *driver, wf_task *task) {
    wf_priority_queue_push(&driver->ready[task->run->depth], task->node, task);
}

bool wf_others_can_run(const wf_driver *driver, const wf_run *run) {
    return driver->ready[run->depth].entries.count ||
           (run->run_extras && !wf_list_empty(&run->run_extras->loops));
}

// A called graph draws on the loop budget of the run that called it.
int wf_take_loop_budget(wf_driver *driver, wf_run *run, int most) {
    wf_run_extras *account = wf_run_extras_of(driver, run)->outermost->run_extras;
    if (account->budget_tick != driver->now) {
        account->budget_tick = driver->now;
        account->loop_budget = WF_LOOPS_PER_TICK;
    }
    int loop_budget = most < account->loop_budget ? most : account->loop_budget;
    if (loop_budget > 0 && loop_budget > driver->budget)
        loop_budget = driver->budget > 0 ? driver->budget : 0;
    account->loop_budget -= loop_budget;
    driver->budget -= loop_budget;
    return loop_budget;
}

static void pause_run(wf_driver *driver, wf_run *run, int node) {
    wf_run_extras *account = run->run_extras->outermost->run_extras;
    if (!account->loop_budget && !account->warned) {
        account->warned = true;
        wf_complain(driver, WF_WARNING, run, node,
                    "this loop reached the limit of 10000 looping fibers in one tick, and goes on "
                    "in the next; put a \"wait\" in the loop");
    }
    if (run->run_extras->paused) return;
    run->run_extras->paused = true;
    WF_EACH_LINK (link, &run->tasks) wf_stir(WF_OWNER(link, wf_task, in_run));
    wf_task *timer = wf_new_task(driver, run, NULL, 0);
    timer->state = WF_PAUSING;
    wf_set_timer(driver, timer, 1);
}

void wf_fail_task(wf_driver *driver, wf_task *task, const char *message) {
    wf_run *run = task->run;
    wf_complain(driver, WF_ERROR, run, wf_node_on(task->thread, run->program->plan, task->node),
                message);
    task->state = WF_RUNNING;
    wf_cancel_run(driver, run->run_extras ? run->run_extras->outermost : run);
}

static void report_to_leader(wf_driver *driver, const wf_task *helper) {
    wf_task *leader = helper->task_extras->leader;
    leader->helper_failed |= lua_gettop(helper->thread) && lua_isboolean(helper->thread, 1) &&
                             !lua_toboolean(helper->thread, 1);
    if (--leader->task_extras->helpers) return;
    if (driver->waking)
        wf_make_ready(driver, leader);
    else // Its last helper was being replayed.
        wf_list_append(&driver->due, &leader->queue);
}

// Its function has returned.
void wf_complete_task(wf_driver *driver, wf_task *task) {
    if (task->task_extras && task->task_extras->leader) report_to_leader(driver, task);
    lua_settop(task->thread, 0);
    WF_PUSH(&driver->spare_threads, (wf_thread){task->thread, task->thread_reference});
    task->thread = NULL;
    if (!task->asleep)
        wf_free_task(driver, task);
    else if (task->frame)
        wf_occupy(task);
}

void wf_begin_task(wf_driver *driver, wf_task *task) {
    const wf_run *run = task->run;
    const wf_plan_node *node = &run->program->plan->nodes.items[task->node];
    if (task->state == WF_WAITING) wf_enter_frame(task);
    wf_thread thread = wf_take_thread(driver);
    task->thread = thread.state;
    task->thread_reference = thread.reference;
    if (task->asleep) {
        wf_rouse(driver, task);
        return;
    }
    wf_task_extras *extras = task->task_extras;
    int resumed = extras ? extras->resumed : 0;
    task->arguments = (uint8_t)wf_push_task_function(driver, thread.state, task,
                                                     resumed ? node->entry : node->function);
    if (extras) extras->starts_afresh = false;
    if (resumed) {
        lua_rawgeti(thread.state, LUA_REGISTRYINDEX, resumed);
        luaL_unref(driver->L, LUA_REGISTRYINDEX, resumed);
        extras->resumed = 0;
        task->arguments++;
    }
    if (!task->node && run->program->plan->first_state) wf_begin_state(driver, run);
    if (run->program->plan->takes_controller) task->variables = lua_topointer(thread.state, 3);
}

// False if the caller must wait for the graph, or has been cancelled by it.
static bool run_callee(wf_driver *driver, wf_task *task) {
    wf_run *run = task->run, *callee = task->task_extras->callee;
    task->state = WF_CALLING;
    settle(driver, callee, wf_new_task(driver, callee, NULL, 0));
    if (run->ended) return false;
    if (!task->task_extras->callee) return true;
    task->state = WF_SUSPENDED;
    wf_occupy(task);
    return false;
}

// Acts on a yield. True if the task goes on at once.
static bool serve(wf_driver *driver, wf_task *task) {
    wf_run *run = task->run;
    switch (task->state) {
    case WF_RUNNING:
        wf_fail_task(driver, task, "a node cannot yield by itself; use ctx:wait");
        return false;
    case WF_FINISHING: wf_cancel_run(driver, run); return false;
    case WF_STOPPING: wf_cancel_doomed(driver); return !run->ended;
    case WF_CHANGING_STATE:
        wf_cancel_doomed(driver);
        if (run->ended) return false;
        task->state = WF_SUSPENDED;
        wf_list_append(&driver->next, &task->queue);
        break;
    case WF_CALLING:
        if (wf_take_loop_budget(driver, run, 1)) return run_callee(driver, task);
        task->state = WF_DEFERRED;
        wf_list_append(&run->run_extras->loops, &task->queue);
        break;
    default: break;
    }
    if (task->frame) wf_occupy(task);
    return false;
}

static bool is_inside_node(const wf_task *task) {
    return lua_status(task->thread) == LUA_YIELD ||
           (task->task_extras && task->task_extras->leader);
}

static inline bool resume(wf_driver *driver, wf_task *task) {
    int arguments = task->arguments, results = 0;
    task->arguments = 0;
    task->state = WF_RUNNING;
    driver->run = task->run;
    driver->task = task;
    if (driver->desc.switches && is_inside_node(task)) wf_tell_switch(driver, true);
    int status = wf_sandbox_resume(driver->desc.sandbox, task->thread, arguments, &results);
    wf_tell_switch(driver, false);
    driver->run = NULL;
    driver->task = NULL;
    driver->heard = NULL;
    if (status == LUA_YIELD)
        return (task->state != WF_SUSPENDED || task->frame) && serve(driver, task);
    if (status == LUA_OK)
        wf_complete_task(driver, task);
    else
        wf_fail_task(driver, task, wf_error_message(task->thread));
    return false;
}

static void advance(wf_driver *driver, wf_task *task) {
    if (task->frame) wf_vacate(driver, task);
    if (!task->thread) wf_begin_task(driver, task);
    if (task->task_extras && task->task_extras->callee) {
        if (task->interrupted)
            wf_cancel_callee(driver, task);
        else if (!run_callee(driver, task))
            return;
    }
    while (resume(driver, task)) continue;
}

// What was just begun in other runs, by a graph's `fire` or by a change of state, is part of this
// instant. The nodes that are suspended in a fire go on after it, the newest first.
static void put_fires_behind(wf_driver *driver, wf_link *fires) {
    while (!wf_list_empty(fires)) {
        wf_link *newest = fires->previous;
        wf_list_remove(newest);
        wf_list_append(&driver->next, newest);
    }
}

static wf_task *next_deferred(wf_driver *driver, wf_run *run) {
    wf_run_extras *run_extras = run->run_extras;
    wf_link *link = run_extras->loops.next;
    if (link == &run_extras->loops) {
        wf_task *join = run_extras->parked_behind ? wf_find_deadlock(driver, run) : NULL;
        if (join) wf_unpark(join);
        if (!join && !wf_list_empty(&driver->next)) put_fires_behind(driver, &run_extras->fires);
        if (join || wf_list_empty(&run_extras->fires)) return join;
        link = run_extras->fires.previous;
    }
    wf_task *task = WF_OWNER(link, wf_task, queue);
    if (wf_take_loop_budget(driver, run, 1)) {
        wf_list_remove(link);
        return task;
    }
    pause_run(driver, run, task->node);
    return NULL;
}

static wf_task *next_task(wf_driver *driver, wf_run *run) {
    for (wf_priority_queue *ready = &driver->ready[run->depth]; ready->entries.count;) {
        wf_task *task = wf_priority_queue_pop(ready);
        const wf_plan_node *node = &run->program->plan->nodes.items[task->node];
        if (task->state != WF_WAITING || !node->is_join) return task;
        if (node->is_first) wf_cancel_rivals(driver, task);
        if (node->is_first || !wf_park_if_blocked(driver, task)) return task;
    }
    return run->run_extras ? next_deferred(driver, run) : NULL;
}

static void settle(wf_driver *driver, wf_run *run, wf_task *first) {
    run->settling = true;
    if (first) advance(driver, first);
    for (wf_task *task = NULL; !run->ended && (task = next_task(driver, run));)
        advance(driver, task);
    run->settling = false;
    if (!run->task_count) wf_release_run(driver, run);
}

static inline void wake(wf_driver *driver, wf_task *task) {
    wf_run *run = task->run;
    driver->budget--;
    if (task->heap_place || task->task_extras)
        wf_stop_waiting(driver, task);
    else
        wf_list_remove(&task->queue);
    if (task->state == WF_PAUSING) {
        run->run_extras->paused = false;
        wf_free_task(driver, task);
        task = NULL;
    } else if (task->state == WF_DEFERRED) { // All that its fire began has had its turn.
        wf_list_prepend(&wf_run_extras_of(driver, run)->fires, &task->queue);
        task = NULL;
    }
    settle(driver, run, task);
}

// What a task adds goes before what was there, so that all that follows from it is done first.
static void wake_urgent(wf_driver *driver) {
    for (;;) {
        wf_list_splice(&driver->next, &driver->urgent);
        if (driver->budget <= 0) break;
        wf_list_splice(&driver->urgent, &driver->next);
        if (wf_list_empty(&driver->urgent)) return;
        wake(driver, WF_OWNER(driver->urgent.next, wf_task, queue));
    }
    wf_list_splice(&driver->next, &driver->due);
    wf_list_splice(&driver->due, &driver->next);
}

void wf_wake(wf_driver *driver, wf_task *task) {
    driver->waking = true;
    wake(driver, task);
    if (!wf_list_empty(&driver->next)) wake_urgent(driver);
    driver->waking = false;
}
