// What physics acts on, as outlines to be looked at.
#pragma once

#include "base/geometry.h"
#include "world/core/bounds.h"
#include "world/core/entities.h"

typedef enum wf_outline_kind {
    WF_OUTLINE_DYNAMIC,
    WF_OUTLINE_KINEMATIC,
    WF_OUTLINE_STATIC,
    WF_OUTLINE_SENSOR,
    WF_OUTLINE_JOINT,
    WF_OUTLINE_KINDS
} wf_outline_kind;

// In the world. One corner is a circle, two are a line, and up to WF_MAX_CORNERS are a polygon.
typedef struct wf_outline {
    wf_outline_kind kind;
    wf_points corners;
    double radius, angle; // Of a circle.
} wf_outline;

typedef void wf_outline_visitor(const void *user, const wf_outline *outline);

// Those that reach into a box. It changes nothing that a tick depends on.
void wf_world_outlines(wf_world *world, wf_box within, wf_outline_visitor *visit, const void *user);
