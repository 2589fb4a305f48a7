// What a world shows: a figure for each component that is drawn, with where it was a tick ago, in
// a spatial index. Nothing is measured or indexed until something looks, so a headless run pays
// for neither.
#pragma once

#include "base/geometry.h"
#include "base/list.h"
#include "world/core/entities.h"

// Where a figure draws.
typedef struct wf_extent {
    wf_box bounds; // Around its entity, before the transform. May be empty.
    int32_t layer;
    wf_xy parallax; // Starts as (1, 1).
    double sort_offset;
    bool everywhere; // It is drawn wherever the view is, and culls itself.
} wf_extent;

typedef struct wf_figure {
    const wf_component *component;
    void *data;
    wf_entity entity;
    uint64_t order;         // Within its layer. The low 16 bits are zero.
    wf_transform from, now; // In the world, before and after its last travel.
    int64_t travelled;      // The tick of that.
    wf_extent extent;

    // For whatever draws it.
    void *picture;
    wf_integers triangles;
    struct wf_widget *stand_in; // Holds its place, if it has been in a panel. Owned.
    bool complained;            // Cleared when its fields change.

    // The index's own.
    wf_link member, waiting;
    struct wf_tree *tree;
    struct wf_tree_node *leaf;
    int64_t in_sight_until; // A tick.
} wf_figure;

// A figure in view, or one part of it.
typedef struct wf_sighting {
    wf_figure *figure;
    uint64_t order; // The figure's, plus the part.
    int32_t layer;
    int32_t piece; // 0 unless it is one. See wf_scene_add_piece.
} wf_sighting;

typedef WF_ARRAY(wf_sighting) wf_sightings;

// False for a figure that shows nothing. The answer depends only on its fields and their files.
typedef bool wf_measurer(void *user, wf_world *world, wf_figure *figure, wf_extent *extent);
void wf_scene_set_measurer(wf_world *world, wf_measurer *measure, void *user);

struct wf_sheets;
void wf_world_set_sheets(wf_world *eldest, struct wf_sheets *sheets); // They outlive it.
const struct wf_sheet *wf_world_sheet(const wf_world *world, const char *path, wf_error *error);
void wf_scene_reload(wf_world *world); // After pictures or sheets have been read again.

// How far a view that has scrolled carries along what has this parallax.
static inline wf_xy wf_parallax_shift(wf_xy parallax, wf_xy scroll) {
    return (wf_xy){scroll.x * (1 - parallax.x), scroll.y * (1 - parallax.y)};
}

// The figures that may show in a part of the world, unsorted. The list lasts until the next call.
wf_sightings *wf_scene_look(wf_world *world, wf_box visible, wf_xy scroll);
void wf_scene_sort(wf_world *world); // That list, from back to front.
bool wf_scene_sorts_by_y(const wf_world *world);
// Adds to that list a piece of a figure's part that stands by itself, such as an object of a map.
void wf_scene_add_piece(wf_world *world, wf_sighting part, int number, double feet);
int wf_sighting_piece(const wf_world *world, const wf_sighting *sighting); // That number.
wf_affine wf_figure_place(const wf_world *world, const wf_figure *figure, double blend);
wf_xy wf_figure_step(const wf_world *world, const wf_figure *figure); // Its travel in this tick.

// Whether it is drawn in a panel, among the widgets, and so not in the world.
bool wf_figure_is_in_panel(const wf_world *world, const wf_figure *figure);

wf_box wf_scene_drawn_bounds(wf_world *world); // Of all that is drawn. Empty if nothing is.
// What a camera is clamped to: the tilemaps, or if there are none the static bodies and whatever
// was drawn when this was first asked.
wf_box wf_scene_level_bounds(wf_world *world);

// After a tick's last scripts: cameras follow their subjects, and emitters emit.
void wf_scene_end_tick(wf_world *world);

void wf_cameras_revise(wf_world *world); // If something has moved or zoomed them since that.

// Fills in the figure's `triangles`, unless they are there since it last changed.
void wf_figure_triangulate(const wf_world *world, wf_figure *figure, wf_points polygon);
