// Saving and loading the game's variables.
#pragma once

#include "api/save_entities.h"
#include "api/save_slots.h"
#include "model/document.h"
#include "model/variable.h"

// What a save needs to know of a game variable besides its value.
typedef struct wf_variable_history {
    bool changed; // It has been seen to differ from its default, in this game or the one loaded.
    // Of a collection that has not changed. Once play has touched it and left it equal, it is
    // compared only as it is saved, or a script that kept on doing so would copy it on each tick.
    enum { WF_NOT_NOTED, WF_NOTED, WF_TOUCHED } watch;
    const wf_variable *kept_as; // Of a kept variable that has been loaded: its declaration.
    bool unsaved;               // Of a kept variable: it has changed since it was last written.
} wf_variable_history;

typedef struct wf_saves {
    wf_map slots;     // The text of each, as the game last wrote or read it.
    wf_map histories; // By the variable's name, since reloading may add variables. In an arena.
    wf_entity_names entity_names;
    int64_t kept_busy_until; // Each write of kept variables moves this tick on by a second.
    bool bindings_loaded, bindings_changed; // They are in the file of kept variables.
} wf_saves;

typedef WF_ARRAY(const wf_variable *) wf_chosen_variables;

// These use Lua freely, so a binding calls them through wf_sandbox_exempt.
// The rest of the slot stays as it is. A failure is also a warning in the simulation's report.
bool wf_save_variables(wf_simulation *sim, const char *slot, const wf_chosen_variables *chosen,
                       wf_error *error);
// Sets those that the slot has. False with an empty `error` if there is simply no such save.
bool wf_load_variables(wf_simulation *sim, const char *slot, const wf_chosen_variables *chosen,
                       wf_error *error);

// A slot has two halves: variables, and the state of the whole game. Each is saved by itself.
// The texts here are interned.
typedef struct wf_state_save {
    const char *slot;
    bool pending;
    const char *failure; // Why it last failed, or NULL.
} wf_state_save;

typedef struct wf_state_load {
    const char *slot;
    bool pending;
    wf_document *document; // Only within a tick, since no snapshot holds a tree of JSON.
    const char *failure;
} wf_state_load;

void wf_ask_to_save_state(wf_simulation *sim, const char *slot); // At the end of the tick.
bool wf_save_state(wf_simulation *sim, const char *slot, const wf_text *state, wf_error *error);
// A document whose root has a "state" of this game. NULL with an empty `error` if there is none.
wf_document *wf_open_state(wf_simulation *sim, const char *slot, wf_error *error);
bool wf_save_slot_exists(wf_simulation *sim, const char *slot);

wf_variable_history *wf_history_of(wf_simulation *sim, const wf_variable *variable);

void wf_saves_begin_game(wf_simulation *sim); // Sets all but the kept variables as they start.
void wf_saves_end_tick(wf_simulation *sim);   // Notes which variables play has changed.
