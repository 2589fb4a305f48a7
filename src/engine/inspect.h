// Looking into a game, between ticks or at a stop, in the words of a designer.
#pragma once

#include "driver/branches.h"
#include "engine/inside.h"

// Its name, else its template's with a number that tells it apart.
void wf_write_entity(const wf_screen *screen, wf_entity entity, wf_text *text);
void wf_write_wait(const wf_screen *screen, const wf_branch *branch, wf_text *text);

// A variable, and where its value is.
typedef struct wf_held_variable {
    const wf_variable *variable;
    int table; // A registry reference.
} wf_held_variable;

typedef WF_ARRAY(wf_held_variable) wf_held_variables;

// Appends those of the branch's run, the entity, the level and the game. The first two may be null.
void wf_list_variables(const wf_simulation *sim, const wf_screen *screen, wf_entity entity,
                       const wf_branch *branch, wf_held_variables *found);
void wf_write_held(const wf_simulation *sim, const wf_screen *screen, wf_held_variable held,
                   wf_text *text);

// Which variable was set by hand, and when.
typedef struct wf_variable_edit {
    wf_scope scope;
    const char *entity; // As wf_write_entity has it, or NULL.
    int screen;         // From the bottom of the stack.
    int branch;         // Among the entity's, for a Script variable.
    int node;           // From 1: the tick was stopped before that many nodes. 0: it had not begun.
} wf_variable_edit;

// An edit names its variable in a way that holds in a replay. This gives its place,
// with the entity's name in `name`. The entity and the run may be null.
wf_variable_edit wf_locate_variable_edit(const wf_simulation *sim, const wf_screen *screen,
                                         wf_scope scope, wf_entity entity, const struct wf_run *run,
                                         wf_text *name);
// Its `variable` is NULL if there is none.
wf_held_variable wf_find_edited_variable(const wf_simulation *sim, const wf_variable_edit *where,
                                         const char *name);
bool wf_apply_variable_edit(const wf_simulation *sim, const wf_variable_edit *where,
                            const char *name, const char *text, wf_error *error);
// Takes text as wf_write_held gives it. A color may also be "#rrggbb".
bool wf_read_value(const wf_screen *screen, wf_type type, const char *text, wf_value *value);
