// What happens when two solids touch.
#include "world/components/components.h"
#include "world/physics/internal.h"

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

static cpBool begin(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)space, (void)user;
    CP_ARBITER_GET_SHAPES(arbiter, a_shape, b_shape);
    wf_collider *a = cpShapeGetUserData(a_shape), *b = cpShapeGetUserData(b_shape);
    cpVect normal = cpArbiterGetNormal(arbiter);
    if (!wf_colliders_interact(a, b)) return cpFalse;
    if (a->fields->one_way && !lands_on(a, b, normal)) return cpFalse;
    if (b->fields->one_way && !lands_on(b, a, cpvneg(normal))) return cpFalse;
    note_meeting(a, b);
    return cpTrue;
}

// Chipmunk multiplies the two, so that no ball would bounce on an ordinary floor.
static cpBool use_greater_bounce(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)space, (void)user;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    cpArbiterSetRestitution(arbiter, fmax(cpShapeGetElasticity(a), cpShapeGetElasticity(b)));
    return cpTrue;
}

static bool is_wall_to(const cpShape *shape, cpVect normal) {
    const wf_collider *collider = cpShapeGetUserData(shape);
    return collider->slides && collider->max_slope >= 0 &&
           fabs(normal.y) < cos(wf_radians(collider->max_slope));
}

// A character's sides have no grip, or it would fling what it pushes into the air by jumping.
static cpBool press(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    cpVect normal = cpArbiterGetNormal(arbiter);
    if (is_wall_to(a, normal) || is_wall_to(b, normal)) cpArbiterSetFriction(arbiter, 0);
    return use_greater_bounce(arbiter, space, user);
}

static cpBool begin_on_slab(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)space, (void)user;
    CP_ARBITER_GET_SHAPES(arbiter, a_shape, b_shape);
    const wf_collider *terrain = cpShapeGetUserData(a_shape), *other = cpShapeGetUserData(b_shape);
    cpArbiterSetUserData(arbiter, NULL);
    return !other->terrain && !wf_same(terrain->entity, other->entity) &&
           wf_colliders_interact(terrain, other);
}

static wf_pose pose_in_step(const wf_collider *collider) {
    return (wf_pose){cpBodyGetPosition(&collider->body),
                     wf_degrees(cpBodyGetAngle(&collider->body))};
}

static void redirect(cpArbiter *arbiter, const wf_slab *slab, const wf_collider *other,
                     wf_push push) {
    cpVect ends[2];
    wf_slab_footing(slab, pose_in_step(cpShapeGetUserData(&slab->shape.shape)), &other->outline,
                    pose_in_step(other), push.normal, ends);
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    set.normal = push.normal;
    for (int i = 0; i < set.count; i++) {
        set.points[i].pointB = set.count == 1 ? cpvlerp(ends[0], ends[1], 0.5) : ends[i];
        set.points[i].pointA = cpvadd(set.points[i].pointB, cpvmult(push.normal, push.depth));
    }
    cpArbiterSetContactPointSet(arbiter, &set);
}

// Going from one slab to the next is no new contact, but running into a wall is.
static void note_touch(wf_collider *terrain, wf_collider *other, cpVect normal) {
    wf_physics *physics = other->physics;
    wf_touch *same = NULL, *stale = NULL;
    for (wf_touch *touch = other->touches; touch && !same; touch = touch->next)
        if (touch->step + 1 < physics->step)
            stale = touch;
        else if (touch->serial == terrain->serial && cpvdot(touch->normal, normal) > 0.3)
            same = touch;
    if (!same) note_meeting(terrain, other);
    wf_touch *touch = same ? same : stale;
    if (!touch) {
        touch = wf_pool_take(&physics->touches);
        touch->next = other->touches;
        other->touches = touch;
    }
    *touch = (wf_touch){touch->next, terrain->serial, physics->step, normal};
}

// The arbiter has user data from the first step in which its slab gave a push.
static cpBool press_on_slab(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    CP_ARBITER_GET_SHAPES(arbiter, a_shape, b_shape);
    wf_collider *terrain = cpShapeGetUserData(a_shape), *other = cpShapeGetUserData(b_shape);
    const wf_slab *slab = (const wf_slab *)a_shape;
    wf_pose pose = pose_in_step(terrain);
    wf_push push = {.normal = cpArbiterGetNormal(arbiter)};
    if (!wf_slab_correct(slab, pose, &other->outline, pose_in_step(other), &push)) return cpFalse;
    if (!cpveql(push.normal, cpArbiterGetNormal(arbiter))) redirect(arbiter, slab, other, push);
    if (!cpArbiterGetUserData(arbiter) &&
        ((slab->one_way && !lands_on(terrain, other, push.normal)) ||
         (other->fields->one_way && !lands_on(other, terrain, cpvneg(push.normal)))))
        return cpArbiterIgnore(arbiter);
    cpArbiterSetUserData(arbiter, terrain);
    note_touch(terrain, other, push.normal);
    return use_greater_bounce(arbiter, space, user);
}

static void ignore(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)arbiter, (void)space, (void)user;
}

static void install(wf_physics *physics, cpCollisionType a, cpCollisionType b) {
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(physics->space, a, b);
    handler->beginFunc = begin;
    handler->preSolveFunc = press;
    handler->postSolveFunc = handler->separateFunc = ignore;
    if (a != WF_SLAB_SHAPE) return;
    handler->beginFunc = begin_on_slab;
    handler->preSolveFunc = press_on_slab;
}

void wf_contacts_install(wf_physics *physics) {
    install(physics, WF_PLAIN_SHAPE, WF_PLAIN_SHAPE);
    install(physics, WF_SLAB_SHAPE, WF_PLAIN_SHAPE);
    install(physics, WF_SLAB_SHAPE, WF_SLAB_SHAPE);
}

static int compare_meetings(const void *first, const void *second) {
    const wf_meeting *a = first, *b = second;
    if (!a->ended != !b->ended) return a->ended ? -1 : 1;
    if (a->first != b->first) return a->first->serial < b->first->serial ? -1 : 1;
    return (a->second->serial > b->second->serial) - (a->second->serial < b->second->serial);
}

void wf_meetings_sort(wf_meetings *meetings) {
    if (meetings->count > 1)
        qsort(meetings->items, (size_t)meetings->count, sizeof(wf_meeting), compare_meetings);
}

static void raise_contact(wf_physics *physics, const wf_collider *own, const wf_collider *other) {
    wf_world_raise(physics->world, (wf_event){.name = "contact",
                                              .target = own->entity,
                                              .initiator = other->entity,
                                              .trigger = own->entity});
    wf_blows_note(physics, own, other, 1);
}

void wf_contacts_raise(wf_physics *physics) {
    wf_meetings_sort(&physics->meetings);
    WF_EACH (meeting, &physics->meetings) {
        // A body may come upon two sides of a terrain at once.
        if (meeting > physics->meetings.items && !compare_meetings(meeting - 1, meeting)) continue;
        raise_contact(physics, meeting->first, meeting->second);
        raise_contact(physics, meeting->second, meeting->first);
    }
    physics->meetings.count = 0;
}

void wf_blows_note(wf_physics *physics, const wf_collider *from, const wf_collider *to,
                   double time) {
    if (wf_entity_data(physics->world, from->entity, &wf_damage_component))
        WF_PUSH(&physics->blows, (wf_blow){from->entity, to->entity, time, physics->blows.count});
}

static int compare_blows(const void *first, const void *second) {
    const wf_blow *a = first, *b = second;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return a->order - b->order;
}

// In order of time, so that a fast shot is spent on the first thing in its way. This comes last in
// a step, since it destroys entities.
void wf_blows_deal(wf_physics *physics) {
    if (!physics->blows.count) return;
    qsort(physics->blows.items, (size_t)physics->blows.count, sizeof(wf_blow), compare_blows);
    WF_EACH (blow, &physics->blows) wf_damage_touch(physics->world, blow->from, blow->to);
    physics->blows.count = 0;
}
