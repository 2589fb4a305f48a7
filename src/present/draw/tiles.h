// Drawing Tiled maps.
#pragma once

#include "engine/map_art.h"

// The canvas's transform takes the map's pixels.

typedef struct wf_map_drawing {
    wf_map_art *art;
    wf_canvas *canvas;
    int64_t milliseconds;
    const double *tint;  // NULL: none.
    bool with_parallax;  // About the middle of the canvas's clip.
    const bool *omitted; // By object. May be NULL.
} wf_map_drawing;

// One layer, if it is visible, with `cells` for its own.
void wf_draw_map_layer(const wf_map_drawing *drawing, int index, const wf_grid *cells);
void wf_draw_map(const wf_map_drawing *drawing);
// `place` takes a picture of `size`, which the tile's current frame is stretched to.
void wf_draw_tile(const wf_map_drawing *drawing, wf_paint paint, wf_tile tile, wf_xy size,
                  wf_affine place);
