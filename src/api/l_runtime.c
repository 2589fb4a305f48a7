// What the expressions of generated code call. The compiler has checked the arguments' types.
#include <math.h>

#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/operators.h"
#include "base/limits.h"
#include "driver/task.h"

// nil gives the null entity.
static wf_entity entity_at(lua_State *L, int index) { return wf_to_handle(L, index); }

static wf_screen *home_of_first(lua_State *L) { return wf_lua_home(L, entity_at(L, 1)); }

static const wf_cause *cause_of(lua_State *L) { return wf_task_cause(wf_simulation_of(L)->driver); }

static int push(lua_State *L, wf_value value) {
    wf_push_value(L, value);
    return 1;
}

static int l_initiator(lua_State *L) { return push(L, WF_ENTITY_VALUE(cause_of(L)->initiator)); }

static int l_trigger(lua_State *L) { return push(L, WF_ENTITY_VALUE(cause_of(L)->trigger)); }

static int l_event_name(lua_State *L) { return push(L, WF_STRING_VALUE(cause_of(L)->name)); }

static int l_event_value(lua_State *L) {
    return push(L, cause_of(L)->value ? *cause_of(L)->value : (wf_value){.kind = WF_NONE});
}

static const wf_entities *resolved(lua_State *L) {
    wf_entities *found = wf_lua_found(L);
    if (wf_entity_exists(home_of_first(L)->world, entity_at(L, 1)) ||
        wf_simulation_of(L)->has_no_self)
        wf_entity_resolve(home_of_first(L)->world, entity_at(L, 1), lua_tostring(L, 2), found);
    return found;
}

static int l_find(lua_State *L) {
    const wf_entities *found = resolved(L);
    return push(L, WF_ENTITY_VALUE(found->count ? found->items[0] : (wf_entity){0}));
}

static int l_count_linked(lua_State *L) { return push(L, WF_INTEGER_VALUE(resolved(L)->count)); }

static int l_count(lua_State *L) {
    return push(L, WF_INTEGER_VALUE(wf_world_count(wf_lua_world(L), lua_tostring(L, 1))));
}

static int l_alive(lua_State *L) {
    return push(L, WF_BOOLEAN_VALUE(wf_entity_alive(home_of_first(L)->world, entity_at(L, 1))));
}

static int l_has_tag(lua_State *L) {
    return push(L, WF_BOOLEAN_VALUE(wf_entity_has_tag(home_of_first(L)->world, entity_at(L, 1),
                                                      lua_tostring(L, 2))));
}

// var(entity, name, zero). An Object variable of the same name might have another type.
static int l_var(lua_State *L) {
    const wf_variable *variable =
        wf_push_own_table(L, home_of_first(L), entity_at(L, 1), lua_tostring(L, 2));
    if (variable && variable->scope == WF_SCOPE_CONTROLLER)
        lua_getfield(L, -1, variable->name);
    else
        lua_settop(L, 3);
    return 1;
}

// owner_with(entity, name): the nearest with that variable, of those whose templates made it.
static int l_owner_with(lua_State *L) {
    const wf_screen *screen = home_of_first(L);
    wf_entity owner = entity_at(L, 1);
    do owner = wf_entity_owner(screen->world, owner);
    while (owner.generation && !wf_push_own_table(L, screen, owner, lua_tostring(L, 2)));
    return push(L, WF_ENTITY_VALUE(owner));
}

static int call_collection_function(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, WF_COLLECTION_FUNCTIONS);
    lua_getfield(L, -1, name);
    lua_insert(L, 1);
    lua_pop(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

// part_of(value, "x"), for a value whose type is not known until now.
static int l_part_of(lua_State *L) {
    if (lua_istable(L, 1)) return call_collection_function(L, "lookup");
    wf_value value = wf_check_value(L, 1, wf_type_of(WF_ANY), "value");
    const char *name = lua_tostring(L, 2);
    if (value.kind == WF_NONE) return push(L, WF_FLOAT_VALUE(0));
    const wf_field *field = wf_fields_find(wf_transform_component.schema.fields, name, NULL);
    if (value.kind == WF_ENTITY && field)
        return push(L, wf_entity_get(home_of_first(L)->world, value.entity, &wf_transform_component,
                                     field));
    int part = wf_part_named(value.kind, name);
    if (part < 0)
        return luaL_error(L, "%s has no member \"%s\"", wf_type_phrase(wf_type_of(value.kind)).text,
                          name);
    return push(L, WF_FLOAT_VALUE(value.parts[part]));
}

// member_of(value, name), likewise, where the name is also that of some record's field.
static int l_member_of(lua_State *L) {
    if (!wf_is_handle(L, 1, WF_TAG_ENTITY)) return l_part_of(L);
    if (!wf_push_entity_var(L, entity_at(L, 1), lua_tostring(L, 2))) lua_gettable(L, 1);
    wf_convert(L, -1, wf_type_of(WF_ANY), "member");
    return 1;
}

static int l_calculate(lua_State *L) {
    if (lua_istable(L, 1) || lua_istable(L, 3)) return call_collection_function(L, "calculate");
    return wf_push_calculation(
        L, (wf_operator)wf_choice_index(wf_operator_symbols, lua_tostring(L, 2)), 1, 3);
}

static int l_fmod(lua_State *L) {
    lua_pushnumber(L, fmod(lua_tonumber(L, 1), lua_tonumber(L, 2)));
    return 1;
}

static int l_divide(lua_State *L) {
    lua_Integer divisor = lua_tointeger(L, 2);
    lua_pushinteger(L, divisor ? wf_wrap(lua_tointeger(L, 1) / divisor) : 0);
    return 1;
}

static int l_remainder(lua_State *L) {
    lua_Integer divisor = lua_tointeger(L, 2);
    lua_pushinteger(L, divisor ? lua_tointeger(L, 1) % divisor : 0);
    return 1;
}

static int l_choose(lua_State *L) {
    lua_settop(L, lua_toboolean(L, 1) ? 2 : 3);
    return 1;
}

static int l_limit(lua_State *L) {
    if (lua_rawlen(L, 1) > WF_MAX_STRING_BYTES)
        return luaL_error(L, "this string is longer than the limit of 1 MB for a variable");
    return 1;
}

// Integers include `high`. With one argument, they run from 0 to just below it.
static int l_random(lua_State *L) {
    int count = lua_gettop(L);
    double unit = wf_random_unit(&wf_simulation_of(L)->random);
    double low = count == 2 ? lua_tonumber(L, 1) : 0, high = count ? lua_tonumber(L, count) : 1;
    if (!count || !lua_isinteger(L, 1)) return push(L, WF_FLOAT_VALUE(low + (high - low) * unit));
    double span = high - low + (count == 1 ? 0 : high >= low ? 1 : -1);
    lua_pushinteger(L, (lua_Integer)low + (lua_Integer)(span * unit));
    return 1;
}

// To 32 bits.
static int l_wrap(lua_State *L) {
    lua_pushinteger(L, (int32_t)(uint32_t)lua_tointeger(L, 1));
    return 1;
}

static int l_held(lua_State *L) {
    return push(L,
                WF_BOOLEAN_VALUE(wf_input_held(&wf_simulation_of(L)->input, lua_tostring(L, 1))));
}

static int l_axis(lua_State *L) {
    return push(L, WF_FLOAT_VALUE(wf_input_axis(&wf_simulation_of(L)->input, lua_tostring(L, 1))));
}

static int l_time(lua_State *L) {
    return push(L, WF_FLOAT_VALUE((double)wf_driver_now(wf_simulation_of(L)->driver) /
                                  WF_TICKS_PER_SECOND));
}

static int l_state(lua_State *L) {
    const char *state = wf_driver_state(home_of_first(L)->driver, entity_at(L, 1), NULL);
    return push(L, WF_STRING_VALUE(state ? state : ""));
}

static int l_log(lua_State *L) {
    wf_simulation_log(L, 1);
    return 0;
}

void wf_open_runtime(lua_State *L) {
    static const luaL_Reg functions[] = {{"initiator", l_initiator},
                                         {"trigger", l_trigger},
                                         {"event_name", l_event_name},
                                         {"event_value", l_event_value},
                                         {"find", l_find},
                                         {"count_linked", l_count_linked},
                                         {"count", l_count},
                                         {"alive", l_alive},
                                         {"has_tag", l_has_tag},
                                         {"var", l_var},
                                         {"owner_with", l_owner_with},
                                         {"part_of", l_part_of},
                                         {"member_of", l_member_of},
                                         {"calculate", l_calculate},
                                         {"fmod", l_fmod},
                                         {"div", l_divide},
                                         {"mod", l_remainder},
                                         {"choose", l_choose},
                                         {"limit", l_limit},
                                         {"random", l_random},
                                         {"wrap", l_wrap},
                                         {"held", l_held},
                                         {"axis", l_axis},
                                         {"pointer", wf_l_pointer},
                                         {"time", l_time},
                                         {"has_save", wf_l_has_save},
                                         {"state", l_state},
                                         {"log", l_log},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    for (const wf_pure_function *function = wf_pure_functions; function->name; function++) {
        wf_push_pure_function(L, function);
        lua_setfield(L, -2, function->name);
    }
    for (wf_type_kind kind = WF_BOOLEAN; kind <= WF_PLACE; kind++) {
        lua_pushfstring(L, "to_%s", wf_type_name(wf_type_of(kind)));
        wf_push_converter(L, kind);
        lua_rawset(L, -3);
    }
}
