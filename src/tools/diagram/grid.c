#include <math.h>

#include "base/random.h"
#include "tools/diagram/layout.h"

enum { CELL = 256 };

typedef struct wf_box_grid_entry {
    wf_rectangle frame;
    struct wf_box_grid_entry *next;
} entry;

typedef struct cells {
    int64_t left, top, right, bottom;
} cells;

wf_rectangle wf_rectangle_grown(wf_rectangle rectangle, double margin) {
    return (wf_rectangle){rectangle.x - margin, rectangle.y - margin, rectangle.width + 2 * margin,
                          rectangle.height + 2 * margin};
}

wf_rectangle wf_rectangle_union(wf_rectangle a, wf_rectangle b) {
    double x = fmin(a.x, b.x), y = fmin(a.y, b.y);
    return (wf_rectangle){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                          fmax(a.y + a.height, b.y + b.height) - y};
}

wf_xy wf_rectangle_middle(wf_rectangle rectangle) {
    return (wf_xy){rectangle.x + rectangle.width / 2, rectangle.y + rectangle.height / 2};
}

static bool overlap(wf_rectangle a, wf_rectangle b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static cells cells_under(wf_rectangle area) {
    return (cells){(int64_t)floor(area.x / CELL), (int64_t)floor(area.y / CELL),
                   (int64_t)floor((area.x + area.width) / CELL),
                   (int64_t)floor((area.y + area.height) / CELL)};
}

static entry **bucket_of(const wf_box_grid *grid, int64_t column, int64_t row) {
    wf_random mixer = {(uint64_t)column << 32 ^ (uint64_t)row};
    return &grid->buckets[wf_random_bits(&mixer) % grid->bucket_count];
}

wf_box_grid wf_box_grid_new(wf_arena *arena, int expected) {
    size_t count = 4 * (size_t)expected + 1;
    return (wf_box_grid){arena, WF_NEW(arena, entry *, count), count};
}

void wf_box_grid_add(wf_box_grid *grid, wf_rectangle frame) {
    cells under = cells_under(frame);
    for (int64_t row = under.top; row <= under.bottom; row++)
        for (int64_t column = under.left; column <= under.right; column++) {
            entry **bucket = bucket_of(grid, column, row), *added = WF_NEW(grid->arena, entry, 1);
            *added = (entry){frame, *bucket};
            *bucket = added;
        }
}

const wf_rectangle *wf_box_grid_find(const wf_box_grid *grid, wf_rectangle area) {
    cells under = cells_under(area);
    for (int64_t row = under.top; row <= under.bottom; row++)
        for (int64_t column = under.left; column <= under.right; column++)
            for (const entry *at = *bucket_of(grid, column, row); at; at = at->next)
                if (overlap(at->frame, area)) return &at->frame;
    return NULL;
}
