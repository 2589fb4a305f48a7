#include "engine/inspect.h"

#include <string.h>

#include "api/collections.h"
#include "api/convert.h"
#include "base/limits.h"
#include "model/records.h"

static void write_ticks(int64_t ticks, wf_text *text) {
    if (ticks <= 1)
        wf_text_add(text, "1 tick");
    else
        wf_text_format(text, "%.2f s", (double)ticks / WF_TICKS_PER_SECOND);
}

static void write_event(const char *name, wf_text *text) {
    bool is_input = wf_equal(name, "press") || wf_equal(name, "release");
    wf_text_format(text, is_input ? "the player to %s" : "the event \"%s\"", name);
}

void wf_write_wait(const wf_screen *screen, const wf_branch *branch, wf_text *text) {
    static const char *const phrases[] = {[WF_WAITS_NOT] = "stopped here",
                                          [WF_WAITS_TURN] = "its turn",
                                          [WF_WAITS_RUN] = "the run before it",
                                          [WF_WAITS_TIME] = "",
                                          [WF_WAITS_CONDITION] = "its condition",
                                          [WF_WAITS_EVENT] = "",
                                          [WF_WAITS_MOTION] = "the motion",
                                          [WF_WAITS_JOIN] = "its other fibers",
                                          [WF_WAITS_GRAPH] = "the graph that it calls",
                                          [WF_WAITS_PASS] = "its pass to end",
                                          [WF_WAITS_TARGETS] = "all of its targets",
                                          [WF_WAITS_NEXT_TICK] = "the next tick",
                                          [WF_WAITS_STATE] = "a change of state"};
    wf_wait wait = wf_branch_wait(screen->driver, branch);
    if (wf_equal(wait.event, WF_DIALOGUE_ANSWER)) {
        wf_text_add(text, "the player to answer");
        return;
    }
    wf_text_add(text, phrases[wait.kind]);
    if (wait.event) write_event(wait.event, text);
    if (wait.entity.generation && !wf_same(wait.entity, branch->at.entity)) {
        wf_text_add(text, " of ");
        wf_write_entity(screen, wait.entity, text);
    }
    if (wait.ticks < 0 || (wait.kind != WF_WAITS_TIME && wait.kind != WF_WAITS_EVENT)) return;
    if (wait.kind == WF_WAITS_EVENT) wf_text_add(text, ", or ");
    write_ticks(wait.ticks, text);
}

static void list_globals(const wf_globals *globals, wf_held_variables *found) {
    WF_EACH (entry, &globals->variables.entries)
        WF_PUSH(found, (wf_held_variable){entry->value, globals->table});
}

static void list_own(const wf_shared_scripts *shared_scripts, wf_scope scope, int table,
                     wf_held_variables *found) {
    WF_EACH (entry, &shared_scripts->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == scope && table != LUA_NOREF)
            WF_PUSH(found, (wf_held_variable){variable, table});
    }
}

void wf_list_variables(const wf_simulation *sim, const wf_screen *screen, wf_entity entity,
                       const wf_branch *branch, wf_held_variables *found) {
    if (branch && branch->variables != LUA_NOREF)
        WF_EACH (variable, &branch->at.plan->variables)
            WF_PUSH(found, (wf_held_variable){variable, wf_branch_table(branch, variable->name)});
    if (branch) entity = branch->self;
    const wf_shared_scripts *shared_scripts = wf_entity_scripting(screen->world, entity);
    if (shared_scripts) {
        list_own(shared_scripts, WF_SCOPE_CONTROLLER, wf_driver_variables(screen->driver, entity),
                 found);
        list_own(shared_scripts, WF_SCOPE_OBJECT, shared_scripts->shared, found);
    }
    list_globals(&screen->variables, found);
    list_globals(&sim->game_variables, found);
    list_globals(&sim->data, found);
}

static void push_held(lua_State *L, wf_held_variable held) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, held.table);
    lua_getfield(L, -1, held.variable->name);
    lua_remove(L, -2);
}

static const char *steps_of(const char *path) { return path + strcspn(path, ".["); }

// Replaces the collection on top of the stack with one of its items. False if it has none such.
static bool take_step(lua_State *L, wf_path_step step, wf_type *type) {
    if (!wf_collection_type(L, -1) || (type->kind == WF_LIST) != !step.key) return false;
    const wf_field *field =
        type->record ? wf_fields_find(type->record->fields, step.key, NULL) : NULL;
    if (type->record && !field) return false;
    if (type->kind == WF_MAP) {
        lua_getfield(L, -1, "values");
        lua_remove(L, -2);
    }
    int found = step.key ? lua_getfield(L, -1, step.key) : lua_rawgeti(L, -1, step.index + 1);
    lua_remove(L, -2);
    *type = field ? field->type : *type->element;
    return found != LUA_TNIL;
}

// Always pushes one value. False if the path leads nowhere.
static bool push_at(lua_State *L, wf_held_variable held, const char *path, wf_type *type) {
    wf_arena arena = {0};
    wf_path_step step;
    bool found = true;
    *type = held.variable->type;
    push_held(L, held);
    for (path = steps_of(path); *path && found;)
        found = wf_read_path_step(&path, &arena, &step) && take_step(L, step, type);
    wf_arena_free(&arena);
    return found;
}

// The value on top of the stack.
static wf_shown_value show(lua_State *L, const wf_screen *screen, wf_type type, wf_arena *arena) {
    wf_text text = {0};
    wf_shown_value shown = {.type = type, .count = -1};
    shown.is_whole = wf_write_lua_value(L, screen, type, &text);
    shown.text = wf_text_finish(&text, arena);
    if (wf_collection_type(L, -1)) {
        shown.count = wf_open_items(L, -1).count;
        lua_pop(L, 2);
    }
    return shown;
}

wf_shown_value wf_show_variable(const wf_simulation *sim, const wf_screen *screen,
                                wf_held_variable held, wf_arena *arena) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    push_held(L, held);
    wf_shown_value shown = show(L, screen, held.variable->type, arena);
    shown.name = shown.path = held.variable->name;
    lua_pop(L, 1);
    return shown;
}

wf_shown_values wf_show_items(const wf_simulation *sim, const wf_screen *screen,
                              wf_held_variable held, const char *path, int first, int count,
                              wf_arena *arena) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    int top = lua_gettop(L);
    wf_shown_values all = {0};
    wf_type type;
    bool found = push_at(L, held, path, &type) && wf_collection_type(L, -1);
    wf_items items = found ? wf_open_items(L, -1) : (wf_items){0};
    for (int i = first; i < items.count && all.count < count; i++, lua_pop(L, 1)) {
        const char *key = wf_push_item(L, &items, i);
        wf_shown_value shown = show(L, screen, wf_item_type(items.type, i), arena);
        wf_text whole = {0};
        wf_text_add(&whole, path);
        wf_write_path_step(items.type, (wf_path_step){key, i}, &whole);
        shown.path = wf_text_finish(&whole, arena);
        shown.name = key ? wf_arena_copy(arena, key) : wf_arena_format(arena, "%d", i);
        WF_PUSH_IN(arena, &all, shown);
    }
    lua_settop(L, top);
    return all;
}

// The path is known to lead somewhere.
static wf_value *place_in(wf_value *value, const char *path, wf_arena *arena) {
    wf_path_step step;
    for (path = steps_of(path); *path && wf_read_path_step(&path, arena, &step);) {
        wf_collection contents = wf_contents(*value);
        for (int i = 0; i < contents.count; i++)
            if (contents.keys ? wf_equal(contents.keys[i], step.key) : i == step.index)
                value = &contents.items[i];
    }
    return value;
}

// It builds the whole value again, so that no other variable that shares a part of it changes.
static bool set_held(lua_State *L, const wf_screen *screen, wf_held_variable held, const char *path,
                     const char *text, wf_arena *arena, wf_error *error) {
    enum { MOST_COPIED = 64 << 20 };
    wf_type type;
    wf_value item, whole;
    if (held.variable->scope == WF_SCOPE_DATA)
        return wf_fail(error, "%s is a table, which can only be read.", held.variable->name);
    if (!push_at(L, held, path, &type)) return wf_fail(error, "%s is gone.", path);
    if (!wf_read_value(screen, type, text, arena, &item))
        return wf_fail(error, "%s takes %s, and \"%.60s\" is not one.", path,
                       wf_type_phrase(type).text, text);
    push_held(L, held);
    if (*steps_of(path) &&
        !wf_read_collection(L, -1, &(wf_collection_reader){arena, .room = MOST_COPIED}, &whole))
        return wf_fail(error, "%s is too large to edit.", held.variable->name);
    *place_in(&whole, path, arena) = item;
    lua_rawgeti(L, LUA_REGISTRYINDEX, held.table);
    wf_push_declared(L, (wf_entity){0}, held.variable->type, whole);
    lua_setfield(L, -2, held.variable->name);
    return true;
}

static wf_branches branches_of(const wf_screen *screen, wf_entity entity) {
    wf_branches all = {0};
    int count = 0;
    wf_driver_branches(screen->driver, &all);
    WF_EACH (branch, &all)
        if (wf_same(branch->at.entity, entity)) all.items[count++] = *branch;
    all.count = count;
    return all;
}

wf_variable_edit wf_locate_variable_edit(const wf_simulation *sim, const wf_screen *screen,
                                         wf_scope scope, wf_entity entity, const struct wf_run *run,
                                         wf_text *name) {
    wf_variable_edit where = {.scope = scope};
    for (int i = 0; i < sim->screens.count; i++)
        if (sim->screens.items[i] == screen) where.screen = i;
    if (scope >= WF_SCOPE_LEVEL) return where;
    wf_branches branches = branches_of(screen, entity);
    for (int i = 0; i < branches.count; i++) {
        if (branches.items[i].run != run) continue;
        if (scope == WF_SCOPE_SCRIPT)
            where.branch = i;
        else
            entity = branches.items[i].self;
    }
    wf_write_entity(screen, entity, name);
    where.entity = wf_text_string(name);
    WF_FREE(&branches);
    return where;
}

bool wf_path_is_in(const char *path, const wf_variable *variable) {
    return wf_starts_with(path, variable->name) && steps_of(path) == path + strlen(variable->name);
}

wf_held_variable wf_find_edited_variable(const wf_simulation *sim, const wf_variable_edit *where,
                                         const char *name) {
    wf_held_variable found = {0};
    if (where->screen >= sim->screens.count) return found;
    const wf_screen *screen = sim->screens.items[where->screen];
    wf_value owner = WF_ENTITY_VALUE((wf_entity){0});
    if (where->entity) wf_read_value(screen, wf_type_of(WF_ENTITY), where->entity, NULL, &owner);
    wf_branches branches = branches_of(screen, owner.entity);
    wf_held_variables all = {0};
    bool in_run = where->scope == WF_SCOPE_SCRIPT && where->branch < branches.count;
    wf_list_variables(sim, screen, owner.entity, in_run ? &branches.items[where->branch] : NULL,
                      &all);
    WF_EACH (held, &all)
        if (held->variable->scope == where->scope && wf_path_is_in(name, held->variable))
            found = *held;
    WF_FREE(&all);
    WF_FREE(&branches);
    return found;
}

bool wf_apply_variable_edit(const wf_simulation *sim, const wf_variable_edit *where,
                            const char *name, const char *text, wf_error *error) {
    wf_held_variable held = wf_find_edited_variable(sim, where, name);
    if (!held.variable) return wf_fail(error, "%s is gone.", name);
    wf_heap *outer = wf_heap_use(sim->heap);
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    int top = lua_gettop(L);
    wf_arena arena = {0};
    bool set = set_held(L, sim->screens.items[where->screen], held, name, text, &arena, error);
    lua_settop(L, top);
    wf_arena_free(&arena);
    wf_heap_use(outer);
    return set;
}
