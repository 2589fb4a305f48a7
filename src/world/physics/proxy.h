// A body's sweep in a few numbers, which settle for most pairs whether they overlap or have met.
// Whatever is within rounding of a touch is left to convex.c, so the answers are always the same.
#pragma once

#include "world/physics/internal.h"

typedef struct wf_proxy {
    // What a pile asks of each pair comes first, to share a cache line.
    wf_collider *collider;
    cpVect centre;
    double inner;  // A circle of this radius lies well inside it. May be negative.
    uint32_t root; // The index of its furthest ancestor, or its own.
    int depth, group;
    bool mobile, is_stirred_sensor;
    bool is_box, is_exact; // The second: it is that box or that circle.

    uint64_t rank;
    cpBB swept;
    cpVect travel;
    cpVect axis, half; // Of a box.
    double radius;     // Of the circle around anything else.
    double margin;     // For rounding.
    double swing;      // How far turning has moved any part of it.
} wf_proxy;

typedef enum wf_proxy_verdict {
    WF_INSIDE,  // They overlap at the end of the tick.
    WF_CLEAR,   // They did at no moment of it.
    WF_OUTSIDE, // They do not at its end.
    WF_UNSURE,
} wf_proxy_verdict;

wf_proxy wf_proxy_of(wf_collider *collider);
wf_proxy_verdict wf_proxies_compare_outlines(const wf_proxy *a, const wf_proxy *b);

// Whether their inner circles overlap.
static inline bool wf_proxies_deep(const wf_proxy *a, const wf_proxy *b) {
    double near = a->inner + b->inner;
    return near > 0 && cpvdistsq(a->centre, b->centre) < near * near;
}

static inline wf_proxy_verdict wf_proxies_compare(const wf_proxy *a, const wf_proxy *b) {
    return wf_proxies_deep(a, b) ? WF_INSIDE : wf_proxies_compare_outlines(a, b);
}

// Whether either would notice the other, were it a sensor.
static inline bool wf_proxies_interact(const wf_proxy *a, const wf_proxy *b) {
    if (!a->mobile && !b->mobile) return false;
    if (a->root == b->root && a->depth != b->depth)
        return wf_colliders_interact(a->collider, b->collider);
    return !(a->group | b->group) ||
           wf_groups_collide(&a->collider->physics->groups, a->group, b->group);
}
