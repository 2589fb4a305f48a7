// Moves characters and movers. Left to Chipmunk one would sink in on landing and creep down slopes,
// so each goes by a slide of its own, and Chipmunk only learns where it went.
#include "world/physics/slide.h"

// How far above a floor a character may be put, and count as standing on it.
#define NEARLY_STANDING 0.25
// A taller tower of characters is carried a tick late, so that the stack of calls stays small.
enum { TALLEST_TOWER = 64 };

static wf_collider *collider_of(wf_physics *physics, wf_entity entity) {
    const wf_body *body = wf_entity_body(physics->world, entity);
    return body ? body->collider : (wf_collider *)wf_terrain_of(physics, entity);
}

static wf_collider *ground_of(const wf_collider *collider) {
    return collider->ground.generation ? collider_of(collider->physics, collider->ground) : NULL;
}

static wf_pose next_pose(const wf_collider *collider) {
    bool is_free = collider->type == WF_DYNAMIC && !collider->slides && !collider->holds_position;
    return is_free ? wf_collider_forecast(collider) : collider->pose;
}

// How far its ground takes it in this tick. It stays upright on ground that tilts, so it goes where
// its feet go, and not its centre.
static cpVect ride(const wf_collider *collider) {
    const wf_collider *ground = ground_of(collider);
    // A parent has carried it already.
    if (!ground || !cpvnear(collider->pose.position, wf_collider_start(collider), 1e-9))
        return cpvzero;
    wf_pose to = next_pose(ground);
    if (wf_pose_equal(to, ground->from)) return cpvzero;
    cpBB bounds =
        wf_sweep_bounds((wf_sweep){&collider->whole.outline, collider->pose, collider->pose});
    cpVect arm = cpvsub(cpv(collider->pose.position.x, bounds.t), ground->from.position);
    cpVect turned = cpvrotate(arm, cpvforangle(wf_radians(to.angle - ground->from.angle)));
    cpVect carry = cpvadd(cpvsub(to.position, ground->from.position), cpvsub(turned, arm));
    // A shove has taken it some of the way, or as far as there is room for.
    const wf_shove *shove = &collider->shove;
    if (!shove->wall) return carry;
    double done = fmax(cpvdot(carry, shove->way), 0);
    if (!shove->stuck) done = fmin(done, cpvdot(shove->moved, shove->way));
    return cpvsub(carry, cpvmult(shove->way, done));
}

static wf_pose shifted(wf_pose pose, cpVect by) {
    return (wf_pose){cpvadd(pose.position, by), pose.angle};
}

static wf_slide trial_slide(const wf_collider *collider, wf_pose from, cpVect move) {
    wf_slide slide = wf_slide_for_walker((wf_collider *)collider, from, shifted(from, move));
    slide.time = (wf_range){1, 1};
    slide.trial = true;
    return slide;
}

static double floor_cosine(double max_slope) {
    return max_slope >= 0 ? cos(wf_radians(max_slope)) - 1e-6 : 2;
}

// How much higher or lower a move may take it along a slope.
static double climb(const wf_collider *collider, cpVect move) {
    return fabs(move.x) * tan(wf_radians(collider->max_slope)) + 1;
}

// One that rides on the walker is out of its way, as far as it can be lifted. One that has yet to
// move is where its own ground will take it.
static bool place_body(const wf_slide *slide, const wf_collider *other, wf_pose *pose) {
    *pose = next_pose(other);
    if (!other->slides || other->has_slid) return true;
    if (!wf_same(other->ground, slide->collider->entity) || slide->nesting > TALLEST_TOWER) {
        *pose = shifted(*pose, ride(other));
        return true;
    }
    cpVect move = cpvsub(slide->to.position, slide->from.position);
    wf_slide lift = trial_slide(
        other, *pose, cpv(0, fmin(move.y, 0) - (slide->nesting ? 0 : climb(other, move))));
    lift.place_body = place_body;
    lift.was_grounded = true;
    lift.nesting = slide->nesting + 1;
    wf_slide_run(&lift);
    pose->position.y = lift.end.position.y;
    return !wf_pose_equal(lift.end, lift.to);
}

// The floor within `distance` below where a slide ended. It says where that is.
static wf_slide feel_for_floor(const wf_collider *collider, wf_pose from, double distance) {
    wf_slide probe = trial_slide(collider, from, cpv(0, distance));
    probe.floor_cosine = floor_cosine(collider->max_slope);
    probe.place_body = place_body;
    probe.was_grounded = true;
    wf_slide_run(&probe);
    return probe;
}

static void finish(wf_collider *collider, const wf_slide *slide, cpVect carry) {
    cpVect velocity = wf_bounded_vector(slide->velocity, WF_MAX_SPEED);
    collider->ground = slide->ground ? slide->ground->entity : (wf_entity){0};
    if (slide->turn_refused) collider->angle_blocked = collider->physics->step;
    collider->fields->vx = velocity.x;
    collider->fields->vy = velocity.y;
    wf_collider_take_velocity(collider);
    cpBodySetVelocity(
        &collider->body,
        wf_bounded_vector(cpvadd(velocity, cpvmult(carry, WF_TICKS_PER_SECOND)), WF_MAX_SPEED));
    wf_collider_move_entity(
        collider,
        (wf_pose){wf_bounded_vector(slide->end.position, WF_MAX_COORDINATE), slide->end.angle});
}

static void move(wf_collider *collider) {
    cpVect velocity = cpv(collider->fields->vx, collider->fields->vy), carry = ride(collider);
    cpVect stride = cpvmult(velocity, WF_TICK_SECONDS);
    wf_pose from = {wf_collider_start(collider),
                    collider->through_walls ? collider->pose.angle : collider->from.angle};
    wf_slide slide =
        wf_slide_for_walker(collider, from, shifted(collider->pose, cpvadd(carry, stride)));
    slide.floor_cosine = floor_cosine(collider->max_slope);
    slide.place_body = place_body;
    slide.was_grounded = ground_of(collider) != NULL;
    slide.velocity = velocity;
    slide.end = slide.to;
    if (!collider->sensor) wf_slide_run(&slide);

    // Going downhill, or over a crest, it keeps to the floor.
    bool clings = collider->max_slope >= 0 && slide.was_grounded && velocity.y >= 0;
    if (clings && !slide.ground && !collider->sensor && !collider->crushes.count) {
        double risen = fmax(slide.to.position.y - slide.end.position.y, 0);
        wf_slide probe = feel_for_floor(collider, slide.end, risen + climb(collider, stride));
        if (probe.ground) {
            slide.ground = probe.ground;
            slide.end = probe.end;
            slide.velocity.y = 0;
        }
    }
    finish(collider, &slide, carry);
}

// Whatever carries it moves first: its ground, and the ancestors of both.
static void walk(wf_collider *collider, int depth) {
    if (!collider || collider->search == collider->physics->searches || depth > TALLEST_TOWER)
        return;
    wf_physics *physics = collider->physics;
    collider->search = physics->searches;
    for (wf_entity above = wf_entity_parent(physics->world, collider->entity); above.generation;
         above = wf_entity_parent(physics->world, above))
        walk(collider_of(physics, above), depth + 1);
    if (!collider->slides || collider->has_slid) return;
    walk(ground_of(collider), depth + 1);
    move(collider);
    collider->has_slid = true;
}

void wf_collider_walk(wf_collider *collider) {
    collider->physics->searches++;
    if (!collider->has_slid) walk(collider, 0);
}

void wf_body_find_ground(wf_body *body, double max_slope) {
    wf_collider *collider = body->collider;
    if (collider->sensor || collider->type == WF_STATIC || body->vy < 0) return;
    wf_physics_flush(collider->physics);
    collider->max_slope = max_slope;
    const wf_collider *ground =
        feel_for_floor(collider, collider->pose, NEARLY_STANDING + 0.1).ground;
    collider->ground = ground ? ground->entity : (wf_entity){0};
}

wf_xy wf_body_try_move(const wf_body *body, wf_xy move) {
    const wf_collider *collider = body->collider;
    wf_slide slide = trial_slide(collider, collider->pose,
                                 wf_bounded_vector(cpv(move.x, move.y), WF_MAX_COORDINATE));
    wf_slide_run(&slide);
    if (wf_pose_equal(slide.end, slide.to)) return move;
    cpVect made = cpvsub(slide.end.position, collider->pose.position);
    return (wf_xy){made.x, made.y};
}
