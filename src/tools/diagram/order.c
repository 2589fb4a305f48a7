// Orders each layer so that few fibers cross: sweeps down and up move each vertex to the mean
// place of its neighbours, and the best order seen is kept.
#include <string.h>

#include "base/random.h"
#include "tools/diagram/layout.h"

enum { SWEEPS = 8, MOST_ATTEMPTS = 24, VERTICES_TO_SPEND = 6000 };

typedef struct mover {
    double wish;
    int tie, vertex;
} mover;

typedef struct ordering {
    wf_layers *layers;
    wf_layout_vertex *vertices;
    mover *movers;
    int *tree; // Counts edges by where they end, as a Fenwick tree.
    int *best; // The place of each vertex.
    int64_t fewest;
} ordering;

// Depth first, which already leaves a tree with no crossing.
static void order_by_walking(wf_layers *layers) {
    bool *seen = WF_NEW(layers->arena, bool, layers->vertices.count);
    wf_integers stack = {0};
    for (int start = 0; start < layers->vertices.count; start++) {
        WF_PUSH_IN(layers->arena, &stack, start);
        while (stack.count) {
            int number = stack.items[--stack.count];
            wf_layout_vertex *vertex = &layers->vertices.items[number];
            if (seen[number]) continue;
            seen[number] = true;
            vertex->place = layers->rows[vertex->layer].count;
            WF_PUSH_IN(layers->arena, &layers->rows[vertex->layer], number);
            for (int i = vertex->below.count - 1; i >= 0; i--)
                WF_PUSH_IN(layers->arena, &stack, vertex->below.items[i]);
        }
    }
}

static int64_t crossings_above(const ordering *o, int layer) {
    int size = o->layers->rows[layer].count;
    int64_t crossings = 0, edges = 0;
    memset(o->tree, 0, sizeof(int) * (size_t)(size + 1));
    WF_EACH (upper, &o->layers->rows[layer - 1]) {
        const wf_integers *below = &o->vertices[*upper].below;
        WF_EACH (lower, below) {
            crossings += edges;
            for (int i = o->vertices[*lower].place + 1; i > 0; i -= i & -i) crossings -= o->tree[i];
        }
        WF_EACH (lower, below)
            for (int i = o->vertices[*lower].place + 1; i <= size; i += i & -i) o->tree[i]++;
        edges += below->count;
    }
    return crossings;
}

static void keep_if_best(ordering *o) {
    int64_t crossings = 0;
    for (int layer = 1; layer < o->layers->count; layer++) crossings += crossings_above(o, layer);
    if (crossings >= o->fewest) return;
    o->fewest = crossings;
    for (int i = 0; i < o->layers->vertices.count; i++) o->best[i] = o->vertices[i].place;
}

static int compare_movers(const void *left, const void *right) {
    const mover *a = left, *b = right;
    return a->wish != b->wish ? (a->wish < b->wish ? -1 : 1) : a->tie - b->tie;
}

static const wf_integers *guides(const ordering *o, int vertex, bool down) {
    return down ? &o->vertices[vertex].above : &o->vertices[vertex].below;
}

// A vertex with no neighbour on that side stays where it is.
static void sort_row(ordering *o, wf_integers *row, bool down, bool swap_ties) {
    int count = 0;
    WF_EACH (vertex, row) {
        const wf_integers *neighbours = guides(o, *vertex, down);
        double sum = 0;
        WF_EACH (neighbour, neighbours) sum += o->vertices[*neighbour].place;
        if (!neighbours->count) continue;
        o->movers[count] = (mover){sum / neighbours->count, swap_ties ? -count : count, *vertex};
        count++;
    }
    qsort(o->movers, (size_t)count, sizeof(mover), compare_movers);
    for (int place = 0, next = 0; place < row->count; place++) {
        if (guides(o, row->items[place], down)->count) row->items[place] = o->movers[next++].vertex;
        o->vertices[row->items[place]].place = place;
    }
}

static void shuffle_row(ordering *o, wf_integers *row, wf_random *random) {
    for (int place = row->count - 1; place >= 0; place--) {
        int other = (int)(wf_random_bits(random) % (uint64_t)(place + 1)),
            vertex = row->items[other];
        row->items[other] = row->items[place];
        row->items[place] = vertex;
        o->vertices[vertex].place = place;
    }
}

static void improve(ordering *o) {
    int count = o->layers->count;
    for (int sweep = 0; sweep < SWEEPS && o->fewest; sweep++) {
        bool down = sweep % 2 == 0;
        for (int i = 0; i < count; i++)
            sort_row(o, &o->layers->rows[down ? i : count - 1 - i], down, sweep % 3 == 2);
        keep_if_best(o);
    }
}

void wf_order_layers(wf_layers *layers) {
    int count = layers->vertices.count;
    layers->rows = WF_NEW(layers->arena, wf_integers, layers->count);
    ordering o = {layers,
                  layers->vertices.items,
                  WF_NEW(layers->arena, mover, count),
                  WF_NEW(layers->arena, int, count + 1),
                  WF_NEW(layers->arena, int, count),
                  INT64_MAX};
    order_by_walking(layers);
    keep_if_best(&o);
    improve(&o);
    // Sweeps can be stuck with a poor order, and a small graph can afford to start afresh.
    wf_random random = {0};
    for (int i = 0; i < MOST_ATTEMPTS && i < VERTICES_TO_SPEND / count && o.fewest; i++) {
        for (int layer = 0; layer < layers->count; layer++)
            shuffle_row(&o, &layers->rows[layer], &random);
        improve(&o);
    }
    for (int i = 0; i < count; i++) {
        o.vertices[i].place = o.best[i];
        layers->rows[o.vertices[i].layer].items[o.best[i]] = i;
    }
}
