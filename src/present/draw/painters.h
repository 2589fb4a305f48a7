// The painters of sprites, shapes, lines and particles, and what they share.
#pragma once

#include "present/draw/view.h"
#include "world/scene/looks.h"

extern const wf_painter wf_sprite_painter, wf_shape_painter, wf_line_painter, wf_particles_painter;
extern const wf_painter wf_tilemap_painter, wf_tile_painter, wf_bar_painter;
extern const wf_painter wf_model_painter;

wf_lighting wf_lighting_at(const wf_world *world, wf_affine place); // Of an entity in the world.

// The nearest corner of the window's real pixels, by the renderer's own rule for a tie.
static inline wf_xy wf_snap_to_pixels(const wf_canvas *canvas, wf_xy at) {
    return (wf_xy){ceil(at.x * canvas->density - 0.5) / canvas->density,
                   ceil(at.y * canvas->density - 0.5) / canvas->density};
}

// Likewise, but a tie goes right and down. Snapping a place by this, and then edges by the
// renderer's rule, leaves edges that were on whole pixels where they were.
static inline wf_xy wf_snap_onward(const wf_canvas *canvas, wf_xy at) {
    static const double TIE = 1e-6; // So that the last bits of a sum do not decide.
    wf_xy mirrored = wf_snap_to_pixels(canvas, (wf_xy){-at.x - TIE, -at.y - TIE});
    return (wf_xy){-mirrored.x, -mirrored.y};
}

static inline bool wf_is_upright(wf_affine map) { return map.across.y == 0 && map.down.x == 0; }
