// One tick of physics. Bodies that something else moves go first, so that Chipmunk knows their
// velocities; then Chipmunk steps; then entities follow their dynamic bodies; then come the events.
#include "world/physics/internal.h"

// What a motion moves does not give way, so it must count as heavy, or it would sink into what it
// pushes. Chipmunk cannot solve a contact between a wall and a mass that is infinite.
#define MOTION_WEIGHT 1000

static bool all_asleep(const wf_physics *physics) {
    WF_EACH_LINK (link, &physics->moving)
        if (!cpBodyIsSleeping(&WF_OWNER(link, wf_collider, moving)->body)) return false;
    return true;
}

bool wf_physics_idle(const wf_physics *physics) {
    return wf_list_empty(&physics->driven) && wf_list_empty(&physics->sliding) &&
           wf_list_empty(&physics->stirred) && wf_list_empty(&physics->retired) &&
           all_asleep(physics);
}

static wf_pose bounded_pose(wf_pose pose) {
    return (wf_pose){wf_bounded_vector(pose.position, WF_MAX_COORDINATE),
                     wf_bounded(pose.angle, WF_MAX_COORDINATE)};
}

static void coast(wf_collider *collider) {
    const wf_body *fields = collider->fields;
    wf_pose pose = collider->pose;
    if (!collider->holds_position && !collider->slides) {
        pose.position.x += fields->vx / WF_TICKS_PER_SECOND;
        pose.position.y += fields->vy / WF_TICKS_PER_SECOND;
    }
    if (!collider->holds_angle) pose.angle += fields->spin / WF_TICKS_PER_SECOND;
    if (!wf_pose_equal(pose, collider->pose)) wf_collider_move_entity(collider, bounded_pose(pose));
}

static void clip_to_contact(cpBody *body, cpArbiter *arbiter, void *user) {
    (void)body;
    cpVect *velocity = user, normal = cpArbiterGetNormal(arbiter);
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    double closing = cpvdot(cpvsub(*velocity, cpBodyGetVelocity(other)), normal);
    if (closing > 0) *velocity = cpvsub(*velocity, cpvmult(normal, closing));
}

// Chipmunk moves a body before it solves contacts, so one whose velocity is set on every tick
// would burrow into what it touches. This takes back beforehand the part of the move that does so.
static void keep_out_of_contacts(cpBody *body) {
    cpVect allowed = body->v;
    cpBodyEachArbiter(body, clip_to_contact, &allowed);
    body->v_bias = cpvadd(body->v_bias, cpvsub(allowed, body->v));
}

static bool position_is_given(const wf_collider *collider) {
    return collider->type != WF_DYNAMIC || collider->holds_position || collider->slides;
}

static bool angle_is_given(const wf_collider *collider) {
    return collider->type != WF_DYNAMIC || collider->holds_angle || collider->slides;
}

static wf_pose simulated_pose(const wf_collider *collider) {
    wf_pose pose = collider->pose;
    double radians = cpBodyGetAngle(&collider->body);
    if (!position_is_given(collider)) pose.position = cpBodyGetPosition(&collider->body);
    if (!angle_is_given(collider) && radians != wf_radians(pose.angle))
        pose.angle = wf_degrees(radians);
    return pose;
}

static void update_driven_position(cpBody *body, cpFloat seconds) {
    wf_collider *collider = cpBodyGetUserData(body);
    const wf_physics *physics = collider->physics;
    if (collider->type == WF_DYNAMIC) cpBodyUpdatePosition(body, seconds);
    wf_pose pose = simulated_pose(collider);
    if (position_is_given(collider)) {
        wf_pose start = {wf_collider_start(collider),
                         angle_is_given(collider) ? collider->from.angle : pose.angle};
        pose = wf_pose_between(start, pose, (physics->substep + 1.0) / physics->substeps);
    }
    wf_collider_set_pose(collider, pose);
}

static void forget_impulses(cpBody *body, cpArbiter *arbiter, void *user) {
    (void)body, (void)user;
    for (int i = 0; i < arbiter->count; i++)
        arbiter->contacts[i].jnAcc = arbiter->contacts[i].jtAcc = 0;
}

// Chipmunk starts each step from the last one's impulses, which would fling a lighter body.
static void weigh(wf_collider *collider) {
    cpBody *body = &collider->body;
    if (!collider->heavy && !collider->holds_position) return;
    if (!collider->holds_position) cpBodyEachArbiter(body, forget_impulses, NULL);
    collider->heavy = collider->holds_position;
    double times = collider->heavy ? MOTION_WEIGHT : 1;
    body->m_inv = 1 / (body->m * times);
    body->i_inv = 1 / (body->i * times);
}

// Gives Chipmunk the velocity that matches the move, so that friction carries what rides on it.
static void drive(wf_collider *collider) {
    cpBody *body = &collider->body;
    cpVect moved = cpvsub(collider->pose.position, collider->from.position);
    double turned = wf_turn_between(collider->from, collider->pose);
    cpVect velocity = cpvadd(cpvmult(moved, WF_TICKS_PER_SECOND), collider->carried);
    collider->carried = cpvzero;
    if (position_is_given(collider) && !collider->slides)
        body->v = wf_bounded_vector(velocity, WF_MAX_SPEED);
    if (angle_is_given(collider)) body->w = wf_radians(turned) * WF_TICKS_PER_SECOND;
    // This wakes it too. A wall never sleeps, and is placed in each substep.
    if (!wf_is_wall(collider)) wf_collider_set_pose(collider, collider->pose);
    cpBodySetPositionUpdateFunc(body, update_driven_position);
}

// It is still touching what it touched, though Chipmunk does not look.
static void sleep_through(wf_collider *collider) {
    uint64_t step = collider->physics->step;
    for (wf_touch *touch = collider->touches; touch; touch = touch->next)
        if (touch->step + 1 == step) touch->step = step;
}

// Walls go first, since all that follows must keep clear of where they go.
static void prepare(wf_physics *physics) {
    WF_EACH_LINK (link, &physics->moving) {
        wf_collider *collider = WF_OWNER(link, wf_collider, moving);
        if (collider->type == WF_KINEMATIC) coast(collider);
        if (collider->type == WF_DYNAMIC) weigh(collider);
        if (collider->body.sleeping.root) sleep_through(collider);
        if (collider->pushed && !collider->driven.next) keep_out_of_contacts(&collider->body);
        collider->pushed = collider->wall_comes = false;
    }
    WF_EACH_LINK (link, &physics->driven)
        wf_collider_sweep_given_move(WF_OWNER(link, wf_collider, driven));
    wf_physics_shove(physics);
    WF_EACH_LINK (link, &physics->sliding) wf_collider_walk(WF_OWNER(link, wf_collider, sliding));
    WF_EACH_LINK (link, &physics->driven) drive(WF_OWNER(link, wf_collider, driven));
    if (wf_list_empty(&physics->moving)) return;
    wf_walls_find_near_bodies(physics);
    WF_EACH (wall, &physics->scratch) {
        wf_sleep_wake_around(*wall);
        wf_wall_announce(*wall);
    }
}

static void simulate(wf_physics *physics) {
    physics->substeps = physics->step <= physics->piled_until ? WF_PILE_SUBSTEPS : 1;
    for (physics->substep = 0; physics->substep < physics->substeps; physics->substep++) {
        wf_physics_sweep_fast(physics);
        cpSpaceStep(physics->space, WF_TICK_SECONDS / physics->substeps);
    }
}

// A velocity that only served to match a move does not outlast it.
static void read_velocity(wf_collider *collider) {
    cpBody *body = &collider->body;
    wf_body *fields = collider->fields;
    cpVect found = cpBodyGetVelocity(body), velocity = wf_bounded_vector(found, WF_MAX_SPEED);
    double spin = wf_bounded(wf_degrees(cpBodyGetAngularVelocity(body)), WF_MAX_SPEED);
    if (collider->slides) velocity = cpv(fields->vx, fields->vy);
    if (collider->holds_position) velocity = cpvzero;
    fields->vx = velocity.x;
    fields->vy = velocity.y;
    fields->spin = angle_is_given(collider) ? 0 : spin;
    if (!cpveql(found, velocity)) cpBodySetVelocity(body, velocity);
    if ((fields->spin == 0 && body->w != 0) || fabs(spin) == WF_MAX_SPEED)
        cpBodySetAngularVelocity(body, wf_radians(fields->spin));
}

static void read_back(wf_physics *physics) {
    physics->scratch.count = 0;
    WF_EACH_LINK (link, &physics->moving) {
        wf_collider *collider = WF_OWNER(link, wf_collider, moving);
        if (collider->type != WF_DYNAMIC) continue;
        // In the step in which it fell asleep, it may still have moved.
        if (collider->body.sleeping.root && collider->still_ticks < 0) continue;
        wf_sleep_judge(collider);
        read_velocity(collider);
        wf_pose found = simulated_pose(collider), pose = bounded_pose(found);
        if (!wf_pose_equal(pose, found)) {
            wf_collider_set_pose(collider, pose);
            wf_collider_reindex(collider);
        }
        if (!wf_pose_equal(pose, collider->pose)) WF_PUSH(&physics->scratch, collider);
        collider->pose = pose;
    }
    // Every pose is known before any entity moves, since a parent's move visits its children.
    WF_EACH (collider, &physics->scratch) wf_collider_move_entity(*collider, (*collider)->pose);
}

static void release(wf_collider *collider) {
    cpBody *body = &collider->body;
    collider->holds_position = collider->holds_angle = collider->through_walls = false;
    collider->slides = collider->has_slid = false;
    wf_list_remove(&collider->sliding);
    cpBodySetPositionUpdateFunc(body, cpBodyUpdatePosition);
    if (collider->type != WF_DYNAMIC) {
        body->v = cpvzero;
        body->w = 0;
    }
    if (cpveql(collider->carried, cpvzero)) wf_list_remove(&collider->driven);
}

void wf_physics_step(wf_physics *physics) {
    if (wf_physics_idle(physics)) return;
    physics->step++;
    wf_physics_flush(physics);
    prepare(physics);
    simulate(physics);
    physics->stepped = true;
    read_back(physics);
    physics->stepped = false;
    WF_EACH_LINK (link, &physics->driven) release(WF_OWNER(link, wf_collider, driven));
    wf_contacts_raise(physics);
    wf_sensors_step(physics);
    wf_hits_deal(physics);
}
