// The parts of the layout. layout.c places pinned boxes and whole blocks of free ones, layers.c
// arranges one block with the help of order.c and align.c, and routes.c draws the fibers.
#pragma once

#include "tools/diagram/diagram.h"

// A vertical stretch of a fiber, through one layer.
typedef struct wf_stretch {
    double x, from_y, to_y;
} wf_stretch;

// The way of a fiber inside a block. The first and last stretches take their `x` from its ports.
typedef struct wf_course {
    WF_ARRAY(wf_stretch) stretches; // None: the fiber is in no block.
    bool returns;                   // It turns, climbs, and turns again.
} wf_course;

// Finds the box at a place in constant time, given that boxes do not overlap.
typedef struct wf_box_grid {
    wf_arena *arena;
    struct wf_box_grid_entry **buckets;
    size_t bucket_count;
} wf_box_grid;

typedef struct wf_layout {
    wf_diagram *diagram;
    wf_arena *scratch;
    wf_course *courses;          // By fiber.
    int *ranks;                  // By box.
    int *vertices;               // By box: its vertex in its block's layers.
    wf_box_grid grid;            // Of the boxes that are placed.
    wf_box_grid labels, detours; // Of fibers outside the blocks.
} wf_layout;

// Free boxes that are joined by fibers, and those fibers.
typedef struct wf_block {
    wf_integers boxes, fibers;
    wf_rectangle bounds;
} wf_block;

// A box, or a place where a fiber passes through a layer. Edges join neighbouring layers only.
typedef struct wf_layout_vertex {
    int layer, place;
    double width, x; // `x` is its middle.
    bool is_box;
    bool is_turn; // Of a returning fiber. It counts for crossings, but takes no room.
    wf_integers above, below;
} wf_layout_vertex;

typedef struct wf_layers {
    wf_arena *arena;
    WF_ARRAY(wf_layout_vertex) vertices;
    wf_integers *rows; // The vertices of each layer, from the left.
    int count;
} wf_layers;

// grid.c
wf_box_grid wf_box_grid_new(wf_arena *arena, int expected);
void wf_box_grid_add(wf_box_grid *grid, wf_rectangle frame);
// A frame that overlaps `area`, or NULL. The time that it takes grows with the area.
const wf_rectangle *wf_box_grid_find(const wf_box_grid *grid, wf_rectangle area);
wf_rectangle wf_rectangle_grown(wf_rectangle rectangle, double margin);
wf_rectangle wf_rectangle_union(wf_rectangle a, wf_rectangle b);
wf_xy wf_rectangle_middle(wf_rectangle rectangle);

// ranks.c: ranks the boxes of a block from 0, and sorts them so that fibers lead to later ones.
void wf_rank_block(wf_layout *layout, wf_block *block);
void wf_arrange_block(wf_layout *layout, wf_block *block); // layers.c
void wf_order_layers(wf_layers *layers);                   // order.c: fills `rows` and `place`.
void wf_align_layers(wf_layers *layers);                   // align.c: sets `x`.
void wf_route_fibers(wf_layout *layout, wf_arena *arena);  // routes.c
