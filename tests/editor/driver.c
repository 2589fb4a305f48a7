// editor_driver GAME SCRIPT ARGUMENT...: runs a Lua script inside an editor that has no window.
// The script gets a table of functions that give input and draw frames, and then the arguments.
#include "api/editor/native.h"
#include "engine/editor/editor.h"

typedef struct driver {
    wf_editor *editor;
    wf_canvas canvas;
    wf_editor_frame frame;
} driver;

static driver *driver_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

static wf_gui *gui_of(lua_State *L) { return wf_editor_gui(driver_of(L)->editor); }

// frame([asked_to_quit]) gives whether input is still queued, whether it quit, and the vertices.
static int l_frame(lua_State *L) {
    driver *d = driver_of(L);
    d->frame.asked_to_quit = lua_toboolean(L, 1);
    wf_editor_draw(d->editor, &d->frame, &d->canvas);
    if (wf_editor_faults(d->editor)) return luaL_error(L, "the editor failed");
    lua_pushboolean(L, wf_gui_has_input(gui_of(L)));
    lua_pushboolean(L, d->frame.quit);
    lua_pushinteger(L, d->canvas.vertices.count);
    return 3;
}

static int l_point(lua_State *L) {
    wf_gui_point(gui_of(L), (wf_xy){luaL_checknumber(L, 1), luaL_checknumber(L, 2)});
    return 0;
}

static int l_button(lua_State *L) {
    static const char *const names[] = {"left", "right", "middle", NULL};
    wf_gui_button(gui_of(L), luaL_checkoption(L, 1, NULL, names), lua_toboolean(L, 2));
    return 0;
}

static int l_scroll(lua_State *L) {
    wf_gui_scroll(gui_of(L), (wf_xy){0, luaL_checknumber(L, 1)});
    return 0;
}

static int l_key(lua_State *L) {
    wf_gui_key(gui_of(L), luaL_checkstring(L, 1), lua_toboolean(L, 2));
    return 0;
}

static int l_type(lua_State *L) {
    wf_gui_type(gui_of(L), luaL_checkstring(L, 1));
    return 0;
}

static int l_screenshot(lua_State *L) {
    wf_error error;
    return wf_canvas_save(&driver_of(L)->canvas, luaL_checkstring(L, 1), &error)
               ? 0
               : luaL_error(L, "%s", error.text);
}

static bool run_script(driver *d, char **arguments, int count) {
    static const luaL_Reg functions[] = {
        {"frame", l_frame}, {"point", l_point}, {"button", l_button},         {"scroll", l_scroll},
        {"key", l_key},     {"type", l_type},   {"screenshot", l_screenshot}, {NULL, NULL}};
    lua_State *L = wf_editor_lua(d->editor);
    bool passed = luaL_loadfile(L, arguments[0]) == LUA_OK;
    if (passed) {
        lua_newtable(L);
        lua_pushlightuserdata(L, d);
        luaL_setfuncs(L, functions, 1);
        for (int i = 1; i < count; i++) lua_pushstring(L, arguments[i]);
        passed = lua_pcall(L, count, 0, 0) == LUA_OK;
    }
    if (!passed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    return passed;
}

int main(int count, char **arguments) {
    if (count < 3) return 2;
    wf_error error;
    driver d = {.editor = wf_editor_new(arguments[1], NULL, &error),
                .frame = {.width = 1360, .height = 820, .density = 1, .seconds = 1.0 / 60}};
    if (!d.editor) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    bool passed = run_script(&d, arguments + 2, count - 2);
    wf_editor_free(d.editor);
    wf_canvas_free(&d.canvas);
    return !passed;
}
