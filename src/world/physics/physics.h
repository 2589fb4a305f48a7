// A world's bodies, on Chipmunk2D. docs/physics.md says how they behave.
#pragma once

#include "world/core/bounds.h"
#include "world/core/entities.h"

typedef struct wf_physics wf_physics;

struct wf_transfer;
struct wf_overlap;

// What physics tells the components that build on it.
typedef struct wf_physics_hooks {
    const wf_component *host; // A sensor that has this is told of its visits.
    void (*visit)(wf_world *world, wf_entity sensor, struct wf_overlap *visit, bool inside);
    void (*recall)(wf_world *world, wf_entity sensor, struct wf_overlap *visit); // From a save.
    // Last in a step, in order of time, for each touch that an entity with `hitter` began. A touch
    // of a sensor counts only if it can hurt that.
    const wf_component *hitter;
    bool (*can_hurt)(wf_world *world, wf_entity entity, wf_entity other);
    void (*hit)(wf_world *world, wf_entity entity, wf_entity other);
} wf_physics_hooks;

wf_physics *wf_physics_new(wf_world *world, const wf_physics_hooks *hooks);
void wf_physics_free(wf_physics *physics);  // Once every component is stopped.
void wf_physics_clear(wf_physics *physics); // Likewise. It also takes away the gravity.
// Each part is held to WF_MAX_SPEED, and counts as 0 if it is not finite.
void wf_physics_set_gravity(wf_physics *physics, wf_xy gravity);
wf_xy wf_physics_gravity(const wf_physics *physics);
// Moves the bodies by one tick, and raises `contact`, `enter` and `exit`. The last two may come as
// series, which hold until the next step.
void wf_physics_step(wf_physics *physics);
bool wf_physics_idle(const wf_physics *physics); // Nothing can move or touch by itself.
// What the bodies' fields do not say. It is read into a new world, once its components have
// started.
void wf_physics_transfer(wf_physics *physics, struct wf_transfer *t);

typedef struct wf_ray_hit {
    wf_entity entity;
    wf_xy point, normal;
    double fraction; // Of the way along the ray.
} wf_ray_hit;

// The first solid body on a line. Either ignored entity may be null.
bool wf_physics_ray_cast(wf_physics *physics, wf_xy from, wf_xy to, wf_entity ignored,
                         wf_entity also_ignored, wf_ray_hit *hit);
typedef struct wf_entity_filter {
    bool (*ignores)(void *user, wf_entity entity);
    void *user;
} wf_entity_filter;

// The first solid that the walker's body, or else a point, would meet between two places, or null.
// What it starts in does not stop it from leaving.
wf_entity wf_physics_obstacle(wf_physics *physics, wf_entity walker, wf_xy from, wf_xy to,
                              wf_entity_filter filter);
// Appends the entities whose body, solid or sensor, reaches into a circle, in order of spawning.
void wf_physics_overlap(wf_physics *physics, wf_xy centre, double radius, wf_entities *found);
