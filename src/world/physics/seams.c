// Tells a terrain's outline from its seams. A push out of a slab is real if the side or corner that
// gives it lies in the open, which a few points just outside it show. Nothing is worked out ahead,
// so slabs may overlap or meet in any way, and changing one leaves the others alone.
#include "world/physics/internal.h"

#define ROUNDING 1e-7
#define CLEARANCE 2e-5 // How far outside a slab its probes lie.
#define REACH 0.25     // How far to either side of a corner.
#define INSET 0.05     // How far from the ends of a side.
// A side of a body that is out of true by no more than this counts as lying flat.
#define FLAT 0.25
// A one-way slab hides only what lies this near its top, so that its top joins its neighbours'.
#define CRUST 1.0

static bool contains(const wf_convex *shape, cpVect point) {
    for (int i = 0; i < shape->count; i++) {
        cpVect from = shape->corners[i],
               side = cpvsub(shape->corners[(i + 1) % shape->count], from);
        if (cpvcross(side, cpvsub(point, from)) < -ROUNDING * (fabs(side.x) + fabs(side.y)))
            return false;
    }
    return true;
}

typedef struct probe {
    const wf_slab *own;
    cpVect point;
    bool covered;
} probe;

static void offer_to_probe(void *item, void *user) {
    const wf_slab *slab = item;
    probe *p = user;
    if (p->covered || slab == p->own || !contains(&slab->outline, p->point)) return;
    p->covered =
        !p->own || !slab->one_way || !contains(&slab->outline, cpv(p->point.x, p->point.y - CRUST));
}

bool wf_terrain_covers(const wf_terrain *terrain, const wf_slab *own, cpVect point) {
    probe p = {own, point, false};
    wf_tree_query(&terrain->tree, cpBBNewForCircle(point, ROUNDING), offer_to_probe, &p);
    return p.covered;
}

// A slab and a body that overlaps it, in the terrain's own coordinates.
typedef struct overlap {
    const wf_terrain *terrain;
    const wf_slab *slab;
    wf_convex body;
} overlap;

// How far along `across` the corners reach that lie furthest in a direction.
static wf_span front_of(const wf_convex *shape, cpVect direction, cpVect across, double margin) {
    double furthest = wf_convex_project(shape, direction).high - shape->radius;
    wf_span front = {INFINITY, -INFINITY};
    for (int i = 0; i < shape->count; i++) {
        if (cpvdot(shape->corners[i], direction) < furthest - margin) continue;
        double along = cpvdot(shape->corners[i], across);
        front = (wf_span){fmin(front.low, along), fmax(front.high, along)};
    }
    return front;
}

static bool is_open(const overlap *o, cpVect normal, double height, double along) {
    cpVect point = cpvadd(cpvmult(normal, height + CLEARANCE), cpvmult(cpvperp(normal), along));
    return !wf_terrain_covers(o->terrain, o->slab, point);
}

static bool is_on_outline(const overlap *o, cpVect normal) {
    double height = wf_convex_project(&o->slab->outline, normal).high;
    wf_span front = front_of(&o->slab->outline, normal, cpvperp(normal), 10 * ROUNDING);
    if (front.high - front.low < WF_MIN_SIZE)
        return is_open(o, normal, height, front.low - REACH) &&
               is_open(o, normal, height, front.high + REACH);
    wf_span body = wf_convex_project(&o->body, cpvperp(normal));
    double low = fmax(front.low, body.low), high = fmin(front.high, body.high);
    double inset = fmin(INSET, (high - low) / 2);
    return is_open(o, normal, height, (low + high) / 2) ||
           is_open(o, normal, height, low + inset) || is_open(o, normal, height, high - inset);
}

// Whether the body, once pushed out that way, would rest on this slab and not beside it.
static bool would_rest(const overlap *o, cpVect normal) {
    wf_span slab = front_of(&o->slab->outline, normal, cpvperp(normal), 10 * ROUNDING),
            body = front_of(&o->body, cpvneg(normal), cpvperp(normal), FLAT);
    return body.low <= slab.high + ROUNDING && slab.low <= body.high + ROUNDING;
}

// The shortest real push. Unless the body is buried, none takes it right through the slab.
static wf_push find_real_push(const overlap *o, bool buried) {
    wf_push pushes[WF_MAX_PUSHES], best = {.depth = INFINITY};
    for (int i = wf_convex_pushes(&o->body, &o->slab->outline, pushes) - 1; i >= 0; i--) {
        wf_push push = pushes[i];
        if (push.depth >= best.depth) continue;
        wf_span body = wf_convex_project(&o->body, push.normal);
        bool plausible =
            buried || (push.depth < body.high - body.low && would_rest(o, push.normal));
        if (plausible && is_on_outline(o, push.normal)) best = push;
    }
    return best;
}

bool wf_slab_correct(const wf_slab *slab, wf_pose slab_pose, const wf_convex *body,
                     wf_pose body_pose, wf_push *push) {
    const wf_collider *collider = cpShapeGetUserData(&slab->shape.shape);
    cpVect corners[WF_MAX_CORNERS], turn = cpvforangle(wf_radians(slab_pose.angle));
    wf_pose relative = {wf_pose_unplace(slab_pose, body_pose.position),
                        body_pose.angle - slab_pose.angle};
    overlap o = {collider->terrain, slab, wf_convex_place(body, relative, corners)};
    if (is_on_outline(&o, cpvunrotate(push->normal, turn))) return true;
    bool buried = !slab->one_way && contains(&slab->outline, relative.position);
    wf_push real = find_real_push(&o, buried);
    if (real.depth == INFINITY) return buried;
    *push = (wf_push){cpvrotate(real.normal, turn), real.depth};
    return true;
}

void wf_slab_footing(const wf_slab *slab, wf_pose slab_pose, const wf_convex *body,
                     wf_pose body_pose, cpVect normal, cpVect ends[2]) {
    cpVect slab_corners[WF_MAX_CORNERS], body_corners[WF_MAX_CORNERS], across = cpvperp(normal);
    wf_convex under = wf_convex_place(&slab->outline, slab_pose, slab_corners),
              over = wf_convex_place(body, body_pose, body_corners);
    wf_span top = front_of(&under, normal, across, 10 * ROUNDING),
            sole = front_of(&over, cpvneg(normal), across, FLAT);
    cpVect level = cpvmult(normal, wf_convex_project(&over, normal).low);
    ends[0] = cpvadd(level, cpvmult(across, cpfclamp(top.low, sole.low, sole.high)));
    ends[1] = cpvadd(level, cpvmult(across, cpfclamp(top.high, sole.low, sole.high)));
}
