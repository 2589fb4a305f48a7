// The lifetimes of a compound's pieces.
#include <string.h>

#include "world/physics/internal.h"

// Sensors and sweeps know the whole as a box.
static void fit_outline(wf_collider *collider) {
    const wf_tree_node *root = collider->compound->tree.root;
    cpBB all = root ? root->bounds : cpBBNew(0, 0, 0, 0);
    cpVect corners[] = {{all.r, all.b}, {all.r, all.t}, {all.l, all.t}, {all.l, all.b}};
    if (collider->whole.outline.corners != collider->box) wf_free(collider->whole.outline.corners);
    collider->whole.outline = (wf_convex){memcpy(collider->box, corners, sizeof corners), 4, 0};
}

void wf_compound_begin(wf_collider *collider) {
    collider->compound = wf_allocate(sizeof(wf_compound));
    *collider->compound = (wf_compound){collider, .tree = WF_EMPTY_TREE};
    wf_list_init(&collider->compound->waiting);
    fit_outline(collider);
}

static void free_slab(wf_slab *slab) {
    cpShapeDestroy(&slab->shape.shape);
    wf_free(slab);
}

void wf_compound_clear_region(wf_compound *compound, int region) {
    if (region >= compound->regions.count) return;
    for (wf_slab *slab = NULL; (slab = compound->regions.items[region]);) {
        cpSpace *space = cpShapeGetSpace(&slab->shape.shape);
        if (space) cpSpaceRemoveShape(space, &slab->shape.shape);
        compound->regions.items[region] = slab->next;
        wf_list_remove(&slab->waiting);
        wf_tree_remove(&compound->tree, slab->leaf);
        free_slab(slab);
    }
}

void wf_compound_empty(wf_compound *compound) {
    for (int i = 0; i < compound->regions.count; i++) wf_compound_clear_region(compound, i);
}

void wf_compound_free(wf_compound *compound) {
    WF_EACH (first, &compound->regions)
        for (wf_slab *slab = *first, *next = NULL; slab; slab = next) {
            next = slab->next;
            free_slab(slab);
        }
    wf_tree_free(&compound->tree);
    WF_FREE(&compound->regions);
    wf_free(compound);
}

void wf_compound_add(wf_compound *compound, int region, wf_points corners, bool one_way) {
    wf_collider *collider = compound->collider;
    double limit = wf_is_terrain(collider) ? WF_MAX_COORDINATE : WF_MAX_SIZE;
    wf_slab *slab = wf_allocate(sizeof *slab + (size_t)corners.count * sizeof(cpVect));
    for (int i = 0; i < corners.count; i++)
        slab->corners[i] = wf_bounded_vector(
            cpv(corners.items[i].x * collider->scale.x, corners.items[i].y * collider->scale.y),
            limit);
    wf_convex outline = {slab->corners, corners.count, 0};
    if (!wf_convex_wrap(&outline)) {
        wf_free(slab);
        return;
    }
    slab->piece = (wf_piece){outline, collider, ++collider->physics->pieces_made, one_way,
                             wf_convex_half_width(&outline)};
    cpShape *shape = (cpShape *)cpPolyShapeInitRaw(&slab->shape, &collider->body, outline.count,
                                                   slab->corners, 0);
    cpShapeSetUserData(shape, collider);
    wf_collider_set_surface(collider, shape);
    while (compound->regions.count <= region) WF_PUSH(&compound->regions, NULL);
    slab->next = compound->regions.items[region];
    compound->regions.items[region] = slab;
    slab->leaf = wf_tree_insert(&compound->tree, &slab->piece,
                                wf_sweep_bounds((wf_sweep){.shape = &outline}));
    if (!collider->sensor) wf_list_append(&compound->waiting, &slab->waiting);
}

void wf_compound_finish(wf_compound *compound) {
    fit_outline(compound->collider);
    wf_enlist(&compound->collider->physics->waiting, &compound->collider->pending);
}
