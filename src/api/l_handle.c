// The metatable that all light userdata share. A handle's tag says whether it is an entity, a
// motion or a component. Reading or writing a number allocates nothing.
#include "api/entities.h"
#include "api/modules.h"
#include "api/tables.h"
#include "world/motion/motions.h"

// The upvalues of __index and __newindex. ENTITY_KEYS maps a name to a method or a property.
enum { COMPONENT_METHODS = 1, ENTITY_KEYS, MOTION_METHODS, UPVALUE_COUNT = MOTION_METHODS };

// Numbers from FIRST_TRANSFORM_FIELD on stand for the transform's fields.
enum { POSITION, NAME, TEMPLATE, ENABLED, PARENT, FIRST_TRANSFORM_FIELD };
static const char *const property_names[FIRST_TRANSFORM_FIELD] = {"position", "name", "template",
                                                                  "enabled", "parent"};

static const wf_field *transform_field(lua_Integer property) {
    return &wf_transform_component.schema.fields.items[property - FIRST_TRANSFORM_FIELD];
}

static void push_position(lua_State *L, wf_entity entity) {
    wf_transform transform = wf_entity_world_transform(wf_lua_world(L), entity);
    wf_push_value(L, WF_POINT_VALUE(transform.x, transform.y));
}

static void push_property(lua_State *L, wf_entity entity, lua_Integer property) {
    const wf_world *world = wf_lua_world(L);
    switch (property) {
    case POSITION: push_position(L, entity); break;
    case NAME: lua_pushstring(L, wf_entity_name(world, entity)); break;
    case TEMPLATE: lua_pushstring(L, wf_entity_template(world, entity)); break;
    case ENABLED: lua_pushboolean(L, wf_entity_enabled(world, entity)); break;
    case PARENT: wf_push_entity(L, wf_entity_parent(world, entity)); break;
    default:
        lua_pushnumber(
            L, wf_entity_get(world, entity, &wf_transform_component, transform_field(property))
                   .number);
    }
}

// The entity's component of this name, or NULL.
static const wf_component *own_component(const wf_world *world, wf_entity entity,
                                         const char *name) {
    const wf_component *component = wf_world_component(world, name);
    return component && wf_entity_data(world, entity, component) ? component : NULL;
}

static int look_up(lua_State *L, int upvalue) {
    lua_pushvalue(L, 2);
    return lua_rawget(L, lua_upvalueindex(upvalue));
}

static int entity_index(lua_State *L, wf_entity entity) {
    int type = look_up(L, ENTITY_KEYS);
    if (type == LUA_TNUMBER) push_property(L, entity, lua_tointeger(L, -1));
    if (type != LUA_TNIL || lua_type(L, 2) != LUA_TSTRING) return 1;
    const wf_world *world = wf_lua_world(L);
    const char *name = lua_tostring(L, 2);
    const wf_component *component = own_component(world, entity, name);
    if (component) {
        int tag = WF_TAG_FIRST_COMPONENT + wf_world_component_id(world, component);
        wf_push_handle(L, entity, tag);
    } else if (!wf_push_entity_var(L, entity, name)) {
        lua_pushnil(L);
    }
    return 1;
}

void wf_set_position(lua_State *L, wf_entity entity, wf_xy position) {
    wf_world *world = wf_lua_world(L);
    wf_error error;
    if (!wf_position_check(position, &error)) wf_raise(L, &error);
    wf_entity_put(world, entity, position, wf_entity_world_transform(world, entity).angle);
    wf_entity_moved(world, entity, true);
}

static void set_position(lua_State *L, wf_entity entity) {
    if (lua_isnil(L, 3)) luaL_error(L, "\"position\" must be a point, not nil");
    wf_value point = wf_check_value(L, 3, wf_type_of(WF_POINT), "position");
    wf_set_position(L, entity, (wf_xy){point.parts[0], point.parts[1]});
}

static void set_parent(lua_State *L, wf_entity entity) {
    wf_entity parent = wf_check_value(L, 3, wf_type_of(WF_ENTITY), "parent").entity;
    wf_error error;
    if (!wf_entity_set_parent(wf_lua_world(L), entity, parent, &error)) wf_raise(L, &error);
}

static void set_property(lua_State *L, wf_entity entity, lua_Integer property) {
    switch (property) {
    case POSITION: set_position(L, entity); break;
    case NAME:
    case TEMPLATE: luaL_error(L, "\"%s\" is read-only", property_names[property]); break;
    case ENABLED:
        wf_entity_enable(wf_lua_world(L), entity,
                         wf_check_value(L, 3, wf_type_of(WF_BOOLEAN), "enabled").boolean);
        break;
    case PARENT: set_parent(L, entity); break;
    default: wf_set_field(L, entity, &wf_transform_component, transform_field(property), 3);
    }
}

static int entity_newindex(lua_State *L, wf_entity entity) {
    int type = look_up(L, ENTITY_KEYS);
    if (type == LUA_TNUMBER) {
        set_property(L, entity, lua_tointeger(L, -1));
        return 0;
    }
    const char *name = luaL_checkstring(L, 2);
    if (type != LUA_TNIL)
        return luaL_error(L, "\"%s\" is a method; set a variable of that name with set_var", name);
    if (own_component(wf_lua_world(L), entity, name))
        return luaL_error(L, "\"%s\" is a component; set its fields, or use add or remove", name);
    if (!wf_entity_exists(wf_lua_world(L), entity)) return 0;
    lua_settop(L, 3);
    return wf_l_entity_set_var(L);
}

static int l_index(lua_State *L) {
    wf_packed_handle packed = wf_to_packed_handle(L, 1);
    int tag = wf_handle_tag(packed);
    if (tag == WF_TAG_ENTITY) return entity_index(L, wf_handle_unpack(packed));
    if (tag != WF_TAG_MOTION) return wf_l_component_index(L);
    look_up(L, MOTION_METHODS);
    return 1;
}

static int l_newindex(lua_State *L) {
    wf_packed_handle packed = wf_to_packed_handle(L, 1);
    int tag = wf_handle_tag(packed);
    if (tag == WF_TAG_ENTITY) return entity_newindex(L, wf_handle_unpack(packed));
    if (tag == WF_TAG_MOTION) return luaL_error(L, "a motion has no fields");
    return wf_l_component_newindex(L);
}

static int l_close(lua_State *L) {
    if (wf_is_handle(L, 1, WF_TAG_MOTION))
        wf_motion_stop(wf_world_motions(wf_lua_world(L)), wf_to_handle(L, 1));
    return 0;
}

static void push_description(lua_State *L, wf_entity entity) {
    const wf_world *world = wf_lua_world(L);
    const char *name = wf_entity_name(world, entity), *template = wf_entity_template(world, entity);
    if (!wf_entity_exists(world, entity))
        lua_pushliteral(L, "(destroyed entity)");
    else if (name)
        lua_pushstring(L, name);
    else
        lua_pushfstring(L, "%s#%I", template ? template : "entity",
                        (lua_Integer)wf_entity_serial(world, entity));
}

static int l_tostring(lua_State *L) {
    wf_packed_handle packed = wf_to_packed_handle(L, 1);
    int tag = wf_handle_tag(packed);
    if (tag == WF_TAG_MOTION) {
        lua_pushliteral(L, "motion");
        return 1;
    }
    push_description(L, wf_handle_unpack(packed));
    if (tag != WF_TAG_ENTITY)
        lua_pushfstring(L, "%s.%s", lua_tostring(L, -1),
                        wf_handle_component(L, packed)->schema.name);
    return 1;
}

static void push_entity_keys(lua_State *L) {
    wf_fields fields = wf_transform_component.schema.fields;
    lua_newtable(L);
    luaL_setfuncs(L, wf_entity_methods, 0);
    for (int i = 0; i < FIRST_TRANSFORM_FIELD + fields.count; i++) {
        wf_set_integer(L, i < FIRST_TRANSFORM_FIELD ? property_names[i] : transform_field(i)->name,
                       i);
    }
}

static bool exists_on_a_screen(lua_State *L, wf_packed_handle packed) {
    wf_handle handle = wf_handle_unpack(packed);
    WF_EACH (screen, &wf_simulation_of(L)->screens) {
        wf_world *world = (*screen)->world;
        if (wf_handle_tag(packed) == WF_TAG_MOTION
                ? wf_motion_entity(wf_world_motions(world), handle).generation != 0
                : wf_entity_exists(world, handle))
            return true;
    }
    return false;
}

void wf_open_entity(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", l_index},
                                           {"__newindex", l_newindex},
                                           {"__close", l_close},
                                           {"__tostring", l_tostring},
                                           {NULL, NULL}};
    if (WF_BOXED_HANDLES) wf_keep_handle_boxes(L, exists_on_a_screen);
    lua_pushlightuserdata(L, NULL);
    lua_newtable(L);
    lua_newtable(L);
    push_entity_keys(L);
    lua_newtable(L);
    luaL_setfuncs(L, wf_motion_methods, 0);
    luaL_setfuncs(L, metamethods, UPVALUE_COUNT);
    wf_set_flag(L, "__metatable", false);
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
