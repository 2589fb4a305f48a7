#include "driver/branches.h"

#include "driver/internal.h"

static void add_run(const wf_driver *driver, const wf_run *run, wf_branches *found) {
    const wf_plan *plan = run->program->plan;
    const wf_script_instance *instance = run->instance;
    wf_branch branch = {.run = run,
                        .at = {instance->actor->entity, plan, 0},
                        .self = wf_run_self(run),
                        .state = wf_run_state(run),
                        .event = run->cause.name,
                        .variables = LUA_NOREF};
    if (run->queued) WF_PUSH(found, branch);
    WF_EACH_LINK (link, &run->tasks) {
        const wf_task *task = branch.task = WF_OWNER(link, wf_task, in_run);
        branch.at.node = task->thread ? wf_node_on(task->thread, plan, task->node) : task->node;
        // Until the run begins, its table holds what an earlier one left there.
        branch.variables = task->thread || task->node ? run->table : LUA_NOREF;
        branch.executing = task == driver->task;
        WF_PUSH(found, branch);
        if (task->task_extras && task->task_extras->callee)
            add_run(driver, task->task_extras->callee, found);
    }
}

void wf_driver_branches(const wf_driver *driver, wf_branches *found) {
    WF_EACH (actor, &driver->actors)
        for (int i = 0; *actor && i < (*actor)->instance_count; i++)
            WF_EACH_LINK (link, &(*actor)->instances[i].runs)
                add_run(driver, WF_OWNER(link, wf_run, in_instance), found);
}

void wf_driver_states(const wf_driver *driver, wf_branches *found) {
    WF_EACH (actor, &driver->actors)
        for (const wf_machine *machine = *actor ? (*actor)->machines : NULL; machine;
             machine = machine->next) {
            const wf_plan *plan = machine->program->plan;
            const wf_script_instance *instance =
                wf_state_instance(*actor, machine->program, machine->state, WF_ENTERS_STATE);
            // The machine's address tells it from every run.
            WF_PUSH(found, (wf_branch){(const wf_run *)machine,
                                       .at = {(*actor)->entity, plan,
                                              plan->starts.items[instance->start].node},
                                       (*actor)->entity, machine->state, .variables = LUA_NOREF});
        }
}

int wf_branch_table(const wf_branch *branch, const char *variable) {
    for (const wf_pass *pass = branch->task ? wf_pass_of(branch->task) : NULL; pass;
         pass = pass->outer)
        if (wf_equal(branch->at.plan->nodes.items[pass->node].copied, variable)) return pass->table;
    return branch->variables;
}

// A task does not know when it is due, so this looks for the head of its list. -1: it has no timer.
static int64_t ticks_left(const wf_driver *driver, const wf_task *task) {
    if (task->heap_place)
        return driver->far_timers.entries.items[task->heap_place - 1].key - driver->now;
    for (const wf_link *link = task->queue.next; link && link != &task->queue; link = link->next) {
        uintptr_t offset = (uintptr_t)link - (uintptr_t)driver->wheel;
        if (link == &driver->due) return 0;
        if (offset < sizeof driver->wheel)
            return ((int64_t)(offset / sizeof *link) - driver->now) & (WF_WHEEL_SLOTS - 1);
    }
    return -1;
}

static wf_entity target_of(const wf_driver *driver, const wf_listener *listener) {
    WF_EACH (actor, &driver->actors) {
        if (!*actor) continue;
        WF_EACH_LINK (link, &(*actor)->listeners)
            if (link == &listener->on_target) return (*actor)->entity;
    }
    return (wf_entity){0};
}

// To the driver, ctx:wait_until is a sleep of one tick.
static bool polls(lua_State *thread) {
    lua_Debug call;
    return thread && lua_getstack(thread, 0, &call) && lua_getinfo(thread, "n", &call) &&
           wf_equal(call.name, "wait_until");
}

static wf_wait_kind kind_of(const wf_task *task) {
    const wf_task_extras *task_extras = task->task_extras;
    if (task_extras && task_extras->callee) return WF_WAITS_GRAPH;
    if (task_extras && task_extras->awaited) return WF_WAITS_PASS;
    if (task_extras && task_extras->helpers) return WF_WAITS_TARGETS;
    if (task_extras && task_extras->listener)
        return task_extras->listener->name ? WF_WAITS_EVENT : WF_WAITS_MOTION;
    if (task->state == WF_PAUSING) return WF_WAITS_NEXT_TICK;
    if (task->state == WF_SUSPENDED)
        return polls(task->thread) ? WF_WAITS_CONDITION : WF_WAITS_TIME;
    bool parked = task->state == WF_WAITING && task->node && !task->heap_place;
    return parked ? WF_WAITS_JOIN : WF_WAITS_TURN;
}

wf_wait wf_branch_wait(const wf_driver *driver, const wf_branch *branch) {
    const wf_task *task = branch->task;
    if (!task && branch->at.node) return (wf_wait){.kind = WF_WAITS_STATE};
    if (!task || branch->executing) return (wf_wait){.kind = task ? WF_WAITS_NOT : WF_WAITS_RUN};
    wf_wait wait = {kind_of(task),
                    .ticks = task->state == WF_SUSPENDED ? ticks_left(driver, task) : -1};
    if (wait.kind == WF_WAITS_EVENT || wait.kind == WF_WAITS_MOTION) {
        wait.event = task->task_extras->listener->name;
        wait.entity = target_of(driver, task->task_extras->listener);
    }
    return wait;
}
