// The painters of sprites, shapes, lines and particles, and what they share.
#pragma once

#include "engine/draw/view.h"
#include "world/scene/looks.h"

extern const wf_painter wf_sprite_painter, wf_shape_painter, wf_line_painter, wf_particles_painter;
extern const wf_painter wf_tilemap_painter, wf_tile_painter;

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

// A centre breaks a tie the other way, so that something of odd width whose edges already lie on
// whole pixels stays there.
static inline wf_xy wf_snap_centre(const wf_canvas *canvas, wf_xy at) {
    wf_xy mirrored = wf_snap_to_pixels(canvas, (wf_xy){-at.x, -at.y});
    return (wf_xy){-mirrored.x, -mirrored.y};
}

static inline bool wf_is_upright(wf_affine map) { return map.across.y == 0 && map.down.x == 0; }

// Snaps the entity that the canvas's transform stands on, unless it is turned.
static inline void wf_snap_if_upright(wf_canvas *canvas) {
    if (wf_is_upright(canvas->transform))
        canvas->transform.origin = wf_snap_centre(canvas, canvas->transform.origin);
}

// Takes the canvas's transform on from an entity to a sharp picture's corner. The entity is
// snapped first, so that one which a camera follows never trembles.
static inline void wf_place_sharply(wf_canvas *canvas, wf_affine placement) {
    wf_snap_if_upright(canvas);
    canvas->transform = wf_affine_compose(canvas->transform, placement);
    if (wf_is_upright(canvas->transform))
        canvas->transform.origin = wf_snap_to_pixels(canvas, canvas->transform.origin);
}

void wf_piece_lacks_image(const wf_view *view, const wf_piece *piece, const char *path);
