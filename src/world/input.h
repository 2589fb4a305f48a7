// Input as named actions. Tests and devices set them at any time, and the game sees the change on
// its next tick, so that one tick sees one state. Functions ignore a name that they do not know.
#pragma once

#include "base/event.h"
#include "world/game.h"

typedef struct wf_action_state {
    const char *name; // Interned.
    // What this tick sees.
    double strength;
    bool held, pressed, released;
    // What the next one will.
    double next_strength;
    double next_press; // The strength at which it went down since this tick began, or 0.
} wf_action_state;

typedef struct wf_input {
    const wf_game *game;
    WF_ARRAY(wf_action_state) actions; // In the game's order.
    const char *press_name, *release_name;
} wf_input;

void wf_input_init(wf_input *input, const wf_game *game, wf_names *names); // They outlive it.
void wf_input_free(wf_input *input);

// If not, and `spelling` is given, offers it the names that there are.
bool wf_input_has(const wf_input *input, const char *action, wf_spelling *spelling);
bool wf_input_has_axis(const wf_input *input, const char *axis, wf_spelling *spelling);

void wf_input_set(wf_input *input, const char *action, bool down);
void wf_input_press(wf_input *input, const char *action); // Down for the next tick alone.
// From 0 to 1. The action is held from 0.5.
void wf_input_set_strength(wf_input *input, const char *action, double strength);
// From -1 to 1. Sets the strengths of the axis's two actions, as a stick would.
void wf_input_set_axis(wf_input *input, const char *axis, double value);

// Begins a tick, and appends its `release` and `press` events.
void wf_input_tick(wf_input *input, wf_events *out);
bool wf_input_pending(const wf_input *input); // Whether the next tick will see a change.

bool wf_input_held(const wf_input *input, const char *action);
bool wf_input_pressed(const wf_input *input, const char *action);  // On this tick.
bool wf_input_released(const wf_input *input, const char *action); // Likewise.
double wf_input_strength(const wf_input *input, const char *action);
double wf_input_axis(const wf_input *input, const char *axis); // "x" is right minus left.
