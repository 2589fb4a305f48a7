// What is shown, and where: hiding entities, and between the window and the world.
#include "api/entities.h"
#include "api/modules.h"
#include "world/scene/camera.h"
#include "world/scene/looks.h"

static int push_point(lua_State *L, wf_xy point) {
    wf_push_value(L, WF_POINT_VALUE(point.x, point.y));
    return 1;
}

// A missing entity stands at (0, 0), as it does in an expression.
static wf_xy check_point(lua_State *L, wf_type type) {
    luaL_checkany(L, 1);
    wf_value place = wf_check_value(L, 1, type, "point");
    if (place.kind != WF_ENTITY) return (wf_xy){place.parts[0], place.parts[1]};
    wf_transform at = wf_entity_world_transform(wf_lua_home(L, place.entity)->world, place.entity);
    return (wf_xy){at.x, at.y};
}

static int l_screen_to_world(lua_State *L) {
    return push_point(L, wf_screen_to_world(wf_lua_world(L), check_point(L, wf_type_of(WF_POINT))));
}

static int l_world_to_screen(lua_State *L) {
    // An entity of the level beneath is seen through that level's camera.
    wf_entity entity = wf_is_handle(L, 1, WF_TAG_ENTITY) ? wf_to_handle(L, 1) : (wf_entity){0};
    return push_point(
        L, wf_world_to_screen(wf_lua_home(L, entity)->world, check_point(L, wf_type_of(WF_PLACE))));
}

static int l_world_pointer(lua_State *L) {
    return push_point(L, wf_screen_to_world(wf_lua_world(L), wf_lua_pointer(L)));
}

static int l_camera(lua_State *L) {
    const wf_camera *camera = wf_main_camera(wf_lua_world(L));
    wf_push_entity(L, camera ? camera->entity : (wf_entity){0});
    return 1;
}

static int l_set_visible(lua_State *L) {
    wf_entity entity = wf_check_entity(L, 1);
    luaL_checktype(L, 2, LUA_TBOOLEAN);
    lua_pushboolean(
        L, wf_entity_show(wf_lua_world(L), entity, lua_toboolean(L, 2), lua_toboolean(L, 3)));
    return 1;
}

void wf_open_scene(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"screen_to_world", l_screen_to_world}, {"world_to_screen", l_world_to_screen},
        {"world_pointer", l_world_pointer},     {"camera", l_camera},
        {"set_visible", l_set_visible},         {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
