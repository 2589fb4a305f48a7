// Moves a character or a mover in small steps, pushing it out of solids after each. Left to
// Chipmunk it would sink in on landing, creep down slopes and catch on the seams between tiles.
#include "world/physics/internal.h"

// An overlap that is left alone, so that Chipmunk still sees the contact. It is below its slop.
#define SKIN 0.05
#define STRIDE 2.0
// Feeling for the floor takes shorter steps, or the tip of a ramp would be taken for a wall.
#define FEEL 0.25
// How far a solid may come in one tick and still be noticed.
#define LOOKOUT 32.0
enum { MAX_STRIDES = 256, MAX_PUSHES = 4 };

typedef struct slider {
    wf_collider *collider;
    wf_pose pose;
    cpVect velocity;
    cpVect stride;
    double floor_cosine; // The least upward part of a floor's normal.
    bool was_grounded;
    const wf_collider *ground;
} slider;

typedef struct overlap {
    const wf_collider *other;
    cpVect normal;
    double depth;
    bool one_way;
} overlap;

static wf_pose next_pose(const wf_collider *collider) {
    wf_pose pose = collider->pose;
    if (collider->type != WF_DYNAMIC || collider->driven.next) return pose;
    cpVect velocity = cpBodyGetVelocity(&collider->body);
    pose.position = cpvadd(pose.position, cpvmult(velocity, WF_TICK_SECONDS));
    pose.angle += wf_degrees(cpBodyGetAngularVelocity(&collider->body)) * WF_TICK_SECONDS;
    return pose;
}

static overlap measure(const wf_collider *own, wf_pose pose, wf_obstacle obstacle) {
    const wf_collider *other = obstacle.collider;
    const wf_slab *slab = obstacle.slab;
    cpVect own_corners[WF_MAX_CORNERS], other_corners[WF_MAX_CORNERS];
    wf_convex a = wf_convex_place(&own->outline, pose, own_corners);
    wf_convex b =
        wf_convex_place(slab ? &slab->outline : &other->outline, obstacle.pose, other_corners);
    wf_push push;
    push.depth = wf_convex_depth(&a, &b, &push.normal);
    if (slab && push.depth > SKIN &&
        !wf_slab_correct(slab, obstacle.pose, &own->outline, pose, &push))
        push.depth = 0;
    return (overlap){other, push.normal, push.depth - SKIN,
                     slab ? slab->one_way : other->fields->one_way};
}

static void offer_obstacle(cpShape *shape, void *user) {
    const wf_collider *own = user, *other = cpShapeGetUserData(shape);
    if (other == own || !wf_colliders_interact(own, other)) return;
    const wf_slab *slab = wf_slab_of(shape);
    // What is part of the way through a one-way platform goes on through.
    if ((slab ? slab->one_way : other->fields->one_way) &&
        measure(own, own->from, (wf_obstacle){other, slab, other->from}).depth > 10 * SKIN)
        return;
    WF_PUSH(&own->physics->obstacles, (wf_obstacle){other, slab, next_pose(other)});
}

static void gather_obstacles(const slider *self, double distance) {
    wf_collider *collider = self->collider;
    collider->physics->obstacles.count = 0;
    if (collider->sensor) return;
    cpBB bounds = wf_sweep_bounds((wf_sweep){&collider->outline, collider->from, self->pose});
    double margin = distance + LOOKOUT;
    bounds = cpBBNew(bounds.l - margin, bounds.b - margin, bounds.r + margin, bounds.t + margin);
    cpSpaceBBQuery(collider->physics->space, bounds, wf_groups_query_filter(), offer_obstacle,
                   collider);
}

static bool is_floor(const slider *self, cpVect normal) { return -normal.y >= self->floor_cosine; }

static bool blocks(const slider *self, overlap found) {
    if (found.one_way) {
        cpVect up = cpvrperp(cpvforangle(wf_radians(found.other->pose.angle)));
        return cpvdot(found.normal, up) > 0.5;
    }
    // A crate that lands on a character's head does not press it into the floor.
    return !(self->was_grounded && found.other->type == WF_DYNAMIC && found.normal.y > 0.5);
}

// The deepest goes first: at a seam that is the tile underfoot, and not the edge of the next one.
static overlap deepest(const slider *self, bool with_dynamic) {
    overlap best = {.depth = 1e-9};
    WF_EACH (obstacle, &self->collider->physics->obstacles) {
        if (!with_dynamic && obstacle->collider->type == WF_DYNAMIC) continue;
        overlap found = measure(self->collider, self->pose, *obstacle);
        if (found.depth > best.depth && blocks(self, found)) best = found;
    }
    return best;
}

static cpVect without_part_into(cpVect vector, cpVect normal) {
    return cpvsub(vector, cpvmult(normal, fmin(cpvdot(vector, normal), 0)));
}

// Straight up, so that it neither slips down a slope nor slows on it.
static void stand_on(slider *self, overlap found) {
    self->pose.position.y += found.depth / found.normal.y;
    if (self->velocity.y < 0) return;
    self->ground = found.other;
    self->velocity.y = self->stride.y = 0;
}

static void push_out(slider *self, overlap found) {
    if (is_floor(self, found.normal)) {
        stand_on(self, found);
        return;
    }
    bool too_steep = self->floor_cosine <= 1 && found.normal.y < 0 && fabs(found.normal.x) > 0.01;
    if (too_steep && self->velocity.x * found.normal.x < 0) {
        // To one who walks into it, such a slope is a wall.
        found.depth /= fabs(found.normal.x);
        found.normal = cpv(copysign(1, found.normal.x), 0);
    }
    self->pose.position = cpvadd(self->pose.position, cpvmult(found.normal, found.depth));
    // It keeps its speed against a dynamic body, which is how it pushes one.
    if (found.other->type == WF_DYNAMIC && !(self->floor_cosine <= 1 && found.normal.y > 0.5))
        return;
    self->velocity = without_part_into(self->velocity, found.normal);
    self->stride = without_part_into(self->stride, found.normal);
}

// Walls have the last word, so that a crate cannot press it through one.
static void resolve(slider *self) {
    for (int i = 0; i < 2 * MAX_PUSHES; i++) {
        overlap found = deepest(self, i < MAX_PUSHES);
        if (!found.other) return;
        push_out(self, found);
    }
}

static int strides_in(double distance, double stride) {
    return (int)cpfclamp(ceil(distance / stride), 1, MAX_STRIDES);
}

static void advance(slider *self, cpVect move) {
    int strides = strides_in(cpvlength(move), STRIDE);
    self->stride = cpvmult(move, 1.0 / strides);
    for (int i = 0; i < strides; i++) {
        self->pose.position = cpvadd(self->pose.position, self->stride);
        resolve(self);
    }
}

// Finds the floor within `distance` below, or leaves the slider as it is.
static void cling(slider *self, double distance) {
    slider probe = *self;
    probe.ground = NULL;
    int strides = strides_in(distance, FEEL);
    for (int i = 0; i < strides && !probe.ground; i++) {
        probe.pose.position.y += distance / strides;
        resolve(&probe);
    }
    if (!probe.ground) return;
    self->ground = probe.ground;
    self->pose = probe.pose;
    self->velocity.y = 0;
}

// How far the ground takes a point on it in this tick.
static cpVect ride(const wf_collider *ground, cpVect point) {
    wf_pose to = next_pose(ground);
    cpVect arm = cpvsub(point, ground->from.position);
    cpVect turned = cpvrotate(arm, cpvforangle(wf_radians(to.angle - ground->from.angle)));
    return cpvadd(cpvsub(to.position, ground->from.position), cpvsub(turned, arm));
}

// It stays upright on ground that tilts, so it goes where its feet go, and not its centre.
static cpVect feet_of(const wf_collider *collider) {
    cpBB bounds = wf_sweep_bounds((wf_sweep){&collider->outline, collider->pose, collider->pose});
    return cpv(collider->pose.position.x, bounds.t);
}

static void finish(const slider *self, cpVect carry) {
    wf_collider *collider = self->collider;
    cpVect velocity = wf_bounded_vector(self->velocity, WF_MAX_SPEED);
    collider->ground = self->ground ? self->ground->entity : (wf_entity){0};
    collider->fields->vx = velocity.x;
    collider->fields->vy = velocity.y;
    wf_collider_take_velocity(collider);
    cpBodySetVelocity(&collider->body, cpvadd(velocity, cpvmult(carry, WF_TICKS_PER_SECOND)));
    wf_pose pose = {wf_bounded_vector(self->pose.position, WF_MAX_COORDINATE), self->pose.angle};
    wf_collider_move_entity(collider, pose);
}

static const wf_collider *ground_of(const wf_collider *collider) {
    const wf_body *body = wf_entity_body(collider->physics->world, collider->ground);
    return body ? body->collider : wf_terrain_of(collider->physics, collider->ground);
}

void wf_collider_slide(wf_collider *collider) {
    const wf_collider *ground = ground_of(collider);
    if (collider->holds_position) {
        collider->slides = false;
        collider->ground = (wf_entity){0};
        return;
    }
    bool walks = collider->max_slope >= 0;
    double slope = wf_radians(collider->max_slope);
    slider self = {.collider = collider,
                   .pose = collider->pose,
                   .velocity = cpv(collider->fields->vx, collider->fields->vy),
                   .floor_cosine = walks ? cos(slope) - 1e-6 : 2,
                   .was_grounded = ground != NULL};
    // A parent has carried it already.
    bool rides = ground && cpveql(collider->pose.position, collider->from.position);
    cpVect carry = rides ? ride(ground, feet_of(collider)) : cpvzero;
    cpVect move = cpvmult(self.velocity, WF_TICK_SECONDS);
    bool clings = walks && ground && self.velocity.y >= 0;
    double drop = clings ? fabs(move.x) * tan(slope) + 1 : 0;

    self.pose.position = cpvadd(self.pose.position, carry);
    gather_obstacles(&self, cpvlength(move) + drop);
    advance(&self, move);
    if (clings) cling(&self, drop);
    finish(&self, carry);
}
