// Convex shapes, and the questions about them that Chipmunk cannot answer: whether two met at any
// moment of a tick, and how they would overlap somewhere they are not.
#pragma once

#include <chipmunk/chipmunk.h>
#include <stdbool.h>

#include "world/core/bounds.h"

typedef struct wf_pose {
    cpVect position;
    double angle; // Degrees.
} wf_pose;

// A polygon, or a circle: one corner and a radius.
typedef struct wf_convex {
    cpVect *corners;
    int count;
    double radius;
} wf_convex;

typedef struct wf_sweep {
    const wf_convex *shape;
    wf_pose from, to;
} wf_sweep;

typedef struct wf_range {
    double low, high;
} wf_range;

// A way to move one shape out of another.
typedef struct wf_push {
    cpVect normal;
    double depth;
} wf_push;

enum { WF_MAX_PUSHES = 2 * (3 * WF_MAX_CORNERS + 2) };

static inline bool wf_pose_equal(wf_pose a, wf_pose b) {
    return cpveql(a.position, b.position) && a.angle == b.angle;
}

static inline cpVect wf_pose_place(wf_pose pose, cpVect point) {
    if (pose.angle != 0) point = cpvrotate(point, cpvforangle(wf_radians(pose.angle)));
    return cpvadd(pose.position, point);
}

static inline cpVect wf_pose_unplace(wf_pose pose, cpVect point) {
    point = cpvsub(point, pose.position);
    return pose.angle == 0 ? point : cpvunrotate(point, cpvforangle(wf_radians(pose.angle)));
}

static inline cpBB wf_bb_widened(cpBB bounds, double margin) {
    return cpBBNew(bounds.l - margin, bounds.b - margin, bounds.r + margin, bounds.t + margin);
}

// Reduces the corners to their convex hull. False if that is too thin to collide with.
bool wf_convex_wrap(wf_convex *shape);
// The shape in the world. `corners` has room for them all.
wf_convex wf_convex_place(const wf_convex *shape, wf_pose pose, cpVect *corners);
// How far `a` must move along `normal` to leave `b`. Not above 0 if they are apart.
double wf_convex_depth(const wf_convex *a, const wf_convex *b, cpVect *normal);
// Each way for `a` to leave `b` that may be the shortest. Gives how many there are.
int wf_convex_pushes(const wf_convex *a, const wf_convex *b, wf_push *pushes);
wf_range wf_convex_project(const wf_convex *shape, cpVect axis);

double wf_convex_reach(const wf_convex *shape);      // Of its furthest corner, from the origin.
double wf_convex_half_width(const wf_convex *shape); // Where it is narrowest.
// When `a`, sliding by `travel`, first lies deeper in `b` than `depth`: from 0 to 1, or INFINITY.
double wf_convex_cast(const wf_convex *a, cpVect travel, const wf_convex *b, double depth);

double wf_turn_between(wf_pose from, wf_pose to); // In degrees, the shorter way.
wf_pose wf_pose_between(wf_pose from, wf_pose to, double time);
cpBB wf_sweep_bounds(wf_sweep sweep);
// Shapes that only share an edge do not overlap.
bool wf_sweeps_end_overlapping(wf_sweep a, wf_sweep b);
// The fraction of the tick at which they first overlap, or INFINITY.
double wf_sweeps_meet(wf_sweep a, wf_sweep b);
