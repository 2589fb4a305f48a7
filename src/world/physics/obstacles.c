// What is in the way of a slide, and which way it pushes.
#include "world/physics/planes.h"
#include "world/physics/slide.h"

// A walker steps onto a floor that is this little above it, or the tip of a ramp would be a wall.
#define STEP_HEIGHT 0.25
// What is deeper than this in a one-way platform is on its way through.
#define ONE_WAY_DEPTH 0.5
// How far another body may have come since Chipmunk last indexed it, and still be noticed.
#define LOOKOUT 32.0
// A body that starts deeper than it should may stay so deep in every wall, up to this. Otherwise
// the seam to the next floor would stop it.
#define MOST_SHARED_DEPTH 2.0
#define ROUNDING 1e-6

double wf_pieces_depth(wf_placed_piece own, wf_placed_piece other, cpVect *normal) {
    cpVect own_corners[WF_MAX_CORNERS], other_corners[WF_MAX_CORNERS];
    wf_convex a = wf_piece_place(own, own_corners), b = wf_piece_place(other, other_corners);
    return wf_convex_depth(&a, &b, normal);
}

typedef struct gathering {
    const wf_slide *slide;
    int first, known; // Those between were found by an earlier gathering.
    const wf_piece *other;
} gathering;

static void add_pair(const wf_piece *own, void *user) {
    const gathering *g = user;
    WF_PUSH(&own->collider->physics->obstacles, (wf_obstacle){.own = own, .other = g->other});
}

static void offer_piece(const wf_piece *piece, void *user) {
    gathering *g = user;
    const wf_collider *own = g->slide->collider, *other = piece->collider;
    if (other == own || wf_same(other->entity, own->entity)) return;
    if (!wf_is_wall(other) && !g->slide->place_body) return;
    if (!wf_colliders_interact(own, other) || wf_colliders_joined(own, other)) return;
    for (int i = g->first; i < g->known; i++)
        if (own->physics->obstacles.items[i].other == piece) return;
    g->other = piece;
    wf_collider_all_pieces(own, add_pair, g);
}

static cpCollisionID offer_dynamic(void *bounds, void *item, cpCollisionID id, void *user) {
    const cpShape *shape = item;
    const wf_piece *piece = wf_piece_of(shape);
    if (piece->collider->type == WF_DYNAMIC && cpBBIntersects(*(cpBB *)bounds, shape->bb))
        offer_piece(piece, user);
    return id;
}

// Chipmunk's index of static shapes is large, and has no dynamic body but those that sleep.
static void gather_dynamic(const cpSpace *space, cpBB bounds, gathering *g) {
    cpSpatialIndexQuery(space->dynamicShapes, &bounds, bounds, offer_dynamic, g);
    if (space->sleepingComponents->num)
        cpSpatialIndexQuery(space->staticShapes, &bounds, bounds, offer_dynamic, g);
}

static bool passes_one_way(const wf_slide *slide, const wf_obstacle *o, double depth) {
    const wf_collider *own = slide->collider, *other = o->other->collider;
    if (!wf_piece_is_one_way(o->own) && !wf_piece_is_one_way(o->other)) return false;
    // A dynamic body that Chipmunk lets through must not be held here, or it would hang there.
    if (!slide->expelled) return depth > 0 && !wf_collider_presses_on(own, other);
    if (o->gives_way)
        depth = wf_pieces_depth((wf_placed_piece){o->own, own->from},
                                (wf_placed_piece){o->other, other->from}, &(cpVect){0});
    return depth > ONE_WAY_DEPTH;
}

// A speck must not fit into the seam between two of the body's own pieces.
static double allowed_depth(const wf_slide *slide, const wf_obstacle *o) {
    return fmin(slide->allowed_depth,
                slide->collider->compound ? o->other->half_width / 2 : INFINITY);
}

// Gives how deep the body starts in it, or 0 if that does not count.
static double prepare(const wf_slide *slide, wf_obstacle *o) {
    const wf_collider *own = slide->collider, *other = o->other->collider;
    o->gives_way = slide->place_body && !wf_is_wall(other);
    if (o->gives_way) {
        o->ignored = !slide->place_body(slide, other, &o->from);
        o->to = o->from;
    } else {
        o->from = wf_pose_between(other->from, other->pose, slide->time.low);
        o->to = wf_pose_between(other->from, other->pose, slide->time.high);
    }
    double depth = wf_pieces_depth((wf_placed_piece){o->own, slide->from},
                                   (wf_placed_piece){o->other, o->from}, &o->push.normal);
    bool holds = own->shove.held_by == o->other->id;
    if (holds && (slide->trial || wf_piece_is_one_way(o->other))) {
        o->ignored = true;
        return 0;
    }
    const wf_crush *crush =
        holds || depth > slide->resting_depth ? wf_collider_crush_by(own, o->other) : NULL;
    o->crushing = holds && crush;
    o->crushed_before = o->touching = crush != NULL;
    if (crush) o->push.normal = crush->normal;
    o->touched = depth > 0;
    o->embedded = depth > 4 * slide->allowed_depth;
    o->ignored |= passes_one_way(slide, o, depth);
    o->allowed_depth = allowed_depth(slide, o);
    o->resting_depth = fmin(slide->resting_depth, o->allowed_depth * 0.6);
    if (slide->expelled || crush || o->ignored) return 0;
    o->allowed_depth = fmax(o->allowed_depth, depth + ROUNDING);
    o->resting_depth = fmax(o->resting_depth, depth);
    return depth;
}

void wf_obstacles_gather(wf_slide *slide, int first, cpBB bounds) {
    wf_physics *physics = slide->collider->physics;
    gathering g = {slide, first, physics->obstacles.count, NULL};
    wf_walls_query(physics, bounds, offer_piece, &g);
    if (slide->place_body) gather_dynamic(physics->space, wf_bb_widened(bounds, LOOKOUT), &g);
    double half_width = slide->collider->half_width;
    const wf_collider *burying = NULL;
    for (int i = g.known; i < physics->obstacles.count; i++) {
        // Placing a body may take a slide of its own, which moves the array.
        wf_obstacle o = physics->obstacles.items[i];
        double depth = prepare(slide, &o);
        physics->obstacles.items[i] = o;
        if (depth > half_width) burying = o.other->collider;
        slide->allowed_depth = fmax(
            slide->allowed_depth, fmin(depth + ROUNDING, fmin(half_width / 2, MOST_SHARED_DEPTH)));
    }
    for (int i = g.known; i < physics->obstacles.count; i++) {
        wf_obstacle *o = &physics->obstacles.items[i];
        o->allowed_depth = fmax(o->allowed_depth, allowed_depth(slide, o));
        // It was put inside, and has no right side to keep to. Chipmunk works it free.
        o->ignored |= o->other->collider == burying && !o->crushed_before;
    }
}

static void prefer_floor(const wf_slide *slide, wf_placed_piece own, wf_placed_piece other,
                         wf_push *push) {
    cpVect own_corners[WF_MAX_CORNERS], other_corners[WF_MAX_CORNERS];
    wf_convex a = wf_piece_place(own, own_corners), b = wf_piece_place(other, other_corners);
    wf_push pushes[WF_MAX_PUSHES];
    double most = push->depth + STEP_HEIGHT;
    for (int i = wf_convex_pushes(&a, &b, pushes) - 1; i >= 0; i--) {
        if (pushes[i].depth >= most || !wf_is_floor(pushes[i].normal, slide->floor_cosine) ||
            !wf_push_is_real(other, own, pushes[i].normal))
            continue;
        *push = pushes[i];
        most = push->depth;
    }
}

static bool faces_up(const wf_piece *piece, wf_pose pose, cpVect normal) {
    return !wf_piece_is_one_way(piece) ||
           cpvdot(normal, wf_pose_place((wf_pose){.angle = pose.angle}, cpv(0, -1))) > 0.5;
}

double wf_depth_along(wf_placed_piece own, wf_placed_piece other, cpVect normal) {
    cpVect own_corners[WF_MAX_CORNERS], other_corners[WF_MAX_CORNERS];
    wf_convex a = wf_piece_place(own, own_corners), b = wf_piece_place(other, other_corners);
    return wf_convex_project(&b, normal).high - wf_convex_project(&a, normal).low;
}

void wf_obstacle_measure(const wf_slide *slide, wf_obstacle *o, wf_pose own_pose,
                         wf_pose other_pose) {
    wf_placed_piece own = {o->own, own_pose}, other = {o->other, other_pose};
    // A press may be so far through that its shortest push is out of its other side.
    if (o->crushed_before) {
        o->push.depth = wf_depth_along(own, other, o->push.normal);
        return;
    }
    wf_push push;
    push.depth = wf_pieces_depth(own, other, &push.normal);
    if (!(push.depth > 0)) {
        o->push.depth = push.depth;
        return;
    }
    wf_push real = push;
    bool is_real = wf_push_correct(other, own, &real), expels = o->embedded && slide->expelled;
    if (is_real && (expels || real.depth < push.depth + STEP_HEIGHT)) push = real;
    real = (wf_push){cpvneg(push.normal), push.depth};
    if (slide->collider->compound && wf_push_correct(own, other, &real) &&
        real.depth < push.depth + STEP_HEIGHT)
        push = (wf_push){cpvneg(real.normal), real.depth};
    if (slide->floor_cosine <= 1 && !wf_is_floor(push.normal, slide->floor_cosine))
        prefer_floor(slide, own, other, &push);
    o->push = push;
    // A crate that lands on a character's head does not press it into the floor.
    bool lies_on_head =
        slide->was_grounded && o->gives_way && !o->other->collider->slides && push.normal.y > 0.5;
    o->ignored |= (expels && !is_real) || lies_on_head ||
                  !faces_up(o->other, other_pose, push.normal) ||
                  !faces_up(o->own, own_pose, cpvneg(push.normal));
}
