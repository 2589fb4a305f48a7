// Keeps a Chipmunk body in step with an entity's `body` and transform.
#include "world/physics/internal.h"

static wf_pose pose_of(wf_transform transform) {
    return (wf_pose){wf_bounded_vector(cpv(transform.x, transform.y), WF_MAX_COORDINATE),
                     wf_bounded(transform.angle, WF_MAX_COORDINATE)};
}

static cpVect scale_of(wf_transform transform) {
    return wf_bounded_vector(cpv(transform.scale_x, transform.scale_y), WF_MAX_COORDINATE);
}

// Sensors are indexed when they are next looked at, but walls are asked for all through a step.
void wf_collider_stir(wf_collider *collider) {
    wf_enlist(&collider->physics->stirred, &collider->stirred);
    if (!collider->sensor) wf_collider_index(collider);
}

wf_pose wf_collider_body_pose(const wf_collider *collider) {
    return (wf_pose){cpBodyGetPosition(&collider->body), wf_degrees(collider->body.a)};
}

void wf_collider_set_pose(wf_collider *collider, wf_pose pose) {
    // The angle comes first, since Chipmunk turns a body about its centre of gravity.
    double radians = wf_radians(pose.angle);
    if (radians != collider->body.a) cpBodySetAngle(&collider->body, radians);
    cpBodySetPosition(&collider->body, pose.position);
}

// A body in free flight gets a whole tick's gravity at once, so that its arc is the same however
// many substeps a pile elsewhere needs.
static void update_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat seconds) {
    wf_collider *collider = body->userData;
    if (collider->type != WF_DYNAMIC) return;
    const wf_physics *physics = collider->physics;
    collider->falls_owed++;
    if (!body->arbiterList && !body->constraintList && physics->substep < physics->substeps - 1)
        return;
    seconds *= collider->falls_owed;
    collider->falls_owed = 0;
    const wf_body *fields = collider->fields;
    if (fields->drag > 0) damping *= exp(-fields->drag * seconds);
    bool falls = fields->gravity && !collider->holds_position;
    cpBodyUpdateVelocity(body, falls ? gravity : cpvzero, damping, seconds);
}

// A sensor on a parent is a part of it, such as a sword's reach, and must not fall off.
static wf_body_type acting_type(const wf_collider *collider) {
    const wf_body *fields = collider->fields;
    bool attached = wf_entity_parent(collider->physics->world, collider->entity).generation;
    if (fields->type == WF_DYNAMIC && fields->sensor && attached) return WF_KINEMATIC;
    return (wf_body_type)fields->type;
}

static void set_type(wf_collider *collider) {
    cpBody *body = &collider->body;
    collider->type = acting_type(collider);
    if (collider->type != WF_STATIC) collider->mobile = true;
    cpBodyType type = collider->type == WF_DYNAMIC ? CP_BODY_TYPE_DYNAMIC
                      : collider->mobile           ? CP_BODY_TYPE_KINEMATIC
                                                   : CP_BODY_TYPE_STATIC;
    if (type != cpBodyGetType(body)) {
        // Chipmunk can wake a body, or those that sleep on it, only while it has its old type.
        cpBodyActivate(body);
        if (cpBodyGetType(body) == CP_BODY_TYPE_STATIC) cpBodyActivateStatic(body, NULL);
        cpBodySetType(body, type);
    }
    if (!cpBodyGetSpace(body) && (type == CP_BODY_TYPE_DYNAMIC || !collider->sensor))
        cpSpaceAddBody(collider->physics->space, body);
}

void wf_collider_take_velocity(wf_collider *collider) {
    const wf_body *fields = collider->fields;
    bool has_velocity = fields->vx != 0 || fields->vy != 0 || fields->spin != 0;
    if (collider->type == WF_DYNAMIC || (collider->type == WF_KINEMATIC && has_velocity))
        wf_enlist(&collider->physics->moving, &collider->moving);
    else
        wf_list_remove(&collider->moving);
    if (collider->type != WF_DYNAMIC) return;
    cpBodySetVelocity(&collider->body, cpv(fields->vx, fields->vy));
    cpBodySetAngularVelocity(&collider->body, wf_radians(fields->spin));
    collider->pushed = true;
}

void wf_collider_configure(wf_collider *collider) {
    const wf_body *fields = collider->fields;
    int group = wf_groups_find(&collider->physics->groups, fields->group);
    if (collider->sensor && !fields->sensor) wf_sensor_close(collider);
    // Chipmunk judges a pair once, as it begins to touch, so a new group needs a new shape.
    if (group != collider->group) wf_collider_drop_shape(collider);
    if (acting_type(collider) != collider->type) wf_joints_loosen(collider);
    collider->group = group;
    collider->sensor = fields->sensor;
    set_type(collider);
    wf_collider_shape(collider);
    wf_collider_take_velocity(collider);
    if (collider->sensor) wf_collider_index(collider);
    wf_collider_stir(collider);
}

wf_collider *wf_collider_new(wf_world *world, wf_entity entity, wf_body *fields, bool is_terrain) {
    wf_physics *physics = wf_world_physics(world);
    wf_physics_open(physics);
    wf_transform transform = wf_entity_world_transform(world, entity);
    wf_collider *collider = wf_pool_take(&physics->colliders);
    collider->physics = physics;
    collider->fields = fields;
    collider->whole = (wf_piece){.collider = collider, .id = ++physics->pieces_made};
    collider->time_limit = 1;
    collider->entity = entity;
    collider->serial = wf_entity_serial(world, entity);
    collider->rank = 2 * collider->serial + is_terrain;
    collider->from = collider->pose = pose_of(transform);
    collider->scale = scale_of(transform);
    wf_list_init(&collider->joints);
    cpBodySetUserData(cpBodyInit(&collider->body, 1, 1), collider);
    cpBodySetVelocityUpdateFunc(&collider->body, update_velocity);
    if (is_terrain) {
        wf_compound_begin(collider);
        wf_list_append(&physics->terrains, &collider->compound->terrain);
    }
    wf_collider_configure(collider);
    return collider;
}

void wf_collider_retire(wf_collider *collider) {
    wf_sensor_close(collider);
    wf_visitor_leave(collider);
    wf_joints_loosen(collider);
    wf_list_remove(&collider->moving);
    wf_list_remove(&collider->driven);
    wf_list_remove(&collider->sliding);
    wf_list_remove(&collider->shoved);
    wf_list_remove(&collider->stirred);
    wf_list_remove(&collider->pending);
    wf_list_append(&collider->physics->retired, &collider->pending);
    collider->fields = NULL;
}

void wf_collider_release(wf_collider *retired) {
    if (retired->whole.outline.corners != retired->box) wf_free(retired->whole.outline.corners);
    WF_FREE(&retired->crushes);
    WF_FREE(&retired->overlaps);
    if (retired->shape) cpShapeDestroy(retired->shape);
    if (retired->compound) wf_compound_free(retired->compound);
    for (wf_touch *touch = NULL; (touch = retired->touches);) {
        retired->touches = touch->next;
        wf_pool_give(&retired->physics->touches, touch);
    }
}

static void place(wf_collider *collider, wf_pose pose) {
    collider->pose = pose;
    wf_collider_set_pose(collider, pose);
    wf_collider_reindex(collider);
}

static void travel(wf_collider *collider, wf_pose pose) {
    wf_physics *physics = collider->physics;
    if (!collider->mobile) {
        // Getting a parent moves an entity by a rounding error.
        if (cpvnear(pose.position, collider->from.position, 1e-6) &&
            fabs(pose.angle - collider->from.angle) < 1e-6)
            return;
        collider->mobile = true;
        set_type(collider);
    }
    wf_enlist(&physics->driven, &collider->driven);
    if (physics->stepped) {
        cpVect moved = cpvsub(pose.position, collider->pose.position);
        collider->carried = cpvadd(collider->carried, cpvmult(moved, WF_TICKS_PER_SECOND));
        place(collider, pose);
    }
    collider->pose = pose;
}

static void put_entity(const wf_collider *collider) {
    wf_pose pose = collider->pose;
    wf_entity_put(collider->physics->world, collider->entity,
                  (wf_xy){pose.position.x, pose.position.y}, pose.angle);
}

void wf_collider_follow(wf_collider *collider, bool jumped) {
    wf_physics *physics = collider->physics;
    if (physics->writing == collider) return;
    if (physics->stepped && collider->type == WF_DYNAMIC) {
        put_entity(collider); // A wheel is simulated by itself, and not dragged by its car too.
        return;
    }
    wf_transform transform = wf_entity_world_transform(physics->world, collider->entity);
    wf_pose pose = pose_of(transform);
    if (jumped) {
        collider->from = pose;
        place(collider, pose);
    }
    if (!cpveql(scale_of(transform), collider->scale) || acting_type(collider) != collider->type) {
        collider->scale = scale_of(transform);
        wf_collider_configure(collider);
    }
    if (!wf_pose_equal(pose, collider->pose))
        travel(collider, pose);
    else if (!jumped)
        return;
    if (jumped && collider->sensor) wf_collider_index(collider);
    wf_collider_stir(collider);
}

void wf_collider_move_entity(wf_collider *collider, wf_pose pose) {
    wf_physics *physics = collider->physics;
    if (physics->stepped)
        collider->pose = pose;
    else
        travel(collider, pose);
    wf_collider_stir(collider);
    put_entity(collider);
    physics->writing = collider;
    wf_entity_moved(physics->world, collider->entity, false);
    physics->writing = NULL;
}

static bool is_part_of(const wf_collider *part, const wf_collider *whole) {
    if (part->type == WF_DYNAMIC) return false;
    const wf_world *world = part->physics->world;
    for (wf_entity above = wf_entity_parent(world, part->entity); above.generation;
         above = wf_entity_parent(world, above))
        if (wf_same(above, whole->entity)) return true;
    return false;
}

bool wf_colliders_interact(const wf_collider *a, const wf_collider *b) {
    return wf_groups_collide(&a->physics->groups, a->group, b->group) && !is_part_of(a, b) &&
           !is_part_of(b, a);
}

bool wf_colliders_joined(const wf_collider *a, const wf_collider *b) {
    for (const cpConstraint *joint = a->body.constraintList; joint;
         joint = joint->a == &a->body ? joint->next_a : joint->next_b)
        if (!joint->collideBodies && (joint->a == &b->body || joint->b == &b->body)) return true;
    return false;
}

bool wf_collider_presses_on(const wf_collider *a, const wf_collider *b) {
    for (const cpArbiter *contact = a->body.arbiterList; contact;
         contact = contact->body_a == &a->body ? contact->thread_a.next : contact->thread_b.next)
        if (contact->body_a == &b->body || contact->body_b == &b->body) return true;
    return false;
}

const wf_crush *wf_collider_crush_by(const wf_collider *collider, const wf_piece *piece) {
    WF_EACH (crush, &collider->crushes)
        if (crush->piece == piece->id) return crush;
    return NULL;
}

void wf_collider_tell_crushed(const wf_collider *collider, const wf_collider *wall) {
    if (collider->crushes.count || collider->physics->step < collider->caught_until) return;
    wf_world_raise(collider->physics->world, (wf_event){.name = "crushed",
                                                        .target = collider->entity,
                                                        .initiator = wall->entity,
                                                        .trigger = collider->entity});
}
