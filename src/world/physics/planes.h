// Choosing a move that keeps clear of every surface that a body is touching.
#pragma once

#include <chipmunk/chipmunk.h>
#include <stdbool.h>

// A move must go at least so far along the normal.
typedef struct wf_plane {
    cpVect normal;
    double least;
    double wanted; // Further, so as to rest at the usual depth, if the others leave room.
} wf_plane;

enum { WF_MAX_PLANES = 32 };

typedef struct wf_planes {
    wf_plane items[WF_MAX_PLANES];
    int count;
} wf_planes;

// `floor_cosine` is the least upward part of a floor's normal. Above 1, the body does not walk.
static inline bool wf_is_floor(cpVect normal, double floor_cosine) {
    return -normal.y >= floor_cosine;
}

// To one who walks into it, a slope too steep to stand on is a wall.
static inline bool wf_is_too_steep(cpVect normal, double floor_cosine, double heading) {
    return floor_cosine <= 1 && !wf_is_floor(normal, floor_cosine) && normal.y < 0 &&
           fabs(normal.x) > 0.01 && heading * normal.x < 0;
}

void wf_planes_add(wf_planes *planes, wf_plane plane); // Those that face one way become one.
// The allowed move that is most like the desired one. False if there is none, or if it would shoot
// the body out of a narrow wedge.
bool wf_planes_solve(const wf_planes *planes, cpVect desired, double floor_cosine, cpVect *move);
