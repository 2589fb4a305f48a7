// Values between C and Lua. An entity is a handle (driver/handles.h), and the null entity is nil. A
// color, vector or point is an immutable userdata; on the way in, {1, 2}, {x = 1, y = 2} and
// "#rrggbb" do as well, and so does a name for an entity. Points are an array.
// api/collections.h has lists, maps and records.
#pragma once

#include "api/simulation.h"
#include "driver/handles.h"

void wf_push_value(lua_State *L, wf_value value);
// A value from a file, where an entity is a name: the one that `from` knows by it.
void wf_push_declared(lua_State *L, wf_entity from, wf_type type, wf_value value);
void wf_push_entity(lua_State *L, wf_entity entity);
void wf_push_entities(lua_State *L, const wf_entities *entities); // As an array.
// The same, but a table at `index` is filled again, instead of a new one.
void wf_refill_entities(lua_State *L, int index, const wf_entities *entities);

static inline int wf_return_boolean(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

// Converts by the language's rules, or raises an error that names `what`, such as "speed".
// WF_ANY gives the value as it is. A converted string replaces the Lua value at `index`, which
// keeps it alive. Points last until the next conversion of points.
wf_value wf_check_value(lua_State *L, int index, wf_type type, const char *what);
// The same for what an event carries, which may be a collection: see wf_hold_collection.
wf_value wf_check_event_value(lua_State *L, int index);
// The same for a declared field, with its range and choices. nil gives its default.
wf_value wf_check_field(lua_State *L, int index, const wf_field *field);
bool wf_spells_parts(lua_State *L, int index); // A table such as {1, 2} or {x = 1, y = 2}.
bool wf_is_handle(lua_State *L, int index, int tag);
wf_entity wf_check_entity(lua_State *L, int index); // Refuses nil; a stale handle is fine.
int wf_raise(lua_State *L, const wf_error *error);
// The value as the language has it, or false if it has no such type, as a function or most tables.
bool wf_to_value(lua_State *L, int index, wf_value *value);
const char *wf_entity_text(lua_State *L, wf_entity entity); // Its name, or its template's.

// As luaL_newmetatable, luaL_setmetatable and luaL_testudata, which look the name up on each use.
wf_metatable wf_new_metatable(lua_State *L, const char *name);
void *wf_push_userdata(lua_State *L, size_t size, wf_metatable metatable);
void *wf_test_userdata(lua_State *L, int index, wf_metatable metatable);

// NULL unless it is a color, vector or point.
static inline const wf_value *wf_to_parts(lua_State *L, int index) {
    return wf_test_userdata(L, index, wf_simulation_of(L)->parts_metatable);
}
