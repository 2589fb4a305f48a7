// The Lua bindings, a file a module. Each finds the `weft` table on top of the stack, adds to
// it, and leaves it there.
#pragma once

#include "api/host.h"

void wf_open_values(lua_State *L);    // weft.vector, weft.point, weft.color, weft.convert
void wf_open_entity(lua_State *L);    // Entities, their components, and motions.
void wf_open_world(lua_State *L);     // weft.find, weft.spawn, weft.count, ...
void wf_open_input(lua_State *L);     // weft.held, weft.pressed, weft.axis, ...
void wf_open_variables(lua_State *L); // weft.var, weft.set_var
void wf_open_declare(lua_State *L);   // weft.node, weft.component
void wf_open_game(lua_State *L);      // weft.log, weft.tick, weft.change_level, ...

// entity:var(name) and entity:set_var(name, value).
int wf_l_entity_var(lua_State *L);
int wf_l_entity_set_var(lua_State *L);
// Pushes an entity's Controller variable, if it has one of that name.
bool wf_push_entity_var(lua_State *L, wf_entity entity, const char *name);
// The entity of the run that is executing, and whom that run acts for: its initiator, else that
// entity. Both are null outside a run.
wf_entity wf_running_entity(lua_State *L);
wf_entity wf_running_initiator(lua_State *L);
