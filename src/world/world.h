// A whole world: entities, and the systems that act on them. Each folder here includes only those
// before it: core, physics, components, motion, scene, widgets, level, tiled, save. Where one must
// call a later one, it declares hooks, and world.c fills them in.
#pragma once

#include "world/core/entities.h"

// `game` gives the collision groups. Both arguments outlive the world.
wf_world *wf_world_new(wf_names *names, const wf_game *game);
// An empty world with the same components and input as one that outlives it. No handle of one
// sibling reaches an entity of another.
wf_world *wf_world_new_sibling(wf_world *eldest);
void wf_world_free(wf_world *world);
// Removes every entity and pending event, raising nothing. Old handles stay stale.
void wf_world_clear(wf_world *world);
// One tick: `before_physics` hooks, motions, physics and sensors, `after_physics` hooks.
void wf_world_step(wf_world *world);
// Whether a step would change nothing: no component ticks, nothing moves, and no event waits.
bool wf_world_idle(const wf_world *world);
void wf_world_hash(const wf_world *world, wf_hash *hash); // Its entities and motions.
