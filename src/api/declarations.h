// Reading the tables that a game's Lua declares things with. Each function raises an error that
// starts with `owner`, such as `node "blink"`. What it gives lies in the simulation's arena.
#pragma once

#include "api/convert.h"

// The declaration is the only argument. Gives its name, and pushes its `owner`.
const char *wf_begin_declaration(lua_State *L, const char *what, const char *const *keys);
wf_position wf_declaration_position(lua_State *L);
// Whether the declaration at `own` takes a name from the game's or a package's at `other`. If not,
// `error` is empty when it just gives way.
bool wf_claim_name(const wf_simulation *sim, const char *what, const char *name, wf_position own,
                   wf_position other, wf_error *error);
// Pops a value into the table of that name in the registry.
void wf_register(lua_State *L, const char *table, const char *name);

void wf_declared_keys(lua_State *L, int table, const char *const *known, const char *owner);
// Pushes a member, which is nil or has the given type.
bool wf_declared_member(lua_State *L, int table, const char *key, int type, const char *owner);
const char *wf_declared_string(lua_State *L, int table, const char *key, const char *fallback,
                               const char *owner);
bool wf_declared_flag(lua_State *L, int table, const char *key, const char *owner);
const char *wf_declared_name(lua_State *L, int table, const char *owner);
// An array of names, or of tables that each have one. A NULL follows the last.
wf_strings wf_declared_names(lua_State *L, int table, const char *key, const char *owner);
wf_fields wf_declared_fields(lua_State *L, int table, const char *key, const char *owner);
// "integer", "list" with an "of" beside it, or { type = "list", of = "integer" }.
wf_type wf_declared_value_type(lua_State *L, int table, const char *key, const char *owner);
// `key`, unless the table has only `other`.
const char *wf_declared_either(lua_State *L, int table, const char *key, const char *other);

// l_declare_function.c
extern const char *const wf_function_keys[];
// Also pushes its `run`.
wf_function wf_declared_function(lua_State *L, int table, const char *name, const char *owner);
int wf_l_declare_function(lua_State *L);

// l_declare_component.c
int wf_l_declare_component(lua_State *L);
