// Changing the scripts of a living entity, for a reload.
#include "driver/internal.h"

// A run that was cancelled, and is to start again.
typedef struct restart {
    const wf_program *program;
    int start;
    wf_cause cause;
    wf_value value;
} restart;

typedef WF_ARRAY(restart) restarts;

void wf_program_keep(wf_program *program, const wf_plan *plan) {
    program->plan = plan;
    program->outdated = false;
}

void wf_program_outdate(wf_program *program) { program->outdated = true; }

static wf_run *callee_of(wf_link *link) {
    const wf_task_extras *task_extras = WF_OWNER(link, wf_task, in_run)->task_extras;
    return task_extras ? task_extras->callee : NULL;
}

static bool is_outdated(const wf_run *run) {
    WF_EACH_LINK (link, &run->tasks)
        if (callee_of(link) && is_outdated(callee_of(link))) return true;
    return run->program->outdated;
}

static bool is_among(const wf_programs *programs, const wf_program *program) {
    WF_EACH (other, programs)
        if (*other == program) return true;
    return false;
}

static void cancel_outdated(wf_driver *driver, wf_script_instance *instance, bool all,
                            restarts *list) {
    WF_EACH_LINK (link, &instance->runs) {
        wf_run *run = WF_OWNER(link, wf_run, in_instance);
        if (!all && !is_outdated(run)) continue;
        wf_value value = run->cause.value ? wf_value_retain(*run->cause.value) : (wf_value){0};
        WF_PUSH(list, (restart){instance->program, instance->start, run->cause, value});
        wf_cancel_run(driver, run);
    }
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

static const char *start_id(const wf_plan *plan, int start) {
    return plan->nodes.items[plan->starts.items[start].node].id;
}

static bool takes_up(const wf_script_instance *instance, const restart *old) {
    const wf_plan *plan = instance->program->plan, *old_plan = old->program->plan;
    const wf_start *start = &plan->starts.items[instance->start],
                   *old_start = &old_plan->starts.items[old->start];
    if (!wf_equal(plan->about, old_plan->about) || start->kind != old_start->kind ||
        !wf_equal(start->state, old_start->state))
        return false;
    return start->kind != WF_HEARS_EVENT ||
           (wf_equal(start_id(plan, instance->start), start_id(old_plan, old->start)) &&
            wf_strings_find(&instance->program->events[instance->start], old->cause.name) >= 0);
}

static void start_again(wf_driver *driver, wf_script_instance *instance, const restart *old) {
    wf_retrigger retrigger = instance->program->plan->starts.items[instance->start].retrigger;
    if (instance->run_count && (retrigger == WF_IGNORE || retrigger == WF_RESTART)) return;
    wf_cause cause = old->cause;
    cause.value = old->value.kind != WF_NONE ? &old->value : NULL;
    wf_run *run = wf_new_run(driver, instance, instance->program, cause);
    run->queued = instance->run_count && retrigger == WF_QUEUE;
    wf_list_append(&instance->runs, &run->in_instance);
    instance->run_count++;
    if (!run->queued) wf_list_append(&driver->due, &wf_new_task(driver, run, NULL, 0)->queue);
}

static void restart_runs(wf_driver *driver, wf_actor *actor, restarts *list) {
    WF_EACH (old, list) {
        wf_script_instance *instance = actor->instances, *end = instance + actor->instance_count;
        while (instance < end && !takes_up(instance, old)) instance++;
        if (instance < end) start_again(driver, instance, old);
        wf_value_release(&old->value);
    }
}

// A script stays in its state. If that is gone, or it had none, it enters its first.
static void carry_states(wf_driver *driver, const wf_actor *old, wf_actor *actor) {
    for (wf_machine *machine = actor->machines; machine; machine = machine->next) {
        const wf_machine *before = old ? old->machines : NULL;
        while (before && !wf_equal(before->program->plan->about, machine->program->plan->about))
            before = before->next;
        if (before && wf_state_instance(actor, machine->program, before->state, WF_ENTERS_STATE)) {
            wf_machine same = *before;
            same.program = machine->program;
            same.next = machine->next;
            *machine = same;
            continue;
        }
        wf_script_instance *first =
            wf_state_instance(actor, machine->program, machine->state, WF_ENTERS_STATE);
        wf_cause cause = {.name = wf_intern(driver->desc.names, "spawn")};
        machine->started = true;
        wf_list_append(&driver->due, &wf_new_state_task(driver, first, cause)->queue);
    }
}

void wf_driver_reattach(wf_driver *driver, wf_entity entity, const wf_programs *programs,
                        int variables) {
    wf_actor *old = wf_find_actor(driver, entity);
    restarts list = {0};
    for (int i = 0; old && i < old->instance_count; i++)
        cancel_outdated(driver, &old->instances[i], !is_among(programs, old->instances[i].program),
                        &list);
    wf_driver_attach(driver, entity, programs, variables);
    wf_actor *actor = wf_find_actor(driver, entity);
    if (!old) {
        carry_states(driver, NULL, actor);
        return;
    }
    actor->states = old->states;
    for (int i = 0; i < old->instance_count; i++) {
        wf_script_instance *same = find_instance(actor, &old->instances[i]);
        if (same) move_runs(&old->instances[i], same);
    }
    move_listeners(driver, old, actor);
    carry_states(driver, old, actor);
    wf_free_machines(old);
    wf_free(old);
    driver->roster.stale = true;
    restart_runs(driver, actor, &list);
    WF_FREE(&list);
}
