// A declared variable, which the compiler reads and the Lua API finds.
#pragma once

#include "base/report.h"
#include "model/value.h"

typedef enum wf_scope {
    WF_SCOPE_SCRIPT,
    WF_SCOPE_CONTROLLER,
    WF_SCOPE_OBJECT,
    WF_SCOPE_LEVEL,
    WF_SCOPE_GAME,
    WF_SCOPE_DATA // A table, which can only be read.
} wf_scope;

// Follows the name of what a screen tried to change or act on, in a check and in play.
#define WF_ONLY_READ_BENEATH                                                                       \
    "belongs to the level beneath, which a screen can only read; tell that level through a "       \
    "variable of game.json, or the \"value\" of pop_screen"

typedef struct wf_variable {
    const char *name;
    wf_type type;
    wf_scope scope;
    wf_value initial; // An entity's is a name, or the null entity.
    bool has_initial;
    bool keep; // Of a game variable: it is the player's, and outlives a game.
    int index; // Among its script's variables.
    wf_position position;
} wf_variable;
