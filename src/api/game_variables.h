// Reading, setting and watching the game's variables from C.
#pragma once

#include "api/simulation.h"

// Its strings are Lua's, and last until the variable changes. A collection is copied to `arena`,
// or gives WF_NONE if it is too large for a save.
wf_value wf_game_variable_value(const wf_simulation *sim, const wf_variable *variable,
                                wf_arena *arena);
void wf_game_variable_set(const wf_simulation *sim, const wf_variable *variable, wf_value value);
// Whether it has more items than it starts with. It copies nothing.
bool wf_game_variable_has_grown(const wf_simulation *sim, const wf_variable *variable);

// These two tell whether play has touched a variable, in a time that does not depend on its size.
// `notes` names a table in Lua's registry.
void wf_game_variable_note(const wf_simulation *sim, const wf_variable *variable,
                           const char *notes);
bool wf_game_variable_is_as_noted(const wf_simulation *sim, const wf_variable *variable,
                                  const char *notes);
