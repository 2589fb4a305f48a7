// weft.save_game and weft.load_game.
#include <string.h>

#include "api/entities.h"
#include "api/modules.h"

typedef struct request {
    wf_simulation *sim;
    const char *slot;
    wf_chosen_variables chosen;
    bool succeeded;
    wf_error error;
} request;

const char *wf_check_slot(lua_State *L, int index) {
    const char *slot = luaL_optstring(L, index, "save");
    if (!*slot || strlen(slot) > 64) luaL_error(L, "a slot's name must have from 1 to 64 bytes");
    return slot;
}

// Its room for each game variable is Lua's, so that an error leaks nothing.
static request check_request(lua_State *L) {
    lua_settop(L, 2);
    request r = {wf_simulation_of(L), .slot = wf_check_slot(L, 1)};
    size_t size = (size_t)r.sim->game_variables.variables.entries.count * sizeof(void *);
    r.chosen.items = memset(lua_newuserdatauv(L, size, 0), 0, size);
    return r;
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
static int carry_out(lua_State *L, void (*work)(void *user), request *r) {
    wf_sandbox_exempt(work, r);
    lua_pushboolean(L, r->succeeded);
    lua_pushstring(L, r->succeeded || !*r->error.text ? NULL : r->error.text);
    return 2;
}

static void save(void *user) {
    request *r = user;
    r->succeeded = wf_save_variables(r->sim, r->slot, &r->chosen, &r->error);
}

static int l_save_game(lua_State *L) {
    request r = check_request(L);
    if (!lua_isnil(L, 2)) luaL_checktype(L, 2, LUA_TTABLE);
    lua_Integer listed = lua_istable(L, 2) ? (lua_Integer)lua_rawlen(L, 2) : 0;
    for (lua_Integer i = 1; i <= listed; i++) {
        const wf_variable *variable = check_listed(L, 2, i);
        r.chosen.items[variable->index] = variable;
    }
    WF_EACH (entry, &r.sim->game_variables.variables.entries) {
        const wf_variable *variable = entry->value;
        if (!variable->keep && (!listed || r.chosen.items[variable->index]))
            r.chosen.items[r.chosen.count++] = variable;
    }
    return carry_out(L, save, &r);
}

static void load(void *user) {
    request *r = user;
    r->succeeded = wf_load_variables(r->sim, r->slot, &r->chosen, &r->error);
}

static int l_load_game(lua_State *L) {
    request r = check_request(L);
    WF_EACH (entry, &r.sim->game_variables.variables.entries)
        r.chosen.items[r.chosen.count++] = entry->value;
    return carry_out(L, load, &r);
}

void wf_open_saves(lua_State *L) {
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"save_game", l_save_game}, {"load_game", l_load_game}, {NULL, NULL}},
        0);
}
