// Reading and setting variables from Lua. Generated code trusts their types, so each is converted.
#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"

const wf_variable *wf_push_own_table(lua_State *L, const wf_screen *screen, wf_entity entity,
                                     const char *name) {
    const wf_shared_scripts *shared_scripts = wf_entity_scripting(screen->world, entity);
    const wf_variable *variable =
        shared_scripts ? wf_map_get(&shared_scripts->variables, name) : NULL;
    if (!variable) return NULL;
    int table = variable->scope == WF_SCOPE_OBJECT ? shared_scripts->shared
                                                   : wf_driver_variables(screen->driver, entity);
    if (table == LUA_NOREF) return NULL;
    lua_rawgeti(L, LUA_REGISTRYINDEX, table);
    return variable;
}

static const wf_variable *push_own_table(lua_State *L, wf_entity entity, const char *name) {
    return wf_push_own_table(L, wf_simulation_of(L)->screen, entity, name);
}

const wf_variable *wf_push_variable_table(lua_State *L, wf_entity entity, const char *name) {
    const wf_simulation *sim = wf_simulation_of(L);
    const wf_globals *scopes[] = {&sim->screen->variables, &sim->game_variables, &sim->data};
    const wf_variable *variable = push_own_table(L, entity, name);
    for (int i = 0; i < WF_COUNT(scopes) && !variable; i++) {
        variable = wf_map_get(&scopes[i]->variables, name);
        if (variable) lua_rawgeti(L, LUA_REGISTRYINDEX, scopes[i]->table);
    }
    return variable;
}

bool wf_push_entity_var(lua_State *L, wf_entity entity, const char *name) {
    if (!push_own_table(L, entity, name)) return false;
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    wf_export(L);
    return true;
}

static void offer(const wf_map *variables, wf_spelling *spelling) {
    WF_EACH (entry, &variables->entries) wf_spelling_offer(spelling, entry->key);
}

static const wf_variable *check_variable(lua_State *L, wf_entity entity, int index) {
    const wf_simulation *sim = wf_simulation_of(L);
    wf_spelling spelling = {.wanted = luaL_checkstring(L, index)};
    const wf_variable *variable = wf_push_variable_table(L, entity, spelling.wanted);
    if (variable) return variable;
    const wf_shared_scripts *shared_scripts = wf_entity_scripting(sim->world, entity);
    if (shared_scripts) offer(&shared_scripts->variables, &spelling);
    offer(&sim->screen->variables.variables, &spelling);
    offer(&sim->game_variables.variables, &spelling);
    offer(&sim->data.variables, &spelling);
    wf_raise_unknown(L, "variable", &spelling);
    return NULL;
}

static int get(lua_State *L, wf_entity entity, int name) {
    lua_getfield(L, -1, check_variable(L, entity, name)->name);
    wf_export(L);
    return 1;
}

static int set(lua_State *L, wf_entity entity, int name) {
    lua_settop(L, name + 1);
    const wf_variable *variable = check_variable(L, entity, name);
    if (variable->scope == WF_SCOPE_DATA)
        return luaL_error(L, "\"%s\" is a table, which can only be read", variable->name);
    wf_convert(L, name + 1, variable->type, variable->name);
    lua_pushvalue(L, name + 1);
    lua_setfield(L, -2, variable->name);
    return 0;
}

int wf_l_entity_var(lua_State *L) {
    wf_entity entity = wf_check_entity(L, 1);
    if (wf_entity_exists(wf_lua_world(L), entity)) return get(L, entity, 2);
    lua_pushnil(L);
    return 1;
}

int wf_l_entity_set_var(lua_State *L) {
    wf_entity entity = wf_check_entity(L, 1);
    return wf_entity_exists(wf_lua_world(L), entity) ? set(L, entity, 2) : 0;
}

static int l_has_var(lua_State *L) {
    if (wf_simulation_of(L)->at_rest) wf_simulation_follow(L);
    lua_pushboolean(L, push_own_table(L, wf_check_entity(L, 1), luaL_checkstring(L, 2)) != NULL);
    return 1;
}

// weft.state(entity [, script])
static int l_state(lua_State *L) {
    if (wf_simulation_of(L)->at_rest) wf_simulation_follow(L);
    lua_pushstring(L, wf_driver_state(wf_simulation_of(L)->driver, wf_check_entity(L, 1),
                                      luaL_optstring(L, 2, NULL)));
    return 1;
}

static int l_var(lua_State *L) {
    if (wf_simulation_of(L)->at_rest) wf_simulation_follow(L);
    return get(L, (wf_entity){0}, 1);
}

static int l_set_var(lua_State *L) {
    if (wf_simulation_of(L)->at_rest) wf_simulation_follow(L);
    return set(L, (wf_entity){0}, 1);
}

void wf_open_variables(lua_State *L) {
    luaL_setfuncs(L,
                  (const luaL_Reg[]){{"var", l_var},
                                     {"set_var", l_set_var},
                                     {"has_var", l_has_var},
                                     {"state", l_state},
                                     {NULL, NULL}},
                  0);
}
