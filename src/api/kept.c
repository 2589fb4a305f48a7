// A change is noticed by comparing each variable with its value when it was last loaded or saved,
// which a table of Lua's holds. Only the changed ones are written, into what the file has by then.
#include "api/kept.h"

#include <string.h>

#include "api/convert.h"
#include "base/limits.h"

#define KNOWN_VALUES "weft kept values"

// Pushes the variable's value, and then the table of known values.
static lua_State *push_value_and_known(const wf_simulation *sim, const wf_variable *variable) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, sim->game_variables.table);
    lua_getfield(L, -1, variable->name);
    lua_remove(L, -2);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, KNOWN_VALUES);
    return L;
}

static void note_value(const wf_simulation *sim, const wf_variable *variable) {
    lua_State *L = push_value_and_known(sim, variable);
    lua_insert(L, -2);
    lua_setfield(L, -2, variable->name);
    lua_pop(L, 1);
}

// Numbers are compared by their bits, since NaN equals nothing.
static bool differs_from_known(const wf_simulation *sim, const wf_variable *variable) {
    lua_State *L = push_value_and_known(sim, variable);
    lua_getfield(L, -1, variable->name);
    wf_value now = {0}, known = {0};
    int numbers = variable->type.kind == WF_FLOAT ? 1 : wf_part_count(variable->type.kind);
    bool same = lua_rawequal(L, -3, -1) ||
                (numbers && wf_to_value(L, -3, &now) && wf_to_value(L, -1, &known) &&
                 now.kind == known.kind &&
                 memcmp(now.parts, known.parts, (size_t)numbers * sizeof(double)) == 0);
    lua_pop(L, 3);
    return !same;
}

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
    if (chosen.count) wf_load_variables(sim, WF_KEPT_SLOT, &chosen, &(wf_error){0});
    WF_EACH (variable, &chosen) {
        wf_history_of(sim, *variable)->unsaved = false;
        note_value(sim, *variable);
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
        if (differs_from_known(sim, variable)) {
            history->unsaved = true;
            note_value(sim, variable);
        }
        if (history->unsaved) WF_PUSH(&chosen, variable);
    }
    bool tries = chosen.count;
    if (tries && wf_save_variables(sim, WF_KEPT_SLOT, &chosen, &(wf_error){0}))
        WF_EACH (variable, &chosen) wf_history_of(sim, *variable)->unsaved = false;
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
