// Widgets at work. All that the player does to them happens in the tick, from wf_input.
#pragma once

#include "api/simulation.h"
#include "engine/widgets/layout.h"

// The widgets that take the input: those of the top modal screen, and of the screens above it.
// Start with the first two members.
typedef struct wf_ui_state {
    wf_simulation *sim;
    wf_rulers rulers;
    WF_ARRAY(wf_widget *) widgets; // Back to front. Good only until a script runs.
    wf_widget *focus, *pointed;    // Likewise.
    wf_xy pointer;                 // As of the gesture that is being handled.
    bool pointing;                 // The pointer was used since the keys last were.
    bool has_pointer;              // It has been used at all, and so is somewhere.
    int direction, held_ticks;     // Of the key that repeats.
} wf_ui_state;

// As a tick begins, just before and after wf_input_tick.
void wf_ui_claim_clicks(wf_ui_state *ui);
void wf_ui_tick(wf_ui_state *ui);
// Whether this tick has a press of Enter or of what confirms, or a click that is on no control.
bool wf_ui_confirms(const wf_ui_state *ui);
// After a tick or a load: brings tweakables up to date.
void wf_ui_refresh(wf_ui_state *ui);
void wf_ui_free(wf_ui_state *ui);

void wf_ui_gather(wf_ui_state *ui);                     // Arranges them, and fills in `widgets`.
wf_widget *wf_ui_pick(const wf_ui_state *ui, wf_xy at); // What a click there would land on.
void wf_focus_move_to(wf_ui_state *ui, wf_widget *control); // And scrolls to it. It may be NULL.
bool wf_widget_covers(const wf_widget *widget, wf_xy at);
bool wf_widget_is_solid(const wf_widget *widget); // Clicks do not pass through it.
// Between ticks: where a place on a control is now, given where release 0.1 laid it out.
wf_xy wf_ui_place_from_0_1(wf_ui_state *ui, wf_xy at);
