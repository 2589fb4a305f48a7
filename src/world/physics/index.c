// Finding sensors, walls and pieces by where they are.
#include "world/physics/internal.h"

// Room around the leaf of one that moves, so that it need not be moved in the tree on every tick.
#define MARGIN 8.0
enum { FEW_WALLS = 16 }; // Too few to be worth sifting.

void wf_collider_unindex(wf_collider *collider) {
    if (collider->leaf) wf_tree_remove(collider->tree, collider->leaf);
    collider->leaf = NULL;
}

void wf_collider_index(wf_collider *collider) {
    wf_physics *physics = collider->physics;
    if (!collider->sensor && collider->type == WF_DYNAMIC) {
        wf_collider_unindex(collider);
        return;
    }
    cpBB bounds = collider->swept = wf_sweep_bounds(wf_collider_sweep(collider));
    wf_tree *tree = collider->sensor ? &physics->sensors[collider->mobile] : &physics->walls;
    if (collider->leaf && collider->tree == tree &&
        cpBBContainsBB(collider->leaf->bounds, bounds) &&
        cpBBContainsBB(wf_bb_widened(bounds, 4 * MARGIN), collider->leaf->bounds))
        return;
    wf_collider_unindex(collider);
    collider->tree = tree;
    collider->leaf =
        wf_tree_insert(tree, collider, wf_bb_widened(bounds, collider->mobile ? MARGIN : 0));
}

typedef struct search {
    cpBB bounds;
    wf_piece_visitor *visit;
    void *user;
} search;

static void offer_piece(void *piece, void *user) {
    const search *s = user;
    s->visit(piece, s->user);
}

static cpBB unplaced_bounds(wf_pose pose, cpBB bounds) {
    cpBB own = cpBBNewForCircle(wf_pose_unplace(pose, cpv(bounds.l, bounds.b)), 0);
    own = cpBBExpand(own, wf_pose_unplace(pose, cpv(bounds.r, bounds.b)));
    own = cpBBExpand(own, wf_pose_unplace(pose, cpv(bounds.l, bounds.t)));
    return cpBBExpand(own, wf_pose_unplace(pose, cpv(bounds.r, bounds.t)));
}

void wf_collider_pieces(const wf_collider *collider, wf_pose from, wf_pose to, cpBB bounds,
                        wf_piece_visitor *visit, void *user) {
    if (!collider->compound) {
        visit(&collider->whole, user);
        return;
    }
    cpBB own = cpBBMerge(unplaced_bounds(from, bounds), unplaced_bounds(to, bounds));
    // As it turns, the place goes along an arc, which bulges from the line by less than its length.
    if (from.angle != to.angle) own = wf_bb_widened(own, fmax(own.r - own.l, own.t - own.b));
    wf_tree_query(&collider->compound->tree, own, offer_piece, &(search){own, visit, user});
}

void wf_collider_all_pieces(const wf_collider *collider, wf_piece_visitor *visit, void *user) {
    const wf_tree_node *root = collider->compound ? collider->compound->tree.root : NULL;
    wf_pose unmoved = {0};
    wf_collider_pieces(collider, unmoved, unmoved, root ? root->bounds : (cpBB){0}, visit, user);
}

static void offer_wall(void *item, void *user) {
    const wf_collider *wall = item;
    const search *s = user;
    if (cpBBIntersects(wall->swept, s->bounds))
        wf_collider_pieces(wall, wall->from, wall->pose, s->bounds, s->visit, s->user);
}

void wf_walls_query(const wf_physics *physics, cpBB bounds, wf_piece_visitor *visit, void *user) {
    wf_tree_query(&physics->walls, bounds, offer_wall, &(search){bounds, visit, user});
}

static void mark_wall(void *item, void *user) {
    (void)user;
    wf_collider *wall = item;
    wall->search = wall->physics->searches;
}

static void mark_walls_near(const wf_collider *collider) {
    for (const cpShape *shape = collider->body.shapeList; shape; shape = shape->next)
        wf_tree_query(&collider->physics->walls, wf_bb_widened(shape->bb, 2 * WF_WALL_LOOKOUT),
                      mark_wall, NULL);
}

// Each wall that is kept costs a query, so where bodies are fewer they look for the walls instead.
void wf_walls_find_near_bodies(wf_physics *physics) {
    wf_colliders *walls = &physics->scratch;
    walls->count = 0;
    WF_EACH_LINK (link, &physics->stirred) {
        wf_collider *collider = WF_OWNER(link, wf_collider, stirred);
        if (wf_is_wall(collider)) WF_PUSH(walls, collider);
    }
    if (walls->count < FEW_WALLS) return;
    int queries_left = walls->count / 2, kept = 0;
    physics->searches++;
    WF_EACH_LINK (link, &physics->moving) {
        const wf_collider *collider = WF_OWNER(link, wf_collider, moving);
        if (collider->type != WF_DYNAMIC) continue;
        if (!queries_left--) return;
        mark_walls_near(collider);
    }
    WF_EACH_LINK (link, &physics->sliding) {
        const wf_collider *collider = WF_OWNER(link, wf_collider, sliding);
        if (collider->type != WF_DYNAMIC) mark_walls_near(collider);
    }
    // A static one may have jumped from under a sleeper, which only Chipmunk remembers.
    WF_EACH (wall, walls)
        if ((*wall)->search == physics->searches || !(*wall)->mobile) walls->items[kept++] = *wall;
    walls->count = kept;
}

typedef struct meeting {
    wf_passing first, second;
    wf_sweep piece; // Of the first.
    wf_encounter found;
} meeting;

static void meet_second(const wf_piece *piece, void *user) {
    meeting *m = user;
    wf_sweep own = {&piece->outline, m->second.from, m->second.to};
    m->found.inside = m->found.inside || wf_sweeps_end_overlapping(m->piece, own);
    if (m->found.time > 0) m->found.time = fmin(m->found.time, wf_sweeps_meet(m->piece, own));
}

static void meet_first(const wf_piece *piece, void *user) {
    meeting *m = user;
    m->piece = (wf_sweep){&piece->outline, m->first.from, m->first.to};
    wf_collider_pieces(m->second.collider, m->second.from, m->second.to, wf_sweep_bounds(m->piece),
                       meet_second, m);
}

wf_encounter wf_colliders_encounter(wf_passing a, wf_passing b) {
    meeting m = {a, b, .found.time = INFINITY};
    cpBB bounds = wf_sweep_bounds((wf_sweep){&b.collider->whole.outline, b.from, b.to});
    wf_collider_pieces(a.collider, a.from, a.to, bounds, meet_first, &m);
    return m.found;
}
