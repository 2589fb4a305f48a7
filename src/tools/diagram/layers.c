// Arranges one block in layers. Boxes take the odd layers, and labels the even ones between them.
// A fiber has a vertex of its own in each layer that it passes, which keeps it clear of boxes.
#include <math.h>

#include "tools/diagram/layout.h"

enum { SWAY_GAP = 17, MOST_EXTRA_GAP = 60, LANE_GAP = 24 };
enum { ENTRY = WF_ARROW_LENGTH + 2, TURN_ROOM = 16 };
// Vertices for passing fibers could number boxes times fibers. Past this many, the longest
// fibers run in lanes beside the block instead.
enum { PASSES_PER_FIBER = 12, FREE_PASSES = 2000 };

typedef struct channel {
    int fiber;
    int top, bottom; // The layers that it passes.
    int first;       // Its vertex in the top one; the others follow. -1: it takes a lane.
    int lane;
} channel;

typedef struct band {
    double top, height;
    double headroom, footroom; // For arrows and turns. Other fibers go straight through these.
} band;

typedef struct arrangement {
    wf_layout *layout;
    wf_block *block;
    wf_layers layers;
    WF_ARRAY(channel) channels;
    band *bands; // By layer.
} arrangement;

static int layer_of(const arrangement *a, int box) { return 2 * a->layout->ranks[box] + 1; }

static wf_drawn_fiber *fiber_of(const arrangement *a, const channel *p) {
    return &a->layout->diagram->fibers.items[p->fiber];
}

static bool returns(const arrangement *a, const channel *p) {
    return a->layout->courses[p->fiber].returns;
}

// A label is near the start of its fiber, unless it only names the input at the end.
static int label_layer(const arrangement *a, const channel *p) {
    const wf_drawn_fiber *fiber = fiber_of(a, p);
    bool at_end = fiber->enters_input && fiber->kind == WF_FIBER_ALWAYS;
    return at_end != returns(a, p) ? p->bottom : p->top;
}

static int add_vertex(wf_layers *layers, wf_layout_vertex vertex) {
    WF_PUSH_IN(layers->arena, &layers->vertices, vertex);
    return layers->vertices.count - 1;
}

static void join(wf_layers *layers, int upper, int lower) {
    WF_PUSH_IN(layers->arena, &layers->vertices.items[upper].below, lower);
    WF_PUSH_IN(layers->arena, &layers->vertices.items[lower].above, upper);
}

static void find_channels(arrangement *a) {
    WF_EACH (number, &a->block->fibers) {
        const wf_drawn_fiber *fiber = &a->layout->diagram->fibers.items[*number];
        int from = layer_of(a, fiber->from.box), to = layer_of(a, fiber->to.box);
        bool back = a->layout->courses[*number].returns = to <= from;
        WF_PUSH_IN(a->layers.arena, &a->channels,
                   (channel){*number, back ? to : from + 1, back ? from : to - 1, -1, 0});
    }
}

static int longest_affordable(const arrangement *a) {
    int *counts = WF_NEW(a->layers.arena, int, a->layers.count);
    WF_EACH (p, &a->channels) counts[p->bottom - p->top]++;
    int64_t budget = FREE_PASSES + (int64_t)PASSES_PER_FIBER * a->channels.count;
    int length = 0;
    while (length < a->layers.count && (budget -= (int64_t)counts[length] * (length + 1)) >= 0)
        length++;
    return length;
}

static void add_channel(arrangement *a, channel *p) {
    wf_layers *layers = &a->layers;
    const wf_drawn_fiber *fiber = fiber_of(a, p);
    p->first = layers->vertices.count;
    for (int layer = p->top; layer <= p->bottom; layer++) {
        double width = layer == label_layer(a, p) ? fiber->label_frame.width : 0;
        int vertex = add_vertex(layers, (wf_layout_vertex){.layer = layer, .width = width});
        if (layer > p->top) join(layers, vertex - 1, vertex);
    }
    int last = layers->vertices.count - 1, from = a->layout->vertices[fiber->from.box],
        to = a->layout->vertices[fiber->to.box];
    if (!returns(a, p)) {
        join(layers, from, p->first);
        join(layers, last, to);
        return;
    }
    int upper = add_vertex(layers, (wf_layout_vertex){.layer = p->top - 1, .is_turn = true}),
        lower = add_vertex(layers, (wf_layout_vertex){.layer = p->bottom + 1, .is_turn = true});
    join(layers, upper, to);
    join(layers, upper, p->first);
    join(layers, from, lower);
    join(layers, last, lower);
}

static void build_layers(arrangement *a) {
    WF_EACH (box, &a->block->boxes) {
        wf_layout_vertex vertex = {.layer = layer_of(a, *box),
                                   .width = a->layout->diagram->boxes.items[*box].frame.width,
                                   .is_box = true};
        a->layout->vertices[*box] = add_vertex(&a->layers, vertex);
        if (a->layers.count < vertex.layer + 2) a->layers.count = vertex.layer + 2;
    }
    find_channels(a);
    int longest = longest_affordable(a);
    WF_EACH (p, &a->channels)
        if (p->bottom - p->top < longest) add_channel(a, p);
}

// A fiber that goes far sideways needs more room to do it in.
static double extra_gap(const wf_layers *layers, int layer) {
    double widest = 0;
    WF_EACH (number, &layers->rows[layer]) {
        const wf_layout_vertex *vertex = &layers->vertices.items[*number];
        WF_EACH (other, &vertex->above)
            widest = fmax(widest, fabs(vertex->x - layers->vertices.items[*other].x));
    }
    return floor(fmin(widest / 8, MOST_EXTRA_GAP));
}

static void stack_bands(arrangement *a) {
    band *bands = a->bands = WF_NEW(a->layers.arena, band, a->layers.count);
    for (int i = 1; i < a->layers.count; i += 2) bands[i].headroom = ENTRY;
    WF_EACH (box, &a->block->boxes) {
        band *own = &bands[layer_of(a, *box)];
        own->height = fmax(own->height, a->layout->diagram->boxes.items[*box].frame.height);
    }
    WF_EACH (p, &a->channels) {
        band *own = &bands[label_layer(a, p)];
        own->height = fmax(own->height, fiber_of(a, p)->label_frame.height);
        if (!returns(a, p)) continue;
        bands[p->top].headroom = ENTRY + TURN_ROOM;
        bands[p->bottom].footroom = TURN_ROOM;
    }
    for (int i = 1; i < a->layers.count; i++)
        bands[i].top = bands[i - 1].top + bands[i - 1].height + bands[i - 1].footroom + SWAY_GAP +
                       extra_gap(&a->layers, i) + bands[i].headroom;
}

// Fibers share a lane when one ends above the other's start.
static void share_lanes(arrangement *a) {
    wf_arena *arena = a->layers.arena;
    wf_integers *starting = WF_NEW(arena, wf_integers, a->layers.count),
                *ending = WF_NEW(arena, wf_integers, a->layers.count), spare = {0};
    for (int i = a->channels.count - 1; i >= 0; i--)
        if (a->channels.items[i].first < 0)
            WF_PUSH_IN(arena, &starting[a->channels.items[i].top], i);
    for (int layer = 0, lanes = 0; layer < a->layers.count; layer++) {
        WF_EACH (number, &starting[layer]) {
            channel *p = &a->channels.items[*number];
            p->lane = spare.count ? spare.items[--spare.count] : lanes++;
            WF_PUSH_IN(arena, &ending[p->bottom + 1], p->lane);
        }
        WF_EACH (lane, &ending[layer]) WF_PUSH_IN(arena, &spare, *lane);
    }
}

static double channel_x(const arrangement *a, const channel *p, int layer, double right) {
    return p->first < 0 ? right + LANE_GAP * (p->lane + 1)
                        : a->layers.vertices.items[p->first + layer - p->top].x;
}

static void add_stretch(arrangement *a, const channel *p, double x, int top, int bottom) {
    double upper = a->bands[top].top, lower = a->bands[bottom].top + a->bands[bottom].height;
    if (upper == lower) return; // A layer with no labels has nothing to go round.
    if (!returns(a, p) || top != p->top) upper -= a->bands[top].headroom;
    if (!returns(a, p) || bottom != p->bottom) lower += a->bands[bottom].footroom;
    wf_stretch stretch =
        returns(a, p) ? (wf_stretch){x, lower, upper} : (wf_stretch){x, upper, lower};
    WF_PUSH_IN(a->layout->scratch, &a->layout->courses[p->fiber].stretches, stretch);
    a->block->bounds =
        wf_rectangle_union(a->block->bounds, (wf_rectangle){x, upper, 0, lower - upper});
}

static void plot_course(arrangement *a, const channel *p, double right) {
    wf_drawn_fiber *fiber = fiber_of(a, p);
    wf_course *course = &a->layout->courses[p->fiber];
    wf_rectangle from = a->layout->diagram->boxes.items[fiber->from.box].frame,
                 to = a->layout->diagram->boxes.items[fiber->to.box].frame;
    const band *start = &a->bands[layer_of(a, fiber->from.box)],
               *end = &a->bands[layer_of(a, fiber->to.box)];
    double leaves = from.y + start->height + (course->returns ? 0 : start->footroom),
           arrives = to.y - (course->returns ? ENTRY : end->headroom);
    WF_PUSH_IN(a->layout->scratch, &course->stretches,
               (wf_stretch){wf_rectangle_middle(from).x, from.y + from.height, leaves});
    if (p->first < 0) add_stretch(a, p, channel_x(a, p, p->top, right), p->top, p->bottom);
    for (int i = 0; p->first >= 0 && i <= p->bottom - p->top; i++) {
        int layer = course->returns ? p->bottom - i : p->top + i;
        add_stretch(a, p, channel_x(a, p, layer, right), layer, layer);
    }
    WF_PUSH_IN(a->layout->scratch, &course->stretches,
               (wf_stretch){wf_rectangle_middle(to).x, arrives, to.y - WF_ARROW_LENGTH});
    if (course->returns) {
        wf_rectangle turns = {to.x, arrives - TURN_ROOM, 0, leaves - arrives + 2 * TURN_ROOM};
        a->block->bounds = wf_rectangle_union(a->block->bounds, turns);
    }
    if (!fiber->label) return;
    const band *own = &a->bands[label_layer(a, p)];
    wf_rectangle *label = &fiber->label_frame;
    label->x = channel_x(a, p, label_layer(a, p), right) - label->width / 2;
    label->y = own->top + (own->height - label->height) / 2;
    a->block->bounds = wf_rectangle_union(a->block->bounds, *label);
}

void wf_arrange_block(wf_layout *layout, wf_block *block) {
    wf_arena arena = {0};
    arrangement a = {.layout = layout, .block = block, .layers.arena = &arena};
    wf_rank_block(layout, block);
    build_layers(&a);
    wf_order_layers(&a.layers);
    wf_align_layers(&a.layers);
    stack_bands(&a);
    share_lanes(&a);
    WF_EACH (box, &block->boxes) {
        const wf_layout_vertex *vertex = &a.layers.vertices.items[layout->vertices[*box]];
        wf_rectangle *frame = &layout->diagram->boxes.items[*box].frame;
        frame->x = vertex->x - frame->width / 2;
        frame->y = a.bands[vertex->layer].top;
        block->bounds =
            box == block->boxes.items ? *frame : wf_rectangle_union(block->bounds, *frame);
    }
    double right = -INFINITY;
    WF_EACH (vertex, &a.layers.vertices) right = fmax(right, vertex->x + vertex->width / 2);
    WF_EACH (p, &a.channels) plot_course(&a, p, right);
    wf_arena_free(&arena);
}
