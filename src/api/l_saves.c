// weft.save_game and weft.load_game.
#include <string.h>

#include "api/entities.h"
#include "api/modules.h"

static const char *check_slot(lua_State *L) {
    lua_settop(L, 2);
    const char *slot = luaL_optstring(L, 1, "save");
    if (!*slot || strlen(slot) > 64) luaL_error(L, "a slot's name must have from 1 to 64 bytes");
    return slot;
}

// Room for a value of each game variable. It is Lua's, so that an error leaks nothing.
static wf_value *push_values(lua_State *L) {
    size_t size =
        (size_t)wf_simulation_of(L)->game_variables.variables.entries.count * sizeof(wf_value);
    return memset(lua_newuserdatauv(L, size, 0), 0, size);
}

static void take_value(lua_State *L, const wf_variable *variable, wf_value *values) {
    values[variable->index] = wf_game_variable_value(wf_simulation_of(L), L, variable);
}

static const wf_variable *check_listed(lua_State *L, int list, lua_Integer index) {
    luaL_argcheck(L, lua_rawgeti(L, list, index) == LUA_TSTRING, list, "names expected");
    const char *name = lua_tostring(L, -1);
    const wf_variable *variable = wf_map_get(&wf_simulation_of(L)->game_variables.variables, name);
    if (!variable) luaL_error(L, "cannot save \"%s\": game.json has no such variable", name);
    lua_pop(L, 1);
    return variable;
}

// Gives true; or false, and why unless there is nothing to tell.
static int conclude(lua_State *L, bool success, const wf_error *error) {
    lua_pushboolean(L, success);
    lua_pushstring(L, success || !*error->text ? NULL : error->text);
    return 2;
}

static int l_save_game(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    const char *slot = check_slot(L);
    if (!lua_isnoneornil(L, 2)) luaL_checktype(L, 2, LUA_TTABLE);
    lua_Integer listed = lua_istable(L, 2) ? (lua_Integer)lua_rawlen(L, 2) : 0;
    wf_value *values = push_values(L);
    for (lua_Integer i = 1; i <= listed; i++) take_value(L, check_listed(L, 2, i), values);
    if (!listed)
        WF_EACH (entry, &sim->game_variables.variables.entries) take_value(L, entry->value, values);
    wf_error error;
    return conclude(L, wf_save_variables(sim, slot, values, &error), &error);
}

static int assign(lua_State *L) {
    const wf_simulation *sim = wf_simulation_of(L);
    const wf_value *values = lua_touserdata(L, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, sim->game_variables.table);
    WF_EACH (entry, &sim->game_variables.variables.entries) {
        const wf_variable *variable = entry->value;
        if (values[variable->index].kind == WF_NONE) continue;
        wf_push_value(L, values[variable->index]);
        lua_setfield(L, -2, variable->name);
    }
    return 0;
}

static int l_load_game(lua_State *L) {
    const char *slot = check_slot(L);
    lua_pushcfunction(L, assign);
    wf_value *values = push_values(L);
    wf_arena arena = {0};
    wf_error error;
    bool loaded = wf_load_variables(wf_simulation_of(L), slot, values, &arena, &error);
    if (loaded && lua_pcall(L, 1, 0, 0) != LUA_OK) loaded = wf_fail(&error, "not enough memory");
    wf_arena_free(&arena);
    return conclude(L, loaded, &error);
}

void wf_open_saves(lua_State *L) {
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"save_game", l_save_game}, {"load_game", l_load_game}, {NULL, NULL}},
        0);
}
