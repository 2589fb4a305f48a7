// Free drawing over a window of the GUI.
#include "editor/native.h"

static wf_gui *gui_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

static uint32_t check_color(lua_State *L, int index) {
    return (uint32_t)luaL_checkinteger(L, index);
}

// A float that is not finite, or is huge, would make ImGui loop or abort.
static double bounded(double number) { return isnan(number) ? 0 : fmax(-1e7, fmin(number, 1e7)); }

static wf_xy check_xy(lua_State *L, int first) {
    return (wf_xy){bounded(luaL_checknumber(L, first)), bounded(luaL_checknumber(L, first + 1))};
}

wf_box wf_check_box(lua_State *L, int first) {
    wf_xy at = check_xy(L, first), size = check_xy(L, first + 2);
    return (wf_box){at.x, at.y, at.x + size.x, at.y + size.y};
}

static int l_box(lua_State *L) {
    wf_gui_draw_box(gui_of(L), wf_check_box(L, 1), check_color(L, 5), luaL_optnumber(L, 6, 0),
                    luaL_optnumber(L, 7, 0));
    return 0;
}

static int l_circle(lua_State *L) {
    wf_gui_draw_circle(gui_of(L), check_xy(L, 1), bounded(luaL_checknumber(L, 3)),
                       check_color(L, 4), luaL_optnumber(L, 5, 0));
    return 0;
}

static int l_line(lua_State *L) {
    wf_xy ends[] = {check_xy(L, 1), check_xy(L, 3)};
    wf_gui_draw_path(gui_of(L), (wf_points){ends, 2}, check_color(L, 5), luaL_optnumber(L, 6, 1));
    return 0;
}

static int l_path(lua_State *L) {
    uint32_t color = check_color(L, 2);
    double width = luaL_optnumber(L, 3, 0);
    int count = (int)luaL_len(L, 1) / 2;
    wf_xy *points = lua_newuserdatauv(L, sizeof(wf_xy) * (size_t)count, 0);
    for (int i = 0; i < count; i++) {
        lua_geti(L, 1, 2 * i + 1);
        lua_geti(L, 1, 2 * i + 2);
        points[i] = check_xy(L, -2);
        lua_pop(L, 2);
    }
    wf_gui_draw_path(gui_of(L), (wf_points){points, count}, color, width);
    return 0;
}

static double check_size(lua_State *L, int index) {
    return fmax(1, bounded(luaL_optnumber(L, index, 12.9)));
}

static int l_text(lua_State *L) {
    wf_gui_draw_text(gui_of(L), check_xy(L, 1), luaL_checkstring(L, 3), check_color(L, 4),
                     check_size(L, 5), lua_toboolean(L, 6));
    return 0;
}

static int l_text_width(lua_State *L) {
    lua_pushnumber(L, wf_gui_text_width(gui_of(L), luaL_checkstring(L, 1), check_size(L, 2),
                                        lua_toboolean(L, 3)));
    return 1;
}

void wf_add_gui_drawing(lua_State *L, wf_gui *gui) {
    static const luaL_Reg functions[] = {
        {"draw_box", l_box},   {"draw_circle", l_circle},    {"draw_line", l_line},
        {"draw_path", l_path}, {"text_width", l_text_width}, {"draw_text", l_text},
        {NULL, NULL}};
    lua_pushlightuserdata(L, gui);
    luaL_setfuncs(L, functions, 1);
}
