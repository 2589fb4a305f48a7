// Where each drawn thing lies. A tick depends on it, since a camera may be clamped to what the
// level shows, so it is measured here and not by the painters, which use the same geometry.
#pragma once

#include "engine/pictures.h"
#include "engine/widgets/layout.h"
#include "world/scene/model.h"
#include "world/scene/scene.h"

wf_measurer wf_measure_figure; // `user` is the wf_assets.
wf_rulers wf_rulers_of(wf_assets *assets);

// What a sprite shows now: a picture, and the piece of it that is its frame.
typedef struct wf_sprite_frame {
    wf_picture picture;
    wf_box piece;
    wf_xy pivot; // As shares of the piece's size.
} wf_sprite_frame;

bool wf_sprite_frame_of(wf_assets *assets, const wf_figure *measured, wf_sprite_frame *frame,
                        wf_error *error);
// From its top left to the entity. A flip mirrors the offset too, so the entity stays put in the
// picture.
wf_affine wf_sprite_placement(const wf_sprite *sprite, const wf_sprite_frame *frame);
wf_mesh_pose wf_model_pose(const wf_model *model);
wf_box wf_shape_box(const wf_shape *shape);
wf_box wf_label_world_box(const wf_widget *label, wf_text_style *style);
wf_xy wf_tile_picture_size(const wf_map_art *art, wf_tile tile);
