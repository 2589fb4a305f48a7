// Dynamic bodies that have come to rest sleep, and cost nothing until something disturbs them.
// Chipmunk puts a whole pile to sleep at once, and wakes it when a body touches it. This file says
// when a body is at rest, and wakes it for the changes of walls that Chipmunk does not notice.
#include "base/random.h"
#include "world/physics/internal.h"

#define REST_SPEED 0.5 // Pixels a second.
enum { REST_TICKS = 30 };

void wf_sleep_enable(cpSpace *space) {
    cpSpaceSetIdleSpeedThreshold(space, REST_SPEED);
    // Its own timer runs out only if wf_sleep_judge lets it run on past a tick.
    cpSpaceSetSleepTimeThreshold(space, 1.1 * WF_TICK_SECONDS);
}

static bool is_at_rest(const wf_collider *collider) {
    const cpBody *body = &collider->body;
    double speed = cpvlength(body->v) + cpvlength(body->v_bias) +
                   (fabs(body->w) + fabs(body->w_bias)) * collider->reach;
    // What touches nothing drifts on, however slowly.
    return !collider->driven.next && !collider->crushes.count &&
           (body->arbiterList ? speed < REST_SPEED : speed == 0);
}

void wf_sleep_judge(wf_collider *collider) {
    cpBody *body = &collider->body;
    if (cpBodyIsSleeping(body)) {
        body->v = cpvzero;
        body->w = 0;
        collider->still_ticks = -1;
        return;
    }
    // A row that fell asleep in order would make a list of Chipmunk's tree of sleeping shapes.
    int patience = REST_TICKS + (int)(wf_random_bits(&(wf_random){collider->serial}) % REST_TICKS);
    if (!is_at_rest(collider))
        collider->still_ticks = 0;
    else if (collider->still_ticks < patience)
        collider->still_ticks++;
    if (collider->still_ticks < patience) body->sleeping.idleTime = 0;
}

static void wake_shape(cpShape *shape, void *user) {
    (void)user;
    cpBodyActivate(shape->body);
}

void wf_sleep_wake_around(wf_collider *collider) {
    cpSpace *space = collider->physics->space;
    if (!space->sleepingComponents->num) return;
    if (cpBodyGetType(&collider->body) == CP_BODY_TYPE_STATIC)
        cpBodyActivateStatic(&collider->body, NULL);
    cpSpaceBBQuery(space, collider->swept, wf_groups_query_filter(), wake_shape, NULL);
}

// Chipmunk means to do this itself, but skips piles as its list of them shrinks.
void wf_sleep_wake_all(cpSpace *space) {
    const cpArray *piles = space->sleepingComponents;
    for (int left = piles->num; left > 0 && piles->num; left--) cpBodyActivate(piles->arr[0]);
}
