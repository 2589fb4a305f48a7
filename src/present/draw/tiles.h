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
    const int *only;     // NULL, or the one to draw of an object layer, by its place in `drawn`.
} wf_map_drawing;

// One layer, if it is visible, with `cells` for its own.
void wf_draw_map_layer(const wf_map_drawing *drawing, int index, const wf_grid *cells);
// Leaves in the art's `found` the objects of a layer that may show in a part of the map, in order.
void wf_find_map_objects(wf_map_art *art, int index, wf_box shown);
void wf_draw_map(const wf_map_drawing *drawing);
// `place` takes a picture of `size`, which the tile's current frame is stretched to.
void wf_draw_tile(const wf_map_drawing *drawing, wf_paint paint, wf_tile tile, wf_xy size,
                  wf_affine place);
