// Where cells and objects stand, in each orientation. Sizes are rounded as Tiled rounds them.
#include "world/tiled/reader.h"

enum { CURVE_POINTS = 24 };

// Along the staggered axis: how far a cell's point sticks out, and how far apart the cells are.
typedef struct stagger {
    int tip, pitch;
} stagger;

static stagger stagger_of(const wf_tiled_map *map) {
    int length = (map->stagger_x ? map->tile_width : map->tile_height) & ~1;
    int tip = (length - map->hex_side) / 2;
    return (stagger){tip, tip + map->hex_side};
}

static bool is_shifted(const wf_tiled_map *map, int line) {
    return (line & 1) != map->stagger_even;
}

static wf_lattice staggered_lattice(const wf_tiled_map *map) {
    wf_lattice lattice = {.size = {map->tile_width & ~1, map->tile_height & ~1}};
    int pitch = stagger_of(map).pitch;
    lattice.step =
        map->stagger_x ? (wf_xy){2 * pitch, lattice.size.y / 2} : (wf_xy){lattice.size.x, pitch};
    lattice.shift[!map->stagger_even] = lattice.step.x / 2;
    return lattice;
}

void wf_tiled_lay_out(wf_tiled_map *map, wf_xy skew) {
    wf_xy size = {map->tile_width, map->tile_height};
    map->lattice = (wf_lattice){.size = {size.x + fabs(skew.x), size.y + fabs(skew.y)},
                                .origin = {fmin(skew.x, 0), fmin(skew.y, 0)},
                                .step = size,
                                .skew = skew};
    if (map->orientation >= WF_STAGGERED) map->lattice = staggered_lattice(map);
    if (map->orientation != WF_ISOMETRIC) return;
    map->lattice.step.y = size.y / 2;
    map->lattice.origin.x = floor(map->height * size.x / 2) - floor(size.x / 2);
    map->lattice.shift[1] = floor(size.x / 2);
}

wf_cell wf_tiled_slot(const wf_tiled_map *map, wf_cell cell) {
    if (map->orientation == WF_ISOMETRIC)
        return (wf_cell){wf_floor_divide(cell.x - cell.y, 2), cell.x + cell.y};
    if (!map->stagger_x) return cell;
    return (wf_cell){wf_floor_divide(cell.x, 2), 2 * cell.y + is_shifted(map, cell.x)};
}

wf_cell wf_tiled_cell_of_slot(const wf_tiled_map *map, wf_cell slot) {
    int half = wf_floor_divide(slot.y, 2);
    if (map->orientation == WF_ISOMETRIC) return (wf_cell){slot.y - half + slot.x, half - slot.x};
    return map->stagger_x ? (wf_cell){2 * slot.x + is_shifted(map, slot.y), half} : slot;
}

wf_box wf_tiled_slot_box(const wf_tiled_map *map, wf_cell slot) {
    const wf_lattice *lattice = &map->lattice;
    double left = lattice->origin.x + slot.x * lattice->step.x + lattice->shift[slot.y & 1],
           top = lattice->origin.y + slot.y * lattice->step.y;
    left += slot.y * lattice->skew.x;
    top += slot.x * lattice->skew.y;
    return (wf_box){left, top, left + lattice->size.x, top + lattice->size.y};
}

// Held to where no map has cells, and no sum of two overflows.
static int steps_to(double pixel, double origin, double step) {
    return (int)fmin(fmax(floor((pixel - origin) / step), -(1 << 28)), 1 << 28);
}

// From cells to pixels, in an orthogonal or oblique map.
static wf_affine skewed_grid(const wf_lattice *lattice) {
    return (wf_affine){
        {lattice->step.x, lattice->skew.y}, {lattice->skew.x, lattice->step.y}, {0, 0}};
}

static wf_cell_range skewed_cells_over(const wf_lattice *lattice, wf_box pixels) {
    wf_affine to_cells = {0};
    wf_affine_invert(skewed_grid(lattice), &to_cells);
    wf_box cells = wf_affine_bounds(to_cells, pixels);
    return (wf_cell_range){{steps_to(cells.left, 0, 1), steps_to(cells.top, 0, 1)},
                           {steps_to(cells.right, 0, 1), steps_to(cells.bottom, 0, 1)}};
}

wf_cell_range wf_tiled_slots_over(const wf_tiled_map *map, wf_box pixels) {
    const wf_lattice *lattice = &map->lattice;
    // The corners of a cell's box lie no further than this from the cell.
    double corner = fmax(fabs(lattice->skew.x), fabs(lattice->skew.y));
    if (corner > 0) return skewed_cells_over(lattice, wf_box_grown(pixels, corner));
    wf_xy origin = lattice->origin, step = lattice->step;
    double width = lattice->size.x + fmax(lattice->shift[0], lattice->shift[1]);
    return (wf_cell_range){
        {steps_to(pixels.left - width, origin.x, step.x) + 1,
         steps_to(pixels.top - lattice->size.y, origin.y, step.y) + 1},
        {steps_to(pixels.right, origin.x, step.x), steps_to(pixels.bottom, origin.y, step.y)}};
}

int wf_tiled_cell_outline(const wf_tiled_map *map, wf_xy corners[WF_CELL_CORNERS]) {
    const wf_lattice *lattice = &map->lattice;
    wf_xy size = lattice->size;
    if (map->orientation <= WF_OBLIQUE) {
        wf_affine grid = skewed_grid(lattice);
        grid.origin = (wf_xy){-lattice->origin.x, -lattice->origin.y};
        for (int i = 0; i < 4; i++)
            corners[i] = wf_affine_apply(grid, (wf_xy){i == 1 || i == 2, i >= 2});
        return 4;
    }
    // Worked out for rows that are staggered, and turned over for columns.
    double width = map->stagger_x ? size.y : size.x, tip = stagger_of(map).tip,
           side = map->hex_side;
    if (map->orientation == WF_ISOMETRIC) tip = size.y / 2;
    wf_xy all[] = {{width / 2, 0},  {width, tip}, {width / 2, 2 * tip + side},
                   {0, tip + side}, {0, tip},     {width, tip + side}};
    static const int diamond[] = {0, 1, 2, 3}, hexagon[] = {0, 1, 5, 2, 3, 4};
    int count = map->hex_side ? WF_COUNT(hexagon) : WF_COUNT(diamond);
    for (int i = 0; i < count; i++) {
        wf_xy corner = all[(map->hex_side ? hexagon : diamond)[i]];
        corners[i] = map->stagger_x ? (wf_xy){corner.y, corner.x} : corner;
    }
    return count;
}

// How far a point is outside a convex outline. Negative inside it.
static double distance_outside(wf_points outline, wf_xy point, double winding) {
    double furthest = -INFINITY;
    for (int i = 0; i < outline.count; i++) {
        wf_xy a = outline.items[i], b = outline.items[(i + 1) % outline.count];
        double across = (b.y - a.y) * (point.x - a.x) - (b.x - a.x) * (point.y - a.y);
        furthest = fmax(furthest, winding * across / hypot(b.x - a.x, b.y - a.y));
    }
    return furthest;
}

wf_cell wf_tiled_slot_at(const wf_tiled_map *map, wf_xy pixel) {
    const wf_lattice *lattice = &map->lattice;
    if (map->orientation == WF_OBLIQUE)
        return skewed_cells_over(lattice, wf_box_between(pixel, pixel)).first;
    wf_xy corners[WF_CELL_CORNERS];
    wf_points outline = {corners, wf_tiled_cell_outline(map, corners)};
    int lowest_row = steps_to(pixel.y, lattice->origin.y, lattice->step.y);
    wf_cell best = {0, lowest_row};
    double least = INFINITY;
    for (int row = lowest_row; row >= lowest_row - 1; row--) {
        double start = lattice->origin.x + lattice->shift[row & 1];
        wf_cell slot = {steps_to(pixel.x, start, lattice->step.x), row};
        wf_box box = wf_tiled_slot_box(map, slot);
        double outside = distance_outside(outline, (wf_xy){pixel.x - box.left, pixel.y - box.top},
                                          map->stagger_x ? -1 : 1);
        if (outside < least) best = slot;
        least = fmin(least, outside);
    }
    return best;
}

static wf_box staggered_box(const wf_tiled_map *map, wf_cell first, wf_cell count) {
    wf_xy size = map->lattice.size;
    if (map->stagger_x) {
        first = (wf_cell){first.y, first.x};
        count = (wf_cell){count.y, count.x};
    }
    double width = map->stagger_x ? size.y : size.x, pitch = stagger_of(map).pitch;
    wf_box box = {first.x * width, first.y * pitch, (first.x + count.x) * width,
                  (first.y + count.y) * pitch + stagger_of(map).tip};
    if (count.y > 1) box.right += width / 2;
    return map->stagger_x ? (wf_box){box.top, box.left, box.bottom, box.right} : box;
}

wf_box wf_tiled_cells_box(const wf_tiled_map *map, wf_cell_range cells) {
    wf_cell first = cells.first, count = {cells.last.x - first.x + 1, cells.last.y - first.y + 1};
    double width = map->tile_width, height = map->tile_height;
    if (map->orientation >= WF_STAGGERED) return staggered_box(map, first, count);
    if (map->orientation <= WF_OBLIQUE)
        return wf_affine_bounds(skewed_grid(&map->lattice),
                                (wf_box){first.x, first.y, first.x + count.x, first.y + count.y});
    double side = count.x + count.y, top = trunc((first.x + first.y) * height / 2),
           left = trunc((first.x - first.y - count.y) * width / 2) + floor(map->height * width / 2);
    return (wf_box){left, top, left + floor(side * width / 2), top + floor(side * height / 2)};
}

// Fits a picture of `size` into `room`, whose bottom left is (0, 0), and flips it there.
static wf_affine fit(const wf_tiled_map *map, const wf_tileset *set, uint32_t cell, wf_xy size,
                     wf_xy room) {
    wf_xy scale = {room.x / size.x, room.y / size.y};
    if (set->keeps_aspect) scale.x = scale.y = fmin(scale.x, scale.y);
    wf_xy flip = {cell & WF_TILE_FLIP_X ? -1 : 1, cell & WF_TILE_FLIP_Y ? -1 : 1};
    wf_affine place = {{scale.x * flip.x, 0}, {0, scale.y * flip.y}, {0, 0}};
    if (map->orientation == WF_HEXAGONAL) {
        double angle = (cell & WF_TILE_DIAGONAL ? 60 : 0) + (cell & WF_TILE_TURN_120 ? 120 : 0);
        place = wf_affine_place((wf_xy){0}, angle, (wf_xy){place.across.x, place.down.y});
    } else if (cell & WF_TILE_DIAGONAL) {
        place = (wf_affine){{0, scale.x * flip.y}, {scale.y * flip.x, 0}, {0, 0}};
        room = (wf_xy){room.y, room.x};
    }
    wf_xy half = wf_affine_apply(place, (wf_xy){size.x / 2, size.y / 2});
    place.origin = (wf_xy){set->offset.x * scale.x + room.x / 2 - half.x,
                           set->offset.y * scale.y - room.y / 2 - half.y};
    return place;
}

wf_affine wf_tiled_cell_place(const wf_tiled_map *map, const wf_tileset *set, uint32_t cell,
                              wf_cell slot, wf_xy size) {
    wf_xy room = set->fits_grid ? (wf_xy){map->tile_width, map->tile_height} : size;
    wf_affine place = fit(map, set, cell, size, room);
    wf_box box = wf_tiled_slot_box(map, slot);
    // It stands on the corner where its cell's left and bottom sides meet.
    place.origin.x += box.left + (map->lattice.skew.x > 0 ? map->lattice.skew.x : 0);
    place.origin.y += ceil(box.bottom) - (map->lattice.skew.y > 0 ? map->lattice.skew.y : 0);
    return place;
}

// An isometric grid's own coordinates are in units of the cell's height, along each of its axes.
static wf_affine isometric_projection(wf_xy cell, wf_xy origin) {
    double across = cell.x / cell.y / 2;
    return (wf_affine){{across, 0.5}, {-across, 0.5}, origin};
}

static wf_affine projection_of(const wf_tiled_map *map) {
    wf_xy size = {map->tile_width, map->tile_height}, skew = map->lattice.skew;
    if (map->orientation != WF_ISOMETRIC)
        return (wf_affine){{1, skew.y / size.x}, {skew.x / size.y, 1}, {0, 0}};
    return isometric_projection(size, (wf_xy){floor(map->height * size.x / 2), 0});
}

// An object turns on the screen, after it is projected.
static wf_affine turned(wf_affine projection, const wf_tiled_object *object) {
    return wf_affine_place(wf_affine_apply(projection, object->at), object->angle, (wf_xy){1, 1});
}

static wf_affine projected(wf_affine projection, const wf_tiled_object *object) {
    return wf_affine_compose(turned(projection, object),
                             (wf_affine){projection.across, projection.down, {0, 0}});
}

wf_affine wf_tiled_tile_object_place(const wf_tiled_map *map, const wf_tileset *set,
                                     const wf_tiled_object *object, wf_xy size) {
    wf_xy room = {object->size.x != 0 ? object->size.x : size.x,
                  object->size.y != 0 ? object->size.y : size.y};
    wf_affine place = fit(map, set, object->cell, size, room);
    place.origin.x -= room.x * set->anchor.x;
    place.origin.y += room.y * (1 - set->anchor.y);
    return wf_affine_compose(turned(projection_of(map), object), place);
}

wf_affine wf_tiled_object_place(const wf_tiled_map *map, const wf_tiled_object *object) {
    return (object->text ? turned : projected)(projection_of(map), object);
}

wf_affine wf_tiled_shape_place(const wf_tileset *set, const wf_tiled_object *shape, wf_xy size) {
    if (set->grid.x < 1 || set->grid.y < 1) return projected(wf_affine_shift(0, 0), shape);
    wf_xy top = {set->grid.x / 2 - set->offset.x, size.y - set->grid.y - set->offset.y};
    return projected(isometric_projection(set->grid, top), shape);
}

wf_points wf_tiled_object_outline(const wf_tiled_object *object, wf_arena *arena) {
    if (object->shape == WF_TILED_POLYGON || object->shape == WF_TILED_POLYLINE)
        return object->points;
    wf_xy size = object->size, radius = {size.x / 2, size.y / 2};
    if (object->shape == WF_TILED_POINT || size.x == 0 || size.y == 0) return (wf_points){0};
    if (object->shape == WF_TILED_CAPSULE) radius.x = radius.y = fmin(radius.x, radius.y);
    bool curved = object->shape == WF_TILED_ELLIPSE || object->shape == WF_TILED_CAPSULE;
    if (!curved) radius = (wf_xy){0};
    int count = curved ? CURVE_POINTS : 4;
    wf_xy *points = WF_NEW(arena, wf_xy, count);
    for (int i = 0; i < count; i++) {
        double angle = (i + 0.5) * 2 * WF_PI / count, x = cos(angle), y = sin(angle);
        // The middle of each side touches the curve, so that the outline fills its box.
        double out = 1 / cos(WF_PI / count);
        points[i] = (wf_xy){(x > 0 ? size.x - radius.x : radius.x) + x * radius.x * out,
                            (y > 0 ? size.y - radius.y : radius.y) + y * radius.y * out};
    }
    return (wf_points){points, count};
}
