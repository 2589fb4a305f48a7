// The debug overlay.
#pragma once

#include "present/draw/drawing.h"

// Where a frame's time went, in seconds. Averaged, so that they can be read.
typedef struct wf_frame_times {
    double frame;   // From one frame to the next. What the others leave of it is spent waiting.
    double ticks;   // In wf_engine_tick.
    double physics; // The part of that which is motion and physics. The rest is scripts.
    double draw;    // In wf_engine_draw.
    double present; // Handing the list to the window.
} wf_frame_times;

// As wf_engine_draw, with bodies, sensors and joints outlined in each view, and the times.
void wf_engine_draw_debug(wf_engine *engine, wf_canvas *canvas, double blend,
                          const wf_frame_times *times);
