// Tells the outline of solids from their seams: those between the pieces of one body, and those
// between walls. A push out of a piece is real if the side or corner that gives it lies in the
// open, which a few points just outside it show. Nothing is worked out ahead, so pieces may overlap
// or meet in any way, and changing one leaves the others alone.
#include "world/physics/internal.h"

#define ROUNDING 1e-7
// How far outside a corner and a side the probes lie. Walls that were placed by hand may be out of
// true by the latter.
#define CORNER_CLEARANCE 2e-5
#define SIDE_CLEARANCE 0.02
#define REACH 0.25 // How far to either side of a corner.
#define INSET 0.05 // How far from the ends of a side.
// A side of a body that is out of true by no more than this counts as lying flat.
#define FLAT 0.25
// A one-way piece hides only what lies this near its top, so that its top joins its neighbours'.
#define CRUST 1.0

static bool contains(const wf_convex *shape, cpVect point) {
    if (shape->count == 1) return cpvnear(shape->corners[0], point, shape->radius);
    for (int i = 0; i < shape->count; i++) {
        cpVect from = shape->corners[i],
               side = cpvsub(shape->corners[(i + 1) % shape->count], from);
        if (cpvcross(side, cpvsub(point, from)) < -ROUNDING * (fabs(side.x) + fabs(side.y)))
            return false;
    }
    return true;
}

typedef struct probe {
    const wf_piece *own;
    const wf_collider *visitor;
    cpVect point;
    bool covered;
} probe;

// `point` is in the piece's own coordinates.
static void try_piece(probe *p, const wf_piece *piece, cpVect point) {
    if (p->covered || piece == p->own || !contains(&piece->outline, point)) return;
    p->covered = !p->own || !wf_piece_is_one_way(piece) ||
                 !contains(&piece->outline, cpv(point.x, point.y - CRUST));
}

static void offer_own_piece(void *piece, void *user) {
    try_piece(user, piece, ((probe *)user)->point);
}

bool wf_compound_covers(const wf_compound *compound, const wf_piece *own, cpVect point) {
    probe p = {.own = own, .point = point};
    wf_tree_query(&compound->tree, cpBBNewForCircle(point, ROUNDING), offer_own_piece, &p);
    return p.covered;
}

static cpVect travel_of(const wf_collider *collider) {
    return cpvsub(collider->pose.position, collider->from.position);
}

// Another wall hides a side only if it moves along with it, and would itself hold the visitor.
static void offer_wall(const wf_piece *piece, void *user) {
    probe *p = user;
    const wf_collider *wall = piece->collider, *own = p->own->collider;
    if (wall == own || wall == p->visitor || !wf_is_wall(wall) ||
        !cpvnear(travel_of(wall), travel_of(own), SIDE_CLEARANCE) ||
        !wf_colliders_interact(p->visitor, wall) || wf_colliders_joined(p->visitor, wall) ||
        wf_collider_crush_by(p->visitor, piece))
        return;
    try_piece(p, piece, wf_pose_unplace(wall->pose, p->point));
}

// A piece and a body that overlaps it, in the piece's own coordinates.
typedef struct overlap {
    const wf_piece *piece;
    const wf_collider *visitor;
    wf_convex body;
} overlap;

static overlap overlap_of(wf_placed_piece solid, wf_placed_piece body, cpVect *corners) {
    wf_pose relative = {wf_pose_unplace(solid.pose, body.pose.position),
                        body.pose.angle - solid.pose.angle};
    return (overlap){solid.piece, body.piece->collider,
                     wf_convex_place(&body.piece->outline, relative, corners)};
}

// How far along `across` the corners reach that lie furthest in a direction.
static wf_range front_of(const wf_convex *shape, cpVect direction, cpVect across, double margin) {
    double furthest = wf_convex_project(shape, direction).high - shape->radius;
    wf_range front = {INFINITY, -INFINITY};
    for (int i = 0; i < shape->count; i++) {
        if (cpvdot(shape->corners[i], direction) < furthest - margin) continue;
        double along = cpvdot(shape->corners[i], across);
        front = (wf_range){fmin(front.low, along), fmax(front.high, along)};
    }
    return front;
}

static bool is_open(const overlap *o, cpVect normal, double height, double along) {
    const wf_collider *own = o->piece->collider;
    cpVect point = cpvadd(cpvmult(normal, height), cpvmult(cpvperp(normal), along));
    if (own->compound && wf_compound_covers(own->compound, o->piece, point)) return false;
    probe p = {o->piece, o->visitor, wf_pose_place(own->pose, point), false};
    if (wf_is_wall(own))
        wf_walls_query(own->physics, cpBBNewForCircle(p.point, ROUNDING), offer_wall, &p);
    return !p.covered;
}

static bool is_on_outline(const overlap *o, cpVect normal) {
    double height = wf_convex_project(&o->piece->outline, normal).high;
    wf_range front = front_of(&o->piece->outline, normal, cpvperp(normal), 10 * ROUNDING);
    if (front.high - front.low < WF_MIN_SIZE)
        return is_open(o, normal, height + CORNER_CLEARANCE, front.low - REACH) &&
               is_open(o, normal, height + CORNER_CLEARANCE, front.high + REACH);
    wf_range body = wf_convex_project(&o->body, cpvperp(normal));
    double inset = fmin(INSET, (front.high - front.low) / 2);
    double first = front.low + inset, last = front.high - inset;
    double low = cpfclamp(body.low + inset, first, last),
           high = cpfclamp(body.high - inset, first, last);
    height += SIDE_CLEARANCE;
    return is_open(o, normal, height, (low + high) / 2) || is_open(o, normal, height, low) ||
           is_open(o, normal, height, high);
}

// Whether the body, once pushed out that way, would rest on this piece and not beside it.
static bool would_rest(const overlap *o, cpVect normal) {
    wf_range top = front_of(&o->piece->outline, normal, cpvperp(normal), 10 * ROUNDING),
             body = front_of(&o->body, cpvneg(normal), cpvperp(normal), FLAT);
    return body.low <= top.high + ROUNDING && top.low <= body.high + ROUNDING;
}

// The shortest real push. Unless the body is buried, none takes it right through the piece.
static wf_push find_real_push(const overlap *o, bool buried) {
    wf_push pushes[WF_MAX_PUSHES], best = {.depth = INFINITY};
    for (int i = wf_convex_pushes(&o->body, &o->piece->outline, pushes) - 1; i >= 0; i--) {
        wf_push push = pushes[i];
        if (push.depth >= best.depth) continue;
        wf_range body = wf_convex_project(&o->body, push.normal);
        bool plausible =
            buried || (push.depth < body.high - body.low && would_rest(o, push.normal));
        if (plausible && is_on_outline(o, push.normal)) best = push;
    }
    return best;
}

static cpVect turn_of(wf_pose pose) {
    return wf_pose_place((wf_pose){.angle = pose.angle}, cpv(1, 0));
}

bool wf_push_is_real(wf_placed_piece solid, wf_placed_piece body, cpVect normal) {
    cpVect corners[WF_MAX_CORNERS];
    overlap o = overlap_of(solid, body, corners);
    return is_on_outline(&o, cpvunrotate(normal, turn_of(solid.pose)));
}

bool wf_push_correct(wf_placed_piece solid, wf_placed_piece body, wf_push *push) {
    if (wf_push_is_real(solid, body, push->normal)) return true;
    cpVect corners[WF_MAX_CORNERS], middle = cpvzero;
    overlap o = overlap_of(solid, body, corners);
    for (int i = 0; i < o.body.count; i++)
        middle = cpvadd(middle, cpvmult(corners[i], 1.0 / o.body.count));
    bool buried = !wf_piece_is_one_way(solid.piece) && contains(&solid.piece->outline, middle);
    wf_push real = find_real_push(&o, buried);
    if (real.depth == INFINITY) return buried;
    *push = (wf_push){cpvrotate(real.normal, turn_of(solid.pose)), real.depth};
    return true;
}

void wf_push_footing(wf_placed_piece solid, wf_placed_piece body, cpVect normal, cpVect ends[2]) {
    cpVect solid_corners[WF_MAX_CORNERS], body_corners[WF_MAX_CORNERS], across = cpvperp(normal);
    wf_convex under = wf_piece_place(solid, solid_corners),
              over = wf_piece_place(body, body_corners);
    wf_range top = front_of(&under, normal, across, 10 * ROUNDING),
             sole = front_of(&over, cpvneg(normal), across, FLAT);
    cpVect level = cpvmult(normal, wf_convex_project(&over, normal).low);
    ends[0] = cpvadd(level, cpvmult(across, cpfclamp(top.low, sole.low, sole.high)));
    ends[1] = cpvadd(level, cpvmult(across, cpfclamp(top.high, sole.low, sole.high)));
}
