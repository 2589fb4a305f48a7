// Fitting a saved run to a script that has been changed since.
#include "driver/restore.h"

static bool can_stand_at(const wf_plan *plan, int node) {
    return node && (plan->nodes.items[node].entry || plan->nodes.items[node].function);
}

const char *wf_lost_node(lua_State *L, const wf_plan *plan, int run) {
    const char *lost = NULL;
    int top = lua_gettop(L), count = wf_push_table_in(L, run, "tasks");
    for (int i = 1; i <= count && !lost; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, top + 1, i);
        const char *id = wf_text_in(L, -1, "node");
        if (id && !can_stand_at(plan, wf_node_named(plan, id))) lost = id;
    }
    lua_settop(L, top);
    return count > WF_MAX_BRANCHES ? "" : lost;
}

wf_script_instance *wf_start_for(lua_State *L, int run, wf_actor *actor) {
    wf_script_instance *own = wf_instance_named(L, run, actor), *other = NULL;
    if (own) return own;
    for (wf_start_kind kind = WF_ENTERS_STATE; kind <= WF_LEAVES_STATE; kind++)
        if (wf_text_in(L, run, wf_start_kind_names[kind])) return NULL;
    const wf_program *program = wf_script_named(L, actor, wf_text_in(L, run, "script"));
    const char *event = wf_text_in(L, run, "event");
    for (int i = 0; program && event && i < actor->instance_count; i++) {
        wf_script_instance *instance = &actor->instances[i];
        if (instance->program != program) continue;
        const wf_start *start = &program->plan->starts.items[instance->start];
        if (start->kind != WF_HEARS_EVENT ||
            (start->state && !wf_equal(wf_find_machine(actor, program)->state, start->state)))
            continue;
        if (wf_strings_find(&program->events[instance->start], event) >= 0) return instance;
        if (!other && !start->state && !wf_flag_in(L, run, "queued")) other = instance;
    }
    return other;
}

// A node's number is above those of all that lead to it, so one sweep finds them.
static bool *find_upstream(const wf_plan *plan, int node) {
    bool *upstream = wf_allocate((size_t)plan->nodes.count * sizeof *upstream);
    for (int at = node; at > 0; at--) {
        const wf_plan_node *planned = &plan->nodes.items[at];
        if (at != node && !upstream[at]) continue;
        upstream[planned->fork] = true;
        for (int i = 0; i < planned->fiber_count; i++) {
            const wf_plan_fiber *fiber = &plan->fibers.items[planned->first_fiber + i];
            upstream[fiber->from] |= !fiber->looping;
        }
    }
    return upstream;
}

bool wf_is_yet_to_come(lua_State *L, const wf_plan *plan, int tasks, int node) {
    bool *upstream = find_upstream(plan, node), found = false;
    for (int i = 1; !found && i <= (int)lua_rawlen(L, tasks); i++, lua_pop(L, 1)) {
        lua_rawgeti(L, tasks, i);
        int at = wf_node_named(plan, wf_text_in(L, -1, "node"));
        found = at && upstream[at];
    }
    wf_free(upstream);
    return found;
}

static void stop(const wf_restorer *r, wf_handle motion) {
    if (motion.generation) r->porter->stop_motion(r->porter->user, motion);
}

// A damaged table may hold itself, so each run is gone through only once.
void wf_abandon_run(const wf_restorer *r, int run, int depth) {
    lua_State *L = r->L;
    if (depth > WF_MAX_CALL_DEPTH) return;
    int tasks = lua_gettop(L) + 1, count = wf_push_table_in(L, run, "tasks");
    if (count) {
        lua_pushnil(L);
        lua_setfield(L, run, "tasks");
    }
    for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, tasks, i);
        wf_abandon_task(r, tasks + 1, depth);
    }
    lua_pop(L, 1);
}

void wf_abandon_task(const wf_restorer *r, int task, int depth) {
    lua_State *L = r->L;
    stop(r, wf_handle_in(L, task, "motion", WF_TAG_MOTION));
    wf_push_table_in(L, task, "progress");
    for (lua_pushnil(L); lua_next(L, -2);) stop(r, wf_pop_handle(L, WF_TAG_MOTION));
    wf_push_table_in(L, task, "run");
    wf_abandon_run(r, lua_gettop(L), depth + 1);
    lua_pop(L, 2);
}
