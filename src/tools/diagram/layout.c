// Pinned boxes keep their places. The others are arranged a block at a time, and each block goes
// near a pinned box that it is joined to, or else on shelves below everything.
#include "tools/diagram/layout.h"

#include <math.h>

enum { BLOCK_GAP = 44, NARROWEST_SHELF = 860, LARGEST_NEIGHBOUR = 2000, MOST_NUDGES = 32 };

typedef WF_ARRAY(wf_block) blocks;

static wf_rectangle spread(wf_rectangle frame, double factor) {
    return (wf_rectangle){frame.x * factor, frame.y * factor, frame.width, frame.height};
}

// Fills the grid with the pinned boxes that fit. Gives false if one does not, or unpins it.
static bool try_pins(wf_layout *layout, double factor, double margin, bool unpin) {
    layout->grid = wf_box_grid_new(layout->scratch, layout->diagram->boxes.count);
    WF_EACH (box, &layout->diagram->boxes) {
        if (!box->pinned) continue;
        wf_rectangle frame = spread(box->frame, factor);
        if (!wf_box_grid_find(&layout->grid, wf_rectangle_grown(frame, margin)))
            wf_box_grid_add(&layout->grid, frame);
        else if (unpin)
            box->pinned = false;
        else
            return false;
    }
    return true;
}

// Places that were chosen for smaller boxes keep their arrangement.
static void settle_pins(wf_layout *layout) {
    static const double factors[] = {1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4};
    for (int i = 0; i < WF_COUNT(factors); i++) {
        if (!try_pins(layout, factors[i], i ? BLOCK_GAP : 0, false)) continue;
        WF_EACH (box, &layout->diagram->boxes) box->frame = spread(box->frame, factors[i]);
        return;
    }
    try_pins(layout, 1, 0, true);
}

static int find_leader(int *leaders, int box) {
    while (leaders[box] != box) box = leaders[box] = leaders[leaders[box]];
    return box;
}

static bool is_inner(const wf_diagram *diagram, const wf_drawn_fiber *fiber) {
    return !diagram->boxes.items[fiber->from.box].pinned &&
           !diagram->boxes.items[fiber->to.box].pinned;
}

// `numbers` gets the block of each free box.
static blocks find_blocks(const wf_layout *layout, int *numbers) {
    const wf_diagram *diagram = layout->diagram;
    int *leaders = WF_NEW(layout->scratch, int, diagram->boxes.count);
    for (int i = 0; i < diagram->boxes.count; i++) leaders[i] = i;
    WF_EACH (fiber, &diagram->fibers) {
        if (!is_inner(diagram, fiber)) continue;
        int a = find_leader(leaders, fiber->from.box), b = find_leader(leaders, fiber->to.box);
        leaders[a > b ? a : b] = a > b ? b : a;
    }
    blocks found = {WF_NEW(layout->scratch, wf_block, diagram->boxes.count), 0, 0};
    for (int i = 0; i < diagram->boxes.count; i++) {
        if (diagram->boxes.items[i].pinned) continue;
        int leader = find_leader(leaders, i);
        numbers[i] = leader == i ? found.count++ : numbers[leader];
        WF_PUSH_IN(layout->scratch, &found.items[numbers[i]].boxes, i);
    }
    for (int i = 0; i < diagram->fibers.count; i++) {
        const wf_drawn_fiber *fiber = &diagram->fibers.items[i];
        if (is_inner(diagram, fiber))
            WF_PUSH_IN(layout->scratch, &found.items[numbers[fiber->from.box]].fibers, i);
    }
    return found;
}

static void shift(wf_rectangle *frame, wf_xy by) {
    frame->x += by.x;
    frame->y += by.y;
}

static void move_block(wf_layout *layout, wf_block *block, wf_xy to) {
    wf_xy by = {to.x - block->bounds.x, to.y - block->bounds.y};
    shift(&block->bounds, by);
    WF_EACH (box, &block->boxes) shift(&layout->diagram->boxes.items[*box].frame, by);
    WF_EACH (fiber, &block->fibers) {
        shift(&layout->diagram->fibers.items[*fiber].label_frame, by);
        WF_EACH (stretch, &layout->courses[*fiber].stretches)
            *stretch =
                (wf_stretch){stretch->x + by.x, stretch->from_y + by.y, stretch->to_y + by.y};
    }
}

// Below the pinned box that leads into the block, or above the one that it leads to, and then
// as far to the right as it takes.
static bool place_beside(wf_layout *layout, wf_block *block, const wf_drawn_fiber *fiber) {
    const wf_node_box *from = &layout->diagram->boxes.items[fiber->from.box],
                      *to = &layout->diagram->boxes.items[fiber->to.box];
    wf_rectangle pinned = from->pinned ? from->frame : to->frame,
                 loose = from->pinned ? to->frame : from->frame, area = block->bounds;
    if (fmax(area.width, area.height) > LARGEST_NEIGHBOUR) return false;
    area.x += wf_rectangle_middle(pinned).x - wf_rectangle_middle(loose).x;
    area.y =
        from->pinned ? pinned.y + pinned.height + BLOCK_GAP : pinned.y - BLOCK_GAP - area.height;
    for (int i = 0; i < MOST_NUDGES; i++) {
        const wf_rectangle *obstacle =
            wf_box_grid_find(&layout->grid, wf_rectangle_grown(area, BLOCK_GAP / 2.0));
        if (!obstacle) {
            move_block(layout, block, (wf_xy){area.x, area.y});
            return true;
        }
        area.x = obstacle->x + obstacle->width + BLOCK_GAP;
    }
    return false;
}

static void add_to_grid(wf_layout *layout, const wf_block *block) {
    WF_EACH (box, &block->boxes)
        wf_box_grid_add(&layout->grid, layout->diagram->boxes.items[*box].frame);
}

// `taken` holds all that is placed, and is empty if nothing is.
static void shelve(wf_layout *layout, const blocks *all, const bool *placed, wf_rectangle taken) {
    double area = 0;
    WF_EACH (block, all)
        area += (block->bounds.width + BLOCK_GAP) * (block->bounds.height + BLOCK_GAP);
    double right = taken.x + fmax(sqrt(area), NARROWEST_SHELF);
    double next_shelf = taken.height > 0 ? taken.y + taken.height + BLOCK_GAP : 0;
    wf_xy at = {taken.x, next_shelf};
    for (int i = 0; i < all->count; i++) {
        wf_block *block = &all->items[i];
        if (placed[i]) continue;
        if (at.x > taken.x && at.x + block->bounds.width > right) at = (wf_xy){taken.x, next_shelf};
        move_block(layout, block, at);
        add_to_grid(layout, block);
        at.x += block->bounds.width + BLOCK_GAP;
        next_shelf = fmax(next_shelf, at.y + block->bounds.height + BLOCK_GAP);
    }
}

static void place_blocks(wf_layout *layout) {
    const wf_diagram *diagram = layout->diagram;
    int *numbers = WF_NEW(layout->scratch, int, diagram->boxes.count);
    blocks all = find_blocks(layout, numbers);
    WF_EACH (block, &all) wf_arrange_block(layout, block);

    wf_rectangle taken = {0};
    WF_EACH (box, &diagram->boxes)
        if (box->pinned)
            taken = taken.height > 0 ? wf_rectangle_union(taken, box->frame) : box->frame;
    bool *placed = WF_NEW(layout->scratch, bool, diagram->boxes.count);
    WF_EACH (fiber, &diagram->fibers) {
        bool from_pinned = diagram->boxes.items[fiber->from.box].pinned;
        int number = numbers[from_pinned ? fiber->to.box : fiber->from.box];
        if (from_pinned == diagram->boxes.items[fiber->to.box].pinned || placed[number]) continue;
        placed[number] = place_beside(layout, &all.items[number], fiber);
        if (!placed[number]) continue;
        add_to_grid(layout, &all.items[number]);
        taken = wf_rectangle_union(taken, all.items[number].bounds);
    }
    shelve(layout, &all, placed, taken);
}

static wf_rectangle bounds_of(const wf_diagram *diagram) {
    wf_rectangle bounds = diagram->boxes.items[0].frame;
    WF_EACH (box, &diagram->boxes) bounds = wf_rectangle_union(bounds, box->frame);
    WF_EACH (section, &diagram->sections) bounds = wf_rectangle_union(bounds, section->frame);
    WF_EACH (fiber, &diagram->fibers) {
        if (fiber->label) bounds = wf_rectangle_union(bounds, fiber->label_frame);
        WF_EACH (point, &fiber->curve)
            bounds = wf_rectangle_union(bounds, (wf_rectangle){.x = point->x, .y = point->y});
    }
    return bounds;
}

void wf_diagram_lay_out(wf_diagram *diagram, wf_arena *arena) {
    if (!diagram->boxes.count) return;
    wf_arena scratch = {0};
    wf_layout layout = {.diagram = diagram,
                        .scratch = &scratch,
                        .courses = WF_NEW(&scratch, wf_course, diagram->fibers.count),
                        .ranks = WF_NEW(&scratch, int, diagram->boxes.count),
                        .vertices = WF_NEW(&scratch, int, diagram->boxes.count)};
    settle_pins(&layout);
    place_blocks(&layout);
    wf_route_fibers(&layout, arena);
    diagram->bounds = bounds_of(diagram);
    wf_arena_free(&scratch);
}
