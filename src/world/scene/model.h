// The `model` and `light` components, which are only data to the world.
#pragma once

#include "world/scene/looks.h"

typedef struct wf_model {
    const char *file;
    double scale, pitch, roll, yaw, tint[4];
    bool centered;
    wf_look look;
} wf_model;

typedef struct wf_light {
    double direction, elevation, color[4], strength, ambient;
} wf_light;

extern const wf_component wf_model_component, wf_light_component;

// The enabled one that was spawned first, turned with its entity. With none, one as it starts.
wf_light wf_scene_light(const wf_world *world);
