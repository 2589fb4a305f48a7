// The driver's lifetime, its programs, and the course of a tick.
#include "driver/internal.h"
#include "driver/watched.h"

wf_driver *wf_driver_new(const wf_driver_desc *desc) {
    static const char *const broadcasts[WF_BROADCAST_COUNT] = {"tick", "press", "release",
                                                               WF_ANY_INPUT};
    wf_driver *driver = wf_allocate(sizeof *driver);
    driver->desc = *desc;
    driver->L = wf_sandbox_lua(desc->sandbox);
    driver->runs.size = sizeof(wf_run);
    driver->tasks.size = sizeof(wf_task);
    driver->task_extras_pool.size = sizeof(wf_task_extras);
    driver->run_extras_pool.size = sizeof(wf_run_extras);
    driver->listeners.size = sizeof(wf_listener);
    driver->values.size = sizeof(wf_value);
    driver->passes.size = sizeof(wf_pass);
    driver->stored = wf_stored_variables(driver->L);
    wf_list_init(&driver->due);
    wf_list_init(&driver->replays);
    wf_list_init(&driver->next);
    wf_list_init(&driver->urgent);
    for (int i = 0; i < WF_WHEEL_SLOTS; i++) wf_list_init(&driver->wheel[i]);
    for (int i = 0; i < WF_BROADCAST_COUNT; i++) {
        driver->broadcast_names[i] = wf_intern(desc->names, broadcasts[i]);
        wf_list_init(&driver->broadcasts[i]);
    }
    wf_roster_open(driver);
    return driver;
}

wf_program *wf_driver_add_program(wf_driver *driver, const wf_plan *plan) {
    wf_program *program = wf_allocate(sizeof *program);
    program->plan = plan;
    program->number = ++*driver->desc.programs_added;
    program->functions = wf_allocate(sizeof(int) * (size_t)(plan->function_count + 1));
    for (int i = 1; i <= plan->function_count; i++) {
        lua_rawgeti(driver->L, -1, i);
        program->functions[i] = luaL_ref(driver->L, LUA_REGISTRYINDEX);
    }
    lua_getfield(driver->L, -1, "at");
    program->contexts = luaL_ref(driver->L, LUA_REGISTRYINDEX);
    lua_pop(driver->L, 1);
    program->events = wf_allocate(sizeof(wf_strings) * (size_t)plan->starts.count);
    for (int i = 0; i < plan->starts.count; i++)
        WF_EACH (name, &plan->starts.items[i].events)
            WF_PUSH(&program->events[i], wf_intern(driver->desc.names, *name));
    program->frames = wf_allocate(sizeof(wf_pool) * (size_t)plan->regions.count);
    for (int i = 0; i < plan->regions.count; i++) {
        wf_region region = plan->regions.items[i];
        program->frames[i].size =
            sizeof(wf_frame) + sizeof(wf_node_slot) * (size_t)region.slots + (size_t)region.marks;
    }
    while (driver->visits.count < plan->nodes.count) WF_PUSH(&driver->visits, 0);
    WF_PUSH(&driver->programs, program);
    return program;
}

const wf_plan *wf_program_plan(const wf_program *program) { return program->plan; }

int wf_program_number(const wf_program *program) { return program->number; }

static void free_program(wf_driver *driver, wf_program *program) {
    const wf_plan *plan = program->plan;
    for (int i = 1; i <= plan->function_count; i++)
        luaL_unref(driver->L, LUA_REGISTRYINDEX, program->functions[i]);
    luaL_unref(driver->L, LUA_REGISTRYINDEX, program->contexts);
    WF_EACH (table, &program->spare_tables) luaL_unref(driver->L, LUA_REGISTRYINDEX, *table);
    WF_EACH (table, &program->spare_kept) luaL_unref(driver->L, LUA_REGISTRYINDEX, *table);
    for (int i = 0; i < plan->starts.count; i++) WF_FREE(&program->events[i]);
    for (int i = 0; i < plan->regions.count; i++) wf_pool_free(&program->frames[i]);
    WF_FREE(&program->spare_tables);
    WF_FREE(&program->spare_kept);
    wf_free(program->functions);
    wf_free(program->events);
    wf_free(program->frames);
    wf_free(program);
}

void wf_driver_clear(wf_driver *driver) {
    // A node may spawn as it cleans up. What it spawns has no runs, so a second pass ends it.
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < driver->actors.count; i++)
            if (driver->actors.items[i]) wf_detach(driver, driver->actors.items[i]);
    WF_EACH (program, &driver->programs) free_program(driver, *program);
    driver->programs.count = driver->departed.count = 0;
    wf_drop_events(driver);
    driver->now = 0;
    driver->behind = false;
}

// Nodes do not clean up when the game ends: nothing is left to see it.
static void abandon_run(wf_run *run) {
    WF_EACH_LINK (link, &run->tasks) {
        wf_task *task = WF_OWNER(link, wf_task, in_run);
        task->thread = NULL;
        if (task->task_extras && task->task_extras->callee) abandon_run(task->task_extras->callee);
    }
}

void wf_driver_free(wf_driver *driver) {
    WF_EACH (actor, &driver->actors)
        for (int i = 0; *actor && i < (*actor)->instance_count; i++)
            WF_EACH_LINK (link, &(*actor)->instances[i].runs)
                abandon_run(WF_OWNER(link, wf_run, in_instance));
    wf_driver_clear(driver);
    wf_driver_trim(driver);
    wf_pool *pools[] = {&driver->runs,
                        &driver->tasks,
                        &driver->task_extras_pool,
                        &driver->run_extras_pool,
                        &driver->listeners,
                        &driver->values,
                        &driver->passes};
    for (int i = 0; i < WF_COUNT(pools); i++) wf_pool_free(pools[i]);
    for (int i = 0; i < WF_COUNT(driver->ready); i++) WF_FREE(&driver->ready[i].entries);
    WF_FREE(&driver->far_timers.entries);
    WF_FREE(&driver->roster.members);
    WF_FREE(&driver->roster.loops);
    WF_FREE(&driver->doomed);
    WF_FREE(&driver->spare_progress);
    WF_FREE(&driver->departed);
    WF_FREE(&driver->targets);
    WF_FREE(&driver->actors);
    WF_FREE(&driver->programs);
    WF_FREE(&driver->spare_threads);
    WF_FREE(&driver->visits);
    WF_FREE(&driver->pending);
    wf_free(driver);
}

void wf_driver_begin_tick(wf_driver *driver) {
    driver->budget = WF_STEPS_PER_TICK;
    driver->flooders_sent = driver->new_dozes = 0;
    wf_replay_all(driver);
    // What the last tick had no budget for takes its turn first, so that nothing starves.
    if (driver->behind) {
        wf_wake_due(driver);
        wf_deliver_cycle(driver);
    }
    wf_collect_timers(driver);
    wf_wake_due(driver);
    driver->desc.before_cycle(driver->desc.user);
}

void wf_driver_run_phase(wf_driver *driver) {
    for (int cycle = 0; cycle < WF_CYCLES_PER_PHASE && wf_deliver_cycle(driver); cycle++) continue;
}

static void cancel_if_destroyed(wf_driver *driver, wf_event event) {
    wf_actor *actor = event.kind == WF_EVENT_DESTROY ? wf_find_actor(driver, event.target) : NULL;
    if (actor) wf_cancel_runs_of(driver, actor);
}

// An entity whose `destroy` must wait for the next tick stays to hear it, but its runs end now.
static void cancel_late_departures(wf_driver *driver) {
    for (int i = driver->delivered; i < driver->front.count; i++)
        cancel_if_destroyed(driver, driver->front.items[i]);
    driver->desc.before_cycle(driver->desc.user);
    for (int i = 0; i < driver->back.count; i++) {
        cancel_if_destroyed(driver, driver->back.items[i]);
        // A node may destroy others as it cleans up.
        if (i + 1 == driver->back.count) driver->desc.before_cycle(driver->desc.user);
    }
}

void wf_driver_end_tick(wf_driver *driver, void (*remove)(void *user, wf_entity entity),
                        void *user) {
    WF_EACH (entity, &driver->departed) {
        wf_actor *actor = wf_find_actor(driver, *entity);
        if (actor) wf_detach(driver, actor);
        remove(user, *entity);
    }
    driver->departed.count = 0;
    cancel_late_departures(driver);
    wf_events_spread(&driver->front, driver->delivered);
    wf_events_spread(&driver->back, 0);
    driver->behind = driver->budget <= 0;
    driver->now++;
}

int64_t wf_driver_now(const wf_driver *driver) { return driver->now; }

bool wf_driver_idle(const wf_driver *driver) {
    return !wf_driver_backlog(driver) && wf_list_empty(&driver->broadcasts[WF_ON_TICK]) &&
           !wf_timers_pending(driver) && wf_list_empty(&driver->replays);
}

bool wf_driver_location(const wf_driver *driver, wf_node_location *location) {
    const wf_task *task = driver->task;
    if (!task || !task->thread) return false;
    const wf_plan *plan = task->run->program->plan;
    *location = (wf_node_location){task->run->instance->actor->entity, plan,
                                   wf_node_on(task->thread, plan, task->node)};
    return true;
}

bool wf_driver_awaits_input(const wf_driver *driver) {
    return !wf_list_empty(&driver->broadcasts[WF_ON_ANY_INPUT]);
}
