// Hands a canvas to SDL's renderer, a call a batch.
#pragma once

#include "media/canvas.h"
#include "media/texture.h"

// Start with the renderer of its textures, and `is_software`.
typedef struct wf_painter {
    wf_textures textures;
    bool is_software;
    WF_ARRAY(wf_vertex) vertices; // Of the batch being drawn, in the renderer's pixels.
} wf_painter;

// As wf_window_draw.
bool wf_painter_draw(wf_painter *painter, const wf_canvas *canvas, wf_box area, wf_error *error);
void wf_painter_free(wf_painter *painter);
