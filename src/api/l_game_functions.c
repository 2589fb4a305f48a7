// Calling the functions that a game declares, with their arguments and results converted.
#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/paths.h"

// An entity's name, as a default, is looked up from `self`.
static void push_default(lua_State *L, const wf_field *parameter, wf_entity self) {
    wf_value initial = wf_field_initial(parameter);
    bool is_name = parameter->type.kind == WF_PLACE && initial.kind == WF_STRING;
    wf_push_declared(L, self, is_name ? wf_type_of(WF_ENTITY) : parameter->type, initial);
}

static void push_argument(lua_State *L, int index, const wf_function *function,
                          const wf_field *parameter, wf_entity self) {
    if (lua_isnil(L, index)) {
        push_default(L, parameter, self);
    } else if (wf_is_collection(parameter->type.kind) || parameter->type.kind == WF_ANY) {
        wf_convert(L, index, parameter->type, parameter->name);
        lua_pushvalue(L, index);
    } else {
        wf_push_value(L, wf_check_field(L, index, parameter));
    }
    wf_export(L);
    if (!wf_names_path(parameter->names)) return;
    wf_push_path(L, function->position.file, lua_tostring(L, -1));
    lua_remove(L, -2);
}

// Converts the values from `first` to the top of the stack, in place.
static void convert_arguments(lua_State *L, int first, const wf_function *function,
                              wf_entity self) {
    int count = function->parameters.count;
    if (lua_gettop(L) >= first + count)
        luaL_error(L, "\"%s\" takes at most %d arguments", function->name, count);
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    lua_settop(L, first + count - 1);
    for (int i = 0; i < count; i++) {
        push_argument(L, first + i, function, &function->parameters.items[i], self);
        lua_replace(L, first + i);
    }
}

static int convert_result(lua_State *L, const wf_function *function) {
    if (function->value.kind == WF_NONE) return 0;
    wf_convert(L, -1, function->value, function->name);
    if (wf_names_path(function->value.names)) wf_check_path_from(L, -1, function->position.file);
    return 1;
}

int wf_call_game_component(lua_State *L, const wf_component *component,
                           const wf_function *function) {
    wf_entity entity = wf_to_handle(L, 1);
    for (int i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i].required && lua_isnoneornil(L, i + 2))
            luaL_error(L, "\"%s\" needs its argument \"%s\"", function->name,
                       function->parameters.items[i].name);
    if (!function->is_bare) convert_arguments(L, 2, function, wf_running_entity(L));
    if (wf_entity_data(wf_lua_world(L), entity, component)) {
        lua_getfield(L, LUA_REGISTRYINDEX, WF_COMPONENT_FUNCTIONS);
        if (lua_getfield(L, -1, component->schema.name) != LUA_TTABLE ||
            lua_getfield(L, -1, function->name) != LUA_TFUNCTION)
            return luaL_error(L, "\"%s.%s\" is no longer declared", component->schema.name,
                              function->name);
        lua_insert(L, 1);
        lua_pop(L, 2);
        wf_push_entity(L, entity);
        lua_replace(L, 2);
        lua_call(L, lua_gettop(L) - 1, function->is_bare ? LUA_MULTRET : 1);
        if (function->is_bare) return lua_gettop(L);
    } else {
        lua_pushnil(L);
    }
    if (!convert_result(L, function)) return 0;
    wf_export(L);
    return 1;
}

// call_own(name, self, ...)
static int l_call_own(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    const wf_function *function = wf_map_get(&sim->functions, lua_tostring(L, 1));
    wf_entity self = wf_to_handle(L, 2);
    convert_arguments(L, 3, function, self);
    lua_getfield(L, LUA_REGISTRYINDEX, WF_EXPRESSION_FUNCTIONS);
    lua_getfield(L, -1, function->name);
    lua_replace(L, 2);
    lua_pop(L, 1);
    // A filter, a bound field and a plain script have no run that tells whose they are.
    wf_running_for outer = sim->running_for;
    if (!wf_same(wf_running_entity(L), self)) sim->running_for = (wf_running_for){.entity = self};
    int status = lua_pcall(L, function->parameters.count, 1, 0);
    sim->running_for = outer;
    return status == LUA_OK ? convert_result(L, function) : lua_error(L);
}

// path_from(file, path)
static int l_path_from(lua_State *L) {
    wf_check_path_from(L, 2, lua_tostring(L, 1));
    return 1;
}

void wf_open_game_functions(lua_State *L) {
    luaL_setfuncs(L, (const luaL_Reg[]){{"call_own", l_call_own}, {"path_from", l_path_from}, {0}},
                  0);
}
