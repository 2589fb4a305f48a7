// Boxes and affine maps of the plane.
#pragma once

#include <math.h>
#include <stdbool.h>

#define WF_PI 3.14159265358979323846

typedef struct wf_xy {
    double x, y;
} wf_xy;

typedef struct wf_points {
    const wf_xy *items;
    int count;
} wf_points;

typedef struct wf_box {
    double left, top, right, bottom;
} wf_box;

// Unlike fmin and fmax, these are not calls. With a NaN they give the second.
static inline double wf_lesser(double a, double b) { return a < b ? a : b; }

static inline double wf_greater(double a, double b) { return a > b ? a : b; }

static inline bool wf_box_empty(wf_box box) {
    return !(box.left < box.right && box.top < box.bottom);
}

static inline bool wf_box_holds(wf_box box, wf_xy at) {
    return at.x >= box.left && at.x < box.right && at.y >= box.top && at.y < box.bottom;
}

static inline bool wf_boxes_overlap(wf_box a, wf_box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline wf_box wf_box_intersection(wf_box a, wf_box b) {
    return (wf_box){fmax(a.left, b.left), fmax(a.top, b.top), fmin(a.right, b.right),
                    fmin(a.bottom, b.bottom)};
}

static inline wf_box wf_box_union(wf_box a, wf_box b) {
    return (wf_box){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right),
                    fmax(a.bottom, b.bottom)};
}

static inline wf_box wf_box_centred(double width, double height) {
    return (wf_box){-width / 2, -height / 2, width / 2, height / 2};
}

static inline wf_box wf_box_grown(wf_box box, double margin) {
    return (wf_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline wf_box wf_box_shifted(wf_box box, wf_xy by) {
    return (wf_box){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static inline wf_box wf_box_between(wf_xy a, wf_xy b) {
    return (wf_box){fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
}

static inline wf_xy wf_box_centre(wf_box box) {
    return (wf_xy){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline wf_xy wf_box_size(wf_box box) {
    return (wf_xy){box.right - box.left, box.bottom - box.top};
}

wf_box wf_points_bounds(wf_points points); // All zero if there are none.

static inline double wf_mix(double from, double to, double share) {
    return from + (to - from) * share;
}

static inline wf_xy wf_mix_points(wf_xy from, wf_xy to, double share) {
    return (wf_xy){wf_mix(from.x, to.x, share), wf_mix(from.y, to.y, share)};
}

// By the shorter way round.
static inline double wf_mix_angle(double from, double to, double share) {
    return from == to ? to : to - remainder(to - from, 360) * (1 - share);
}

// Takes (x, y) to origin + x * across + y * down.
typedef struct wf_affine {
    wf_xy across, down, origin;
} wf_affine;

static inline wf_affine wf_affine_shift(double x, double y) {
    return (wf_affine){{1, 0}, {0, 1}, {x, y}};
}

static inline wf_xy wf_affine_apply(wf_affine map, wf_xy p) {
    return (wf_xy){map.origin.x + p.x * map.across.x + p.y * map.down.x,
                   map.origin.y + p.x * map.across.y + p.y * map.down.y};
}

// Scales, then turns clockwise, then shifts. Quarter turns are exact.
wf_affine wf_affine_place(wf_xy origin, double degrees, wf_xy scale);
wf_affine wf_affine_compose(wf_affine outer, wf_affine inner); // `inner` acts first.
bool wf_affine_invert(wf_affine map, wf_affine *inverse);      // False if it flattens the plane.
wf_box wf_affine_bounds(wf_affine map, wf_box box);
