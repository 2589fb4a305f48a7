// Gives each vertex its x, after the method of Brandes and Köpf. Vertices line up in columns with
// their median neighbours, and the columns are packed together. That is done from each of the four
// corners, and the results are blended, which centers a fork over its branches.
#include <limits.h>
#include <math.h>

#include "tools/diagram/layout.h"

enum { BOX_GAP = 28, FIBER_GAP = 18, CORNERS = 4 };

// One of the four passes. It sees the layers flipped so that it starts at the top left.
typedef struct pass {
    const wf_layers *layers;
    const wf_layout_vertex *vertices;
    bool upward, leftward;
    int *head, *next; // By vertex: the first of its column, and the next one or -1.
    int *limits;      // Scratch, by place.
    double *x;
} pass;

static int place_of(const pass *p, int vertex) {
    const wf_layout_vertex *v = &p->vertices[vertex];
    return p->leftward ? p->layers->rows[v->layer].count - 1 - v->place : v->place;
}

static int item_at(const pass *p, const wf_integers *list, int place) {
    return list->items[p->leftward ? list->count - 1 - place : place];
}

static const wf_integers *earlier(const pass *p, int vertex) {
    return p->upward ? &p->vertices[vertex].below : &p->vertices[vertex].above;
}

// The middle of a long fiber has the first claim to be straight.
static bool continues_fiber(const pass *p, int vertex) {
    const wf_integers *before = earlier(p, vertex);
    return !p->vertices[vertex].is_box && before->count && !p->vertices[before->items[0]].is_box;
}

static void line_up_row(pass *p, const wf_integers *row) {
    for (int place = row->count - 1, limit = INT_MAX; place >= 0; place--) {
        int vertex = item_at(p, row, place);
        bool favoured = continues_fiber(p, vertex);
        p->limits[place] = favoured ? INT_MAX : limit;
        if (favoured) limit = place_of(p, earlier(p, vertex)->items[0]);
    }
    for (int place = 0, taken = -1; place < row->count; place++) {
        int vertex = item_at(p, row, place);
        const wf_integers *before = earlier(p, vertex);
        for (int i = (before->count - 1) / 2; before->count && i <= before->count / 2; i++) {
            int median = item_at(p, before, i), at = place_of(p, median);
            if (at <= taken || at >= p->limits[place]) continue;
            p->head[vertex] = p->head[median];
            p->next[median] = vertex;
            taken = at;
            break;
        }
    }
}

static int beside(const pass *p, int vertex) {
    const wf_integers *row = &p->layers->rows[p->vertices[vertex].layer];
    int place = place_of(p, vertex) + 1;
    return place < row->count ? item_at(p, row, place) : -1;
}

static double spacing(const pass *p, int left, int right) {
    const wf_layout_vertex *a = &p->vertices[left], *b = &p->vertices[right];
    return (a->width + b->width) / 2 + (a->is_box && b->is_box ? BOX_GAP : FIBER_GAP);
}

// Pushes each column past those on its left. Gives the columns in the order of that.
static wf_integers push_columns(pass *p) {
    int count = p->layers->vertices.count, *waiting = WF_NEW(p->layers->arena, int, count);
    wf_integers order = {WF_NEW(p->layers->arena, int, count), 0, count};
    for (int i = 0; i < count; i++)
        if (!p->vertices[i].is_turn) waiting[p->head[i]] += place_of(p, i) > 0;
    for (int i = 0; i < count; i++)
        if (!p->vertices[i].is_turn && p->head[i] == i && !waiting[i])
            order.items[order.count++] = i;
    for (int i = 0; i < order.count; i++)
        for (int column = order.items[i], vertex = column; vertex >= 0; vertex = p->next[vertex]) {
            int other = beside(p, vertex);
            if (other < 0) continue;
            int pushed = p->head[other];
            p->x[pushed] = fmax(p->x[pushed], p->x[column] + spacing(p, vertex, other));
            if (!--waiting[pushed]) order.items[order.count++] = pushed;
        }
    return order;
}

static void close_gaps(pass *p, const wf_integers *order) {
    for (int i = order->count - 1; i >= 0; i--) {
        double room = INFINITY;
        for (int vertex = order->items[i]; vertex >= 0; vertex = p->next[vertex]) {
            int other = beside(p, vertex);
            if (other >= 0) room = fmin(room, p->x[p->head[other]] - spacing(p, vertex, other));
        }
        if (isfinite(room)) p->x[order->items[i]] = room;
    }
}

// Sets `x` of each vertex, and gives the extent of them all.
static wf_rectangle run_pass(pass *p, double *x) {
    int count = p->layers->vertices.count, layers = p->layers->count;
    for (int i = 0; i < count; i++) {
        p->head[i] = i;
        p->next[i] = -1;
        p->x[i] = 0;
    }
    for (int i = 0; i < layers; i++)
        line_up_row(p, &p->layers->rows[p->upward ? layers - 1 - i : i]);
    wf_integers order = push_columns(p);
    close_gaps(p, &order);
    wf_rectangle extent = {0};
    for (int i = 0; i < count; i++) {
        x[i] = p->leftward ? -p->x[p->head[i]] : p->x[p->head[i]];
        wf_rectangle own = {.x = x[i] - p->vertices[i].width / 2, .width = p->vertices[i].width};
        if (!p->vertices[i].is_turn) extent = i ? wf_rectangle_union(extent, own) : own;
    }
    return extent;
}

static void drop_turns(const wf_layers *layers, wf_integers *list) {
    int kept = 0;
    WF_EACH (vertex, list)
        if (!layers->vertices.items[*vertex].is_turn) list->items[kept++] = *vertex;
    list->count = kept;
}

// Refills the lists of neighbours on one side from those on the other, which sorts them by place.
static void sort_neighbours(wf_layers *layers, bool above) {
    wf_layout_vertex *vertices = layers->vertices.items;
    WF_EACH (vertex, &layers->vertices) (above ? &vertex->above : &vertex->below)->count = 0;
    for (int layer = 0; layer < layers->count; layer++)
        WF_EACH (vertex, &layers->rows[layer])
            WF_EACH (other, above ? &vertices[*vertex].below : &vertices[*vertex].above)
                WF_PUSH_IN(layers->arena, above ? &vertices[*other].above : &vertices[*other].below,
                           *vertex);
}

static void prepare(wf_layers *layers) {
    for (int layer = 0; layer < layers->count; layer++) {
        wf_integers *row = &layers->rows[layer];
        drop_turns(layers, row);
        for (int i = 0; i < row->count; i++) layers->vertices.items[row->items[i]].place = i;
    }
    sort_neighbours(layers, true);
    sort_neighbours(layers, false);
}

void wf_align_layers(wf_layers *layers) {
    prepare(layers);
    if (!layers->vertices.items) return;
    int count = layers->vertices.count, narrowest = 0;
    pass p = {.layers = layers,
              .vertices = layers->vertices.items,
              .head = WF_NEW(layers->arena, int, count),
              .next = WF_NEW(layers->arena, int, count),
              .limits = WF_NEW(layers->arena, int, count),
              .x = WF_NEW(layers->arena, double, count)};
    double *x[CORNERS], shifts[CORNERS];
    wf_rectangle extents[CORNERS];
    for (int corner = 0; corner < CORNERS; corner++) {
        p.upward = corner / 2;
        p.leftward = corner % 2;
        x[corner] = WF_NEW(layers->arena, double, count);
        extents[corner] = run_pass(&p, x[corner]);
        if (extents[corner].width < extents[narrowest].width) narrowest = corner;
    }
    for (int corner = 0; corner < CORNERS; corner++)
        shifts[corner] = extents[narrowest].x - extents[corner].x +
                         (corner % 2 ? extents[narrowest].width - extents[corner].width : 0);
    // The mean of the middle two keeps neighbours as far apart as each pass did.
    for (int i = 0; i < count; i++) {
        double sum = 0, least = INFINITY, most = -INFINITY;
        for (int corner = 0; corner < CORNERS; corner++) {
            double own = x[corner][i] + shifts[corner];
            sum += own;
            least = fmin(least, own);
            most = fmax(most, own);
        }
        layers->vertices.items[i].x = (sum - least - most) / 2;
    }
}
