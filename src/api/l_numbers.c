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

static void add_functions(lua_State *L, const char *name, lua_CFunction caller) {
    lua_newtable(L);
    for (const wf_pure_function *function = wf_pure_functions; function->name; function++) {
        if (!function->formula) continue;
        lua_pushlightuserdata(L, (void *)function);
        lua_pushcclosure(L, caller, 1);
        lua_setfield(L, -2, function->name);
    }
    lua_setfield(L, -2, name);
}

void wf_open_numbers(lua_State *L) {
    add_functions(L, "float", l_float_function);
    add_functions(L, "integer", l_integer_function);
    luaL_setfuncs(L, (const luaL_Reg[]){{"square_root", l_square_root}, {"parts", l_parts}, {0}},
                  0);
}
