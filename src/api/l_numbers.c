// What generated code calls where the compiler knows that it has plain numbers, and so nothing has
// to be told apart or converted.
#include <math.h>

#include "api/entities.h"
#include "api/modules.h"
#include "model/arithmetic.h"

static double apply_formula(lua_State *L) {
    const wf_pure_function *function = lua_touserdata(L, lua_upvalueindex(1));
    double numbers[WF_MOST_ARGUMENTS];
    int count = lua_gettop(L);
    for (int i = 0; i < count; i++) numbers[i] = lua_tonumber(L, i + 1);
    return function->formula(numbers, count);
}

// float.sin(degrees)
static int l_float_function(lua_State *L) {
    lua_pushnumber(L, apply_formula(L));
    return 1;
}

// integer.floor(number)
static int l_integer_function(lua_State *L) {
    lua_pushinteger(L, wf_value_integer(WF_FLOAT_VALUE(apply_formula(L))));
    return 1;
}

static int l_square_root(lua_State *L) {
    lua_pushnumber(L, sqrt(lua_tonumber(L, 1)));
    return 1;
}

// parts(vector, point or color)
static int l_parts(lua_State *L) {
    const wf_value *value = lua_touserdata(L, 1);
    int count = wf_part_count(value->kind);
    for (int i = 0; i < count; i++) lua_pushnumber(L, value->parts[i]);
    return count;
}

// float.point(x, y [, z]), and likewise `vector` and `color`.
static int l_from_parts(lua_State *L) {
    wf_value *value = wf_push_userdata(L, sizeof *value, wf_simulation_of(L)->parts_metatable);
    *value = (wf_value){.kind = (wf_type_kind)lua_tointeger(L, lua_upvalueindex(1))};
    if (value->kind == WF_COLOR) value->parts[3] = 1;
    for (int i = lua_gettop(L) - 1; i > 0; i--) value->parts[i - 1] = lua_tonumber(L, i);
    return 1;
}

static void add_constructors(lua_State *L) {
    static const wf_type_kind kinds[] = {WF_VECTOR, WF_POINT, WF_COLOR};
    for (int i = 0; i < WF_COUNT(kinds); i++) {
        lua_pushinteger(L, kinds[i]);
        lua_pushcclosure(L, l_from_parts, 1);
        lua_setfield(L, -2, wf_type_name(wf_type_of(kinds[i])));
    }
}

static void push_functions(lua_State *L, lua_CFunction caller) {
    lua_newtable(L);
    for (const wf_pure_function *function = wf_pure_functions; function->name; function++) {
        if (!function->formula) continue;
        lua_pushlightuserdata(L, (void *)function);
        lua_pushcclosure(L, caller, 1);
        lua_setfield(L, -2, function->name);
    }
}

void wf_open_numbers(lua_State *L) {
    push_functions(L, l_float_function);
    add_constructors(L);
    lua_setfield(L, -2, "float");
    push_functions(L, l_integer_function);
    lua_setfield(L, -2, "integer");
    luaL_setfuncs(L, (const luaL_Reg[]){{"square_root", l_square_root}, {"parts", l_parts}, {0}},
                  0);
}
