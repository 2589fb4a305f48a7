#include "api/convert.h"

#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/paths.h"
#include "base/limits.h"

int wf_raise(lua_State *L, const wf_error *error) { return luaL_error(L, "%s", error->text); }

bool wf_is_handle(lua_State *L, int index, int tag) {
    return wf_lua_type(L, index) == LUA_TLIGHTUSERDATA &&
           wf_handle_tag(wf_to_packed_handle(L, index)) == tag;
}

wf_metatable wf_new_metatable(lua_State *L, const char *name) {
    luaL_newmetatable(L, name);
    lua_pushvalue(L, -1);
    int reference = luaL_ref(L, LUA_REGISTRYINDEX);
    return (wf_metatable){reference, lua_topointer(L, -1)};
}

void *wf_push_userdata(lua_State *L, size_t size, wf_metatable metatable) {
    void *data = lua_newuserdatauv(L, size, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, metatable.reference);
    lua_setmetatable(L, -2);
    return data;
}

void *wf_test_userdata(lua_State *L, int index, wf_metatable metatable) {
    void *data = lua_touserdata(L, index);
    if (!data || !lua_getmetatable(L, index)) return NULL;
    bool matches = lua_topointer(L, -1) == metatable.address;
    lua_pop(L, 1);
    return matches ? data : NULL;
}

void wf_push_entity(lua_State *L, wf_entity entity) {
    if (entity.generation)
        wf_push_handle(L, entity, WF_TAG_ENTITY);
    else
        lua_pushnil(L);
}

static void fill(lua_State *L, const wf_entities *entities) {
    for (int i = 0; i < entities->count; i++) {
        wf_push_entity(L, entities->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void wf_push_entities(lua_State *L, const wf_entities *entities) {
    lua_createtable(L, entities->count, 0);
    fill(L, entities);
}

void wf_refill_entities(lua_State *L, int index, const wf_entities *entities) {
    if (!lua_istable(L, index)) {
        wf_push_entities(L, entities);
        return;
    }
    wf_sandbox_untrack(L, index);
    lua_pushvalue(L, index);
    for (lua_Integer i = entities->count + 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        lua_pushnil(L);
        lua_rawseti(L, -3, i);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    fill(L, entities);
}

static void push_points(lua_State *L, wf_points points) {
    lua_createtable(L, points.count, 0);
    for (int i = 0; i < points.count; i++) {
        wf_push_value(L, WF_POINT_VALUE(points.items[i].x, points.items[i].y));
        lua_rawseti(L, -2, i + 1);
    }
}

void wf_push_value(lua_State *L, wf_value value) {
    switch (value.kind) {
    case WF_BOOLEAN: lua_pushboolean(L, value.boolean); break;
    case WF_INTEGER: lua_pushinteger(L, value.integer); break;
    case WF_FLOAT: lua_pushnumber(L, value.number); break;
    case WF_STRING: lua_pushstring(L, value.string); break;
    case WF_ENTITY: wf_push_entity(L, value.entity); break;
    case WF_POINTS: push_points(L, value.points); break;
    case WF_HELD: wf_push_held(L, value.held); break;
    case WF_COLOR:
    case WF_VECTOR:
    case WF_POINT:
        *(wf_value *)wf_push_userdata(L, sizeof value, wf_simulation_of(L)->parts_metatable) =
            value;
        break;
    default: lua_pushnil(L);
    }
}

bool wf_to_value(lua_State *L, int index, wf_value *value) {
    const wf_value *parts = NULL;
    switch (wf_lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: *value = (wf_value){.kind = WF_NONE}; return true;
    case LUA_TBOOLEAN: *value = WF_BOOLEAN_VALUE(lua_toboolean(L, index)); return true;
    case LUA_TSTRING: *value = WF_STRING_VALUE(lua_tostring(L, index)); return true;
    case LUA_TNUMBER: {
        lua_Integer whole = lua_isinteger(L, index) ? lua_tointeger(L, index) : LUA_MAXINTEGER;
        *value = whole == wf_wrap(whole) ? WF_INTEGER_VALUE(wf_wrap(whole))
                                         : WF_FLOAT_VALUE(lua_tonumber(L, index));
        return true;
    }
    case LUA_TLIGHTUSERDATA:
        *value = WF_ENTITY_VALUE(wf_to_handle(L, index));
        return wf_is_handle(L, index, WF_TAG_ENTITY);
    case LUA_TUSERDATA:
        parts = wf_to_parts(L, index);
        if (parts) *value = *parts;
        return parts != NULL;
    default: return false;
    }
}

const char *wf_entity_text(lua_State *L, wf_entity entity) {
    const char *name = wf_entity_name(wf_lua_home(L, entity)->world, entity);
    if (!name) name = wf_entity_template(wf_lua_home(L, entity)->world, entity);
    return name ? name : "";
}

// {1, 2} or {x = 1, y = 2}. The last part may be left out.
static bool read_table(lua_State *L, int index, wf_type_kind kind, wf_value *value) {
    *value = (wf_value){.kind = kind, .parts = {0, 0, 0, kind == WF_COLOR}};
    int count = wf_part_count(kind);
    for (int i = 0; i < count; i++) {
        if (lua_rawgeti(L, index, i + 1) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_pushlstring(L, &(kind == WF_COLOR ? "rgba" : "xyz")[i], 1);
            lua_rawget(L, index);
        }
        int found = lua_type(L, -1);
        if (found == LUA_TNUMBER) value->parts[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (found != LUA_TNUMBER && (found != LUA_TNIL || i < count - 1)) return false;
    }
    if ((int)lua_rawlen(L, index) <= count) value->written = (int)lua_rawlen(L, index);
    return true;
}

static wf_value read_points(lua_State *L, int index, const char *what) {
    wf_simulation *sim = wf_simulation_of(L);
    sim->scratch.points.count = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, index, i) != LUA_TNIL; i++) {
        wf_value point = wf_check_value(L, -1, wf_type_of(WF_POINT), what);
        WF_PUSH(&sim->scratch.points, (wf_xy){point.parts[0], point.parts[1]});
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return (wf_value){.kind = WF_POINTS,
                      .points = {sim->scratch.points.items, sim->scratch.points.count}};
}

static bool from_table(lua_State *L, int index, wf_type type, wf_value *value) {
    if (type.kind == WF_BOOLEAN) *value = WF_BOOLEAN_VALUE(true);
    if (type.kind == WF_BOOLEAN || type.kind == WF_COLOR)
        return type.kind == WF_BOOLEAN || read_table(L, index, type.kind, value);
    return (lua_rawlen(L, index) < 4 && read_table(L, index, WF_VECTOR, value)) ||
           read_table(L, index, WF_COLOR, value);
}

bool wf_spells_parts(lua_State *L, int index) {
    wf_value value;
    if (wf_collection_type(L, index) || wf_plain_type_name(L, index) ||
        !from_table(L, index, wf_type_of(WF_ANY), &value))
        return false;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        lua_Integer part = lua_type(L, -2) == LUA_TSTRING
                               ? wf_part_named(value.kind, lua_tostring(L, -2)) + 1
                               : lua_tointeger(L, -2);
        if (part >= 1 && part <= wf_part_count(value.kind)) continue;
        lua_pop(L, 2);
        return false;
    }
    return true;
}

static wf_value entity_as_text(void *L, wf_entity entity) {
    return WF_STRING_VALUE(entity.generation ? wf_entity_text(L, entity) : "null");
}

// Replaces a collection with its text.
static void write_collection(lua_State *L, int index, const char *what) {
    wf_simulation *sim = wf_simulation_of(L);
    wf_value tree;
    wf_arena_free(&sim->scratch.arena);
    wf_collection_reader reader = {&sim->scratch.arena, WF_MAX_STRING_BYTES, entity_as_text, L};
    if (!wf_read_collection(L, index, &reader, &tree))
        luaL_error(L, "as text, \"%s\" is longer than the limit of 1 MB", what);
    wf_text_clear(&sim->scratch.text);
    wf_value_write(tree, &sim->scratch.text);
    wf_arena_free(&sim->scratch.arena);
    lua_pushlstring(L, sim->scratch.text.bytes, sim->scratch.text.length);
    lua_replace(L, index);
}

// Replaces a collection with the nearest thing that a basic type can be made from.
static void simplify(lua_State *L, int index, wf_type type, const char *what) {
    wf_type own = *wf_collection_type(L, index);
    if (type.kind == WF_STRING) {
        write_collection(L, index, what);
    } else if (type.kind == WF_BOOLEAN) {
        int top = lua_gettop(L);
        lua_pushboolean(L, own.record || wf_open_items(L, index).count);
        lua_replace(L, index);
        lua_settop(L, top);
    } else if (own.kind == WF_MAP && (wf_part_count(type.kind) || type.kind == WF_PLACE)) {
        lua_getfield(L, index, "values");
        lua_replace(L, index);
    } else if (own.kind != WF_LIST || (type.kind != WF_POINTS && !wf_part_count(type.kind))) {
        luaL_error(L, "\"%s\" must be %s, not %s", what,
                   type.kind == WF_ANY ? "a single value" : wf_type_phrase(type).text,
                   wf_type_phrase(own).text);
    }
}

static wf_value find_entity(lua_State *L, wf_entity from, const char *name) {
    wf_entities found = {0}; // The simulation's own list may be in use.
    wf_entity_resolve(wf_lua_world(L), from, name, &found);
    wf_entity entity = found.count ? found.items[0] : (wf_entity){0};
    WF_FREE(&found);
    return WF_ENTITY_VALUE(entity);
}

void wf_push_declared(lua_State *L, wf_entity from, wf_type type, wf_value value) {
    if (wf_is_collection(type.kind))
        wf_push_collection(L, from, type, value);
    else
        wf_push_value(L, type.kind == WF_ENTITY && value.kind == WF_STRING
                             ? find_entity(L, from, value.string)
                             : value);
}

// The conversions that need the world, or that only Lua is allowed.
static wf_value prepared(lua_State *L, int index, wf_value value, wf_type type) {
    bool wants_entity = type.kind == WF_ENTITY || type.kind == WF_PLACE;
    if (value.kind == WF_ENTITY && type.kind == WF_BOOLEAN)
        return WF_BOOLEAN_VALUE(wf_entity_alive(wf_lua_home(L, value.entity)->world, value.entity));
    if (value.kind == WF_ENTITY && type.kind == WF_STRING)
        return WF_STRING_VALUE(wf_entity_text(L, value.entity));
    if (value.kind == WF_STRING && wants_entity)
        return find_entity(L, wf_running_entity(L), value.string);
    if (value.kind == WF_STRING && type.kind == WF_COLOR) wf_color_parse(value.string, &value);
    if (wants_entity && !lua_toboolean(L, index)) return wf_value_zero(wf_type_of(WF_ENTITY));
    if (value.kind == WF_FLOAT && type.kind == WF_INTEGER && lua_isinteger(L, index))
        return WF_INTEGER_VALUE(wf_wrap(lua_tointeger(L, index)));
    return value;
}

wf_value wf_check_value(lua_State *L, int index, wf_type type, const char *what) {
    // By far the most common cases.
    int found = lua_type(L, index);
    if (found == LUA_TNUMBER &&
        (type.kind == WF_FLOAT || (type.kind == WF_ANY && !lua_isinteger(L, index))))
        return WF_FLOAT_VALUE(lua_tonumber(L, index));
    if (found == LUA_TBOOLEAN && type.kind == WF_BOOLEAN)
        return WF_BOOLEAN_VALUE(lua_toboolean(L, index));
    const wf_value *parts = found == LUA_TUSERDATA ? wf_to_parts(L, index) : NULL;
    if (parts && (type.kind == WF_ANY || type.kind == parts->kind)) return *parts;
    index = lua_absindex(L, index);
    if (found == LUA_TTABLE && type.kind == WF_STRING && !wf_spells_parts(L, index))
        wf_convert(L, index, wf_type_of(WF_ANY), what);
    if (found == LUA_TTABLE && wf_collection_type(L, index)) {
        simplify(L, index, type, what);
        found = lua_type(L, index);
    }
    if (type.kind == WF_POINTS && found == LUA_TTABLE) return read_points(L, index, what);
    wf_value value = {0};
    bool known =
        found == LUA_TTABLE ? from_table(L, index, type, &value) : wf_to_value(L, index, &value);
    if (known && value.kind == type.kind) return value;
    if (known) value = prepared(L, index, value, type);
    if (!known || !wf_type_converts(wf_type_of(value.kind), type))
        luaL_error(L, "\"%s\" must be %s, not %s", what,
                   type.kind == WF_ANY ? "one of the variables' types" : wf_type_phrase(type).text,
                   known ? wf_type_phrase(wf_type_of(value.kind)).text
                         : lua_pushfstring(L, "a %s", luaL_typename(L, index)));
    if (type.kind != WF_ANY) value.written = 0;
    value = wf_value_convert(value, type, &wf_simulation_of(L)->scratch.text);
    if (type.kind == WF_STRING && !lua_isnone(L, index)) {
        value.string = lua_pushstring(L, value.string);
        lua_replace(L, index);
    }
    return value;
}

wf_value wf_check_event_value(lua_State *L, int index) {
    if (lua_istable(L, index)) wf_convert(L, index, wf_type_of(WF_ANY), "value");
    return lua_istable(L, index) ? wf_hold_collection(L, index)
                                 : wf_check_value(L, index, wf_type_of(WF_ANY), "value");
}

// Replaces the table with a block that holds the result.
static wf_value check_collection(lua_State *L, int index, const wf_field *field) {
    wf_arena *scratch = &wf_simulation_of(L)->scratch.arena;
    index = lua_absindex(L, index);
    wf_convert(L, index, field->type, field->name);
    wf_arena_free(scratch);
    wf_value tree;
    if (!wf_read_collection(L, index, &(wf_collection_reader){scratch, .room = WF_MAX_STRING_BYTES},
                            &tree))
        luaL_error(L, "\"%s\" is larger than the limit of 1 MB", field->name);
    tree = wf_value_pack(tree, lua_newuserdatauv(L, wf_packed_size(tree), 0));
    lua_replace(L, index);
    wf_arena_free(scratch);
    return tree;
}

wf_value wf_check_field(lua_State *L, int index, const wf_field *field) {
    if (lua_isnoneornil(L, index)) return wf_field_initial(field);
    wf_value value = wf_is_collection(field->type.kind)
                         ? check_collection(L, index, field)
                         : wf_check_value(L, index, field->type, field->name);
    if (wf_names_path(field->names)) value.string = wf_check_path(L, index);
    wf_error error;
    if (!wf_field_accepts(field, value, &error)) wf_raise(L, &error);
    return value;
}

wf_entity wf_check_entity(lua_State *L, int index) {
    if (!wf_is_handle(L, index, WF_TAG_ENTITY) && lua_type(L, index) != LUA_TSTRING)
        luaL_typeerror(L, index, "entity");
    return wf_check_value(L, index, wf_type_of(WF_ENTITY), "entity").entity;
}
