// The state of actions and axes on this tick.
#include "api/entities.h"
#include "api/modules.h"

static const wf_input *input_of(lua_State *L) { return &wf_simulation_of(L)->input; }

const wf_action_state *wf_check_action(lua_State *L, int index) {
    wf_spelling spelling = {.wanted = luaL_checkstring(L, index)};
    if (!wf_input_has(input_of(L), spelling.wanted, &spelling))
        wf_raise_unknown(L, "action", &spelling);
    return wf_input_action(input_of(L), spelling.wanted);
}

static int l_held(lua_State *L) { return wf_return_boolean(L, wf_check_action(L, 1)->held); }

static int l_pressed(lua_State *L) { return wf_return_boolean(L, wf_check_action(L, 1)->pressed); }

static int l_released(lua_State *L) {
    return wf_return_boolean(L, wf_check_action(L, 1)->released);
}

static int l_axis(lua_State *L) {
    wf_spelling spelling = {.wanted = luaL_checkstring(L, 1)};
    if (!wf_input_has_axis(input_of(L), spelling.wanted, &spelling))
        return wf_raise_unknown(L, "axis", &spelling);
    lua_pushnumber(L, wf_input_axis(input_of(L), spelling.wanted));
    return 1;
}

wf_xy wf_lua_pointer(lua_State *L) {
    const wf_xy *carried = wf_driver_pointer(wf_simulation_of(L)->driver);
    return carried ? *carried : wf_input_pointer(input_of(L));
}

int wf_l_pointer(lua_State *L) {
    wf_xy at = wf_lua_pointer(L);
    wf_push_value(L, WF_POINT_VALUE(at.x, at.y));
    return 1;
}

void wf_open_input(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"held", l_held}, {"pressed", l_pressed},    {"released", l_released},
        {"axis", l_axis}, {"pointer", wf_l_pointer}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
