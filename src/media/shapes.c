#include "media/shapes.h"

enum { MOST_STEPS = 64 }; // In a quarter turn.

static wf_points scratch_corners(const wf_canvas *canvas) {
    return (wf_points){canvas->corners.items, canvas->corners.count};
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
        wf_add_triangle(&canvas->triangles, i, i + 1, next);
        wf_add_triangle(&canvas->triangles, next, i + 1, next + 1);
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
        turns[i] = (wf_xy){cos((WF_PI / 2) * i / steps), sin((WF_PI / 2) * i / steps)};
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
    for (int i = 2; i < canvas->corners.count; i++)
        wf_add_triangle(&canvas->triangles, 0, i - 1, i);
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
    while (closed && count > 1 && wf_same_point(p[count - 1], p[0])) count--;
    if (count < 2) return;
    wf_xy before = closed ? normal_of(p[count - 1], p[0]) : (wf_xy){0};
    for (int i = 0; i < (closed ? count : count - 1); i++) {
        wf_xy next = p[(i + 1) % count];
        if (wf_same_point(p[i], next)) continue;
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

void wf_canvas_polygon(wf_canvas *canvas, const wf_paint *paint, wf_points corners) {
    wf_triangulate(corners, &canvas->triangles);
    wf_canvas_triangles(canvas, paint, corners, canvas->triangles.items, canvas->triangles.count);
}
