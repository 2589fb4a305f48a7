#include "world/tiled/grid.h"

#include <string.h>

typedef uint32_t block[WF_BLOCK_SIDE][WF_BLOCK_SIDE];

static int block_of(int coordinate) { return wf_floor_divide(coordinate, WF_BLOCK_SIDE); }

static int within_block(int coordinate) { return coordinate & (WF_BLOCK_SIDE - 1); }

// The index of the first entry whose number is at least this.
static int search(const wf_grid_entries *entries, int number) {
    int low = 0, high = entries->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (entries->items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void *find(const wf_grid_entries *entries, int number) {
    if (!entries->items) return NULL;
    // Where it would be if there were no gaps, as is usual.
    int at = number - entries->items[0].number;
    if (at < 0 || at >= entries->count || entries->items[at].number != number)
        at = search(entries, number);
    return at < entries->count && entries->items[at].number == number ? entries->items[at].contents
                                                                      : NULL;
}

static void *insert(wf_grid_entries *entries, wf_arena *arena, int number, size_t size) {
    int at = search(entries, number);
    wf_grid_entry entry = {number, wf_arena_allocate(arena, size)};
    WF_PUSH_IN(arena, entries, entry);
    memmove(&entries->items[at + 1], &entries->items[at],
            (size_t)(entries->count - 1 - at) * sizeof entry);
    entries->items[at] = entry;
    return entry.contents;
}

uint32_t wf_grid_get(const wf_grid *grid, wf_cell cell) {
    const wf_grid_entries *band = find(&grid->bands, block_of(cell.y));
    block *cells = band ? find(band, block_of(cell.x)) : NULL;
    return cells ? (*cells)[within_block(cell.y)][within_block(cell.x)] : 0;
}

static block *take_block(wf_grid *grid, wf_arena *arena, wf_cell place) {
    wf_grid_entries *band = find(&grid->bands, place.y);
    if (!band) band = insert(&grid->bands, arena, place.y, sizeof *band);
    block *cells = find(band, place.x);
    if (cells) return cells;
    grid->block_count++;
    return insert(band, arena, place.x, sizeof(block));
}

void wf_grid_set(wf_grid *grid, wf_arena *arena, wf_cell cell, uint32_t value) {
    if (!value && !wf_grid_get(grid, cell)) return;
    block *cells = take_block(grid, arena, (wf_cell){block_of(cell.x), block_of(cell.y)});
    (*cells)[within_block(cell.y)][within_block(cell.x)] = value;
}

wf_grid wf_grid_copy(const wf_grid *grid, wf_arena *arena) {
    wf_grid copy = {0};
    WF_EACH (band, &grid->bands)
        WF_EACH (entry, (const wf_grid_entries *)band->contents)
            memcpy(take_block(&copy, arena, (wf_cell){entry->number, band->number}),
                   entry->contents, sizeof(block));
    return copy;
}

// Whole numbers from `first` to `last`, to be taken in either direction.
typedef struct run {
    int start, step, count;
} run;

static run run_of(int first, int last, bool backwards) {
    return (run){backwards ? last : first, backwards ? -1 : 1, last < first ? 0 : last - first + 1};
}

// The indexes of the entries that hold these coordinates.
static run entries_over(const wf_grid_entries *entries, int first, int last, bool backwards) {
    return run_of(search(entries, block_of(first)), search(entries, block_of(last) + 1) - 1,
                  backwards);
}

// Those of these coordinates that an entry holds.
static run part_in(const wf_grid_entry *entry, int first, int last, bool backwards) {
    int low = entry->number * WF_BLOCK_SIDE, high = low + WF_BLOCK_SIDE - 1;
    return run_of(first > low ? first : low, last < high ? last : high, backwards);
}

#define EACH_IN(name, numbers)                                                                     \
    for (int left = (numbers).count, name = (numbers).start; left; left--, name += (numbers).step)

static int walk_row(const wf_grid_entry *entry, int y, const wf_grid_walk *walk) {
    const uint32_t *row = (*(block *)entry->contents)[within_block(y)];
    run columns = part_in(entry, walk->range.first.x, walk->range.last.x, walk->leftwards);
    EACH_IN(x, columns) {
        if (row[within_block(x)]) walk->visit(walk->user, (wf_cell){x, y}, row[within_block(x)]);
    }
    return columns.count;
}

static int64_t walk_blocks(const wf_grid_entries *band, run blocks, int y,
                           const wf_grid_walk *walk) {
    int64_t read = 0;
    EACH_IN(index, blocks) { read += walk_row(&band->items[index], y, walk); }
    return read;
}

static int64_t walk_band(const wf_grid_entry *band, const wf_grid_walk *walk) {
    int64_t read = 0;
    run blocks =
        entries_over(band->contents, walk->range.first.x, walk->range.last.x, walk->leftwards);
    run rows = part_in(band, walk->range.first.y, walk->range.last.y, walk->upwards);
    EACH_IN(y, rows) { read += walk_blocks(band->contents, blocks, y, walk); }
    return read;
}

int64_t wf_grid_each(const wf_grid *grid, const wf_grid_walk *walk) {
    int64_t read = 0;
    run bands = entries_over(&grid->bands, walk->range.first.y, walk->range.last.y, walk->upwards);
    EACH_IN(index, bands) { read += walk_band(&grid->bands.items[index], walk); }
    return read;
}

void wf_grid_list_blocks(const wf_grid *grid, wf_cells *blocks) {
    WF_EACH (band, &grid->bands)
        WF_EACH (entry, (const wf_grid_entries *)band->contents)
            WF_PUSH(blocks, (wf_cell){entry->number, band->number});
}
