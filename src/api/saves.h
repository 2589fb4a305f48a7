// Saving and loading the game's variables.
#pragma once

#include "api/save_slots.h"
#include "api/screen.h"
#include "model/variable.h"

// What a save needs to know of a game variable besides its value.
typedef struct wf_variable_history {
    bool changed; // It has been seen to differ from its default, in this game or the one loaded.
    // Of an entity variable, and only while it still holds `entity`:
    wf_entity entity;
    const char *name; // That entity's, interned, while its level is not open. Otherwise NULL.
    bool loaded;      // It came from a save, and so means whichever entity has that name.
} wf_variable_history;

typedef struct wf_saves {
    wf_map slots;     // The text of each, as the game last wrote or read it.
    wf_map histories; // By the variable's name, since reloading may add variables. In an arena.
} wf_saves;

// `values` has one for each game variable: WF_NONE where the slot should stay as it is. A failure
// is also a warning in the simulation's report.
bool wf_save_variables(wf_simulation *sim, const char *slot, const wf_value *values,
                       wf_error *error);
// Fills `values` likewise. False with an empty `error` if there is simply no such save.
bool wf_load_variables(wf_simulation *sim, const char *slot, wf_value *values, wf_arena *arena,
                       wf_error *error);

// A string is Lua's, and lasts until the variable changes.
wf_value wf_game_variable_value(const wf_simulation *sim, lua_State *L,
                                const wf_variable *variable);

void wf_saves_begin_game(wf_simulation *sim);
void wf_saves_end_tick(wf_simulation *sim); // Notes which variables play has changed.
// These two carry the names of game variables' entities over the time when their level is closed.
void wf_saves_before_closing(wf_simulation *sim, const wf_screen *screen);
void wf_saves_after_opening(wf_simulation *sim, const wf_screen *screen);
