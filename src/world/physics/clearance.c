// What an entity would run into on a straight move that it has not made.
#include "world/physics/internal.h"

// Bodies at rest sink into each other a little, and one that just fits a gap should pass.
static const double SLACK = 0.25;

typedef struct trial {
    cpSpace *space;
    const wf_collider *own; // NULL: the walker has no body.
    wf_entity walker;
    wf_entity_filter filter;
    wf_sweep sweep;
    const wf_collider *first;
    double time;
} trial;

static double shrunk(double reach) { return fmax(reach - SLACK, reach / 2); }

static wf_convex slim_outline(const wf_convex *outline, cpVect *corners) {
    wf_range x = wf_convex_project(outline, cpv(1, 0)), y = wf_convex_project(outline, cpv(0, 1));
    cpVect middle = cpv((x.low + x.high) / 2, (y.low + y.high) / 2);
    cpVect half = cpv(x.high - middle.x, y.high - middle.y);
    for (int i = 0; i < outline->count; i++) {
        cpVect out = cpvsub(outline->corners[i], middle);
        corners[i] =
            cpvadd(middle, cpv(out.x * shrunk(half.x) / half.x, out.y * shrunk(half.y) / half.y));
    }
    return (wf_convex){corners, outline->count, shrunk(outline->radius)};
}

// Whether the walker starts in something, and its move takes it no deeper.
static bool leaves(wf_sweep walker, wf_sweep solid) {
    cpVect a[WF_MAX_CORNERS], b[WF_MAX_CORNERS], normal;
    cpVect travel = cpvsub(walker.to.position, walker.from.position);
    wf_convex own = wf_convex_place(walker.shape, walker.from, a);
    wf_convex other = wf_convex_place(solid.shape, solid.from, b);
    return !cpveql(travel, cpvzero) && wf_convex_depth(&own, &other, &normal) > 0 &&
           cpvdot(travel, normal) >= 0;
}

static void offer(cpShape *shape, void *user) {
    trial *move = user;
    const wf_collider *collider = cpShapeGetUserData(shape);
    if (wf_same(collider->entity, move->walker) ||
        move->filter.ignores(move->filter.user, collider->entity))
        return;
    if (move->own && !wf_colliders_interact(move->own, collider)) return;
    wf_sweep solid = {&wf_piece_of(shape)->outline, collider->pose, collider->pose};
    double time = wf_sweeps_meet(move->sweep, solid);
    if (time > 1 || time > move->time || leaves(move->sweep, solid)) return;
    if (time == move->time && collider->serial > move->first->serial) return;
    move->first = collider;
    move->time = time;
}

static void try_outline(trial *move, const wf_convex *outline) {
    move->sweep.shape = outline;
    cpSpaceBBQuery(move->space, wf_sweep_bounds(move->sweep), wf_groups_query_filter(), offer,
                   move);
}

static void try_piece(const wf_piece *piece, void *move) {
    cpVect corners[WF_MAX_CORNERS];
    wf_convex outline = slim_outline(&piece->outline, corners);
    try_outline(move, &outline);
}

wf_entity wf_physics_obstacle(wf_physics *physics, wf_entity walker, wf_xy from, wf_xy to,
                              wf_entity_filter filter) {
    if (!physics->space) return (wf_entity){0};
    wf_physics_flush(physics);
    const wf_body *body = wf_entity_data(physics->world, walker, &wf_body_component);
    trial move = {physics->space, body ? body->collider : NULL, walker, filter, .time = INFINITY};
    double angle = move.own ? move.own->pose.angle : 0, most = 2 * WF_MAX_COORDINATE;
    move.sweep = (wf_sweep){NULL,
                            {wf_bounded_vector(cpv(from.x, from.y), most), angle},
                            {wf_bounded_vector(cpv(to.x, to.y), most), angle}};
    if (move.own)
        wf_collider_all_pieces(move.own, try_piece, &move);
    else
        try_outline(&move, &(wf_convex){&(cpVect){0}, 1, WF_MIN_SIZE});
    return move.first ? move.first->entity : (wf_entity){0};
}
