#include "engine/entities.h"

#include "api/collections.h"
#include "api/convert.h"
#include "api/modules.h"
#include "api/tables.h"
#include "engine/stage.h"

static void set_variable(lua_State *L, wf_entity entity, const wf_variable *variable,
                         wf_value value) {
    wf_push_declared(L, entity, variable->type, value);
    lua_setfield(L, -2, variable->name);
}

void wf_reset_globals(const wf_simulation *sim, const wf_globals *globals) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, globals->table);
    WF_EACH (entry, &globals->variables.entries)
        set_variable(L, (wf_entity){0}, entry->value, ((const wf_variable *)entry->value)->initial);
    lua_pop(L, 1);
}

// An Object variable gets its value with the first entity that has it. A null entity leaves no
// trace in a table, so the name is also set under a key that no variable can have.
static const char *push_mark(lua_State *L, const wf_variable *variable) {
    return lua_pushfstring(L, variable->type.kind == WF_ENTITY ? "%s started" : "%s",
                           variable->name);
}

void wf_mark_shared_started(lua_State *L, int table, const wf_variable *variable) {
    push_mark(L, variable);
    lua_pushboolean(L, true);
    lua_settable(L, table);
}

static void start_shared(lua_State *L, const wf_shared_scripts *shared_scripts, wf_entity entity,
                         const wf_variable *variable) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, shared_scripts->shared);
    push_mark(L, variable);
    bool started = lua_gettable(L, -2) != LUA_TNIL;
    lua_pop(L, 1);
    if (!started) {
        wf_mark_shared_started(L, lua_gettop(L), variable);
        set_variable(L, entity, variable, variable->initial);
    }
    lua_pop(L, 1);
}

static void apply_presets(lua_State *L, wf_entity entity, const wf_blueprint *blueprint) {
    if (blueprint->base && !blueprint->is_template) apply_presets(L, entity, blueprint->base);
    WF_EACH (preset, &((const wf_linked_blueprint *)blueprint->scripting)->presets)
        set_variable(L, entity, preset->variable, preset->value);
}

static void copy_variables(lua_State *L, const wf_shared_scripts *shared_scripts, int original) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, original);
    WF_EACH (entry, &shared_scripts->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope != WF_SCOPE_CONTROLLER) continue;
        lua_getfield(L, -1, variable->name);
        wf_share(L, -1);
        lua_setfield(L, -3, variable->name);
    }
    lua_pop(L, 1);
}

static void start_variables(lua_State *L, const wf_shared_scripts *shared_scripts, wf_entity entity,
                            const wf_blueprint *blueprint) {
    WF_EACH (entry, &shared_scripts->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_CONTROLLER)
            set_variable(L, entity, variable, variable->initial);
    }
    apply_presets(L, entity, blueprint);
}

void wf_push_starting_variables(const wf_simulation *sim, wf_entity entity,
                                const wf_blueprint *blueprint) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_newtable(L);
    if (blueprint) start_variables(L, wf_entity_scripting(sim->world, entity), entity, blueprint);
}

// The registry reference of a new entity's Controller variables.
static int make_variables(const wf_simulation *sim, const wf_shared_scripts *shared_scripts,
                          wf_entity entity, const wf_blueprint *blueprint, wf_entity original) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    int count = 0;
    WF_EACH (entry, &shared_scripts->variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_OBJECT)
            start_shared(L, shared_scripts, entity, variable);
        else
            count++;
    }
    if (!count) return LUA_NOREF;
    lua_createtable(L, 0, count);
    if (blueprint)
        start_variables(L, shared_scripts, entity, blueprint);
    else
        copy_variables(L, shared_scripts, wf_driver_variables(sim->driver, original));
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

typedef struct arrival {
    wf_simulation *sim;
    wf_entity entity, original;
    const wf_blueprint *blueprint;
} arrival;

static void note_origin(const arrival *a) {
    wf_strings *origins = &a->sim->screen->stage->origins;
    const char *key = a->blueprint ? ((const wf_linked_blueprint *)a->blueprint->scripting)->key
                      : a->original.generation && (int)a->original.index < origins->count
                          ? origins->items[a->original.index]
                          : NULL;
    while (key && origins->count <= (int)a->entity.index) WF_PUSH(origins, NULL);
    if ((int)a->entity.index < origins->count) origins->items[a->entity.index] = key;
}

static void equip(void *user) {
    const arrival *a = user;
    wf_simulation *sim = a->sim;
    note_origin(a);
    wf_shared_scripts *shared_scripts =
        a->blueprint ? ((const wf_linked_blueprint *)a->blueprint->scripting)->shared_scripts
                     : wf_entity_scripting(sim->world, a->original);
    if (!shared_scripts) return;
    if (shared_scripts->fault) {
        wf_report_add(sim->report, WF_ERROR, (wf_position){sim->screen->level, 1, 1},
                      a->blueprint ? a->blueprint->about : NULL,
                      "spawned without its scripts, which have faults in this level: %s",
                      shared_scripts->fault);
        return;
    }
    wf_entity_set_scripting(sim->world, a->entity, shared_scripts);
    if (shared_scripts->bound.count) WF_PUSH(&sim->screen->bound, a->entity);
    // A traveller may have taken over a handle that others listen to.
    wf_driver_reattach(sim->driver, a->entity, &shared_scripts->programs,
                       make_variables(sim, shared_scripts, a->entity, a->blueprint, a->original));
}

void wf_equip_entity(void *user, wf_entity entity, wf_blueprint *blueprint, wf_entity original) {
    // A script may be spawning, and an error from the memory cap must not unwind through the world.
    wf_sandbox_exempt(equip, &(arrival){user, entity, original, blueprint});
}

static bool is_kept(const wf_map *old_variables, const wf_variable *variable) {
    const wf_variable *old = old_variables ? wf_map_get(old_variables, variable->name) : NULL;
    return old && wf_type_equal(old->type, variable->type) && old->scope == variable->scope;
}

void wf_renew_globals(const wf_simulation *sim, const wf_globals *globals, const wf_map *old) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, globals->table);
    WF_EACH (entry, &globals->variables.entries) {
        const wf_variable *variable = entry->value;
        if (!is_kept(old, variable)) set_variable(L, (wf_entity){0}, variable, variable->initial);
    }
    lua_pop(L, 1);
}

// Runs hold the table that the entity has, so new variables are copied into that one.
static int renew_variables(const wf_simulation *sim, wf_entity entity,
                           const wf_linked_blueprint *linked) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    const wf_shared_scripts *shared_scripts = linked->shared_scripts,
                            *old = wf_entity_scripting(sim->world, entity);
    int own = wf_driver_variables(sim->driver, entity),
        fresh = make_variables(sim, shared_scripts, entity, linked->blueprint, (wf_entity){0});
    WF_EACH (entry, &shared_scripts->variables.entries) {
        const wf_variable *variable = entry->value;
        if (!old || is_kept(&old->variables, variable)) continue;
        int top = lua_gettop(L);
        if (variable->scope == WF_SCOPE_OBJECT) {
            lua_rawgeti(L, LUA_REGISTRYINDEX, shared_scripts->shared);
            set_variable(L, entity, variable, variable->initial);
        } else if (lua_rawgeti(L, LUA_REGISTRYINDEX, fresh) == LUA_TTABLE && own != LUA_NOREF) {
            lua_rawgeti(L, LUA_REGISTRYINDEX, own);
            lua_getfield(L, -2, variable->name);
            lua_setfield(L, -2, variable->name);
        }
        lua_settop(L, top);
    }
    if (own == LUA_NOREF) return fresh;
    luaL_unref(L, LUA_REGISTRYINDEX, fresh);
    return own;
}

void wf_reequip_entity(wf_simulation *sim, wf_entity entity, const wf_linked_blueprint *linked) {
    static const wf_programs none = {0};
    wf_shared_scripts *shared_scripts = linked->shared_scripts;
    if (shared_scripts ? shared_scripts->fault != NULL : !wf_entity_scripting(sim->world, entity))
        return;
    int variables = shared_scripts ? renew_variables(sim, entity, linked)
                                   : wf_driver_variables(sim->driver, entity);
    wf_driver_reattach(sim->driver, entity, shared_scripts ? &shared_scripts->programs : &none,
                       variables);
    wf_entity_set_scripting(sim->world, entity, shared_scripts);
    if (shared_scripts && shared_scripts->bound.count) WF_PUSH(&sim->screen->bound, entity);
    WF_PUSH(&sim->screen->newcomers, (wf_newcomer){.entity = entity});
}

typedef struct binding {
    wf_simulation *sim;
    wf_entity initiator;
} binding;

static wf_entity variable_entity(const wf_simulation *sim, wf_entity entity, const char *name) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    if (!wf_push_variable_table(L, entity, name)) return (wf_entity){0};
    lua_getfield(L, -1, name);
    wf_entity found = wf_to_handle(L, -1);
    lua_pop(L, 2);
    return found;
}

void wf_find_start_targets(wf_simulation *sim, wf_entity entity, wf_entity initiator,
                           const wf_start *start, wf_targets *targets) {
    wf_entities *found = &sim->scratch.entities;
    found->count = 0;
    if (start->target_kind == WF_TARGET_NAME)
        wf_entity_resolve(sim->world, entity, start->target, found);
    if (start->target_kind == WF_TARGET_INITIATOR) WF_PUSH(found, initiator);
    if (start->target_kind == WF_TARGET_VARIABLE)
        WF_PUSH(found, variable_entity(sim, entity, start->target));
    WF_EACH (target, found)
        if (wf_entity_alive(sim->world, *target)) WF_PUSH(targets, *target);
}

static void find_targets(void *user, wf_entity entity, const wf_start *start, wf_targets *targets) {
    const binding *b = user;
    wf_find_start_targets(b->sim, entity, b->initiator, start, targets);
}

void wf_bind_newcomers(wf_simulation *sim) {
    WF_EACH (newcomer, &sim->screen->newcomers)
        wf_driver_bind(sim->driver, newcomer->entity, find_targets,
                       &(binding){sim, newcomer->initiator});
    sim->screen->newcomers.count = 0;
}
