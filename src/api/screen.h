// A screen is a level on the stack, with entities, runs and a clock of its own.
#pragma once

#include "driver/driver.h"
#include "world/world.h"

// A level's or the game's variables.
typedef struct wf_globals {
    wf_map variables;
    int table; // A registry reference.
} wf_globals;

typedef struct wf_newcomer {
    wf_entity entity, initiator;
} wf_newcomer;

typedef struct wf_screen {
    const char *level; // Its path, interned.
    wf_world *world;
    wf_driver *driver;
    wf_globals variables;
    WF_ARRAY(wf_newcomer) newcomers; // Spawned, but not yet listening to other entities.
    wf_entities bound;               // Those with fields that follow expressions.
    bool modal;                      // It pauses those below. The bottom one is modal too.
    struct wf_screen *beneath;       // The one that opened it, or NULL.
    bool reads_beneath;     // Its scripts name something there, so they see those entities.
    wf_entities openers;    // Each gets `resume` when it closes.
    bool is_dialogue_box;   // Its opener gets WF_DIALOGUE_ANSWER in place of that.
    bool forgotten;         // It is not to be remembered, whatever its level says.
    bool ticked;            // It took part in the last tick.
    wf_strings held;        // The actions that it was told of as pressed, if it is paused.
    wf_text arrivals;       // Its travellers as they came, for starting the level again.
    wf_entities arrived;    // Those, in the same order.
    bool travellers_left;   // They have gone on, and those in it only hold their places.
    struct wf_stage *stage; // The engine's own.
} wf_screen;

typedef WF_ARRAY(wf_screen *) wf_screens;

typedef enum wf_transition_kind {
    WF_CUT,
    WF_FADE,
    WF_SLIDE_LEFT,
    WF_SLIDE_RIGHT,
    WF_SLIDE_UP,
    WF_SLIDE_DOWN
} wf_transition_kind;

typedef struct wf_transition {
    wf_transition_kind kind;
    int64_t ticks;
} wf_transition;

typedef enum wf_change_kind {
    WF_PUSH_SCREEN,
    WF_POP_SCREEN,
    WF_REPLACE_SCREEN,
    WF_CHANGE_LEVEL // Replaces them all.
} wf_change_kind;

// What a script has asked of the stack. The engine does it at the end of the tick.
typedef struct wf_change {
    wf_change_kind kind;
    wf_screen *screen; // The lowest one to close.
    const char *level;
    wf_transition transition;
    bool modal, new_game, restarts;
    int beneath;                     // Of a push: the place on the stack of the screen that asks.
    wf_entities openers;             // Of a push. Owned.
    wf_value value;                  // For `resume`. Retained.
    const char *arrival, *traveller; // In the new level, the one is put where the other is.
} wf_change;
