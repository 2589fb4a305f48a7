// Changing the scripts of a living entity, for a reload or a traveller.
#include "driver/internal.h"

void wf_program_keep(wf_program *program, const wf_plan *plan) {
    program->plan = plan;
    program->outdated = false;
}

void wf_program_outdate(wf_program *program) { program->outdated = true; }

static wf_run *callee_of(wf_link *link) {
    const wf_task_extras *task_extras = WF_OWNER(link, wf_task, in_run)->task_extras;
    return task_extras ? task_extras->callee : NULL;
}

static wf_script_instance *find_instance(wf_actor *actor, const wf_script_instance *old) {
    for (wf_script_instance *i = actor->instances; i < actor->instances + actor->instance_count;
         i++)
        if (i->program == old->program && i->start == old->start) return i;
    return NULL;
}

static void rehome(wf_run *run, wf_script_instance *instance) {
    run->instance = instance;
    WF_EACH_LINK (link, &run->tasks)
        if (callee_of(link)) rehome(callee_of(link), instance);
}

static void move_runs(wf_script_instance *from, wf_script_instance *to) {
    wf_list_splice(&to->runs, &from->runs);
    to->run_count = from->run_count;
    to->bound = from->bound;
    WF_EACH_LINK (link, &to->runs) rehome(WF_OWNER(link, wf_run, in_instance), to);
}

static void move_listeners(wf_driver *driver, wf_actor *from, wf_actor *to) {
    wf_list_splice(&to->listeners, &from->listeners);
    while (from->own_listeners) {
        wf_listener *listener = from->own_listeners;
        from->own_listeners = listener->next_of_actor;
        listener->instance = find_instance(to, listener->instance);
        if (listener->instance) {
            listener->next_of_actor = to->own_listeners;
            to->own_listeners = listener;
        } else {
            wf_unlisten(driver, &listener);
        }
    }
}

void wf_driver_reattach(wf_driver *driver, wf_entity entity, const wf_programs *programs,
                        int variables) {
    wf_actor *old = wf_find_actor(driver, entity);
    wf_driver_attach(driver, entity, programs, variables);
    if (!old) return;
    wf_actor *actor = wf_find_actor(driver, entity);
    actor->states = old->states;
    for (int i = 0; i < old->instance_count; i++) {
        wf_script_instance *instance = &old->instances[i], *same = find_instance(actor, instance);
        if (same) move_runs(instance, same);
        while (!wf_list_empty(&instance->runs))
            wf_cancel_run(driver, WF_OWNER(instance->runs.previous, wf_run, in_instance));
    }
    move_listeners(driver, old, actor);
    wf_free_machines(old);
    wf_free(old);
    driver->roster.stale = true;
}

void wf_driver_vacate(wf_driver *driver, wf_entity entity) {
    wf_actor *actor = wf_find_actor(driver, entity);
    if (actor) {
        wf_cancel_runs_of(driver, actor);
        luaL_unref(driver->L, LUA_REGISTRYINDEX, actor->variables);
        luaL_unref(driver->L, LUA_REGISTRYINDEX, actor->states);
        actor->states = LUA_NOREF;
        wf_driver_reattach(driver, entity, &(wf_programs){0}, LUA_NOREF);
    }
    wf_drop_events_for(driver, entity);
}

void wf_driver_forget(wf_driver *driver, wf_entity entity) {
    wf_actor *actor = wf_find_actor(driver, entity);
    if (!actor) return;
    while (!wf_list_empty(&actor->listeners)) {
        wf_listener *listener = WF_OWNER(actor->listeners.previous, wf_listener, on_target);
        wf_task *task = listener->task;
        wf_list_remove(&listener->on_target);
        if (!task) continue;
        task->interrupted |= listener == task->task_extras->watch;
        if (task->state == WF_SUSPENDED) wf_wake_soon(driver, task);
    }
    wf_detach(driver, actor);
}
