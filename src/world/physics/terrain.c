// A terrain's slabs: their lifetimes, and finding them.
#include "world/physics/terrain.h"

#include <string.h>

#include "world/physics/internal.h"

void wf_terrain_start(wf_world *world, wf_entity entity, wf_body *fields) {
    wf_terrain *terrain = wf_allocate(sizeof *terrain);
    terrain->tree = WF_EMPTY_TREE;
    wf_list_init(&terrain->waiting);
    fields->type = WF_STATIC;
    fields->collider = terrain->collider = wf_collider_new(world, entity, fields, terrain);
    wf_list_append(&terrain->collider->physics->terrains, &terrain->link);
}

void wf_terrain_stop(wf_body *fields) {
    if (!fields->collider) return;
    wf_list_remove(&fields->collider->terrain->link);
    wf_collider_retire(fields->collider);
    fields->collider = NULL;
}

void wf_terrain_moved(const wf_body *fields, bool jumped) {
    wf_collider_follow(fields->collider, jumped);
}

const wf_collider *wf_terrain_of(wf_physics *physics, wf_entity entity) {
    WF_EACH_LINK (link, &physics->terrains) {
        const wf_collider *collider = WF_OWNER(link, wf_terrain, link)->collider;
        if (wf_same(collider->entity, entity)) return collider;
    }
    return NULL;
}

static void free_slab(wf_slab *slab) {
    cpShapeDestroy(&slab->shape.shape);
    free(slab);
}

static void empty_region(wf_terrain *terrain, wf_slab **first) {
    for (wf_slab *slab = NULL; (slab = *first);) {
        cpSpace *space = cpShapeGetSpace(&slab->shape.shape);
        if (space) cpSpaceRemoveShape(space, &slab->shape.shape);
        *first = slab->next;
        wf_list_remove(&slab->waiting);
        wf_tree_remove(&terrain->tree, slab->leaf);
        free_slab(slab);
    }
}

void wf_terrain_empty(wf_terrain *terrain) {
    WF_EACH (first, &terrain->regions) empty_region(terrain, first);
}

void wf_terrain_free(wf_terrain *terrain) {
    WF_EACH (first, &terrain->regions)
        for (wf_slab *slab = *first, *next = NULL; slab; slab = next) {
            next = slab->next;
            free_slab(slab);
        }
    wf_tree_free(&terrain->tree);
    WF_FREE(&terrain->regions);
    free(terrain);
}

// NULL if it is too thin to collide with.
static wf_slab *new_slab(wf_collider *collider, const wf_slab_desc *desc) {
    int count = desc->corners.count;
    wf_slab *slab = wf_allocate(sizeof *slab + (size_t)count * sizeof(cpVect));
    for (int i = 0; i < count; i++) {
        wf_xy corner = desc->corners.items[i];
        slab->corners[i] = wf_bounded_vector(
            cpv(corner.x * collider->scale.x, corner.y * collider->scale.y), WF_MAX_COORDINATE);
    }
    slab->outline = (wf_convex){slab->corners, count, 0};
    if (!wf_convex_wrap(&slab->outline)) {
        free(slab);
        return NULL;
    }
    slab->one_way = desc->one_way;
    cpShape *shape = (cpShape *)cpPolyShapeInitRaw(&slab->shape, &collider->body,
                                                   slab->outline.count, slab->corners, 0);
    cpShapeSetUserData(shape, collider);
    wf_collider_set_surface(collider, shape);
    return slab;
}

// Sensors and sweeps know the whole as a box.
static void fit_outline(wf_collider *collider) {
    const wf_tree_node *root = collider->terrain->tree.root;
    cpBB all = root ? root->bounds : cpBBNew(0, 0, 0, 0);
    cpVect corners[] = {{all.r, all.b}, {all.r, all.t}, {all.l, all.t}, {all.l, all.b}};
    collider->outline = (wf_convex){memcpy(collider->box, corners, sizeof corners), 4, 0};
}

void wf_terrain_fill(const wf_body *fields, int region, const wf_slab_descs *slabs) {
    wf_collider *collider = fields->collider;
    wf_terrain *terrain = collider->terrain;
    while (terrain->regions.count <= region) WF_PUSH(&terrain->regions, NULL);
    wf_slab **first = &terrain->regions.items[region];
    empty_region(terrain, first);
    wf_tree_node *others = wf_tree_set_aside(&terrain->tree);
    WF_EACH (desc, slabs) {
        wf_slab *slab = new_slab(collider, desc);
        if (!slab) continue;
        slab->next = *first;
        *first = slab;
        slab->leaf = wf_tree_insert(&terrain->tree, slab,
                                    wf_sweep_bounds((wf_sweep){.shape = &slab->outline}));
        wf_list_append(&terrain->waiting, &slab->waiting);
    }
    wf_tree_graft(&terrain->tree, others);
    fit_outline(collider);
    wf_enlist(&collider->physics->waiting, &collider->pending);
    wf_enlist(&collider->physics->stirred, &collider->stirred);
}

cpVect wf_pose_unplace(wf_pose pose, cpVect point) {
    point = cpvsub(point, pose.position);
    return pose.angle == 0 ? point : cpvunrotate(point, cpvforangle(wf_radians(pose.angle)));
}

static cpBB unplaced_bounds(wf_pose pose, cpBB bounds) {
    cpBB own = cpBBNewForCircle(wf_pose_unplace(pose, cpv(bounds.l, bounds.b)), 0);
    own = cpBBExpand(own, wf_pose_unplace(pose, cpv(bounds.r, bounds.b)));
    own = cpBBExpand(own, wf_pose_unplace(pose, cpv(bounds.l, bounds.t)));
    return cpBBExpand(own, wf_pose_unplace(pose, cpv(bounds.r, bounds.t)));
}

void wf_terrain_query(const wf_collider *collider, cpBB bounds, wf_tree_visitor *visit,
                      void *user) {
    wf_tree_query(
        &collider->terrain->tree,
        cpBBMerge(unplaced_bounds(collider->from, bounds), unplaced_bounds(collider->pose, bounds)),
        visit, user);
}

bool wf_terrain_holds(const wf_body *fields, wf_xy point) {
    const wf_collider *collider = fields->collider;
    return collider && wf_terrain_covers(collider->terrain, NULL,
                                         wf_pose_unplace(collider->pose, cpv(point.x, point.y)));
}

typedef struct passage {
    const wf_collider *terrain;
    wf_sweep other;
    wf_encounter found;
} passage;

static void offer_to_passage(void *item, void *user) {
    passage *p = user;
    wf_sweep own = {&((const wf_slab *)item)->outline, p->terrain->from, p->terrain->pose};
    p->found.inside = p->found.inside || wf_sweeps_end_overlapping(p->other, own);
    if (p->found.time > 0) p->found.time = fmin(p->found.time, wf_sweeps_meet(p->other, own));
}

wf_encounter wf_terrain_encounter(const wf_collider *collider, wf_sweep other) {
    passage p = {collider, other, {.time = INFINITY}};
    wf_terrain_query(collider, wf_sweep_bounds(other), offer_to_passage, &p);
    return p.found;
}
