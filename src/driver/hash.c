#include "driver/hash.h"

#include "driver/internal.h"

typedef struct walk {
    wf_hash *hash;
    wf_state_finder runs, variables;
    uint64_t place;
} walk;

// Names stand for scripts and nodes, since their numbers change as others are added.
static void name_task(const wf_task *task, wf_hash *hash) {
    const wf_plan *plan = task->run->program->plan;
    int node = task->thread ? wf_node_on(task->thread, plan, task->node) : task->node;
    wf_hash_handle(hash, task->run->instance->actor->entity);
    wf_hash_string(hash, plan->name);
    wf_hash_string(hash, node ? plan->nodes.items[node].id : NULL);
}

static void hash_frame(const wf_frame *frame, const wf_plan *plan, wf_hash *hash) {
    const wf_region *region = &plan->regions.items[frame->region];
    wf_hash_bytes(hash, (const char *)&frame->slots[region->slots], (size_t)region->marks);
}

static void hash_run(walk *w, const wf_run *run) {
    const wf_cause *cause = &run->cause;
    wf_hash_string(w->hash, run->program->plan->name);
    wf_hash_string(w->hash, cause->name);
    wf_hash_handle(w->hash, cause->initiator);
    wf_hash_handle(w->hash, cause->trigger);
    if (cause->value) wf_hash_value(w->hash, *cause->value);
    wf_hash_add(w->hash, run->queued);
    if (run->depth && run->run_extras->self.generation)
        wf_hash_handle(w->hash, run->run_extras->self);
    WF_EACH_LINK (link, &run->tasks) {
        const wf_task *task = WF_OWNER(link, wf_task, in_run);
        name_task(task, w->hash);
        WF_HASH_INTEGERS(w->hash, task->state, task->interrupted, task->helper_failed);
        if (task->frame) hash_frame(task->frame, run->program->plan, w->hash);
        w->place++;
        if (task->thread) w->runs.find(w->runs.user, w->place, task->thread_reference);
        if (task->kept) w->runs.find(w->runs.user, w->place, task->kept);
        // Until the run begins, its table holds what an earlier one left there.
        if (task->thread || task->node) w->variables.find(w->variables.user, w->place, run->table);
        for (const wf_pass *pass = wf_pass_of(task); pass; pass = pass->outer)
            w->variables.find(w->variables.user, ++w->place, pass->table);
        if (task->task_extras && task->task_extras->progress)
            w->runs.find(w->runs.user, w->place, task->task_extras->progress);
        if (task->task_extras && task->task_extras->motion.generation)
            wf_hash_handle(w->hash, task->task_extras->motion);
        if (task->task_extras && task->task_extras->resumed)
            w->variables.find(w->variables.user, w->place, task->task_extras->resumed);
        if (task->task_extras && task->task_extras->callee) hash_run(w, task->task_extras->callee);
    }
}

static void hash_listener(const wf_listener *listener, wf_hash *hash) {
    if (!listener->task) return; // The others follow from the level.
    name_task(listener->task, hash);
    wf_hash_string(hash, listener->name);
    wf_hash_handle(hash, listener->motion);
}

static void hash_actor(walk *w, const wf_actor *actor) {
    w->place = wf_hash_pair(actor->entity.index, actor->entity.generation);
    w->variables.find(w->variables.user, w->place, actor->variables);
    w->runs.find(w->runs.user, w->place, actor->states);
    for (const wf_machine *machine = actor->machines; machine; machine = machine->next) {
        wf_hash_handle(w->hash, actor->entity);
        wf_hash_string(w->hash, machine->state);
        wf_hash_add(w->hash, machine->begun);
    }
    for (int i = 0; i < actor->instance_count; i++)
        WF_EACH_LINK (link, &actor->instances[i].runs)
            hash_run(w, WF_OWNER(link, wf_run, in_instance));
    WF_EACH_LINK (link, &actor->listeners) {
        const wf_listener *listener = WF_OWNER(link, wf_listener, on_target);
        if (listener->task) wf_hash_handle(w->hash, actor->entity);
        hash_listener(listener, w->hash);
    }
}

static void hash_sleepers(const wf_link *list, int64_t ticks_left, wf_hash *hash) {
    WF_EACH_LINK (link, list) {
        wf_hash_add(hash, ticks_left);
        name_task(WF_OWNER(link, wf_task, queue), hash);
    }
}

void wf_driver_hash_runs(const wf_driver *driver, wf_hash *hash, wf_state_finder runs,
                         wf_state_finder variables) {
    walk w = {hash, runs, variables, 0};
    WF_HASH_INTEGERS(hash, driver->now, driver->behind);
    WF_EACH (actor, &driver->actors)
        if (*actor) hash_actor(&w, *actor);
    for (int i = 0; i < WF_BROADCAST_COUNT; i++)
        WF_EACH_LINK (link, &driver->broadcasts[i])
            hash_listener(WF_OWNER(link, wf_listener, on_broadcast), hash);
    hash_sleepers(&driver->due, -1, hash);
    for (int i = 0; i < WF_WHEEL_SLOTS; i++)
        hash_sleepers(&driver->wheel[(driver->now + i) & (WF_WHEEL_SLOTS - 1)], i, hash);
    WF_EACH (timer, &driver->far_timers.entries) {
        wf_hash_add(hash, timer->key);
        name_task(timer->task, hash);
    }
}

void wf_driver_hash_events(const wf_driver *driver, wf_hash *hash) {
    for (int i = driver->delivered; i < driver->front.count; i++)
        wf_hash_event(hash, &driver->front.items[i]);
    WF_EACH (event, &driver->back) wf_hash_event(hash, event);
}
