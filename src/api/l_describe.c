// Gives Lua the declarations of components' functions, in the shape that weft.node takes.
#include <string.h>

#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/tables.h"

// Gives the table on top of the stack an "of", if the type is a list's or a map's.
static void set_element_type(lua_State *L, wf_type type) {
    if (!type.element) return;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    wf_set_string(L, "type", wf_type_name(*type.element));
    set_element_type(L, *type.element);
    lua_setfield(L, -2, "of");
}

static void push_setting(lua_State *L, const wf_field *field) {
    lua_newtable(L);
    wf_set_string(L, "name", field->name);
    wf_set_string(L, "type", wf_field_type_name(field));
    wf_set_string(L, "doc", field->doc);
    wf_set_flag(L, "required", field->required);
    set_element_type(L, field->type);
    if (wf_is_collection(field->initial.kind))
        wf_push_collection(L, (wf_entity){0}, field->type, field->initial);
    else
        wf_push_value(L, field->initial);
    wf_export(L);
    lua_setfield(L, -2, "default");
    if (field->minimum != field->maximum) {
        wf_set_number(L, "min", field->minimum);
        wf_set_number(L, "max", field->maximum);
    }
    if (!field->choices) return;
    lua_newtable(L);
    for (int i = 0; field->choices[i]; i++) {
        lua_pushstring(L, field->choices[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "choices");
}

// weft.describe("health.heal")
static int l_describe(lua_State *L) {
    const char *path = luaL_checkstring(L, 1), *dot = strchr(path, '.');
    if (!dot)
        return luaL_error(L, "\"%s\" must be a component and a function, as in \"health.heal\"",
                          path);
    const wf_component *component =
        wf_check_component(L, lua_pushlstring(L, path, (size_t)(dot - path)));
    wf_spelling spelling = {.wanted = dot + 1};
    const wf_function *function = wf_schema_function(&component->schema, dot + 1, &spelling);
    if (!function) return wf_raise_unknown(L, "function", &spelling);

    lua_newtable(L);
    wf_set_string(L, "component", component->schema.name);
    wf_set_string(L, "name", function->name);
    wf_set_string(L, "doc", function->doc);
    if (function->value.kind != WF_NONE)
        wf_set_string(L, "value",
                      function->value.kind == WF_MOTION ? "motion" : wf_type_name(function->value));
    set_element_type(L, function->value);
    wf_push_component_function(L, component, function);
    lua_setfield(L, -2, "call");
    if (function->value.kind != WF_MOTION) {
        wf_push_function_run(L, component, function);
        lua_setfield(L, -2, "run");
    } else if (wf_simulation_of(L)->declaring_built_ins) {
        // A game's node may do more around its motion, and share `ctx.progress` with it.
        wf_push_motion_run(L, component, function);
        lua_setfield(L, -2, "run");
    }
    lua_createtable(L, function->parameters.count, 0);
    for (int i = 0; i < function->parameters.count; i++) {
        push_setting(L, &function->parameters.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "settings");
    return 1;
}

void wf_open_describe(lua_State *L) {
    lua_pushcfunction(L, l_describe);
    lua_setfield(L, -2, "describe");
}
