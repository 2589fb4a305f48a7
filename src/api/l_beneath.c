// What a screen's expressions read of the levels beneath it.
#include "api/entities.h"
#include "api/modules.h"

wf_screen *wf_screen_beneath_with(const wf_simulation *sim, wf_entity entity) {
    wf_screen *screen = sim->screen->reads_beneath ? sim->screen->beneath : NULL;
    while (screen && !wf_entity_exists(screen->world, entity)) screen = screen->beneath;
    return screen;
}

void wf_refuse_entity_beneath(lua_State *L, wf_entity entity) {
    const wf_screen *home = wf_screen_beneath_with(wf_simulation_of(L), entity);
    if (home)
        luaL_error(L, "%s " WF_ONLY_READ_BENEATH, wf_entity_mention(home->world, entity).text);
}

// The script may be that of a template which only Lua spawns.
static const wf_screen *begin_reading(lua_State *L) {
    wf_screen *screen = wf_simulation_of(L)->screen;
    screen->reads_beneath = true;
    return screen->beneath;
}

// var_beneath(name, zero)
static int l_var_beneath(lua_State *L) {
    const char *name = lua_tostring(L, 1);
    const wf_screen *screen = begin_reading(L);
    while (screen && !wf_map_get(&screen->variables.variables, name)) screen = screen->beneath;
    if (!screen) return 1;
    lua_rawgeti(L, LUA_REGISTRYINDEX, screen->variables.table);
    lua_getfield(L, -1, name);
    return 1;
}

// find_beneath(self, name). Lua may have given the name a meaning on the screen itself.
static int l_find_beneath(lua_State *L) {
    const char *name = lua_tostring(L, 2);
    wf_entities *own = wf_lua_found(L);
    wf_entity_resolve(wf_lua_world(L), wf_to_handle(L, 1), name, own);
    wf_entity found = own->count ? own->items[0] : (wf_entity){0};
    if (!found.generation)
        for (const wf_screen *screen = begin_reading(L); screen && !found.generation;
             screen = screen->beneath)
            found = wf_world_find(screen->world, name);
    wf_push_entity(L, found);
    return 1;
}

void wf_open_beneath(lua_State *L) {
    luaL_setfuncs(L,
                  (const luaL_Reg[]){{"var_beneath", l_var_beneath},
                                     {"find_beneath", l_find_beneath},
                                     {NULL, NULL}},
                  0);
}
