// weft.expression_function, and what it has in common with a component's function.
#include "api/declarations.h"
#include "api/modules.h"
#include "graph/graph.h"

const char *const wf_function_keys[] = {"name",    "doc", "settings", "parameters", "value",
                                        "returns", "of",  "run",      NULL};

wf_function wf_declared_function(lua_State *L, int table, const char *name, const char *owner) {
    wf_function function = {.name = name, .position = wf_declaration_position(L)};
    function.doc = wf_declared_string(L, table, "doc", "", owner);
    function.parameters =
        wf_declared_fields(L, table, wf_declared_either(L, table, "settings", "parameters"), owner);
    function.value =
        wf_declared_value_type(L, table, wf_declared_either(L, table, "value", "returns"), owner);
    WF_EACH (parameter, &function.parameters)
        if (parameter->setting)
            luaL_error(L, "%s, \"%s\": only a node's setting can have the type \"%s\"", owner,
                       parameter->name, wf_field_base_name(parameter));
    if (!wf_declared_member(L, table, "run", LUA_TFUNCTION, owner))
        luaL_error(L, "%s needs a \"run\" function", owner);
    return function;
}

int wf_l_declare_function(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    const char *name = wf_begin_declaration(L, "function", wf_function_keys);
    const char *owner = lua_tostring(L, 2);
    if (!wf_is_identifier(name))
        return luaL_error(L, "%s: a name is letters, digits and _, with no digit first", owner);
    if (wf_is_reserved_function(name))
        return luaL_error(L, "%s is already declared by Weft; choose another name", owner);
    const wf_function *other = wf_map_get(&sim->functions, name);
    wf_error error;
    if (other &&
        !wf_claim_name(sim, "function", name, wf_declaration_position(L), other->position, &error))
        return *error.text ? wf_raise(L, &error) : 0;
    wf_function *function = WF_NEW(&sim->arena, wf_function, 1);
    *function = wf_declared_function(L, 1, name, owner);
    if (function->value.kind == WF_NONE)
        return luaL_error(L, "%s needs a \"value\": the type of what it gives", owner);
    wf_register(L, WF_EXPRESSION_FUNCTIONS, name);
    wf_map_set(&sim->functions, name, function);
    return 0;
}
