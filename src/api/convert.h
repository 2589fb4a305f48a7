// Values between C and Lua. An entity is a light userdata, and the null entity is nil. A color,
// vector or point is an immutable userdata; on the way in, {1, 2}, {x = 1, y = 2} and "#rrggbb"
// do as well, and so does a name for an entity. A list of points is an array.
#pragma once

#include "api/host.h"

void wf_push_value(lua_State *L, wf_value value);
void wf_push_entity(lua_State *L, wf_entity entity);
void wf_push_entities(lua_State *L, const wf_entities *entities); // As an array.

// Converts by the language's rules, or raises an error that names `what`, such as "speed".
// WF_ANY gives the value as it is. A converted string replaces the Lua value at `index`, which
// keeps it alive. Points last until the next conversion of points.
wf_value wf_check_value(lua_State *L, int index, wf_type type, const char *what);
// The same for a declared field, with its range and choices. nil gives its default.
wf_value wf_check_field(lua_State *L, int index, const wf_field *field);
bool wf_is_handle(lua_State *L, int index, int tag);
wf_entity wf_check_entity(lua_State *L, int index); // Refuses nil; a stale handle is fine.
int wf_raise(lua_State *L, const wf_error *error);
