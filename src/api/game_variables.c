#include "api/game_variables.h"

#include <string.h>

#include "api/collections.h"
#include "api/convert.h"
#include "base/limits.h"

static lua_State *push_variable(const wf_simulation *sim, const wf_variable *variable) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, sim->game_variables.table);
    lua_getfield(L, -1, variable->name);
    lua_remove(L, -2);
    return L;
}

wf_value wf_game_variable_value(const wf_simulation *sim, const wf_variable *variable,
                                wf_arena *arena) {
    lua_State *L = push_variable(sim, variable);
    wf_collection_reader reader = {arena, .room = WF_MAX_SAVED_ITEMS};
    wf_value value = {0};
    if (!wf_is_collection(variable->type.kind))
        wf_to_value(L, -1, &value);
    else if (!wf_read_collection(L, -1, &reader, &value))
        value = (wf_value){0};
    lua_pop(L, 1);
    if (variable->type.kind == WF_FLOAT) return WF_FLOAT_VALUE(wf_value_number(value));
    return variable->type.kind == WF_ENTITY && !value.kind ? wf_value_zero(variable->type) : value;
}

static int64_t count_items(wf_value value) {
    if (!wf_is_collection(value.kind)) return 0;
    wf_collection contents = wf_contents(value);
    int64_t count = contents.count;
    for (int i = 0; i < contents.count; i++) count += count_items(contents.items[i]);
    return count;
}

bool wf_game_variable_has_grown(const wf_simulation *sim, const wf_variable *variable) {
    if (!wf_is_collection(variable->type.kind)) return false;
    lua_State *L = push_variable(sim, variable);
    bool grown = wf_collection_exceeds(L, -1, count_items(variable->initial));
    lua_pop(L, 1);
    return grown;
}

// Sharing a collection makes play copy it before any change, so its address tells the rest.
void wf_game_variable_note(const wf_simulation *sim, const wf_variable *variable,
                           const char *notes) {
    lua_State *L = push_variable(sim, variable);
    wf_share(L, -1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, notes);
    lua_insert(L, -2);
    lua_setfield(L, -2, variable->name);
    lua_pop(L, 1);
}

// Numbers are compared by their bits, since NaN equals nothing.
bool wf_game_variable_is_as_noted(const wf_simulation *sim, const wf_variable *variable,
                                  const char *notes) {
    lua_State *L = push_variable(sim, variable);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, notes);
    lua_getfield(L, -1, variable->name);
    wf_value now = {0}, noted = {0};
    int numbers = variable->type.kind == WF_FLOAT ? 1 : wf_part_count(variable->type.kind);
    bool same = lua_rawequal(L, -3, -1) ||
                (numbers && wf_to_value(L, -3, &now) && wf_to_value(L, -1, &noted) &&
                 now.kind == noted.kind &&
                 memcmp(now.parts, noted.parts, (size_t)numbers * sizeof(double)) == 0);
    lua_pop(L, 3);
    return same;
}

void wf_game_variable_set(const wf_simulation *sim, const wf_variable *variable, wf_value value) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, sim->game_variables.table);
    wf_push_declared(L, (wf_entity){0}, variable->type, value);
    lua_setfield(L, -2, variable->name);
    lua_pop(L, 1);
}
