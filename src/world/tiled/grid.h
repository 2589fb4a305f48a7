// A plane of numbers, most of them 0, kept in square blocks. {0} is empty.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

typedef struct wf_cell {
    int x, y;
} wf_cell;

typedef struct wf_cell_range {
    wf_cell first, last; // Both are inside.
} wf_cell_range;

enum { WF_BLOCK_SIDE = 16 };

// A band of blocks, or a block in its band. Each list of them is sorted by `number`.
typedef struct wf_grid_entry {
    int number;
    void *contents;
} wf_grid_entry;

typedef WF_ARRAY(wf_grid_entry) wf_grid_entries;

typedef struct wf_grid {
    wf_grid_entries bands;
    int block_count;
} wf_grid;

static inline int wf_floor_divide(int number, int by) {
    return (number - (number < 0 ? by - 1 : 0)) / by;
}

uint32_t wf_grid_get(const wf_grid *grid, wf_cell cell);
void wf_grid_set(wf_grid *grid, wf_arena *arena, wf_cell cell, uint32_t value);
wf_grid wf_grid_copy(const wf_grid *grid, wf_arena *arena);

typedef struct wf_grid_walk {
    wf_cell_range range;
    bool leftwards, upwards;
    void (*visit)(void *user, wf_cell cell, uint32_t value);
    void *user;
} wf_grid_walk;

// Visits the cells in the range that are not 0, row by row. Gives how many cells it read.
int64_t wf_grid_each(const wf_grid *grid, const wf_grid_walk *walk);
// Appends the place of each block, counted in blocks.
typedef WF_ARRAY(wf_cell) wf_cells;
void wf_grid_list_blocks(const wf_grid *grid, wf_cells *blocks);
