// Which scripts each entity has, and who listens to whom.
#include "driver/branches.h"
#include "driver/internal.h"

wf_actor *wf_find_actor(const wf_driver *driver, wf_entity entity) {
    wf_actor *actor =
        (int)entity.index < driver->actors.count ? driver->actors.items[entity.index] : NULL;
    return actor && actor->entity.generation == entity.generation ? actor : NULL;
}

static wf_actor *new_actor(wf_driver *driver, wf_entity entity, int instance_count) {
    wf_actor *actor =
        wf_allocate(sizeof *actor + sizeof(wf_script_instance) * (size_t)instance_count);
    actor->entity = entity;
    actor->variables = actor->states = LUA_NOREF;
    wf_list_init(&actor->listeners);
    while (driver->actors.count <= (int)entity.index) WF_PUSH(&driver->actors, NULL);
    driver->actors.items[entity.index] = actor;
    return actor;
}

static bool can_start(const wf_program *program, int start) {
    return program->events[start].count || program->plan->starts.items[start].state;
}

void wf_driver_attach(wf_driver *driver, wf_entity entity, const wf_programs *programs,
                      int variables) {
    int count = 0;
    WF_EACH (program, programs)
        for (int i = 0; i < (*program)->plan->starts.count; i++) count += can_start(*program, i);
    wf_actor *actor = new_actor(driver, entity, count);
    actor->variables = variables;
    WF_EACH (program, programs)
        if ((*program)->plan->first_state) wf_add_machine(driver, actor, *program);
    WF_EACH (program, programs)
        for (int i = 0; i < (*program)->plan->starts.count; i++) {
            if (!can_start(*program, i)) continue;
            wf_script_instance *instance = &actor->instances[actor->instance_count++];
            *instance = (wf_script_instance){.actor = actor, .program = *program, .start = i};
            const wf_plan *plan = (*program)->plan;
            instance->batched = plan->plain && !plan->takes_start;
            wf_list_init(&instance->runs);
        }
}

int wf_driver_variables(const wf_driver *driver, wf_entity entity) {
    const wf_actor *actor = wf_find_actor(driver, entity);
    return actor ? actor->variables : LUA_NOREF;
}

int wf_driver_node_states(const wf_driver *driver, wf_entity entity) {
    const wf_actor *actor = wf_find_actor(driver, entity);
    return actor ? actor->states : LUA_NOREF;
}

int wf_broadcast_index(const wf_driver *driver, const char *name) {
    for (int i = 0; i < WF_BROADCAST_COUNT; i++)
        if (driver->broadcast_names[i] == name) return i;
    return -1;
}

// The target must exist, or be null.
wf_listener *wf_listen(wf_driver *driver, wf_entity target, const char *name) {
    wf_listener *listener = wf_pool_take(&driver->listeners);
    listener->name = name;
    if (!target.generation) return listener;
    wf_actor *actor = wf_find_actor(driver, target);
    wf_list_append(&(actor ? actor : new_actor(driver, target, 0))->listeners,
                   &listener->on_target);
    return listener;
}

void wf_unlisten(wf_driver *driver, wf_listener **listener) {
    if (!*listener) return;
    driver->roster.stale |= (*listener)->place != 0;
    wf_list_remove(&(*listener)->on_target);
    wf_list_remove(&(*listener)->on_broadcast);
    wf_pool_give(&driver->listeners, *listener);
    *listener = NULL;
}

static wf_listener *listen_for(wf_driver *driver, wf_script_instance *instance, wf_entity target,
                               const char *name) {
    wf_listener *listener = wf_listen(driver, target, name);
    listener->instance = instance;
    listener->next_of_actor = instance->actor->own_listeners;
    instance->actor->own_listeners = listener;
    return listener;
}

void wf_driver_bind(wf_driver *driver, wf_entity entity, wf_find_targets *find, void *user) {
    wf_actor *actor = wf_find_actor(driver, entity);
    for (int i = 0; actor && i < actor->instance_count; i++) {
        wf_script_instance *instance = &actor->instances[i];
        if (instance->bound) continue;
        instance->bound = true;
        const wf_start *start = &instance->program->plan->starts.items[instance->start];
        driver->targets.count = 0;
        if (start->target_kind != WF_TARGET_SELF) find(user, entity, start, &driver->targets);
        WF_EACH (name, &instance->program->events[instance->start]) {
            WF_EACH (target, &driver->targets) listen_for(driver, instance, *target, *name);
            int broadcast = wf_broadcast_index(driver, *name);
            driver->roster.stale |= broadcast == WF_ON_TICK && instance->batched;
            if (broadcast >= 0)
                wf_list_append(&driver->broadcasts[broadcast],
                               &listen_for(driver, instance, (wf_entity){0}, *name)->on_broadcast);
        }
    }
}

void wf_cancel_runs_of(wf_driver *driver, wf_actor *actor) {
    for (int i = 0; i < actor->instance_count; i++) {
        wf_link *runs = &actor->instances[i].runs;
        while (!wf_list_empty(runs))
            wf_cancel_run(driver, WF_OWNER(runs->next, wf_run, in_instance));
    }
}

void wf_detach(wf_driver *driver, wf_actor *actor) {
    wf_cancel_runs_of(driver, actor);
    while (actor->own_listeners) {
        wf_listener *listener = actor->own_listeners;
        actor->own_listeners = listener->next_of_actor;
        wf_unlisten(driver, &listener);
    }
    WF_EACH_LINK (link, &actor->listeners) wf_list_remove(link);
    luaL_unref(driver->L, LUA_REGISTRYINDEX, actor->variables);
    luaL_unref(driver->L, LUA_REGISTRYINDEX, actor->states);
    driver->actors.items[actor->entity.index] = NULL;
    wf_free_machines(actor);
    wf_free(actor);
}
