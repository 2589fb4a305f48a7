// A script with states has a machine on each entity. Changing state cancels the runs of the present
// one at once. The run of its exit, and then that of the next state, go before anything else.
#include "driver/internal.h"

static const wf_start *start_of(const wf_script_instance *instance) {
    return &instance->program->plan->starts.items[instance->start];
}

wf_machine *wf_find_machine(const wf_actor *actor, const wf_program *program) {
    wf_machine *machine = actor->machines;
    while (machine && machine->program != program) machine = machine->next;
    return machine;
}

void wf_add_machine(wf_driver *driver, wf_actor *actor, wf_program *program) {
    wf_machine **last = &actor->machines;
    while (*last) last = &(*last)->next;
    const char *first = wf_intern(driver->desc.names, program->plan->first_state);
    *last = wf_allocate(sizeof **last);
    **last = (wf_machine){program, first, first, .changes_tick = -1};
}

void wf_free_machines(wf_actor *actor) {
    for (wf_machine *machine = NULL; (machine = actor->machines); wf_free(machine))
        actor->machines = machine->next;
}

wf_script_instance *wf_state_instance(wf_actor *actor, const wf_program *program, const char *name,
                                      wf_start_kind kind) {
    for (int i = 0; i < actor->instance_count; i++) {
        wf_script_instance *instance = &actor->instances[i];
        if (instance->program == program && start_of(instance)->kind == kind &&
            wf_equal(start_of(instance)->state, name))
            return instance;
    }
    return NULL;
}

bool wf_state_admits(wf_driver *driver, const wf_script_instance *instance, const wf_event *event) {
    wf_machine *machine = wf_find_machine(instance->actor, instance->program);
    if (start_of(instance)->kind == WF_HEARS_EVENT)
        return machine->begun && machine->delivery != driver->deliveries &&
               wf_equal(machine->state, start_of(instance)->state);
    bool starts = event->kind == WF_EVENT_SPAWN && !machine->started;
    machine->started |= starts;
    return starts;
}

const char *wf_run_state(const wf_run *run) {
    const wf_start *start = start_of(run->instance);
    return start->kind == WF_LEAVES_STATE ? NULL : start->state;
}

const char *wf_task_owning_state(const wf_driver *driver) {
    return driver->run ? wf_run_state(driver->run) : NULL;
}

void wf_begin_state(wf_driver *driver, const wf_run *run) {
    if (run->depth || start_of(run->instance)->kind != WF_ENTERS_STATE) return;
    wf_machine *machine = wf_find_machine(run->instance->actor, run->program);
    machine->named = machine->state;
    machine->begun = true;
    machine->delivery = driver->deliveries;
}

wf_task *wf_new_state_task(wf_driver *driver, wf_script_instance *instance, wf_cause cause) {
    wf_run *run = wf_new_run(driver, instance, instance->program, cause);
    wf_list_append(&instance->runs, &run->in_instance);
    instance->run_count++;
    return wf_new_task(driver, run, NULL, 0);
}

// The running script's own comes first. With a NULL `state`, any will do.
static wf_machine *choose_machine(const wf_driver *driver, wf_actor *actor, const char *state) {
    wf_machine *found = NULL;
    for (wf_machine *machine = actor ? actor->machines : NULL; machine; machine = machine->next) {
        if (state && !wf_state_instance(actor, machine->program, state, WF_ENTERS_STATE)) continue;
        if (!found || (driver->run && driver->run->instance->program == machine->program))
            found = machine;
    }
    return found;
}

const char *wf_driver_state(const wf_driver *driver, wf_entity entity, const char *script) {
    wf_actor *actor = wf_find_actor(driver, entity);
    const wf_machine *machine =
        script && actor ? actor->machines : choose_machine(driver, actor, NULL);
    while (script && machine && !wf_equal(machine->program->plan->name, script))
        machine = machine->next;
    return machine ? machine->named : NULL;
}

static void doom_runs_in(wf_driver *driver, const wf_actor *actor, const wf_machine *machine) {
    for (int i = 0; i < actor->instance_count; i++) {
        const wf_script_instance *instance = &actor->instances[i];
        if (instance->program != machine->program || start_of(instance)->kind == WF_LEAVES_STATE ||
            !wf_equal(start_of(instance)->state, machine->state))
            continue;
        WF_EACH_LINK (link, &instance->runs)
            WF_PUSH(&driver->doomed, WF_OWNER(link, wf_run, in_instance));
    }
}

// States that lead to each other with no wait are a loop, and have a loop's budget.
static bool may_change_again(wf_driver *driver, wf_machine *machine) {
    if (machine->changes_tick != driver->now) machine->changes = 0;
    machine->changes_tick = driver->now;
    if (++machine->changes <= WF_LOOPS_PER_TICK) return true;
    if (!machine->warned)
        wf_complain(driver, WF_WARNING, driver->run, driver->task->node,
                    "the state has changed 10000 times in one tick, which is the limit, and goes "
                    "on in the next; put a \"wait\" in one of the states");
    machine->warned = true;
    return false;
}

bool wf_task_go_to_state(wf_driver *driver, lua_State *L, wf_entity entity, const char *name) {
    wf_actor *actor = wf_find_actor(driver, entity);
    wf_machine *machine = choose_machine(driver, actor, name);
    if (!machine) return false;
    wf_script_instance *leaving =
        machine->begun ? wf_state_instance(actor, machine->program, machine->state, WF_LEAVES_STATE)
                       : NULL;
    if (leaving && leaving->run_count >= WF_MAX_RUNS)
        luaL_error(L, "the exit of state \"%s\" has reached the limit of %d runs under way",
                   machine->state, WF_MAX_RUNS);
    doom_runs_in(driver, actor, machine);
    machine->state = wf_intern(driver->desc.names, name);
    machine->begun = false;
    machine->started = true;
    wf_cause cause = driver->run->cause;
    if (leaving) wf_list_append(&driver->next, &wf_new_state_task(driver, leaving, cause)->queue);
    wf_task *entering = wf_new_state_task(
        driver, wf_state_instance(actor, machine->program, name, WF_ENTERS_STATE), cause);
    if (may_change_again(driver, machine))
        wf_list_append(&driver->next, &entering->queue);
    else
        wf_set_timer(driver, entering, 1);
    driver->task->state = WF_CHANGING_STATE;
    return true;
}
