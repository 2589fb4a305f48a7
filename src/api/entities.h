// What the bindings of entities, components and the world share.
#pragma once

#include <math.h>

#include "api/convert.h"

static inline wf_world *wf_lua_world(lua_State *L) {
    if (wf_simulation_of(L)->at_rest) wf_simulation_follow(L);
    return wf_simulation_of(L)->world;
}

// l_beneath.c. NULL unless the running screen reads those beneath it, and one has the entity.
wf_screen *wf_screen_beneath_with(const wf_simulation *sim, wf_entity entity);
void wf_refuse_entity_beneath(lua_State *L, wf_entity entity); // Raises an error if one has.

// The screen in which an expression reads an entity.
static inline wf_screen *wf_lua_home(lua_State *L, wf_entity entity) {
    wf_simulation *sim = wf_simulation_of(L);
    if (sim->at_rest) wf_simulation_follow(L);
    wf_screen *home = sim->screen->reads_beneath ? wf_screen_beneath_with(sim, entity) : NULL;
    return home ? home : sim->screen;
}

// The simulation's list of results, emptied.
static inline wf_entities *wf_lua_found(lua_State *L) {
    wf_entities *found = &wf_simulation_of(L)->scratch.entities;
    found->count = 0;
    return found;
}

static inline bool wf_is_within(const wf_field *parameter, double number) {
    return parameter->minimum == parameter->maximum
               ? isfinite(number)
               : number >= parameter->minimum && number <= parameter->maximum;
}

// l_component.c

// Raises `unknown WHAT "name"; did you mean ...?`.
int wf_raise_unknown(lua_State *L, const char *what, wf_spelling *spelling);
const char *wf_check_name(lua_State *L, int index); // A string that the world may keep.
// The keys of a table, sorted, so that their order is the same in every run. They must be strings.
// Pushes a value that keeps them alive.
wf_strings wf_check_keys(lua_State *L, int index, const char *what);
const wf_component *wf_check_component(lua_State *L, const char *name);
const wf_field *wf_check_component_field(lua_State *L, const wf_component *component,
                                         const char *name);
// These read {field = value}, where nil is empty, and {component = {field = value}}. Each pushes a
// value that keeps its result alive.
wf_override wf_check_override(lua_State *L, int index, const wf_component *component);
const wf_override *wf_check_overrides(lua_State *L, int index, int *count);
void wf_push_field(lua_State *L, wf_entity entity, const wf_component *component,
                   const wf_field *field);
void wf_set_field(lua_State *L, wf_entity entity, const wf_component *component,
                  const wf_field *field, int index);
// Makes the changes and returns true, or returns false if the entity lacks one of the components.
int wf_return_changed(lua_State *L, wf_world *world, wf_entity entity, const wf_override *changes,
                      int count);

// Pushes a function whose first argument is the component's handle, or its entity.
void wf_push_component_function(lua_State *L, const wf_component *component,
                                const wf_function *function);
// Converts the stack from `first` up. What the arguments borrow stays there.
void wf_check_arguments(lua_State *L, int first, const wf_function *function, wf_value *arguments);
// What a pushed function does, with the whole stack as its arguments. Gives the count of results.
int wf_call_component(lua_State *L, const wf_component *component, const wf_function *function);

// __index and __newindex for a component's handle. The first caches methods in its first upvalue.
int wf_l_component_index(lua_State *L);
int wf_l_component_newindex(lua_State *L);
const wf_component *wf_handle_component(lua_State *L,
                                        wf_packed_handle packed); // Or raises an error.

// l_game_functions.c

int wf_call_game_component(lua_State *L, const wf_component *component,
                           const wf_function *function);

// l_motion_nodes.c

// Pushes a built-in node's `run` that calls a function which takes time.
void wf_push_motion_run(lua_State *L, const wf_component *component, const wf_function *function);

bool wf_is_motion_run(lua_State *L, int index);
// Ends `act`, whose first argument is such a `run`, for a target that needs no watching. It saves
// a call, and the frame that a waiting coroutine would keep for it.
int wf_act_by_motion(lua_State *L, wf_entity target);

// l_direct.c

// A function that aims at an entity, the argument at `index`, has nothing to do once that is gone.
bool wf_misses_aim(lua_State *L, int index, const wf_function *function);
// Pushes a node's `run` that calls a function which takes no time.
void wf_push_function_run(lua_State *L, const wf_component *component, const wf_function *function);
// If the value at `run` is one of those, and the node asks no more than the function does, lets
// generated code call the function itself, and gives the node type's `direct`. Otherwise NULL.
const char *wf_offer_direct_call(lua_State *L, int run, const wf_node_type *type);

// "health.current". It takes the running screen's world, even between ticks.
const wf_field *wf_check_field_path(lua_State *L, const char *path, const wf_component **component);

// l_readers.c

// The registry reference of an entity's Controller variables, if one has the name at that index,
// and that kind unless it is WF_ANY. Otherwise LUA_NOREF. `declaring` starts as NULL, and remembers
// the last scripts that had it.
int wf_table_with_variable(lua_State *L, const wf_screen *home, wf_entity entity, int name,
                           wf_type_kind kind, const wf_shared_scripts **declaring);

// l_handle.c

void wf_set_position(lua_State *L, wf_entity entity, wf_xy position); // In the world.

// l_entity.c

extern const luaL_Reg wf_entity_methods[], wf_motion_methods[];
int wf_l_entity_set_link(lua_State *L);
