// The Lua bindings, a file a module. Each finds the `weft` table on top of the stack, adds to
// it, and leaves it there.
#pragma once

#include "api/simulation.h"

void wf_open_values(lua_State *L);    // weft.vector, weft.point, weft.color, weft.convert
void wf_open_entity(lua_State *L);    // Entities, their components, and motions.
void wf_open_world(lua_State *L);     // weft.find, weft.spawn, weft.count, ...
void wf_open_input(lua_State *L);     // weft.held, weft.pressed, weft.axis, ...
void wf_open_variables(lua_State *L); // weft.var, weft.set_var
void wf_open_declare(lua_State *L);   // weft.node, weft.component, ...
void wf_open_describe(lua_State *L);  // weft.describe
void wf_open_game(lua_State *L);      // weft.log, weft.tick, weft.quit, ...
void wf_open_screens(lua_State *L);   // weft.change_level, weft.push_screen, ...
void wf_open_scene(lua_State *L);     // weft.screen_to_world, weft.set_visible, ...
void wf_open_sound(lua_State *L);     // weft.play_sound, weft.play_music, ...
void wf_open_saves(lua_State *L);     // weft.save_game, weft.load_game

void wf_open_state_requests(lua_State *L); // weft.save_state, weft.load_state, ...
// These add to a table of their own: what generated code calls.
void wf_open_runtime(lua_State *L);
void wf_open_beneath(lua_State *L);
void wf_open_acting(lua_State *L);
void wf_open_game_functions(lua_State *L);
void wf_open_direct(lua_State *L);
void wf_open_readers(lua_State *L);
void wf_open_setters(lua_State *L);
void wf_open_numbers(lua_State *L);
void wf_open_spares(lua_State *L);
void wf_open_collections(lua_State *L); // After wf_open_runtime.

// Whether a node may take its name. If not, `error` is empty when it just gives way to another.
bool wf_claim_node_name(const wf_simulation *sim, const wf_node_type *type, wf_error *error);

// Registry fields: `run` functions, and tables of side inputs, each by the node's name.
#define WF_NODE_FUNCTIONS "weft.node functions"
#define WF_NODE_INPUTS "weft.node inputs"
// The registry field of what lua/runtime/collections.lua offers.
#define WF_COLLECTION_FUNCTIONS "weft collection functions"
// Likewise by a component's name, tables of its handlers and of its functions.
#define WF_COMPONENT_HANDLERS "weft.component handlers"
#define WF_COMPONENT_FUNCTIONS "weft.component functions"
#define WF_EXPRESSION_FUNCTIONS "weft.expression_function functions"
#define WF_DECLARED_FUNCTIONS                                                                      \
    WF_NODE_FUNCTIONS, WF_NODE_INPUTS, WF_COMPONENT_HANDLERS, WF_COMPONENT_FUNCTIONS,              \
        WF_EXPRESSION_FUNCTIONS

wf_xy wf_lua_pointer(lua_State *L); // Where the running script sees the pointer.
int wf_l_pointer(lua_State *L);     // weft.pointer, and pointer() in expressions.
// entity:var(name) and entity:set_var(name, value).
int wf_l_entity_var(lua_State *L);
int wf_l_entity_set_var(lua_State *L);
// Pushes an entity's Controller variable, if it has one of that name.
// The same, of its Controller and Object variables alone.
const wf_variable *wf_push_own_table(lua_State *L, const wf_screen *screen, wf_entity entity,
                                     const char *name);
bool wf_push_entity_var(lua_State *L, wf_entity entity, const char *name);
// The entity of the run or handler that is executing, and whom that run acts for: its initiator,
// else that entity. Both are null outside a run.
wf_entity wf_running_entity(lua_State *L);
wf_entity wf_running_initiator(lua_State *L);
// Where a variable lives for an entity, which may be null: its own, the level's or the game's.
// Pushes that table, and gives the declaration; or pushes nothing, and gives NULL.
const wf_variable *wf_push_variable_table(lua_State *L, wf_entity entity, const char *name);
void wf_simulation_log(lua_State *L, int index); // Logs any value as text.

const char *wf_check_slot(lua_State *L, int index); // nil is the default one.
int wf_l_has_save(lua_State *L);
void wf_push_dialogue_functions(lua_State *L);                   // For the built-in nodes alone.
const wf_action_state *wf_check_action(lua_State *L, int index); // Raises for an unknown one.
void wf_open_bindings(lua_State *L);
void wf_open_binding_queries(lua_State *L); // Those that expressions have too.
void wf_open_language(lua_State *L);
void wf_open_marked_translation(lua_State *L); // Only generated code has these.
void wf_open_language_queries(lua_State *L);   // Those that expressions have too.
void wf_restore_music(wf_simulation *sim, const char *file, double volume); // NULL: silence.
// The registry field of the game's `next`, whatever the game does to its globals.
#define WF_ORDERED_NEXT "weft next"
