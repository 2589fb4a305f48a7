// Finding the figures in view, and putting them in order. A figure that moves out of sight is filed
// again as it moves, so a frame does no work for what it cannot see. One that moves in sight
// roams: it leaves the tree for a list, since each frame has to visit it anyway.
#include "base/polygon.h"
#include "world/core/store.h"
#include "world/scene/internal.h"

// A leaf is larger than its figure by this many pixels and ticks of travel, so that most moves
// leave the tree alone.
enum { SLACK_PIXELS = 16, SLACK_TICKS = 90 };
// A figure counts as in sight for this long, since a slow frame may span several ticks.
enum { SIGHT_TICKS = 8 };

// Holds the figure at every moment of the last tick.
static wf_box swept_bounds(const wf_figure *figure, bool travelled) {
    const wf_transform *a = travelled ? &figure->from : &figure->now, *b = &figure->now;
    wf_box own = figure->extent.bounds;
    if (a->angle == b->angle)
        return wf_box_union(wf_affine_bounds(wf_transform_map(a), own),
                            wf_affine_bounds(wf_transform_map(b), own));
    double reach = fmax(-own.left, own.right) * fmax(fabs(a->scale_x), fabs(b->scale_x)) +
                   fmax(-own.top, own.bottom) * fmax(fabs(a->scale_y), fabs(b->scale_y));
    return wf_box_grown(wf_box_between((wf_xy){a->x, a->y}, (wf_xy){b->x, b->y}), reach);
}

static void drop_leaf(wf_figure *figure) {
    if (figure->leaf) wf_tree_remove(figure->tree, figure->leaf);
    figure->leaf = NULL;
}

void wf_figure_unindex(wf_figure *figure) {
    drop_leaf(figure);
    wf_list_remove(&figure->waiting);
}

static bool is_in_sight(const wf_scenery *scenery, const wf_figure *figure) {
    return scenery->tick < figure->in_sight_until;
}

void wf_figure_reindex(wf_scenery *scenery, wf_figure *figure) {
    bool travelled = figure->travelled == scenery->tick;
    wf_box box = swept_bounds(figure, travelled);
    if (figure->leaf && cpBBContainsBB(figure->leaf->bounds, wf_to_bb(box))) return;
    drop_leaf(figure);
    bool is_unmeasured = figure->waiting.next;
    if (travelled && !is_unmeasured && is_in_sight(scenery, figure)) {
        wf_list_append(&scenery->roaming, &figure->waiting);
        return;
    }
    if (travelled) {
        wf_xy step = {figure->now.x - figure->from.x, figure->now.y - figure->from.y};
        wf_xy ahead = {cpfclamp(step.x * SLACK_TICKS, -256, 256),
                       cpfclamp(step.y * SLACK_TICKS, -256, 256)};
        box = wf_box_union(box, wf_box_shifted(box, ahead));
    }
    figure->leaf = wf_tree_insert(figure->tree, figure, wf_to_bb(wf_box_grown(box, SLACK_PIXELS)));
}

// NULL if every plane is taken by another parallax.
static wf_tree *tree_for(wf_scenery *scenery, wf_xy parallax) {
    wf_parallax_plane *vacant = NULL;
    for (wf_parallax_plane *plane = scenery->planes; plane < scenery->planes + WF_PLANES; plane++) {
        if (plane->parallax.x == parallax.x && plane->parallax.y == parallax.y) return &plane->tree;
        if (!vacant && plane != scenery->planes && !plane->tree.root) vacant = plane;
    }
    if (!vacant) return NULL;
    vacant->parallax = parallax;
    return &vacant->tree;
}

static void index_by_extent(wf_scenery *scenery, wf_figure *figure) {
    wf_tree *tree = figure->extent.everywhere ? NULL : tree_for(scenery, figure->extent.parallax);
    wf_list_remove(&figure->waiting);
    if (tree != figure->tree) drop_leaf(figure);
    figure->tree = tree;
    if (tree)
        wf_figure_reindex(scenery, figure);
    else
        wf_list_append(&scenery->everywhere, &figure->waiting);
}

bool wf_figure_measure(wf_world *world, wf_figure *figure, wf_extent *extent) {
    const wf_scenery *scenery = wf_scenery_of(world);
    *extent = (wf_extent){.parallax = {1, 1}};
    return scenery->measure && scenery->measure(scenery->user, world, figure, extent);
}

static void file(wf_world *world, wf_figure *figure) {
    if (wf_figure_measure(world, figure, &figure->extent))
        index_by_extent(wf_scenery_of(world), figure);
    else
        wf_figure_unindex(figure);
}

void wf_figure_refresh(wf_world *world, wf_figure *figure) {
    if (figure->leaf) {
        file(world, figure);
        return;
    }
    wf_list_remove(&figure->waiting);
    wf_list_append(&wf_scenery_of(world)->unmeasured, &figure->waiting);
}

static void sight(void *item, void *user) {
    wf_figure *figure = item;
    wf_scenery *scenery = user;
    figure->in_sight_until = scenery->tick + SIGHT_TICKS;
    WF_PUSH(&scenery->seen, (wf_sighting){figure, figure->order, figure->extent.layer, 0});
}

static cpBB visible_with_parallax(wf_box visible, wf_xy scroll, wf_xy parallax) {
    wf_xy shift = wf_parallax_shift(parallax, scroll);
    return wf_to_bb(wf_box_shifted(visible, (wf_xy){-shift.x, -shift.y}));
}

static void look_for_roamer(wf_scenery *scenery, wf_figure *figure, wf_box visible, wf_xy scroll) {
    wf_box box = swept_bounds(figure, figure->travelled == scenery->tick);
    if (cpBBIntersects(wf_to_bb(wf_box_grown(box, SLACK_PIXELS)),
                       visible_with_parallax(visible, scroll, figure->extent.parallax)))
        sight(figure, scenery);
    else if (!is_in_sight(scenery, figure))
        index_by_extent(scenery, figure);
}

wf_sightings *wf_scene_look(wf_world *world, wf_box visible, wf_xy scroll) {
    wf_scenery *scenery = wf_scenery_of(world);
    wf_heap *outer = wf_heap_use(world->heap);
    WF_EACH_LINK (link, &scenery->unmeasured) file(world, WF_OWNER(link, wf_figure, waiting));
    scenery->seen.count = scenery->pieces.count = 0;
    WF_EACH_LINK (link, &scenery->everywhere) sight(WF_OWNER(link, wf_figure, waiting), scenery);
    for (const wf_parallax_plane *plane = scenery->planes; plane < scenery->planes + WF_PLANES;
         plane++)
        wf_tree_query(&plane->tree, visible_with_parallax(visible, scroll, plane->parallax), sight,
                      scenery);
    WF_EACH_LINK (link, &scenery->roaming)
        look_for_roamer(scenery, WF_OWNER(link, wf_figure, waiting), visible, scroll);
    wf_heap_use(outer);
    return &scenery->seen;
}

enum { ORDER_BYTES = 8, KEY_BYTES = 12 };

static unsigned key_byte(const wf_sighting *sighting, int byte) {
    if (byte < ORDER_BYTES) return (uint8_t)(sighting->order >> 8 * byte);
    return (uint8_t)(((uint32_t)sighting->layer ^ 0x80000000U) >> 8 * (byte - ORDER_BYTES));
}

static void sort_by_byte(const wf_sightings *from, wf_sightings *to, int byte) {
    int starts[257] = {0};
    WF_EACH (sighting, from) starts[key_byte(sighting, byte) + 1]++;
    for (int i = 1; i < 256; i++) starts[i] += starts[i - 1];
    WF_EACH (sighting, from) to->items[starts[key_byte(sighting, byte)]++] = *sighting;
}

// A radix sort, over those bytes of the keys that differ. qsort would allocate on every frame.
void wf_scene_sort(wf_world *world) {
    wf_scenery *scenery = wf_scenery_of(world);
    wf_sightings *seen = &scenery->seen, *spare = &scenery->sorting;
    wf_sighting differences = {.layer = 0};
    spare->count = 0;
    wf_heap *outer = wf_heap_use(world->heap);
    WF_EACH (sighting, seen) {
        differences.order |= sighting->order ^ seen->items[0].order;
        differences.layer |= sighting->layer ^ seen->items[0].layer;
        WF_PUSH(spare, *sighting);
    }
    for (int byte = 0; byte < KEY_BYTES; byte++) {
        if (key_byte(&differences, byte) == key_byte(&(wf_sighting){0}, byte)) continue;
        sort_by_byte(seen, spare, byte);
        wf_sightings sorted = *spare;
        *spare = *seen;
        *seen = sorted;
    }
    if (world->y_sort) wf_scene_sort_by_y(world);
    if (scenery->pointer.lifts) wf_scene_lift(world);
    wf_heap_use(outer);
}

void wf_figure_triangulate(const wf_world *world, wf_figure *figure, wf_points polygon) {
    wf_heap *outer = wf_heap_use(world->heap);
    if (!figure->triangles.count) wf_triangulate(polygon, &figure->triangles);
    wf_heap_use(outer);
}
