// A static body made of many convex slabs, such as a map's solid tiles. Whatever touches it meets
// only the outline of them all together, and never the seam between two.
#pragma once

#include "world/physics/body.h"

typedef struct wf_slab_desc {
    wf_points corners; // Convex, measured from the entity before its scale.
    bool one_way;
} wf_slab_desc;

typedef WF_ARRAY(wf_slab_desc) wf_slab_descs;

// `fields` give its group, friction and bounce, and get its collider. They and the entity's scale
// must then stay as they are until it stops.
void wf_terrain_start(wf_world *world, wf_entity entity, wf_body *fields);
void wf_terrain_stop(wf_body *fields);
void wf_terrain_moved(const wf_body *fields, bool jumped);
// Replaces the slabs of one region. Regions are the caller's to number, from 0.
void wf_terrain_fill(const wf_body *fields, int region, const wf_slab_descs *slabs);
bool wf_terrain_holds(const wf_body *fields, wf_xy point); // In the world.
