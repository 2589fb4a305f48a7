// Turning one screen into a draw list.
#pragma once

#include "engine/inside.h"

// What the debug overlay's outlines have added to a canvas.
typedef struct wf_outline_tally {
    int triangles, batches;
} wf_outline_tally;

typedef struct wf_drawing {
    const wf_simulation *sim;
    wf_screen *screen;
    wf_assets *assets;
    wf_canvas *canvas; // Its transform, clip and opacity hold the transition. Leave them as found.
    double blend;      // See wf_engine_draw. 1 for a screen that stands still.
    bool is_bottom;    // It fills the window, where those above are clear.
    wf_outline_tally *outlines; // NULL: bodies are not outlined.
} wf_drawing;

// Draws every screen. `blend` is how far the frame lies from the state before the last tick, at 0,
// to the state after it, at 1. Drawing never changes what a tick does.
void wf_engine_draw(wf_engine *engine, wf_canvas *canvas, double blend);
void wf_draw_stack(wf_engine *engine, wf_canvas *canvas, double blend, wf_outline_tally *outlines);
void wf_draw_screen(const wf_drawing *drawing);
void wf_draw_widgets(const wf_drawing *drawing); // In window pixels, above the cameras.
