// Tables into a driver's actors and events.
#include "driver/restore.h"

#include <string.h>

static int push_field(lua_State *L, int index, const char *key) {
    if (lua_istable(L, index)) return lua_getfield(L, index, key);
    lua_pushnil(L);
    return LUA_TNIL;
}

const char *wf_text_in(lua_State *L, int index, const char *key) {
    const char *text = push_field(L, index, key) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    lua_pop(L, 1);
    return text;
}

int64_t wf_number_in(lua_State *L, int index, const char *key, int64_t fallback) {
    const int64_t most = INT64_C(1) << 60;
    push_field(L, index, key);
    int64_t number = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : fallback;
    lua_pop(L, 1);
    return number < -most || number > most ? fallback : number;
}

bool wf_flag_in(lua_State *L, int index, const char *key) {
    bool flag = push_field(L, index, key) == LUA_TBOOLEAN && lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

wf_handle wf_pop_handle(lua_State *L, int tag) {
    bool fits = wf_lua_type(L, -1) == LUA_TLIGHTUSERDATA &&
                wf_handle_tag(wf_to_packed_handle(L, -1)) == tag;
    wf_handle handle = fits ? wf_to_handle(L, -1) : (wf_handle){0};
    lua_pop(L, 1);
    return handle;
}

wf_handle wf_handle_in(lua_State *L, int index, const char *key, int tag) {
    push_field(L, index, key);
    return wf_pop_handle(L, tag);
}

int wf_push_table_in(lua_State *L, int index, const char *key) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (push_field(L, index, key) == LUA_TTABLE) return (int)lua_rawlen(L, -1);
    lua_pop(L, 1);
    lua_newtable(L);
    return 0;
}

int wf_node_named(const wf_plan *plan, const char *id) {
    const wf_plan_node *node = id ? wf_map_get(&plan->nodes_by_id, id) : NULL;
    return node ? (int)(node - plan->nodes.items) : 0;
}

wf_program *wf_script_named(lua_State *L, const wf_actor *actor, const char *key) {
    for (int i = 0; key && i < actor->instance_count; i++) {
        wf_program *program = actor->instances[i].program;
        if ((i && program == actor->instances[i - 1].program) ||
            !wf_starts_with(key, program->plan->about))
            continue;
        bool same = wf_equal(wf_push_script_key(L, actor, program), key);
        lua_pop(L, 1);
        if (same) return program;
    }
    return NULL;
}

wf_script_instance *wf_instance_named(lua_State *L, int index, wf_actor *actor) {
    const wf_program *program = wf_script_named(L, actor, wf_text_in(L, index, "script"));
    if (!program) return NULL;
    for (wf_start_kind kind = WF_ENTERS_STATE; kind <= WF_LEAVES_STATE; kind++) {
        const char *state = wf_text_in(L, index, wf_start_kind_names[kind]);
        if (state) return wf_state_instance(actor, program, state, kind);
    }
    const char *id = wf_text_in(L, index, "start");
    for (int i = 0; i < actor->instance_count; i++) {
        wf_script_instance *instance = &actor->instances[i];
        if (instance->program != program) continue;
        const wf_start *start = &program->plan->starts.items[instance->start];
        if (start->kind == WF_HEARS_EVENT &&
            wf_equal(id, start->node ? program->plan->nodes.items[start->node].id : NULL))
            return instance;
    }
    return NULL;
}

wf_event wf_event_in(const wf_restorer *r, int index) {
    lua_State *L = r->L;
    const char *name = wf_text_in(L, index, "event");
    wf_event event = {.name = wf_intern(r->driver->desc.names, name ? name : ""),
                      .initiator = wf_handle_in(L, index, "initiator", WF_TAG_ENTITY),
                      .trigger = wf_handle_in(L, index, "trigger", WF_TAG_ENTITY)};
    push_field(L, index, "pointer");
    wf_value pointer = r->porter->to_value(L, -1);
    event.has_pointer = pointer.kind == WF_POINT;
    if (event.has_pointer) event.pointer = (wf_xy){pointer.parts[0], pointer.parts[1]};
    push_field(L, index, "value");
    event.value = r->porter->to_value(L, -1);
    lua_pop(L, 2);
    return event;
}

// Replaces a table by script and node with one by ctx.
static void restore_memory(const wf_restorer *r, const wf_actor *actor, int depth) {
    lua_State *L = r->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int scripts = lua_gettop(L), states = scripts + 1, nodes = states + 2;
    lua_newtable(L);
    for (lua_pushnil(L); depth <= WF_MAX_CALL_DEPTH && lua_next(L, scripts);
         lua_settop(L, states + 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        const wf_program *program = wf_script_named(L, actor, key);
        if (!program) program = r->porter->graph(r->porter->user, actor->entity, key);
        if (!program || !lua_istable(L, nodes)) continue;
        lua_rawgeti(L, LUA_REGISTRYINDEX, program->contexts);
        for (lua_pushnil(L); lua_next(L, nodes); lua_settop(L, nodes + 2)) {
            lua_pushvalue(L, -2);
            if (!lua_istable(L, -2) || lua_rawget(L, nodes + 1) != LUA_TUSERDATA) continue;
            const wf_context *context = lua_touserdata(L, -1);
            lua_insert(L, -2);
            if (program->plan->nodes.items[context->node].type->graph)
                restore_memory(r, actor, depth + 1);
            lua_rawset(L, states);
        }
    }
    lua_settop(L, states);
    lua_replace(L, scripts);
}

static void restore_machine(const wf_restorer *r, wf_actor *actor, int index) {
    lua_State *L = r->L;
    const char *script = wf_text_in(L, index, "script"), *state = wf_text_in(L, index, "state"),
               *before = wf_text_in(L, index, "before");
    wf_machine *machine = wf_find_machine(actor, wf_script_named(L, actor, script));
    if (!machine || !state) return;
    if (!wf_state_instance(actor, machine->program, state, WF_ENTERS_STATE)) {
        r->porter->note(r->porter->user, actor->entity, script,
                        lua_pushfstring(L, "its state \"%s\" is gone, so it begins in \"%s\"",
                                        state, machine->state));
        lua_pop(L, 1);
        return;
    }
    machine->state = wf_intern(r->driver->desc.names, state);
    machine->named = wf_intern(r->driver->desc.names, before ? before : state);
    machine->started = wf_flag_in(L, index, "started");
    machine->begun = wf_flag_in(L, index, "begun");
    machine->warned = wf_flag_in(L, index, "warned");
    machine->restored = true;
}

// No `spawn` will come for a script that is new to its entity, or whose state is gone.
static void begin_new_machines(const wf_restorer *r, wf_actor *actor) {
    for (wf_machine *machine = actor->machines; machine; machine = machine->next) {
        if (machine->restored) continue;
        machine->started = true;
        wf_script_instance *first =
            wf_state_instance(actor, machine->program, machine->state, WF_ENTERS_STATE);
        wf_cause cause = {.name = wf_intern(r->driver->desc.names, "spawn")};
        wf_list_append(&r->driver->due, &wf_new_state_task(r->driver, first, cause)->queue);
    }
}

typedef struct listening {
    const wf_restorer *r;
    int table; // The actor's, on the stack.
} listening;

static void find_saved_targets(void *user, wf_entity entity, const wf_start *start,
                               wf_targets *found) {
    const wf_restorer *r = ((const listening *)user)->r;
    lua_State *L = r->L;
    int top = lua_gettop(L),
        count = wf_push_table_in(L, ((const listening *)user)->table, "listens");
    for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, top + 1, i);
        const wf_script_instance *instance =
            wf_instance_named(L, top + 2, wf_find_actor(r->driver, entity));
        if (!instance || &instance->program->plan->starts.items[instance->start] != start ||
            !wf_equal(wf_text_in(L, top + 2, "target"), start->target))
            continue;
        for (int j = 1, targets = wf_push_table_in(L, top + 2, "to"); j <= targets; j++) {
            lua_rawgeti(L, top + 3, j);
            wf_entity target = wf_pop_handle(L, WF_TAG_ENTITY);
            if (r->porter->exists(r->porter->user, target, false)) WF_PUSH(found, target);
        }
        if (r->porter->arrives && !found->count) break;
        lua_settop(L, top);
        return;
    }
    lua_settop(L, top);
    r->porter->find_targets(r->porter->user, entity, start, found);
}

static void restore_actor(wf_restorer *r, wf_actor *actor, int index, int64_t ticks_on) {
    lua_State *L = r->L;
    actor->clock = wf_number_in(L, index, "clock", 0) - ticks_on;
    if (push_field(L, index, "memory") == LUA_TTABLE) {
        restore_memory(r, actor, 0);
        luaL_unref(L, LUA_REGISTRYINDEX, actor->states);
        actor->states = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    lua_settop(L, index);
    if (actor->machines) {
        for (int i = 1, count = wf_push_table_in(L, index, "states"); i <= count;
             i++, lua_pop(L, 1)) {
            lua_rawgeti(L, index + 1, i);
            restore_machine(r, actor, index + 2);
        }
        lua_settop(L, index);
        begin_new_machines(r, actor);
    }
    int count = push_field(L, index, "runs") == LUA_TTABLE ? (int)lua_rawlen(L, -1) : 0;
    for (int i = 1; i <= count; i++, lua_settop(L, index + 1)) {
        lua_rawgeti(L, index + 1, i);
        wf_restore_run(r, actor, index + 2);
    }
}

static int compare_placings(const void *left, const void *right) {
    const wf_placing *a = left, *b = right;
    if (a->list != b->list) return (uintptr_t)a->list < (uintptr_t)b->list ? -1 : 1;
    return a->place != b->place ? (a->place < b->place ? -1 : 1) : a->serial - b->serial;
}

static void sort_placings(wf_placings *placings) {
    if (placings->count)
        qsort(placings->items, (size_t)placings->count, sizeof(wf_placing), compare_placings);
}

static void place_tasks(wf_restorer *r) {
    sort_placings(&r->queued);
    WF_EACH (each, &r->queued)
        if (each->list)
            wf_list_append(each->list, each->link);
        else
            wf_set_timer(r->driver, WF_OWNER(each->link, wf_task, queue), each->ticks);
    WF_FREE(&r->queued);
}

// The lists have their scripts' listeners already, and a task's goes back between them.
static void place_listeners(wf_restorer *r) {
    sort_placings(&r->listening);
    WF_EACH (each, &r->listening) wf_list_remove(each->link);
    wf_link *list = NULL, *next = NULL;
    int64_t place = 0;
    WF_EACH (each, &r->listening) {
        if (!next || each->list != list) {
            list = each->list;
            next = list->next;
            place = 0;
        }
        for (; place < each->place && next != list; place++) next = next->next;
        wf_list_append(next, each->link);
        place++;
    }
    r->driver->roster.stale = true;
    WF_FREE(&r->listening);
}

void wf_driver_restore_actors(wf_driver *driver, const wf_porter *porter,
                              const wf_targets *entities, int64_t ticks_on) {
    lua_State *L = driver->L;
    wf_restorer r = {driver, L, .porter = porter};
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int actors = lua_gettop(L), by_entity = actors + 1, own = actors + 2;
    lua_createtable(L, 0, entities->count);
    for (int i = 1; lua_istable(L, actors) && lua_rawgeti(L, actors, i) == LUA_TTABLE; i++) {
        wf_push_handle(L, wf_handle_in(L, own, "entity", WF_TAG_ENTITY), WF_TAG_ENTITY);
        lua_insert(L, -2);
        lua_rawset(L, by_entity);
    }
    for (int phase = 0; phase < 2; phase++)
        WF_EACH (entity, entities) {
            wf_actor *actor = wf_find_actor(driver, *entity);
            lua_settop(L, by_entity);
            wf_push_handle(L, *entity, WF_TAG_ENTITY);
            if (lua_rawget(L, by_entity) != LUA_TTABLE || !actor) continue;
            if (phase)
                restore_actor(&r, actor, own, ticks_on);
            else
                wf_driver_bind(driver, *entity, find_saved_targets, &(listening){&r, own});
        }
    place_tasks(&r);
    place_listeners(&r);
    lua_settop(L, actors - 1);
}

static bool is_deliverable(const wf_restorer *r, const wf_event *event) {
    const wf_porter *porter = r->porter;
    if (event->kind == WF_EVENT_BROADCAST) return wf_broadcast_index(r->driver, event->name) >= 0;
    if (!porter->exists(porter->user, event->target, false)) return false;
    return event->kind != WF_EVENT_DESTROY || !porter->exists(porter->user, event->target, true);
}

void wf_driver_restore_events(wf_driver *driver, const wf_porter *porter, bool with_clock) {
    lua_State *L = driver->L;
    wf_restorer r = {driver, L, .porter = porter};
    int table = lua_gettop(L), own = table + 2;
    if (with_clock) {
        int64_t tick = wf_number_in(L, table, "tick", 0);
        driver->now = tick > 0 ? tick : 0;
        driver->behind = wf_flag_in(L, table, "behind");
    }
    for (int i = 1, count = wf_push_table_in(L, table, "events"); i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, table + 1, i);
        wf_event event = wf_event_in(&r, own);
        const char *kind = wf_text_in(L, own, "kind");
        int index = kind ? wf_choice_index(wf_event_kind_names, kind) : -1;
        event.kind = index < 0 ? WF_EVENT_PLAIN : (wf_event_kind)index;
        event.target = wf_handle_in(L, own, "target", WF_TAG_ENTITY);
        if (event.kind == WF_EVENT_MOTION) {
            event.name = NULL;
            event.trigger = wf_handle_in(L, own, "motion", WF_TAG_MOTION);
            event.value = WF_BOOLEAN_VALUE(event.value.kind == WF_BOOLEAN && event.value.boolean);
        }
        if (!is_deliverable(&r, &event)) continue;
        driver->tick_queued |=
            event.kind == WF_EVENT_BROADCAST && event.name == driver->broadcast_names[WF_ON_TICK];
        wf_driver_post(driver, event);
    }
    lua_settop(L, table - 1);
}

static void note_entries_of(lua_State *L, wf_map *names, wf_arena *arena, int depth) {
    int run = lua_gettop(L);
    const char *script = wf_text_in(L, run, "script");
    if (!script || depth > WF_MAX_CALL_DEPTH) return;
    // Scripts of one name differ in a number, which the compiler does not know.
    const char *number = strrchr(script, '#');
    if (number && number > script && !number[1 + strspn(number + 1, "0123456789")])
        script = wf_arena_slice(arena, script, (size_t)(number - 1 - script));
    for (int i = 1, count = wf_push_table_in(L, run, "tasks"); i <= count;
         i++, lua_settop(L, run + 1)) {
        lua_rawgeti(L, run + 1, i);
        const char *node = wf_text_in(L, -1, "node");
        const char *name = node ? wf_entry_name(arena, script, node) : NULL;
        if (name) wf_map_set(names, name, name);
        if (push_field(L, run + 2, "run") == LUA_TTABLE)
            note_entries_of(L, names, arena, depth + 1);
    }
}

void wf_note_entries(lua_State *L, wf_map *names, wf_arena *arena) {
    int actors = lua_gettop(L);
    for (int i = 1; lua_istable(L, actors) && lua_rawgeti(L, actors, i) == LUA_TTABLE; i++) {
        int count = push_field(L, actors + 1, "runs") == LUA_TTABLE ? (int)lua_rawlen(L, -1) : 0;
        for (int j = 1; j <= count; j++, lua_settop(L, actors + 2)) {
            lua_rawgeti(L, actors + 2, j);
            note_entries_of(L, names, arena, 0);
        }
        lua_settop(L, actors);
    }
    lua_settop(L, actors);
}
