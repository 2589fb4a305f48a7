// The language's operators and pure functions, on Lua values.
#pragma once

#include "api/convert.h"
#include "model/arithmetic.h"

// Pushes `left op right`, or raises an error.
int wf_push_calculation(lua_State *L, wf_operator op, int left, int right);
void wf_push_pure_function(lua_State *L, const wf_pure_function *function);
void wf_push_converter(lua_State *L, wf_type_kind kind);
