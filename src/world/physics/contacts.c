// What happens when two solids touch.
#include "world/components/components.h"
#include "world/physics/internal.h"

// `normal` points from the platform to the other body.
static bool lands_on(const wf_collider *platform, const wf_collider *other, cpVect normal) {
    cpVect up = cpvrperp(cpBodyGetRotation(&platform->body));
    cpVect approach = cpvsub(cpBodyGetVelocity(&other->body), cpBodyGetVelocity(&platform->body));
    return cpvdot(normal, up) > 0.5 && cpvdot(approach, normal) < 1;
}

static cpBool begin(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)space;
    wf_physics *physics = user;
    CP_ARBITER_GET_SHAPES(arbiter, a_shape, b_shape);
    wf_collider *a = cpShapeGetUserData(a_shape), *b = cpShapeGetUserData(b_shape);
    cpVect normal = cpArbiterGetNormal(arbiter);
    if (!wf_colliders_interact(a, b)) return cpFalse;
    if (a->fields->one_way && !lands_on(a, b, normal)) return cpFalse;
    if (b->fields->one_way && !lands_on(b, a, cpvneg(normal))) return cpFalse;
    bool in_order = a->serial < b->serial;
    WF_PUSH(&physics->meetings,
            (wf_meeting){.first = in_order ? a : b, .second = in_order ? b : a});
    return cpTrue;
}

// Chipmunk multiplies the two, so that no ball would bounce on an ordinary floor.
static cpBool use_greater_bounce(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)space, (void)user;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    cpArbiterSetRestitution(arbiter, fmax(cpShapeGetElasticity(a), cpShapeGetElasticity(b)));
    return cpTrue;
}

static cpBool accept(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)arbiter, (void)space, (void)user;
    return cpTrue;
}

static void ignore(cpArbiter *arbiter, cpSpace *space, cpDataPointer user) {
    (void)arbiter, (void)space, (void)user;
}

static void install(wf_physics *physics, cpCollisionType a, cpCollisionType b) {
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(physics->space, a, b);
    handler->beginFunc = begin;
    handler->preSolveFunc = b == WF_BOUNCY_SHAPE ? use_greater_bounce : accept;
    handler->postSolveFunc = handler->separateFunc = ignore;
    handler->userData = physics;
}

void wf_contacts_install(wf_physics *physics) {
    install(physics, WF_PLAIN_SHAPE, WF_PLAIN_SHAPE);
    install(physics, WF_PLAIN_SHAPE, WF_BOUNCY_SHAPE);
    install(physics, WF_BOUNCY_SHAPE, WF_BOUNCY_SHAPE);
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
