// Keeps dynamic bodies from passing through things. Chipmunk moves a body and then looks for
// overlaps, which serves while the move is small beside the body. A larger move is made by a slide
// first, as is any move of a body that is being pressed into a wall or that a wall is coming at.
#include "world/physics/slide.h"

#define SMALL_MOVE 1.0 // Pixels.
#define SUNK_DEPTH 0.3
// A motion that ends up further than this from where it should be has been stopped.
#define MOTION_SLACK 1.0
// How far two dynamic bodies go on after they meet, so that Chipmunk sees them overlap.
#define OVERLAP 0.05
// How many loose bodies in a row are followed up to a wall. A heap has many such rows.
enum { LONGEST_JAM = 6 };

static double small_move(const wf_collider *collider) {
    return fmin(SMALL_MOVE, collider->half_width / 4);
}

double wf_collider_allowed_depth(const wf_collider *collider) {
    return fmin(SUNK_DEPTH, collider->half_width / 8);
}

static bool goes_through_walls(const wf_collider *collider) {
    const wf_world *world = collider->physics->world;
    for (wf_entity at = collider->entity; at.generation; at = wf_entity_parent(world, at)) {
        const wf_body *body = wf_entity_body(world, at);
        if (body && body->collider->through_walls) return true;
    }
    return false;
}

// A loose body that lies ahead is pushed along, and is in the way only where it can go no further.
static bool place_if_jammed(const wf_slide *slide, const wf_collider *other, wf_pose *pose) {
    cpVect move = cpvsub(slide->to.position, slide->from.position);
    *pose = other->pose;
    if (!wf_is_free(other) || cpvdot(cpvsub(pose->position, slide->from.position), move) <= 0)
        return false;
    wf_passing own = {slide->collider, slide->from, slide->to};
    if (wf_colliders_encounter(own, (wf_passing){other, *pose, *pose}).time > 1) return false;
    wf_slide push = wf_slide_for_body((wf_collider *)other, *pose,
                                      (wf_pose){cpvadd(pose->position, move), pose->angle});
    push.trial = true;
    push.nesting = slide->nesting + 1;
    if (push.nesting < LONGEST_JAM) push.place_body = place_if_jammed;
    wf_slide_run(&push);
    cpVect made = cpvsub(push.end.position, pose->position);
    if (cpvdot(made, move) >= cpvlengthsq(move) / 2) return false;
    *pose = push.end;
    return true;
}

void wf_collider_sweep_given_move(wf_collider *collider) {
    bool walks = collider->slides;
    if (walks && !collider->holds_position) return;
    collider->slides = false;
    collider->holds_angle |= walks; // Or the floor's grip would tip it over.
    collider->ground = (wf_entity){0};
    if (collider->sensor || !(walks || collider->type == WF_DYNAMIC)) return;
    if (goes_through_walls(collider)) {
        collider->crushes.count = 0;
        return;
    }
    if (!collider->holds_position && wf_pose_equal(collider->from, collider->pose)) return;
    wf_pose from = {collider->from.position,
                    collider->pose.angle - wf_turn_between(collider->from, collider->pose)};
    wf_slide slide =
        (walks ? wf_slide_for_walker : wf_slide_for_body)(collider, from, collider->pose);
    if (collider->holds_position) slide.place_body = place_if_jammed;
    slide.turns_at_once |= collider->holds_position;
    slide.impact = collider->holds_position ? MOTION_SLACK : 0;
    wf_slide_run(&slide);
    if (!cpvnear(slide.end.position, collider->pose.position, MOTION_SLACK))
        collider->position_blocked = collider->physics->step;
    if (slide.turn_refused) collider->angle_blocked = collider->physics->step;
    if (!wf_pose_equal(slide.end, collider->pose)) wf_collider_move_entity(collider, slide.end);
}

static void warn(cpShape *shape, void *user) {
    wf_collider *collider = shape->userData;
    if (wf_is_free(collider) && *(double *)user > small_move(collider)) collider->wall_comes = true;
}

void wf_wall_announce(wf_collider *wall) {
    if (wf_pose_equal(wall->from, wall->pose)) return;
    double travel = cpvdist(wall->from.position, wall->pose.position) +
                    wf_radians(fabs(wf_turn_between(wall->from, wall->pose))) *
                        wf_convex_reach(&wall->whole.outline);
    cpSpaceBBQuery(wall->physics->space, wf_bb_widened(wall->swept, WF_WALL_LOOKOUT),
                   wf_groups_query_filter(), warn, &travel);
}

static cpVect free_move(const cpBody *body, double seconds) {
    return cpvmult(cpvadd(body->v, body->v_bias), seconds);
}

// In radians.
static double free_turn(const wf_collider *collider, double seconds) {
    return collider->holds_angle ? 0 : (collider->body.w + collider->body.w_bias) * seconds;
}

static wf_slide free_slide(wf_collider *collider, wf_pose from, double seconds) {
    cpVect pivot = collider->body.cog;
    cpVect move = wf_bounded_vector(free_move(&collider->body, seconds), WF_MAX_COORDINATE);
    wf_pose centre = {cpvadd(wf_pose_place(from, pivot), move),
                      from.angle +
                          wf_bounded(wf_degrees(free_turn(collider, seconds)), WF_MAX_COORDINATE)};
    wf_slide slide = wf_slide_for_body(
        collider, from, (wf_pose){wf_pose_place(centre, cpvneg(pivot)), centre.angle});
    slide.impact = small_move(collider);
    slide.velocity = collider->body.v;
    return slide;
}

wf_pose wf_collider_forecast(const wf_collider *collider) {
    if (cpBodyIsSleeping(&collider->body)) return collider->pose;
    wf_slide slide = free_slide((wf_collider *)collider, collider->pose, WF_TICK_SECONDS);
    slide.trial = true;
    wf_slide_run(&slide);
    return slide.end;
}

static double substep_seconds(const wf_physics *physics) {
    return WF_TICK_SECONDS / physics->substeps;
}

// Chipmunk adds the bias to the velocity for one move, and then forgets it.
static void sweep(wf_collider *collider) {
    const wf_physics *physics = collider->physics;
    cpBody *body = &collider->body;
    double seconds = substep_seconds(physics);
    wf_slide slide =
        free_slide(collider, wf_collider_body_pose(collider), seconds * collider->time_limit);
    slide.time = (wf_range){(double)physics->substep / physics->substeps,
                            (physics->substep + 1.0) / physics->substeps};
    wf_slide_run(&slide);
    if (collider->time_limit == 1 && wf_pose_equal(slide.end, slide.to)) return;
    body->v = slide.velocity;
    if (collider->crushes.count) body->w = 0;
    body->v_bias =
        cpvsub(cpvmult(cpvsub(wf_pose_place(slide.end, body->cog), body->p), 1 / seconds), body->v);
    if (!collider->holds_angle)
        body->w_bias = wf_radians(slide.end.angle - slide.from.angle) / seconds - body->w;
}

static wf_passing passing_of(const wf_collider *collider) {
    const wf_physics *physics = collider->physics;
    if (!wf_is_free(collider)) {
        wf_pose end = wf_pose_between(collider->from, collider->pose,
                                      (physics->substep + 1.0) / physics->substeps);
        return (wf_passing){collider, end, end};
    }
    wf_pose from = wf_collider_body_pose(collider);
    cpVect move =
        wf_bounded_vector(free_move(&collider->body, substep_seconds(physics)), WF_MAX_COORDINATE);
    return (wf_passing){collider, from, {cpvadd(from.position, move), from.angle}};
}

// Two that would pass each other both stop where they meet, and Chipmunk does the rest.
static void limit_pair(void *item, void *user) {
    wf_collider *a = item, *b = user;
    if (a == b || a->search == a->physics->searches || wf_is_wall(a)) return;
    a->search = a->physics->searches;
    wf_passing first = passing_of(a), second = passing_of(b);
    double closing = cpvdist(cpvsub(first.to.position, first.from.position),
                             cpvsub(second.to.position, second.from.position));
    if (closing < fmin(a->half_width, b->half_width) || !wf_colliders_interact(a, b) ||
        wf_colliders_joined(a, b))
        return;
    double time = wf_colliders_encounter(first, second).time;
    if (time == 0 || time > 1) return;
    time = fmin(time + OVERLAP / closing, 1);
    if (wf_is_free(a)) a->time_limit = fmin(a->time_limit, time);
    b->time_limit = fmin(b->time_limit, time);
    cpBodyActivate(&a->body);
}

static void offer_shape(cpShape *shape, void *user) { limit_pair(shape->userData, user); }

// Chipmunk's index has the slow ones near enough. Each fast one finds those that came before it.
static void limit_by_bodies(wf_collider *collider) {
    wf_physics *physics = collider->physics;
    wf_passing own = passing_of(collider);
    cpBB bounds = wf_sweep_bounds((wf_sweep){&collider->whole.outline, own.from, own.to});
    physics->searches++;
    wf_tree_query(&physics->fast_bodies, bounds, limit_pair, collider);
    cpSpaceBBQuery(physics->space, bounds, wf_groups_query_filter(), offer_shape, collider);
    wf_tree_insert(&physics->fast_bodies, collider, bounds);
}

void wf_physics_sweep_fast(wf_physics *physics) {
    const cpArray *awake = physics->space->dynamicBodies;
    double seconds = substep_seconds(physics);
    for (int i = 0; i < awake->num; i++) {
        const cpBody *body = awake->arr[i];
        wf_collider *collider = body->userData;
        double far = collider->half_width / 2;
        if (wf_is_free(collider) && cpvlengthsq(free_move(body, seconds)) > far * far)
            limit_by_bodies(collider);
    }
    wf_tree_free(&physics->fast_bodies);
    for (int i = 0; i < awake->num; i++) {
        const cpBody *body = awake->arr[i];
        wf_collider *collider = body->userData;
        if (!wf_is_free(collider)) continue;
        double travel = cpvlength(free_move(body, seconds)) +
                        fabs(free_turn(collider, seconds)) * collider->reach;
        if (travel > small_move(collider) || collider->sunk || collider->wall_comes ||
            collider->crushes.count || collider->time_limit < 1)
            sweep(collider);
        collider->sunk = false;
        collider->time_limit = 1;
    }
}
