// What the files of physics share. Solids are Chipmunk's. Sensors are not: they are swept, in
// sensors.c, once Chipmunk has moved everything.
#pragma once

#include "world/physics/body.h"
#include "world/physics/convex.h"
#include "world/physics/groups.h"
#include "world/physics/tree.h"

// Only for the sizes of bodies and shapes, so that they can be pooled.
#include <chipmunk/chipmunk_structs.h>

// A started body. It outlives the component until the next wf_physics_flush.
typedef struct wf_collider {
    wf_physics *physics;
    wf_body *fields; // NULL once it is retired.
    wf_entity entity;
    uint64_t serial;
    int group;
    wf_body_type type; // As it acts, which is not always as its field says.
    bool sensor;
    bool mobile; // It is not static, or has at some time travelled or not been static.
    bool holds_position, holds_angle, slides; // For this tick.
    bool pushed;                              // Its velocity was set since the last step.

    wf_pose from, pose; // Where this tick's sweep starts, and where its entity is.
    cpBB swept;         // Holds its last sweep.
    cpVect scale;
    cpVect carried; // The velocity at which a dynamic ancestor last moved it.
    wf_convex outline;
    cpVect box[4]; // The outline's corners, unless there are more.

    double max_slope;
    wf_entity ground;

    wf_link moving, driven, sliding, stirred, pending; // In the lists of wf_physics.
    wf_link visits, visiting, joints;
    wf_tree *tree;
    wf_tree_node *leaf;
    cpShape *shape;             // NULL for a sensor or a terrain.
    struct wf_terrain *terrain; // If it is one. Its outline is then a box around it.
    struct wf_touch *touches;   // Of terrains.
    cpBody body;
} wf_collider;

typedef struct wf_slab {
    struct cpPolyShape shape; // First, so that a terrain's shape leads to its slab.
    wf_convex outline;
    bool one_way;
    struct wf_slab *next; // In its region.
    wf_link waiting;
    wf_tree_node *leaf;
    cpVect corners[];
} wf_slab;

typedef struct wf_terrain {
    wf_collider *collider;
    wf_link link;
    wf_tree tree; // Of its slabs, in its own coordinates.
    WF_ARRAY(wf_slab *) regions;
    wf_link waiting; // The slabs that are yet to be added to the space.
} wf_terrain;

// A side of a terrain that a body was touching in some step.
typedef struct wf_touch {
    struct wf_touch *next;
    uint64_t serial, step;
    cpVect normal;
} wf_touch;

// NULL unless the shape is a terrain's.
static inline const wf_slab *wf_slab_of(const cpShape *shape) {
    return ((const wf_collider *)cpShapeGetUserData(shape))->terrain ? (const wf_slab *)shape
                                                                     : NULL;
}

typedef union wf_shape_storage {
    struct cpCircleShape circle;
    struct cpPolyShape polygon;
} wf_shape_storage;

typedef WF_ARRAY(wf_collider *) wf_colliders;

// Two bodies that began to touch, or a sensor and a visitor that came or went.
typedef struct wf_meeting {
    wf_collider *first, *second;
    wf_visit *ended;
    double time; // As a fraction of the tick.
    bool stays;
} wf_meeting;

typedef WF_ARRAY(wf_meeting) wf_meetings;

// A touch by an entity with `damage`.
typedef struct wf_blow {
    wf_entity from, to;
    double time;
    int order;
} wf_blow;

// Something that a character or a mover may run into.
typedef struct wf_obstacle {
    const wf_collider *collider;
    const wf_slab *slab; // If that is a terrain.
    wf_pose pose;        // At the end of this tick.
} wf_obstacle;

struct wf_physics {
    wf_world *world;
    cpSpace *space; // NULL until there is a body.
    wf_xy gravity;
    wf_groups groups;
    wf_pool colliders, shapes, visits, touches;
    wf_tree sensors[2]; // By `mobile`.
    uint64_t step;
    bool stepped;               // Chipmunk has had its turn in this step.
    const wf_collider *writing; // Its entity is being told where it went.

    wf_link moving;  // Dynamic, or kinematic with a velocity.
    wf_link driven;  // Something other than Chipmunk moves them, or did in the last step.
    wf_link sliding; // Characters and movers.
    wf_link stirred; // Moved or changed since sensors last looked.
    wf_link waiting; // Their shapes are yet to be added to the space.
    wf_link retired; // They are yet to be removed from it.
    wf_link terrains;

    wf_meetings meetings;
    WF_ARRAY(wf_blow) blows;
    WF_ARRAY(wf_obstacle) obstacles;
    wf_colliders scratch;
    WF_ARRAY(cpShape *) arriving;
};

static inline void wf_enlist(wf_link *list, wf_link *link) {
    if (!link->next) wf_list_append(list, link);
}

static inline cpVect wf_bounded_vector(cpVect vector, double limit) {
    return cpv(wf_bounded(vector.x, limit), wf_bounded(vector.y, limit));
}

static inline wf_sweep wf_collider_sweep(const wf_collider *collider) {
    return (wf_sweep){&collider->outline, collider->from, collider->pose};
}

// physics.c
void wf_physics_open(wf_physics *physics);       // Makes the space, if there is none.
void wf_physics_flush(wf_physics *physics);      // Brings it up to date, before a step or a query.
void wf_colliders_sort(wf_colliders *colliders); // In order of spawning, and each once.

// collider.c
wf_collider *wf_collider_new(wf_world *world, wf_entity entity, wf_body *fields,
                             wf_terrain *terrain);
void wf_collider_retire(wf_collider *collider);
void wf_collider_release(wf_collider *retired); // Frees what its pools do not hold.
void wf_collider_configure(wf_collider *collider);
void wf_collider_take_velocity(wf_collider *collider);          // From its fields.
void wf_collider_follow(wf_collider *collider, bool jumped);    // Its entity moved.
void wf_collider_set_pose(wf_collider *collider, wf_pose pose); // Of Chipmunk's body alone.
void wf_collider_move_entity(wf_collider *collider, wf_pose pose);
bool wf_colliders_interact(const wf_collider *a, const wf_collider *b);

// shapes.c
bool wf_polygon_validate(wf_points points, wf_error *error);
void wf_collider_shape(wf_collider *collider); // Fits the outline, shape and mass to the fields.
void wf_collider_set_surface(const wf_collider *collider, cpShape *shape);
void wf_collider_drop_shape(wf_collider *collider);
void wf_collider_reindex(wf_collider *collider);

// terrain.c
const wf_collider *wf_terrain_of(wf_physics *physics, wf_entity entity); // Or NULL.
void wf_terrain_empty(wf_terrain *terrain);
void wf_terrain_free(wf_terrain *terrain); // Once it is empty, or the space is gone.
cpVect wf_pose_unplace(wf_pose pose, cpVect point);
// Visits the slabs that may reach into a part of the world during this tick.
void wf_terrain_query(const wf_collider *collider, cpBB bounds, wf_tree_visitor *visit, void *user);

typedef struct wf_encounter {
    bool inside; // At the end of the tick.
    double time; // As wf_sweeps_meet gives it.
} wf_encounter;

wf_encounter wf_terrain_encounter(const wf_collider *collider, wf_sweep other);

// seams.c
// Whether a slab other than `own`, which may be NULL, lies on a point in the terrain's coordinates.
bool wf_terrain_covers(const wf_terrain *terrain, const wf_slab *own, cpVect point);
// Given the shortest push of a body out of a slab, makes it one that the terrain's outline would
// give. False if this slab gives none.
bool wf_slab_correct(const wf_slab *slab, wf_pose slab_pose, const wf_convex *body,
                     wf_pose body_pose, wf_push *push);
// The ends of the part of the body that such a push acts on.
void wf_slab_footing(const wf_slab *slab, wf_pose slab_pose, const wf_convex *body,
                     wf_pose body_pose, cpVect normal, cpVect ends[2]);

// contacts.c
enum { WF_PLAIN_SHAPE, WF_SLAB_SHAPE };
void wf_contacts_install(wf_physics *physics);
void wf_contacts_raise(wf_physics *physics);
void wf_meetings_sort(wf_meetings *meetings);
void wf_blows_note(wf_physics *physics, const wf_collider *from, const wf_collider *to,
                   double time);
void wf_blows_deal(wf_physics *physics);

// sensors.c
void wf_sensors_step(wf_physics *physics);
void wf_sensor_index(wf_collider *sensor);
void wf_sensor_close(wf_collider *collider);  // It stops being a sensor: its visitors leave.
void wf_visitor_leave(wf_collider *collider); // It leaves every sensor.

// slide.c
void wf_collider_slide(wf_collider *collider);

// joint.c
void wf_joints_loosen(wf_collider *collider); // They tie themselves again when they can.
