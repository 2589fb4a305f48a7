// Finding and spawning entities, and asking the physics.
#include <math.h>

#include "api/entities.h"
#include "api/modules.h"
#include "world/physics/physics.h"

static int l_find(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    wf_entity from = wf_running_entity(L);
    wf_entities *found = wf_lua_found(L);
    wf_entity_resolve(wf_lua_world(L), from, name, found);
    const wf_simulation *sim = wf_simulation_of(L);
    for (int i = sim->screens.count - 1; sim->at_rest && i >= 0 && !found->count; i--)
        wf_entity_resolve(sim->screens.items[i]->world, from, name, found);
    wf_push_entity(L, found->count ? found->items[0] : (wf_entity){0});
    return 1;
}

static int l_tagged(lua_State *L) {
    const char *tag = luaL_optstring(L, 1, NULL);
    wf_entities *found = wf_lua_found(L);
    wf_world_tagged(wf_lua_world(L), tag, found);
    wf_refill_entities(L, 2, found);
    return 1;
}

static int l_count(lua_State *L) {
    lua_pushinteger(L, wf_world_count(wf_lua_world(L), luaL_optstring(L, 1, NULL)));
    return 1;
}

// A point, or where an entity stands.
static wf_xy check_place(lua_State *L, int index, const char *what) {
    if (lua_isnoneornil(L, index))
        luaL_error(L, "\"%s\" must be a point or an entity, not nil", what);
    wf_value place = wf_is_handle(L, index, WF_TAG_ENTITY)
                         ? WF_ENTITY_VALUE(wf_to_handle(L, index))
                         : wf_check_value(L, index, wf_type_of(WF_PLACE), what);
    if (place.kind == WF_ENTITY) {
        if (!wf_entity_exists(wf_lua_world(L), place.entity))
            luaL_error(L, "\"%s\" is an entity that does not exist", what);
        wf_transform transform = wf_entity_world_transform(wf_lua_world(L), place.entity);
        return (wf_xy){transform.x, transform.y};
    }
    wf_xy point = {place.parts[0], place.parts[1]};
    wf_error error;
    if (!wf_position_check(point, &error)) wf_raise(L, &error);
    return point;
}

// weft.locate(place): x, y and angle in the world, or nothing if it is gone. It allocates nothing.
static int l_locate(lua_State *L) {
    wf_value place = wf_check_value(L, 1, wf_type_of(WF_PLACE), "place");
    wf_transform at = {.x = place.parts[0], .y = place.parts[1]};
    if (place.kind == WF_ENTITY) {
        if (!wf_entity_exists(wf_lua_world(L), place.entity)) return 0;
        at = wf_entity_world_transform(wf_lua_world(L), place.entity);
    }
    lua_pushnumber(L, at.x);
    lua_pushnumber(L, at.y);
    lua_pushnumber(L, at.angle);
    return 3;
}

// weft.nearest(place [, tag]). Of two as near, the older wins.
static int l_nearest(lua_State *L) {
    wf_world *world = wf_lua_world(L);
    wf_xy from = check_place(L, 1, "from");
    wf_entity asker = wf_is_handle(L, 1, WF_TAG_ENTITY) ? wf_check_entity(L, 1) : (wf_entity){0};
    double distance = 0;
    wf_push_entity(L, wf_world_nearest(world, from, luaL_optstring(L, 2, NULL), asker, &distance));
    lua_pushnumber(L, distance);
    return 2;
}

// weft.spawn puts each option at this index of the stack.
enum { NAME = 3, AT, X, Y, ANGLE, PARENT, INITIATOR, COMPONENTS, VALUES, LINKS, TAGS };
static const char *const spawn_options[] = {"name",   "at",     "x",         "y",
                                            "angle",  "parent", "initiator", "components",
                                            "values", "links",  "tags",      NULL};

static void refuse_option(lua_State *L) {
    wf_strings keys = wf_check_keys(L, 2, "the options");
    WF_EACH (key, &keys) {
        if (wf_choice_index(spawn_options, *key) >= 0) continue;
        wf_spelling spelling = {.wanted = *key};
        for (const char *const *option = spawn_options; *option; option++)
            wf_spelling_offer(&spelling, *option);
        wf_raise_unknown(L, "option", &spelling);
    }
}

static void spread_options(lua_State *L) {
    lua_settop(L, 2);
    luaL_checkstack(L, TAGS + LUA_MINSTACK, NULL);
    lua_settop(L, TAGS);
    if (lua_isnil(L, 2)) return;
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, 2);) {
        bool named = lua_type(L, -2) == LUA_TSTRING;
        int option = named ? wf_choice_index(spawn_options, lua_tostring(L, -2)) : -1;
        if (option < 0) refuse_option(L);
        lua_replace(L, NAME + option);
    }
}

static bool given(lua_State *L, int option) { return !lua_isnil(L, option); }

static wf_value check_option(lua_State *L, int option, wf_type type) {
    return wf_check_value(L, option, type, spawn_options[option - NAME]);
}

// Calls setter(entity, key, value) for each pair of a table, in order of key.
static void set_each(lua_State *L, int table, lua_CFunction setter, const char *what) {
    if (lua_isnil(L, table)) return;
    wf_strings keys = wf_check_keys(L, table, what);
    WF_EACH (key, &keys) {
        lua_pushcfunction(L, setter);
        lua_pushvalue(L, 1);
        lua_pushstring(L, *key);
        lua_getfield(L, table, *key);
        lua_call(L, 3, 0);
    }
    lua_pop(L, 1);
}

// (entity, values, links, tags)
static int l_furnish(lua_State *L) {
    set_each(L, 2, wf_l_entity_set_var, "\"values\"");
    set_each(L, 3, wf_l_entity_set_link, "\"links\"");
    if (lua_isnil(L, 4)) return 0;
    bool valid = lua_istable(L, 4);
    for (lua_Integer i = 1; valid && lua_rawgeti(L, 4, i) != LUA_TNIL; i++) {
        valid = lua_type(L, -1) == LUA_TSTRING;
        if (valid)
            wf_entity_tag(wf_lua_world(L), wf_check_entity(L, 1), wf_check_name(L, -1), true);
        lua_pop(L, 1);
    }
    return valid ? 0 : luaL_error(L, "\"tags\" must be an array of strings");
}

// Only an entity can tell which variables it has, so one that is refused is destroyed again.
static void furnish(lua_State *L, wf_entity entity) {
    if (!given(L, VALUES) && !given(L, LINKS) && !given(L, TAGS)) return;
    lua_pushcfunction(L, l_furnish);
    wf_push_entity(L, entity);
    for (int option = VALUES; option <= TAGS; option++) lua_pushvalue(L, option);
    if (lua_pcall(L, 4, 0, 0) == LUA_OK) return;
    wf_entity_destroy(wf_lua_world(L), entity, (wf_entity){0});
    lua_error(L);
}

static wf_blueprint *check_template(lua_State *L, wf_entity from) {
    if (lua_isnil(L, 1)) return NULL;
    wf_error error;
    wf_blueprint *template =
        wf_world_template(wf_lua_world(L), from, luaL_checkstring(L, 1), &error);
    if (!template) wf_raise(L, &error);
    return template;
}

static int l_spawn(lua_State *L) {
    spread_options(L);
    wf_entity running = wf_running_entity(L);
    wf_spawn_desc desc = {.template = check_template(L, running), .initiator = running};
    if (given(L, NAME)) desc.name = check_option(L, NAME, wf_type_of(WF_STRING)).string;
    if (given(L, PARENT)) desc.parent = check_option(L, PARENT, wf_type_of(WF_ENTITY)).entity;
    if (given(L, INITIATOR))
        desc.initiator = check_option(L, INITIATOR, wf_type_of(WF_ENTITY)).entity;
    if (given(L, COMPONENTS))
        desc.overrides = wf_check_overrides(L, COMPONENTS, &desc.override_count);

    wf_xy position = given(L, AT) ? check_place(L, AT, "at") : (wf_xy){0};
    if (given(L, X)) position.x = check_option(L, X, wf_type_of(WF_FLOAT)).number;
    if (given(L, Y)) position.y = check_option(L, Y, wf_type_of(WF_FLOAT)).number;
    if (given(L, AT) || given(L, X) || given(L, Y)) desc.position = &position;
    double angle = given(L, ANGLE) ? check_option(L, ANGLE, wf_type_of(WF_FLOAT)).number : 0;
    if (given(L, ANGLE)) desc.angle = &angle;

    wf_error error;
    wf_entity entity = wf_world_spawn(wf_lua_world(L), &desc, &error);
    if (!entity.generation) return wf_raise(L, &error);
    furnish(L, entity);
    wf_push_entity(L, entity);
    return 1;
}

static wf_physics *physics_of(lua_State *L) { return wf_world_physics(wf_lua_world(L)); }

static int l_gravity(lua_State *L) {
    wf_xy gravity = wf_physics_gravity(physics_of(L));
    wf_push_value(L, WF_VECTOR_VALUE(gravity.x, gravity.y));
    return 1;
}

static int l_set_gravity(lua_State *L) {
    static const wf_field field = {.name = "gravity",
                                   .type.kind = WF_VECTOR,
                                   .minimum = -WF_MAX_SPEED,
                                   .maximum = WF_MAX_SPEED};
    luaL_checkany(L, 1);
    wf_value gravity = wf_check_field(L, 1, &field);
    wf_physics_set_gravity(physics_of(L), (wf_xy){gravity.parts[0], gravity.parts[1]});
    return 0;
}

static int l_raycast(lua_State *L) {
    lua_settop(L, 4);
    wf_xy from = check_place(L, 1, "from"), to = check_place(L, 2, "to");
    wf_entity ignored = wf_check_value(L, 3, wf_type_of(WF_ENTITY), "ignored").entity;
    wf_entity also_ignored = wf_check_value(L, 4, wf_type_of(WF_ENTITY), "also_ignored").entity;
    // A ray from an entity would otherwise hit that entity at once.
    if (!ignored.generation && wf_is_handle(L, 1, WF_TAG_ENTITY)) ignored = wf_check_entity(L, 1);
    wf_ray_hit hit;
    if (!wf_physics_ray_cast(physics_of(L), from, to, ignored, also_ignored, &hit)) {
        lua_pushnil(L);
        return 1;
    }
    wf_push_entity(L, hit.entity);
    wf_push_value(L, WF_POINT_VALUE(hit.point.x, hit.point.y));
    wf_push_value(L, WF_VECTOR_VALUE(hit.normal.x, hit.normal.y));
    lua_pushnumber(L, hit.fraction);
    return 4;
}

// The fourth argument is an entity, or a set that may inherit from others through tables. No Lua
// may run here, in the middle of a query.
static bool is_ignored(void *user, wf_entity entity) {
    enum { DEEPEST = 8 };
    lua_State *L = user;
    wf_push_entity(L, entity);
    lua_pushvalue(L, 4);
    bool ignored = lua_rawequal(L, 5, 6);
    for (int depth = 0; depth < DEEPEST && lua_istable(L, 6); depth++) {
        lua_pushvalue(L, 5);
        if (lua_rawget(L, 6) != LUA_TNIL || luaL_getmetafield(L, 6, "__index") == LUA_TNIL) {
            ignored = lua_toboolean(L, 7);
            break;
        }
        lua_replace(L, 6);
        lua_settop(L, 6);
    }
    lua_settop(L, 4);
    return ignored;
}

static int l_obstacle(lua_State *L) {
    lua_settop(L, 4);
    wf_entity walker = wf_check_entity(L, 1);
    wf_xy from = check_place(L, 2, "from"), to = check_place(L, 3, "to");
    if (!lua_istable(L, 4)) {
        wf_push_entity(L, wf_check_value(L, 4, wf_type_of(WF_ENTITY), "ignored").entity);
        lua_replace(L, 4);
    }
    wf_push_entity(
        L, wf_physics_obstacle(physics_of(L), walker, from, to, (wf_entity_filter){is_ignored, L}));
    return 1;
}

static int l_overlapping(lua_State *L) {
    static const wf_field field = {
        .name = "radius", .type.kind = WF_FLOAT, .maximum = WF_MAX_COORDINATE};
    lua_settop(L, 2);
    wf_xy centre = check_place(L, 1, "at");
    double radius = wf_check_field(L, 2, &field).number;
    wf_entities *found = wf_lua_found(L);
    wf_physics_overlap(physics_of(L), centre, radius, found);
    wf_push_entities(L, found);
    return 1;
}

void wf_open_world(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"find", l_find},         {"tagged", l_tagged},
        {"count", l_count},       {"locate", l_locate},
        {"nearest", l_nearest},   {"spawn", l_spawn},
        {"gravity", l_gravity},   {"set_gravity", l_set_gravity},
        {"raycast", l_raycast},   {"overlapping", l_overlapping},
        {"obstacle", l_obstacle}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
