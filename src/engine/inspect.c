#include "engine/inspect.h"

#include <inttypes.h>
#include <string.h>

#include "api/convert.h"
#include "base/limits.h"

void wf_write_entity(const wf_screen *screen, wf_entity entity, wf_text *text) {
    const char *name = wf_entity_name(screen->world, entity),
               *template = wf_entity_template(screen->world, entity);
    if (!wf_entity_exists(screen->world, entity))
        wf_text_add(text, "null");
    else if (name && wf_same(wf_world_find(screen->world, name), entity))
        wf_text_add(text, name);
    else
        wf_text_format(text, "%s (%" PRIu64 ")",
                       name       ? name
                       : template ? template
                                  : "entity",
                       wf_entity_serial(screen->world, entity));
}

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
                                          [WF_WAITS_NEXT_TICK] = "the next tick"};
    wf_wait wait = wf_branch_wait(screen->driver, branch);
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
    const wf_shared_scripts *shared_scripts = wf_entity_scripting(screen->world, entity);
    if (shared_scripts) {
        list_own(shared_scripts, WF_SCOPE_CONTROLLER, wf_driver_variables(screen->driver, entity),
                 found);
        list_own(shared_scripts, WF_SCOPE_OBJECT, shared_scripts->shared, found);
    }
    list_globals(&screen->variables, found);
    list_globals(&sim->game_variables, found);
}

void wf_write_held(const wf_simulation *sim, const wf_screen *screen, wf_held_variable held,
                   wf_text *text) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, held.table);
    lua_getfield(L, -1, held.variable->name);
    wf_value value = {0};
    wf_to_value(L, -1, &value);
    if (held.variable->type.kind == WF_ENTITY)
        wf_write_entity(screen, value.entity, text);
    else
        wf_value_write(value, text);
    lua_pop(L, 2);
}

// Numbers between commas, in brackets or not. Gives how many, or -1.
static int read_numbers(const char *text, double numbers[4]) {
    int count = 0;
    for (text += strspn(text, " (["); text[strspn(text, " )]")]; text += strspn(text, " ,")) {
        char *end = NULL;
        double number = strtod(text, &end);
        if (end == text || count == 4 || !isfinite(number)) return -1;
        numbers[count++] = number;
        text = end;
    }
    return count;
}

static bool read_entity(const wf_screen *screen, const char *text, wf_value *value) {
    wf_entities all = {0};
    wf_text name = {0};
    wf_world_tagged(screen->world, NULL, &all);
    WF_EACH (entity, &all) {
        wf_text_clear(&name);
        wf_write_entity(screen, *entity, &name);
        if (wf_equal(wf_text_string(&name), text)) value->entity = *entity;
    }
    wf_text_free(&name);
    WF_FREE(&all);
    return value->entity.generation || !*text || wf_equal(text, "null");
}

bool wf_read_value(const wf_screen *screen, wf_type type, const char *text, wf_value *value) {
    double parts[4] = {0, 0, 0, type.kind == WF_COLOR};
    int count = read_numbers(text, parts);
    *value = (wf_value){.kind = type.kind};
    switch (type.kind) {
    case WF_STRING: value->string = text; return strlen(text) <= WF_MAX_STRING_BYTES;
    case WF_ENTITY: return read_entity(screen, text, value);
    case WF_BOOLEAN:
        value->boolean = wf_equal(text, "true");
        return value->boolean || wf_equal(text, "false");
    case WF_FLOAT: value->number = parts[0]; return count == 1;
    case WF_INTEGER:
        value->integer = wf_value_integer(WF_FLOAT_VALUE(parts[0]));
        return count == 1 && value->integer == parts[0];
    default:
        if (type.kind == WF_COLOR && *text == '#') return wf_color_parse(text, value);
        memcpy(value->parts, parts, sizeof parts);
        return count == wf_part_count(type.kind) || count == wf_part_count(type.kind) - 1;
    }
}

static bool set_held(const wf_simulation *sim, const wf_screen *screen, wf_held_variable held,
                     const char *text, wf_error *error) {
    wf_value value;
    if (!wf_read_value(screen, held.variable->type, text, &value))
        return wf_fail(error, "%s takes %s, and \"%.60s\" is not one.", held.variable->name,
                       wf_type_phrase(held.variable->type).text, text);
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, held.table);
    wf_push_value(L, value);
    lua_setfield(L, -2, held.variable->name);
    lua_pop(L, 1);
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
    wf_write_entity(screen, entity, name);
    where.entity = wf_text_string(name);
    wf_branches branches = branches_of(screen, entity);
    for (int i = 0; i < branches.count && scope == WF_SCOPE_SCRIPT; i++)
        if (branches.items[i].run == run) where.branch = i;
    WF_FREE(&branches);
    return where;
}

wf_held_variable wf_find_edited_variable(const wf_simulation *sim, const wf_variable_edit *where,
                                         const char *name) {
    wf_held_variable found = {0};
    if (where->screen >= sim->screens.count) return found;
    const wf_screen *screen = sim->screens.items[where->screen];
    wf_value owner = WF_ENTITY_VALUE((wf_entity){0});
    if (where->entity) read_entity(screen, where->entity, &owner);
    wf_branches branches = branches_of(screen, owner.entity);
    wf_held_variables all = {0};
    wf_list_variables(sim, screen, owner.entity,
                      where->branch < branches.count ? &branches.items[where->branch] : NULL, &all);
    WF_EACH (held, &all)
        if (held->variable->scope == where->scope && wf_equal(held->variable->name, name))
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
    bool set = set_held(sim, sim->screens.items[where->screen], held, text, error);
    wf_heap_use(outer);
    return set;
}
