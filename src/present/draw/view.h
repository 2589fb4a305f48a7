// Drawing a world through one view: what is in sight, by layer and then in order of spawning.
// A component joins in by setting `drawn` in its declaration, and adding a painter to the list in
// view.c and a measure to that in engine/extents.c. It is drawn while its entity lives, enabled or
// not.
//
// Things that touch in the world must touch on the screen, so a painter never rounds to pixels: it
// gives true edges, and the renderer hands each pixel to one side of an edge or the other. Only the
// view as a whole is snapped, so that what stands still keeps its pixels as the camera moves. What
// moves with the camera is drawn without that, or it would tremble.
#pragma once

#include "engine/extents.h"
#include "present/draw/drawing.h"
#include "world/scene/scene.h"

typedef struct wf_view {
    const wf_drawing *drawing;
    wf_affine to_canvas; // From the world. It holds the screen's transition too.
    wf_xy snapped_by;    // How far that was moved, to lie on whole pixels.
    wf_box visible;      // The part of the world that may show.
    wf_xy scroll;        // How far the camera has gone, for parallax. (0, 0) with no camera.
    const struct wf_camera *camera; // May be NULL.
    wf_rgba background, outline_color;
    double outline_width;
    wf_box viewport; // In the canvas, before any clip.
    int32_t lowest_layer, highest_layer;
} wf_view;

// Puts the world's origin on a corner of the window's real pixels, unless the view is turned.
void wf_view_snap(wf_view *view);
// The view as something with this parallax sees it: `to_canvas` and `visible` are shifted.
wf_view wf_view_with_parallax(const wf_view *view, wf_xy parallax);

// One thing to draw.
typedef struct wf_draw_item {
    wf_figure *figure; // It has the entity, and the component's data.
    wf_affine place;   // From the entity to the world, at this frame's moment between two ticks.
    int part;
    int piece; // Of that part, or -1 for all of it.
} wf_draw_item;

typedef struct wf_painter {
    const wf_component *component;
    // Optional, for a figure with parts in several layers: gives the layer of part 0, 1, 2 and so
    // on, and false past the last.
    bool (*layer_of_part)(const wf_figure *figure, int part, int32_t *layer);
    // The view has the extent's parallax already. The canvas is clipped to the viewport, and its
    // transform, which this may change, takes the entity's own coordinates.
    void (*draw)(const wf_view *view, const wf_draw_item *item);
    // Optional, where the scene sorts by y: adds the pieces of a part that are in view, each with
    // wf_scene_add_piece. False if the part is drawn whole.
    bool (*add_pieces)(const wf_view *view, wf_sighting part);
} wf_painter;

// Reports a file that would not load, naming the entity, and not again until a field is set.
void wf_draw_item_complain(const wf_view *view, const wf_draw_item *item, const wf_error *error);

typedef void wf_view_visitor(const wf_view *view);
wf_view_visitor wf_draw_view, wf_draw_outlined_view;
// From back to front, with the canvas clipped to each. With no camera, there is one view at 1:1.
void wf_look_through_cameras(const wf_drawing *drawing, wf_view_visitor *visit);
void wf_look_plainly(const wf_drawing *drawing, wf_affine to_canvas, wf_view_visitor *visit);

// By itself, with its entity at the origin of the canvas's transform, which this may change.
void wf_draw_figure(const wf_drawing *drawing, wf_figure *figure);

// For `weft render` and the editor: the bottom screen's world, with no camera and no background.
void wf_engine_draw_level(wf_engine *engine, wf_canvas *canvas, wf_affine world_to_canvas);
wf_box wf_engine_level_bounds(wf_engine *engine); // Of all that it draws. Empty if nothing.
