#include "world/physics/terrain.h"

#include "world/physics/internal.h"

void wf_terrain_start(wf_world *world, wf_entity entity, wf_body *fields) {
    fields->type = WF_STATIC;
    fields->collider = wf_collider_new(world, entity, fields, true);
}

void wf_terrain_stop(wf_body *fields) {
    if (!fields->collider) return;
    wf_list_remove(&fields->collider->compound->terrain);
    wf_collider_retire(fields->collider);
    fields->collider = NULL;
}

void wf_terrain_moved(const wf_body *fields, bool jumped) {
    wf_collider_follow(fields->collider, jumped);
}

wf_collider *wf_terrain_of(wf_physics *physics, wf_entity entity) {
    WF_EACH_LINK (link, &physics->terrains) {
        wf_collider *collider = WF_OWNER(link, wf_compound, terrain)->collider;
        if (wf_same(collider->entity, entity)) return collider;
    }
    return NULL;
}

void wf_terrain_fill(const wf_body *fields, int region, const wf_slab_descs *slabs) {
    wf_compound *compound = fields->collider->compound;
    wf_compound_clear_region(compound, region);
    wf_tree_node *others = wf_tree_set_aside(&compound->tree);
    WF_EACH (slab, slabs) wf_compound_add(compound, region, slab->corners, slab->one_way);
    wf_tree_graft(&compound->tree, others);
    wf_compound_finish(compound);
    wf_collider_stir(fields->collider);
}

bool wf_terrain_holds(const wf_body *fields, wf_xy point) {
    const wf_collider *collider = fields->collider;
    return collider && wf_compound_covers(collider->compound, NULL,
                                          wf_pose_unplace(collider->pose, cpv(point.x, point.y)));
}
