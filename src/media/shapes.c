#include "media/shapes.h"

enum { MOST_STEPS = 64 }; // In a quarter turn.

static wf_points scratch_corners(const wf_canvas *canvas) {
    return (wf_points){canvas->corners.items, canvas->corners.count};
}

static void add_triangle(wf_integers *indices, int a, int b, int c) {
    WF_PUSH(indices, a);
    WF_PUSH(indices, b);
    WF_PUSH(indices, c);
}

static void fill_scratch(wf_canvas *canvas, const wf_paint *paint) {
    wf_canvas_triangles(canvas, paint, scratch_corners(canvas), canvas->triangles.items,
                        canvas->triangles.count);
}

// The scratch corners come in pairs, one on each edge of a ribbon.
static void fill_ribbon(wf_canvas *canvas, const wf_paint *paint, bool closed) {
    int count = canvas->corners.count;
    canvas->triangles.count = 0;
    for (int i = 0; i < count - (closed ? 0 : 2); i += 2) {
        int next = (i + 2) % count;
        add_triangle(&canvas->triangles, i, i + 1, next);
        add_triangle(&canvas->triangles, next, i + 1, next + 1);
    }
    fill_scratch(canvas, paint);
}

// Enough to keep an arc within a tenth of a real pixel.
static int steps_for(const wf_canvas *canvas, double radius) {
    const wf_affine *map = &canvas->transform;
    double scale = fmax(hypot(map->across.x, map->across.y), hypot(map->down.x, map->down.y));
    return (int)fmin(ceil(1.8 * sqrt(radius * scale * canvas->density)), MOST_STEPS);
}

static double fitted(wf_box box, double radius) {
    return fmax(fmin(radius, fmin(box.right - box.left, box.bottom - box.top) / 2), 0);
}

// Clockwise from the right side. `turn` is how far round each corner, as a unit vector.
static wf_xy on_corner(wf_box box, double radius, int corner, wf_xy turn) {
    wf_box core = wf_box_grown(box, -radius);
    double along = radius * turn.x, across = radius * turn.y;
    switch (corner) {
    case 0: return (wf_xy){core.right + along, core.bottom + across};
    case 1: return (wf_xy){core.left - across, core.bottom + along};
    case 2: return (wf_xy){core.left - along, core.top - across};
    default: return (wf_xy){core.right + across, core.top - along};
    }
}

// With an `inset`, each corner is paired with one that far inside.
static void trace_box(wf_canvas *canvas, wf_box box, double radius, double inset) {
    int steps = steps_for(canvas, radius);
    wf_xy turns[MOST_STEPS + 1] = {{1, 0}};
    for (int i = 1; i <= steps; i++)
        turns[i] = (wf_xy){cos(M_PI_2 * i / steps), sin(M_PI_2 * i / steps)};
    canvas->corners.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        for (int i = 0; i <= steps; i++) {
            WF_PUSH(&canvas->corners, on_corner(box, radius, corner, turns[i]));
            if (inset > 0)
                WF_PUSH(&canvas->corners, on_corner(wf_box_grown(box, -inset),
                                                    fmax(radius - inset, 0), corner, turns[i]));
        }
    }
}

void wf_canvas_rounded_box(wf_canvas *canvas, const wf_paint *paint, wf_box box, double radius) {
    if (wf_box_empty(box)) return;
    trace_box(canvas, box, fitted(box, radius), 0);
    canvas->triangles.count = 0;
    for (int i = 2; i < canvas->corners.count; i++) add_triangle(&canvas->triangles, 0, i - 1, i);
    fill_scratch(canvas, paint);
}

void wf_canvas_border(wf_canvas *canvas, const wf_paint *paint, wf_box box, double radius,
                      double width) {
    if (wf_box_empty(box) || width <= 0) return;
    trace_box(canvas, box, fitted(box, radius), fitted(box, width));
    fill_ribbon(canvas, paint, true);
}

void wf_canvas_circle(wf_canvas *canvas, const wf_paint *paint, wf_xy centre, double radius) {
    wf_canvas_rounded_box(canvas, paint,
                          wf_box_shifted(wf_box_centred(2 * radius, 2 * radius), centre), radius);
}

static bool same_point(wf_xy a, wf_xy b) { return a.x == b.x && a.y == b.y; }

static wf_xy normal_of(wf_xy from, wf_xy to) {
    double length = hypot(to.x - from.x, to.y - from.y);
    return (wf_xy){(from.y - to.y) / length, (to.x - from.x) / length};
}

// The edges of a stroke go to a canvas's scratch corners, or with none are only measured.
typedef struct edges {
    wf_canvas *canvas;
    wf_box bounds;
    bool begun;
} edges;

static void add_pair(edges *e, wf_xy at, wf_xy side, double reach) {
    wf_xy left = {at.x + side.x * reach, at.y + side.y * reach},
          right = {at.x - side.x * reach, at.y - side.y * reach};
    if (e->canvas) {
        WF_PUSH(&e->canvas->corners, left);
        WF_PUSH(&e->canvas->corners, right);
    } else {
        wf_box pair = wf_box_between(left, right);
        e->bounds = e->begun ? wf_box_union(e->bounds, pair) : pair;
    }
    e->begun = true;
}

// A corner whose mitre would reach more than two widths is cut off.
static void add_joint(edges *e, wf_xy at, wf_xy before, wf_xy after, double width) {
    double closeness = 1 + before.x * after.x + before.y * after.y;
    if (closeness >= 1.0 / 8) {
        add_pair(e, at, (wf_xy){before.x + after.x, before.y + after.y}, width / 2 / closeness);
    } else {
        add_pair(e, at, before, width / 2);
        add_pair(e, at, after, width / 2);
    }
}

static void trace_stroke(edges *e, wf_points points, double width, bool closed) {
    const wf_xy *p = points.items;
    int count = points.count;
    while (closed && count > 1 && same_point(p[count - 1], p[0])) count--;
    if (count < 2) return;
    wf_xy before = closed ? normal_of(p[count - 1], p[0]) : (wf_xy){0};
    for (int i = 0; i < (closed ? count : count - 1); i++) {
        wf_xy next = p[(i + 1) % count];
        if (same_point(p[i], next)) continue;
        wf_xy after = normal_of(p[i], next);
        add_joint(e, p[i], closed || e->begun ? before : after, after, width);
        before = after;
    }
    if (!closed) add_pair(e, p[count - 1], before, width / 2);
}

void wf_canvas_stroke(wf_canvas *canvas, const wf_paint *paint, wf_points points, double width,
                      bool closed) {
    if (width <= 0) return;
    canvas->corners.count = 0;
    trace_stroke(&(edges){.canvas = canvas}, points, width, closed);
    fill_ribbon(canvas, paint, closed);
}

wf_box wf_stroke_bounds(wf_points points, double width, bool closed) {
    edges measured = {0};
    trace_stroke(&measured, points, width, closed);
    return measured.bounds;
}

// Positive if the way from a through b to c bends clockwise.
static double bend(wf_xy a, wf_xy b, wf_xy c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// What is left of a polygon as its ears are clipped.
typedef struct ring {
    const wf_xy *corners;
    int *next;
    double winding;
} ring;

static bool is_ear(const ring *r, int first) {
    int last = r->next[r->next[first]];
    wf_xy a = r->corners[first], b = r->corners[r->next[first]], c = r->corners[last];
    double area = bend(a, b, c) * r->winding;
    if (area <= 0) return area == 0;
    for (int i = r->next[last]; i != first; i = r->next[i]) {
        wf_xy p = r->corners[i];
        if (bend(c, a, p) * r->winding >= 0 && bend(a, b, p) * r->winding >= 0 &&
            bend(b, c, p) * r->winding >= 0 && !same_point(p, a) && !same_point(p, b) &&
            !same_point(p, c))
            return false;
    }
    return true;
}

void wf_triangulate(wf_points corners, wf_integers *indices) {
    int count = corners.count, room = 3 * (count - 2);
    indices->count = 0;
    if (count < 3) return;
    // The ring's links live past the triangles, so that nothing else need be allocated.
    for (int i = 0; i < room + count; i++) WF_PUSH(indices, i < room ? 0 : (i - room + 1) % count);
    ring r = {corners.items, indices->items + room, 0};
    double area = 0;
    for (int i = 2; i < count; i++) area += bend(r.corners[0], r.corners[i - 1], r.corners[i]);
    r.winding = area < 0 ? -1 : 1;
    indices->count = 0;
    // One that crosses itself may run out of ears, and what is left of it stays unfilled.
    for (int at = 0, refused = 0; count > 2 && refused < count; at = r.next[at]) {
        refused++;
        if (!is_ear(&r, at)) continue;
        int tip = r.next[at];
        add_triangle(indices, at, tip, r.next[tip]);
        r.next[at] = r.next[tip];
        count--;
        refused = 0;
    }
}

void wf_canvas_polygon(wf_canvas *canvas, const wf_paint *paint, wf_points corners) {
    wf_triangulate(corners, &canvas->triangles);
    wf_canvas_triangles(canvas, paint, corners, canvas->triangles.items, canvas->triangles.count);
}
