// The painters of sprites, shapes, lines and particles, and what they share.
#pragma once

#include "engine/draw/view.h"
#include "world/scene/looks.h"

extern const wf_painter wf_sprite_painter, wf_shape_painter, wf_line_painter, wf_particles_painter;

// Gives whether it is visible.
static inline bool wf_measure_look(const wf_look *look, wf_extent *extent) {
    extent->layer = look->layer;
    extent->parallax =
        (wf_xy){look->parallax * look->parallax_x, look->parallax * look->parallax_y};
    return look->visible;
}

// The nearest corner of the window's real pixels, by the renderer's own rule for a tie.
static inline wf_xy wf_snap_to_pixels(const wf_canvas *canvas, wf_xy at) {
    return (wf_xy){ceil(at.x * canvas->density - 0.5) / canvas->density,
                   ceil(at.y * canvas->density - 0.5) / canvas->density};
}

// Snaps the origin of the canvas's transform, unless it is turned.
static inline void wf_snap_if_upright(wf_canvas *canvas) {
    wf_affine *map = &canvas->transform;
    if (map->across.y == 0 && map->down.x == 0)
        map->origin = wf_snap_to_pixels(canvas, map->origin);
}

void wf_piece_lacks_image(const wf_view *view, const wf_piece *piece, const char *path);
