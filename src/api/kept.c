// A change is noticed by comparing each variable with its value when it was last loaded or saved,
// which a table of Lua's holds. Only the changed ones are written, into what the file has by then.
#include "api/kept.h"

#include "api/game_variables.h"
#include "base/limits.h"

#define KNOWN_VALUES "weft kept values"

// A reload declares each variable anew, and keeps its value unless its type has changed.
static bool is_new(wf_simulation *sim, const wf_variable *variable) {
    wf_variable_history *history = wf_history_of(sim, variable);
    const wf_variable *before = history->kept_as;
    history->kept_as = variable;
    return before != variable && (!before || !wf_type_equal(before->type, variable->type));
}

void wf_kept_begin_tick(wf_simulation *sim) {
    wf_chosen_variables chosen = {0};
    WF_EACH (entry, &sim->game_variables.variables.entries) {
        const wf_variable *variable = entry->value;
        if (variable->keep && is_new(sim, variable)) WF_PUSH(&chosen, variable);
    }
    if (chosen.count || !sim->saves.bindings_loaded)
        wf_load_variables(sim, WF_KEPT_SLOT, &chosen, &(wf_error){0});
    sim->saves.bindings_loaded = true;
    WF_EACH (variable, &chosen) {
        wf_history_of(sim, *variable)->unsaved = false;
        wf_game_variable_note(sim, *variable, KNOWN_VALUES);
    }
    WF_FREE(&chosen);
}

// Gives whether it tried to. After a failure they stay unsaved, to be tried again.
static bool save_changes(wf_simulation *sim) {
    wf_chosen_variables chosen = {0};
    WF_EACH (entry, &sim->game_variables.variables.entries) {
        const wf_variable *variable = entry->value;
        wf_variable_history *history = variable->keep ? wf_history_of(sim, variable) : NULL;
        if (!history || history->kept_as != variable) continue;
        if (!wf_game_variable_is_as_noted(sim, variable, KNOWN_VALUES)) {
            history->unsaved = true;
            wf_game_variable_note(sim, variable, KNOWN_VALUES);
        }
        if (history->unsaved) WF_PUSH(&chosen, variable);
    }
    bool tries = chosen.count || sim->saves.bindings_changed;
    if (tries && wf_save_variables(sim, WF_KEPT_SLOT, &chosen, &(wf_error){0})) {
        WF_EACH (variable, &chosen) wf_history_of(sim, *variable)->unsaved = false;
        sim->saves.bindings_changed = false;
    }
    WF_FREE(&chosen);
    return tries;
}

void wf_kept_end_tick(wf_simulation *sim) {
    enum { WRITES_IN_A_BURST = 4 };
    int64_t *busy_until = &sim->saves.kept_busy_until;
    if (*busy_until < sim->ticks) *busy_until = sim->ticks;
    if ((*busy_until - sim->ticks) / WF_TICKS_PER_SECOND < WRITES_IN_A_BURST && save_changes(sim))
        *busy_until += WF_TICKS_PER_SECOND;
}

void wf_kept_save_now(wf_simulation *sim) { save_changes(sim); }
