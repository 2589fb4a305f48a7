// What happens when two solids touch.
#include "world/physics/internal.h"

// How long substeps go on after two dynamic bodies last touched, since piles bounce as they settle.
enum { PILE_TICKS = 15 };

// `normal` points from the platform to the other body.
static bool lands_on(const wf_collider *platform, const wf_collider *other, cpVect normal) {
    cpVect up = cpvrperp(cpBodyGetRotation(&platform->body));
    cpVect approach = cpvsub(cpBodyGetVelocity(&other->body), cpBodyGetVelocity(&platform->body));
    return cpvdot(normal, up) > 0.5 && cpvdot(approach, normal) < 1;
}

static void note_meeting(wf_collider *a, wf_collider *b) {
    bool in_order = a->serial < b->serial;
    WF_PUSH(&a->physics->meetings,
            (wf_meeting){.first = in_order ? a : b, .second = in_order ? b : a});
}

// An arbiter has user data from the first substep in which it gave a push. Two that part for less
// than a tick have never parted.
static cpBool begin(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    const wf_physics *physics = user;
    CP_ARBITER_GET_SHAPES(arbiter, a_shape, b_shape);
    const wf_collider *a = a_shape->userData, *b = b_shape->userData;
    if (space->stamp - arbiter->stamp > (cpTimestamp)physics->substeps) arbiter->data = NULL;
    return !wf_same(a->entity, b->entity) && !(wf_is_terrain(a) && wf_is_terrain(b)) &&
           wf_colliders_interact(a, b);
}

static wf_placed_piece placed(const cpShape *shape) {
    return (wf_placed_piece){wf_piece_of(shape), wf_collider_body_pose(shape->userData)};
}

// Makes the push that one of the two gives a real one. False if it gives none.
static bool smooth_seam(cpArbiter *arbiter, bool of_first) {
    const cpShape *own = of_first ? arbiter->a : arbiter->b,
                  *other = of_first ? arbiter->b : arbiter->a;
    const wf_collider *collider = own->userData, *visitor = other->userData;
    if (!collider->compound && !(wf_is_wall(collider) && visitor->type == WF_DYNAMIC)) return true;
    wf_placed_piece solid = placed(own), body = placed(other);
    cpVect normal = of_first ? arbiter->n : cpvneg(arbiter->n), ends[2];
    wf_push push = {.normal = normal};
    if (!wf_push_correct(solid, body, &push)) return false;
    if (cpveql(push.normal, normal)) return true;

    wf_push_footing(solid, body, push.normal, ends);
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    set.normal = of_first ? push.normal : cpvneg(push.normal);
    for (int i = 0; i < set.count; i++) {
        cpVect on_body = set.count == 1 ? cpvlerp(ends[0], ends[1], 0.5) : ends[i];
        cpVect on_solid = cpvadd(on_body, cpvmult(push.normal, push.depth));
        set.points[i].pointA = of_first ? on_solid : on_body;
        set.points[i].pointB = of_first ? on_body : on_solid;
    }
    cpArbiterSetContactPointSet(arbiter, &set);
    return true;
}

// Going from one piece to the next is no new contact, but running into another side is. A dynamic
// body keeps the record if there is one, since it alone can sleep.
static void note_touch(wf_collider *a, wf_collider *b, cpVect normal) {
    bool a_keeps = (a->type == WF_DYNAMIC) != (b->type == WF_DYNAMIC) ? a->type == WF_DYNAMIC
                                                                      : a->serial < b->serial;
    wf_collider *keeper = a_keeps ? a : b, *other = a_keeps ? b : a;
    if (a_keeps) normal = cpvneg(normal);
    wf_physics *physics = a->physics;
    wf_touch *same = NULL, *stale = NULL;
    for (wf_touch *touch = keeper->touches; touch && !same; touch = touch->next)
        if (touch->step + 1 < physics->step)
            stale = touch;
        else if (touch->serial == other->serial && cpvdot(touch->normal, normal) > 0.3)
            same = touch;
    if (!same) note_meeting(a, b);
    wf_touch *touch = same ? same : stale;
    if (!touch) {
        touch = wf_pool_take(&physics->touches);
        touch->next = keeper->touches;
        keeper->touches = touch;
    }
    *touch = (wf_touch){touch->next, other->serial, physics->step, normal};
}

static void note_depth(cpArbiter *arbiter, wf_collider *body) {
    for (int i = 0; i < arbiter->count; i++)
        body->sunk |= -cpArbiterGetDepth(arbiter, i) > wf_collider_allowed_depth(body);
}

static bool is_wall_to(const wf_collider *collider, cpVect normal) {
    return collider->slides && collider->max_slope >= 0 &&
           fabs(normal.y) < cos(wf_radians(collider->max_slope));
}

// What gravity adds to the velocity of `a`, as `b` sees it. Of two dynamic bodies, one that is all
// but still is taken to be lying on something.
static cpVect relative_pull(const wf_collider *a, const wf_collider *b) {
    cpVect gravity = cpSpaceGetGravity(a->physics->space);
    double still = cpvlength(gravity) * WF_TICK_SECONDS;
    bool a_falls = a->type == WF_DYNAMIC && a->fields->gravity,
         b_falls = b->type == WF_DYNAMIC && b->fields->gravity;
    if (a_falls && b_falls) {
        bool a_is_slower = cpvlengthsq(a->body.v) < cpvlengthsq(b->body.v);
        if (cpvlength((a_is_slower ? a : b)->body.v) >= still) return cpvzero;
        return a_is_slower ? cpvneg(gravity) : gravity;
    }
    return cpvmult(gravity, a_falls - b_falls);
}

static cpVect moved_in_tick(const wf_collider *collider) {
    return cpvsub(cpBodyGetPosition(&collider->body), collider->from.position);
}

// The larger of the two bounces. Chipmunk multiplies them, so that no ball would bounce on an
// ordinary floor. It also gives back a share of the speed at the middle of the tick, wherever in
// the tick the hit came, so that a ball would go ever higher or never settle. This scales the
// share to the speed at the hit itself.
static double bounce_of(const cpArbiter *arbiter) {
    double bounce = cpfmax(arbiter->a->e, arbiter->b->e), approach = 0;
    if (bounce == 0) return 0;
    const wf_collider *a = arbiter->a->userData, *b = arbiter->b->userData;
    double pull = cpvdot(relative_pull(a, b), arbiter->n), lag = pull * WF_TICK_SECONDS / 2;
    if (pull == 0) return bounce;
    for (int i = 0; i < arbiter->count; i++) {
        cpVect point = cpArbiterGetPointA(arbiter, i);
        approach = fmax(approach, cpvdot(cpvsub(cpBodyGetVelocityAtWorldPoint(&a->body, point),
                                                cpBodyGetVelocityAtWorldPoint(&b->body, point)),
                                         arbiter->n));
    }
    if (approach <= fabs(lag)) return 0;
    double closed = cpfclamp(cpvdot(cpvsub(moved_in_tick(a), moved_in_tick(b)), arbiter->n), 0,
                             approach * WF_TICK_SECONDS);
    double at_hit = sqrt(fmax((approach - lag) * (approach - lag) + 2 * pull * closed, 0));
    return fmax(bounce * at_hit - lag, 0) / approach;
}

// A row that a wall pushes has been moved already. Solving its contacts would only make it buckle.
static bool is_along_row(const wf_collider *own, const wf_piece *other, cpVect normal) {
    uint64_t wall = own->shove.wall;
    return wall && (other->id == wall || other->collider->shove.wall == wall) &&
           fabs(cpvdot(normal, own->shove.way)) > 0.5;
}

// Nearly all the contacts of a pile are between two such, and need none of the special cases.
static bool is_loose(const wf_collider *collider) {
    return wf_is_free(collider) && !collider->compound && !collider->crushes.count &&
           !collider->shove.wall && !collider->shove.held_by;
}

// Every shape has the same collision type, so Chipmunk never swaps the two.
static cpBool press(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)space;
    wf_physics *physics = user;
    wf_collider *a = arbiter->a->userData, *b = arbiter->b->userData;
    if (arbiter->data && is_loose(a) && is_loose(b)) {
        physics->piled_until = physics->step + PILE_TICKS;
        arbiter->e = bounce_of(arbiter);
        return cpTrue;
    }
    const wf_piece *a_piece = wf_piece_of(arbiter->a), *b_piece = wf_piece_of(arbiter->b);
    if (wf_collider_crush_by(a, b_piece) || wf_collider_crush_by(b, a_piece) ||
        !smooth_seam(arbiter, true) || !smooth_seam(arbiter, false))
        return cpFalse;
    cpVect normal = arbiter->n;
    // A one-way platform goes by what it cannot push.
    if ((a->shove.held_by == b_piece->id && wf_piece_is_one_way(b_piece)) ||
        (b->shove.held_by == a_piece->id && wf_piece_is_one_way(a_piece)))
        return cpArbiterIgnore(arbiter);
    if (!arbiter->data && ((wf_piece_is_one_way(a_piece) && !lands_on(a, b, normal)) ||
                           (wf_piece_is_one_way(b_piece) && !lands_on(b, a, cpvneg(normal)))))
        return cpArbiterIgnore(arbiter);
    if (a->compound || b->compound)
        note_touch(a, b, normal);
    else if (!arbiter->data)
        note_meeting(a, b);
    arbiter->data = physics;
    if (is_along_row(a, b_piece, normal) || is_along_row(b, a_piece, normal)) return cpFalse;

    if (a->type != WF_DYNAMIC || b->type != WF_DYNAMIC)
        note_depth(arbiter, a->type == WF_DYNAMIC ? a : b);
    else if (!a->slides && !b->slides)
        physics->piled_until = physics->step + PILE_TICKS;
    // A character's sides have no grip, or it would fling what it pushes into the air by jumping.
    if (is_wall_to(a, normal) || is_wall_to(b, normal)) arbiter->u = 0;
    // Nor has a wall on what a motion drags along it, or it would tumble.
    if ((a->holds_position && a->type == WF_DYNAMIC && wf_is_wall(b)) ||
        (b->holds_position && b->type == WF_DYNAMIC && wf_is_wall(a)))
        arbiter->u = 0;
    arbiter->e = bounce_of(arbiter);
    return cpTrue;
}

static void ignore(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)arbiter, (void)space, (void)user;
}

void wf_contacts_install(wf_physics *physics) {
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(physics->space, 0, 0);
    handler->beginFunc = begin;
    handler->preSolveFunc = press;
    handler->postSolveFunc = handler->separateFunc = ignore;
    handler->userData = physics;
    cpSpaceSetCollisionPersistence(physics->space, WF_PILE_SUBSTEPS + 1);
}

static int compare_meetings(const void *first, const void *second) {
    const wf_meeting *a = first, *b = second;
    if (a->first != b->first) return a->first->serial < b->first->serial ? -1 : 1;
    return (a->second->serial > b->second->serial) - (a->second->serial < b->second->serial);
}

static void sort_meetings(wf_meetings *meetings) {
    if (meetings->count > 1)
        qsort(meetings->items, (size_t)meetings->count, sizeof(wf_meeting), compare_meetings);
}

static void raise_contact(wf_physics *physics, const wf_collider *own, const wf_collider *other) {
    wf_world_raise(physics->world, (wf_event){.name = "contact",
                                              .target = own->entity,
                                              .initiator = other->entity,
                                              .trigger = own->entity});
    wf_hits_note(physics, own, other, 1);
}

void wf_contacts_raise(wf_physics *physics) {
    sort_meetings(&physics->meetings);
    WF_EACH (meeting, &physics->meetings) {
        // A body may come upon two sides of a compound at once, or one side in two substeps.
        if (meeting > physics->meetings.items && !compare_meetings(meeting - 1, meeting)) continue;
        raise_contact(physics, meeting->first, meeting->second);
        raise_contact(physics, meeting->second, meeting->first);
    }
    physics->meetings.count = 0;
}

void wf_hits_note(wf_physics *physics, const wf_collider *from, const wf_collider *to,
                  double time) {
    if (wf_entity_data(physics->world, from->entity, physics->hooks.hitter))
        WF_PUSH(&physics->hits, (wf_hit){from->entity, to->entity, time, physics->hits.count});
}

static int compare_hits(const void *first, const void *second) {
    const wf_hit *a = first, *b = second;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return a->order - b->order;
}

// In order of time, so that a fast shot is spent on the first thing in its way. This comes last in
// a step, since it destroys entities.
void wf_hits_deal(wf_physics *physics) {
    if (!physics->hits.count) return;
    qsort(physics->hits.items, (size_t)physics->hits.count, sizeof(wf_hit), compare_hits);
    WF_EACH (hit, &physics->hits) physics->hooks.hit(physics->world, hit->from, hit->to);
    physics->hits.count = 0;
}
