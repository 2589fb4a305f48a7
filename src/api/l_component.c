// Components in Lua: their fields and functions, all derived from their schemas.
#include <string.h>

#include "api/collections.h"
#include "api/entities.h"
#include "api/paths.h"
#include "base/limits.h"

int wf_raise_unknown(lua_State *L, const char *what, wf_spelling *spelling) {
    return luaL_error(L, "unknown %s \"%s\"%s", what, spelling->wanted, wf_spelling_hint(spelling));
}

const char *wf_check_name(lua_State *L, int index) {
    size_t length = 0;
    const char *name = luaL_checklstring(L, index, &length);
    luaL_argcheck(L, length <= WF_MAX_STRING_BYTES, index, "longer than the limit of 1 MB");
    return name;
}

// Pushes a block of memory, and above it a table for the values that the block points into.
static void *push_block(lua_State *L, int count, size_t size) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    void *block = lua_newuserdatauv(L, (size_t)count * size, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, -3, 1);
    return block;
}

// Pops a value into that table.
static void keep(lua_State *L, int table) {
    lua_rawseti(L, table, (lua_Integer)lua_rawlen(L, table) + 1);
}

wf_strings wf_check_keys(lua_State *L, int index, const char *what) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index))
        luaL_error(L, "%s must be a table, not %s", what, luaL_typename(L, index));
    wf_strings keys = {0};
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), keys.capacity++)
        if (lua_type(L, -2) != LUA_TSTRING) luaL_error(L, "the keys of %s must be names", what);
    keys.items = push_block(L, keys.capacity, sizeof(char *));
    int kept = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        keys.items[keys.count++] = lua_tostring(L, -2);
        lua_pushvalue(L, -2);
        keep(L, kept);
    }
    lua_pop(L, 1);
    wf_strings_sort(&keys);
    return keys;
}

const wf_component *wf_check_component(lua_State *L, const char *name) {
    const wf_component *component = wf_world_component(wf_lua_world(L), name);
    if (component) return component;
    wf_spelling spelling = {.wanted = name};
    wf_schemas_find(wf_world_schemas(wf_lua_world(L)), name, &spelling);
    wf_raise_unknown(L, "component", &spelling);
    return &wf_transform_component;
}

static int raise_unknown_field(lua_State *L, const wf_schema *schema, wf_spelling *spelling) {
    return luaL_error(L, "component \"%s\": unknown field \"%s\"%s", schema->name, spelling->wanted,
                      wf_spelling_hint(spelling));
}

const wf_field *wf_check_component_field(lua_State *L, const wf_component *component,
                                         const char *name) {
    const wf_field *field = wf_fields_find(component->schema.fields, name, NULL);
    if (field) return field;
    wf_spelling spelling = {.wanted = name};
    wf_fields_find(component->schema.fields, name, &spelling);
    raise_unknown_field(L, &component->schema, &spelling);
    return component->schema.fields.items;
}

// Converts the value at `index`, and leaves there whatever the result borrows from.
static wf_value check_lasting(lua_State *L, int index, const wf_field *field) {
    wf_value value = wf_check_field(L, index, field);
    if (value.kind != WF_POINTS || !value.points.count) return value;
    size_t size = (size_t)value.points.count * sizeof(wf_xy);
    value.points.items = memcpy(lua_newuserdatauv(L, size, 0), value.points.items, size);
    lua_replace(L, index);
    return value;
}

wf_override wf_check_override(lua_State *L, int index, const wf_component *component) {
    index = lua_absindex(L, index);
    if (lua_isnoneornil(L, index)) {
        lua_pushnil(L);
        return (wf_override){.component = component};
    }
    wf_strings keys = wf_check_keys(L, index, "a component's fields");
    wf_assignment *assignments = push_block(L, keys.count, sizeof *assignments);
    int kept = lua_gettop(L);
    for (int i = 0; i < keys.count; i++) {
        const wf_field *field = wf_check_component_field(L, component, keys.items[i]);
        lua_getfield(L, index, field->name);
        assignments[i] = (wf_assignment){field, check_lasting(L, kept + 1, field)};
        keep(L, kept);
    }
    lua_pop(L, 1);
    lua_remove(L, -2);
    return (wf_override){component, assignments, keys.count};
}

const wf_override *wf_check_overrides(lua_State *L, int index, int *count) {
    index = lua_absindex(L, index);
    wf_strings keys = wf_check_keys(L, index, "the components");
    wf_override *overrides = push_block(L, keys.count, sizeof *overrides);
    int kept = lua_gettop(L);
    for (int i = 0; i < keys.count; i++) {
        const wf_component *component = wf_check_component(L, keys.items[i]);
        lua_getfield(L, index, keys.items[i]);
        overrides[i] = wf_check_override(L, -1, component);
        keep(L, kept);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    lua_remove(L, -2);
    *count = keys.count;
    return overrides;
}

void wf_push_field(lua_State *L, wf_entity entity, const wf_component *component,
                   const wf_field *field) {
    wf_value value = wf_entity_get(wf_lua_world(L), entity, component, field);
    if (wf_names_path(field->names))
        wf_push_path(L, wf_calling_file(L), value.string);
    else
        wf_push_declared(L, entity, field->type, value);
    if (wf_is_collection(value.kind)) wf_export(L);
}

void wf_set_field(lua_State *L, wf_entity entity, const wf_component *component,
                  const wf_field *field, int index) {
    if (lua_isnil(L, index) && field->type.kind != WF_ENTITY)
        luaL_error(L, "\"%s\" must be %s, not nil", field->name, wf_type_phrase(field->type).text);
    wf_assignment assignment = {field, wf_check_field(L, index, field)};
    wf_error error;
    if (!wf_entity_set(wf_lua_world(L), entity, component, &assignment, 1, &error))
        wf_raise(L, &error);
}

int wf_return_changed(lua_State *L, wf_world *world, wf_entity entity, const wf_override *changes,
                      int count) {
    for (int i = 0; i < count; i++)
        if (!wf_entity_data(world, entity, changes[i].component))
            return wf_return_boolean(L, false);
    wf_error error;
    if (!wf_entity_set_all(world, entity, changes, count, &error)) return wf_raise(L, &error);
    return wf_return_boolean(L, true);
}

const wf_component *wf_handle_component(lua_State *L, wf_packed_handle packed) {
    const wf_component *component =
        wf_world_component_at(wf_lua_world(L), wf_handle_tag(packed) - WF_TAG_FIRST_COMPONENT);
    if (component) return component;
    luaL_error(L, "this value is not a component");
    return &wf_transform_component;
}

// An argument that needs no conversion. False for any other, and for one that may be refused.
static inline bool read_plain(lua_State *L, int index, const wf_field *parameter,
                              wf_value *argument) {
    wf_type_kind kind = parameter->type.kind;
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        *argument = WF_FLOAT_VALUE(lua_tonumber(L, index));
        return (kind == WF_FLOAT || (kind == WF_ANY && !lua_isinteger(L, index))) &&
               wf_is_within(parameter, argument->number);
    case LUA_TBOOLEAN:
        *argument = WF_BOOLEAN_VALUE(lua_toboolean(L, index));
        return kind == WF_BOOLEAN;
    case LUA_TSTRING: {
        size_t length = 0;
        *argument = WF_STRING_VALUE(lua_tolstring(L, index, &length));
        return kind == WF_STRING && !wf_names_path(parameter->names) &&
               length <= WF_MAX_STRING_BYTES &&
               (!parameter->choices || wf_choice_index(parameter->choices, argument->string) >= 0);
    }
    default: return false;
    }
}

static __attribute__((noinline)) wf_value
convert_argument(lua_State *L, int index, const wf_function *function, const wf_field *parameter) {
    if (parameter->required && lua_isnil(L, index))
        luaL_error(L, "\"%s\" needs its argument \"%s\"", function->name, parameter->name);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    // Points last until the next conversion of points, so the last list needs no copy.
    const wf_field *end = function->parameters.items + function->parameters.count;
    for (const wf_field *later = parameter + 1; later < end; later++)
        if (later->type.kind == WF_POINTS) return check_lasting(L, index, parameter);
    return parameter->type.kind == WF_POINTS ? wf_check_field(L, index, parameter)
                                             : check_lasting(L, index, parameter);
}

void wf_check_arguments(lua_State *L, int first, const wf_function *function, wf_value *arguments) {
    int count = function->parameters.count, missing = first + count - 1 - lua_gettop(L);
    if (missing < 0) luaL_error(L, "\"%s\" takes at most %d arguments", function->name, count);
    if (missing) {
        luaL_checkstack(L, missing + LUA_MINSTACK, NULL);
        lua_settop(L, first + count - 1);
    }
    const wf_field *parameter = function->parameters.items;
    for (int i = 0; i < count; i++, parameter++)
        if (!read_plain(L, first + i, parameter, &arguments[i]))
            arguments[i] = convert_argument(L, first + i, function, parameter);
}

int wf_call_component(lua_State *L, const wf_component *component, const wf_function *function) {
    wf_world *world = wf_lua_world(L);
    if (!wf_is_handle(L, 1, WF_TAG_ENTITY) &&
        !wf_is_handle(L, 1, WF_TAG_FIRST_COMPONENT + wf_world_component_id(world, component)))
        return luaL_error(L, "call it with a colon: entity.%s:%s(...)", component->schema.name,
                          function->name);
    if (!function->call) return wf_call_game_component(L, component, function);
    wf_entity entity = wf_to_handle(L, 1);
    wf_value arguments[WF_MAX_SETTINGS], value = wf_value_zero(function->value);
    wf_error error;
    wf_check_arguments(L, 2, function, arguments);
    if (wf_entity_data(world, entity, component) &&
        !function->call(world, entity, arguments, &value, &error))
        return wf_raise(L, &error);
    if (function->value.kind == WF_NONE) return 0;
    if (function->value.kind != WF_MOTION)
        wf_push_value(L, value);
    else if (value.entity.generation)
        wf_push_handle(L, value.entity, WF_TAG_MOTION);
    else
        lua_pushnil(L);
    return 1;
}

// component:function(...). The upvalues are the function and its component.
static int l_call(lua_State *L) {
    return wf_call_component(L, lua_touserdata(L, lua_upvalueindex(2)),
                             lua_touserdata(L, lua_upvalueindex(1)));
}

void wf_push_component_function(lua_State *L, const wf_component *component,
                                const wf_function *function) {
    lua_pushlightuserdata(L, (void *)function);
    lua_pushlightuserdata(L, (void *)component);
    lua_pushcclosure(L, l_call, 2);
}

static void push_method(lua_State *L, const wf_component *component, const wf_function *function) {
    if (lua_rawgetp(L, lua_upvalueindex(1), function) != LUA_TNIL) return;
    wf_push_component_function(L, component, function);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, lua_upvalueindex(1), function);
}

int wf_l_component_index(lua_State *L) {
    wf_packed_handle packed = wf_to_packed_handle(L, 1);
    const wf_component *component = wf_handle_component(L, packed);
    const wf_schema *schema = &component->schema;
    const char *name = luaL_checkstring(L, 2);
    const wf_field *field = wf_fields_find(schema->fields, name, NULL);
    if (field) {
        wf_push_field(L, wf_handle_unpack(packed), component, field);
        return 1;
    }
    const wf_function *function = wf_schema_function(schema, name, NULL);
    if (function) {
        push_method(L, component, function);
        return 1;
    }
    wf_spelling spelling = {.wanted = name};
    wf_fields_find(schema->fields, name, &spelling);
    wf_schema_function(schema, name, &spelling);
    return raise_unknown_field(L, schema, &spelling);
}

int wf_l_component_newindex(lua_State *L) {
    wf_packed_handle packed = wf_to_packed_handle(L, 1);
    const wf_component *component = wf_handle_component(L, packed);
    const wf_field *field = wf_check_component_field(L, component, luaL_checkstring(L, 2));
    wf_set_field(L, wf_handle_unpack(packed), component, field, 3);
    return 0;
}
