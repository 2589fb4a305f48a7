// What generated code needs of C for collections and paths. The rest is in lua/runtime/.
#include <string.h>

#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/tables.h"
#include "base/limits.h"

// collection.convert(value, type, what)
static int l_convert(lua_State *L) {
    wf_convert(L, 1, *wf_described_type(L, 2), lua_tostring(L, 3));
    lua_settop(L, 1);
    return 1;
}

static int l_export(lua_State *L) {
    lua_settop(L, 1);
    wf_export(L);
    return 1;
}

static int l_tagged(lua_State *L) {
    static const wf_type entity = {.kind = WF_ENTITY};
    wf_entities *found = wf_lua_found(L);
    wf_world_tagged(wf_lua_world(L), lua_tostring(L, 1), found);
    wf_push_entities(L, found);
    wf_finish_collection(L, (wf_type){WF_LIST, .element = &entity}, found->count);
    return 1;
}

// Pushes the table of the Controller variable that the first two arguments name. NULL if its
// entity is gone.
static const wf_variable *push_holder(lua_State *L) {
    wf_entity entity = wf_to_handle(L, 1);
    wf_refuse_entity_beneath(L, entity);
    if (!wf_entity_exists(wf_lua_world(L), entity)) return NULL;
    const wf_variable *variable = wf_push_variable_table(L, entity, lua_tostring(L, 2));
    if (!variable || variable->scope != WF_SCOPE_CONTROLLER)
        luaL_error(L, "%s has no Controller variable \"%s\"",
                   wf_entity_mention(wf_lua_world(L), entity).text, lua_tostring(L, 2));
    return variable;
}

// collection.holder(entity, name, zero). What is stored in an entity that is gone is dropped.
static int l_holder(lua_State *L) {
    if (push_holder(L)) return 1;
    lua_newtable(L);
    lua_insert(L, 2);
    lua_rawset(L, 2);
    return 1;
}

// set_var(entity, name, value)
static int l_set_var(lua_State *L) {
    const wf_variable *variable = push_holder(L);
    if (!variable) return 0;
    wf_convert(L, 3, variable->type, variable->name);
    lua_pushvalue(L, 3);
    lua_setfield(L, -2, variable->name);
    return 0;
}

// What variable_storer(name) makes. It takes an entity, and a number or a boolean, whose
// type is the same each time.
static int l_store_variable(lua_State *L) {
    enum { NAME = 1, DECLARING };
    wf_type_kind kind = lua_isinteger(L, 2)   ? WF_INTEGER
                        : lua_isboolean(L, 2) ? WF_BOOLEAN
                                              : WF_FLOAT;
    int table = wf_table_with_variable(L, wf_simulation_of(L)->screen, wf_to_handle(L, 1),
                                       lua_upvalueindex(NAME), kind,
                                       lua_touserdata(L, lua_upvalueindex(DECLARING)));
    if (table == LUA_NOREF) {
        lua_pushvalue(L, lua_upvalueindex(NAME));
        lua_insert(L, 2);
        return l_set_var(L);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, table);
    lua_pushvalue(L, lua_upvalueindex(NAME));
    lua_pushvalue(L, 2);
    lua_settable(L, -3);
    return 0;
}

static int l_variable_storer(lua_State *L) {
    *(const wf_shared_scripts **)lua_newuserdatauv(L, sizeof(void *), 0) = NULL;
    lua_pushcclosure(L, l_store_variable, 2);
    return 1;
}

// set_field(entity, "health.current" or "position", value)
static int l_set_field(lua_State *L) {
    const char *path = lua_tostring(L, 2), *dot = strchr(path, '.');
    wf_entity entity = wf_to_handle(L, 1);
    wf_refuse_entity_beneath(L, entity);
    if (!wf_entity_exists(wf_lua_world(L), entity)) return 0;
    if (!dot) {
        lua_settable(L, 1);
        return 0;
    }
    const wf_component *component =
        wf_check_component(L, lua_pushlstring(L, path, (size_t)(dot - path)));
    if (!wf_entity_data(wf_lua_world(L), entity, component))
        return luaL_error(L, "%s has no \"%s\" component",
                          wf_entity_mention(wf_lua_world(L), entity).text, component->schema.name);
    wf_set_field(L, entity, component, wf_check_component_field(L, component, dot + 1), 3);
    return 0;
}

// with_part(value, "x", number)
static int l_with_part(lua_State *L) {
    wf_value value = *wf_to_parts(L, 1);
    value.parts[wf_part_named(value.kind, lua_tostring(L, 2))] = lua_tonumber(L, 3);
    value.written = 0;
    wf_push_value(L, value);
    return 1;
}

static int l_is_written_list(lua_State *L) {
    const wf_value *parts = wf_to_parts(L, 1);
    return wf_return_boolean(L, parts && parts->written);
}

// The runtime is beneath the collections' own table, and each file is given both.
static void run_file(lua_State *L, const char *path) {
    wf_sandbox_load_embedded(L, wf_embedded_files, path);
    lua_pushvalue(L, -3);
    lua_pushvalue(L, -3);
    lua_call(L, 2, 0);
}

void wf_open_collections(lua_State *L) {
    static const luaL_Reg runtime[] = {{"set_var", l_set_var},
                                       {"set_field", l_set_field},
                                       {"variable_storer", l_variable_storer},
                                       {"with_part", l_with_part},
                                       {"is_written_list", l_is_written_list},
                                       {NULL, NULL}};
    static const luaL_Reg own[] = {{"convert", l_convert},
                                   {"export", l_export},
                                   {"tagged", l_tagged},
                                   {"holder", l_holder},
                                   {NULL, NULL}};
    wf_open_types(L);
    luaL_setfuncs(L, runtime, 0);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, WF_COLLECTION_FUNCTIONS);
    luaL_setfuncs(L, own, 0);
    wf_set_integer(L, "MOST_ITEMS", WF_MAX_ITEMS);
    wf_set_integer(L, "MOST_DEPTH", WF_MAX_NESTING);
    run_file(L, "runtime/text.lua");
    run_file(L, "runtime/collections.lua");
    lua_setfield(L, -2, "collection");
}
