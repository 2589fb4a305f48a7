// The engine's gameplay components, and what they ask of each other.
#pragma once

#include "world/physics/body.h"

extern const wf_component wf_trigger_component, wf_health_component, wf_damage_component,
    wf_character_component, wf_mover_component, wf_path_component, wf_lifetime_component;

typedef struct wf_path {
    wf_points points;
    bool anchored; // Its own entity has set off along it, from `anchor`.
    wf_transform anchor;
} wf_path;

// A visitor entered or left a sensor, which may have no trigger.
void wf_trigger_visit(wf_world *world, wf_entity sensor, wf_overlap *visit, bool inside);
// A visit has been read from a save.
void wf_trigger_recall(wf_world *world, wf_entity sensor, wf_overlap *visit);
// Ignores an entity that has no health, or is dead or disabled.
void wf_health_damage(wf_world *world, wf_entity entity, double amount, wf_entity by);
bool wf_damage_can_hurt(wf_world *world, wf_entity entity, wf_entity other); // It has `damage`.
// An entity with `damage` began to touch another. Either may have been destroyed since.
void wf_damage_touch(wf_world *world, wf_entity entity, wf_entity other);
// Names who is behind an entity's `damage`, if it has that and nobody is named yet.
void wf_damage_claim(wf_world *world, wf_entity entity, wf_entity owner);

// How the player and scripts steer an entity now. False if it lacks that component.
bool wf_mover_steering(const wf_world *world, wf_entity entity, wf_xy *steering);
bool wf_character_steering(const wf_world *world, wf_entity entity, wf_xy *steering);
bool wf_character_grounded(const wf_world *world, wf_entity entity); // It must have one.

// How far to change a speed in one tick, at a rate for which 0 means at once.
static inline double wf_speed_change(double rate) {
    return rate > 0 ? rate * WF_TICK_SECONDS : INFINITY;
}
