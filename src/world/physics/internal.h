// What the files of physics share.
//
// Chipmunk finds the contacts between solids, and works out the velocities of dynamic bodies.
// Around it, Weft makes sure of where things end up. A *wall* is a static or kinematic solid, or a
// terrain. Whatever must not pass a wall makes its move through slide.c: characters and movers
// (walk.c), and dynamic bodies that are fast, pressed or moved by a motion (continuous.c), and
// rows of both that a wall pushes (shove.c). Sensors are not Chipmunk's at all: they are swept, in
// sensors.c, once everything has moved, and visits.c tells of what came and went.
#pragma once

#include "world/physics/body.h"
#include "world/physics/convex.h"
#include "world/physics/groups.h"
#include "world/physics/tree.h"

// Only for the sizes of bodies and shapes, so that they can be pooled.
#include <chipmunk/chipmunk_structs.h>

// In one step a tick, a stack of five crates buckles under its own weight. In this many, ten stand.
enum { WF_PILE_SUBSTEPS = 4 };
// How far from a wall's sweep a body may be indexed, and yet come into its way during the tick.
#define WF_WALL_LOOKOUT 4.0
#define WF_MAX_IMPULSE 1e24 // That a save may carry.

// All of a convex body, or a convex part of a compound.
typedef struct wf_piece {
    wf_convex outline; // Measured from the entity.
    struct wf_collider *collider;
    uint64_t id;  // Unlike its address, it is never used again.
    bool one_way; // Whatever its body says.
    double half_width;
} wf_piece;

// A wall's piece that has crushed a body, and the way that it was pushing.
typedef struct wf_crush {
    uint64_t piece;
    cpVect normal;
} wf_crush;

// A body's part in a row that a wall pushes during a tick. See shove.c.
typedef struct wf_shove {
    uint64_t wall;    // The piece that pushes the row, or 0.
    uint64_t held_by; // The same, if it goes into this body because the row is stuck.
    bool stuck;
    cpVect way;
    cpVect moved; // How far a walker has gone with the row, before its own move.
} wf_shove;

// A started body. It outlives the component until the next wf_physics_flush.
typedef struct wf_collider {
    // What each contact asks on each substep comes first, to share cache lines.
    struct wf_compound *compound; // If it is one.
    WF_ARRAY(wf_crush) crushes;
    wf_physics *physics;
    wf_body *fields;   // NULL once it is retired.
    wf_body_type type; // As it acts, which is not always as its field says.
    bool sensor;
    bool mobile; // It is not static, or has at some time travelled or not been static.
    bool heavy;  // Chipmunk has its mass as greater, since a motion moves it.

    // For this tick:
    bool holds_position, holds_angle, through_walls; // As its motions say.
    bool slides, has_slid;                           // It is a character or a mover.
    bool pushed;                                     // Its velocity was set since the last step.
    bool wall_comes;                                 // One is sweeping through where it is.
    wf_shove shove;
    // For the next substep:
    bool sunk;         // It lies deeper in a wall than a body at rest does.
    double time_limit; // The share of its move after which it meets another dynamic body.
    int falls_owed;    // Substeps of free flight whose gravity it has yet to get.

    wf_entity entity;
    uint64_t serial, rank; // The second tells a body from a terrain of the same entity.
    int group;
    int still_ticks;                          // -1 once it sleeps.
    uint64_t position_blocked, angle_blocked; // The last step in which a wall stopped its motion.

    wf_pose from, pose; // Where this tick's sweep starts, and where its entity is.
    cpBB swept;         // Holds its last sweep.
    cpVect scale;
    cpVect carried;           // The velocity at which a dynamic ancestor last moved it.
    wf_piece whole;           // Of a compound, it is only a box around it.
    cpVect box[4];            // Its corners, unless there are more.
    double half_width, reach; // Of its stoutest piece; from its centre of gravity.

    double max_slope;
    wf_entity ground;
    uint64_t caught_until; // Before this step, it counts as crushed in a row of bodies.

    wf_link moving, driven, sliding, shoved, stirred, pending; // In the lists of wf_physics.
    wf_link joints;
    WF_ARRAY(wf_overlap) overlaps;        // By the rank of the other.
    uint32_t first_arrival, last_arrival; // Of its occupant; of its latest visitor.
    uint64_t looked;                      // The last step in which it checked them.
    bool has_changes;                     // It is in `changed`.
    wf_tree *tree;
    wf_tree_node *leaf;
    uint64_t search;          // The last that came upon it.
    cpShape *shape;           // NULL for a sensor or a compound.
    struct wf_touch *touches; // Those in which either is a compound.
    cpBody body;
} wf_collider;

// A compound's piece, and its shape for Chipmunk.
typedef struct wf_slab {
    struct cpPolyShape shape; // First, so that the shape leads to its slab.
    wf_piece piece;
    struct wf_slab *next; // In its region.
    wf_link waiting;
    wf_tree_node *leaf;
    cpVect corners[];
} wf_slab;

// A body of several pieces: a terrain, or a concave polygon.
typedef struct wf_compound {
    wf_collider *collider;
    wf_link terrain; // In the list of those, if it is one.
    wf_tree tree;    // Of its pieces, in its own coordinates.
    WF_ARRAY(wf_slab *) regions;
    wf_link waiting; // The slabs that are yet to be added to the space.
} wf_compound;

// A side of another body that this one was touching in some step.
typedef struct wf_touch {
    struct wf_touch *next;
    uint64_t serial, step;
    cpVect normal;
} wf_touch;

static inline const wf_piece *wf_piece_of(const cpShape *shape) {
    const wf_collider *collider = shape->userData;
    return collider->compound ? &((const wf_slab *)shape)->piece : &collider->whole;
}

static inline bool wf_piece_is_one_way(const wf_piece *piece) {
    return piece->one_way || piece->collider->fields->one_way;
}

static inline bool wf_is_terrain(const wf_collider *collider) {
    return collider->compound && collider->compound->terrain.next;
}

static inline bool wf_is_wall(const wf_collider *collider) {
    return collider->type != WF_DYNAMIC && !collider->sensor && !collider->slides;
}

// It moves by its velocity, and not because a character, a mover or a motion says where to.
static inline bool wf_is_free(const wf_collider *collider) {
    return collider->type == WF_DYNAMIC && !collider->sensor && !collider->slides &&
           !collider->holds_position;
}

// Where its own move in this tick starts.
static inline cpVect wf_collider_start(const wf_collider *collider) {
    return cpvadd(collider->from.position, collider->shove.moved);
}

// A piece, and where its entity stands.
typedef struct wf_placed_piece {
    const wf_piece *piece;
    wf_pose pose;
} wf_placed_piece;

static inline wf_convex wf_piece_place(wf_placed_piece placed, cpVect *corners) {
    return wf_convex_place(&placed.piece->outline, placed.pose, corners);
}

typedef union wf_shape_storage {
    struct cpCircleShape circle;
    struct cpPolyShape polygon;
} wf_shape_storage;

typedef WF_ARRAY(wf_collider *) wf_colliders;

// Two solids that began to touch.
typedef struct wf_meeting {
    wf_collider *first, *second;
} wf_meeting;

typedef WF_ARRAY(wf_meeting) wf_meetings;

// A touch by an entity with `damage`.
typedef struct wf_hit {
    wf_entity from, to;
    double time;
    int order;
} wf_hit;

struct wf_physics {
    wf_world *world;
    cpSpace *space; // NULL until there is a body.
    wf_xy gravity;
    wf_groups groups;
    wf_pool colliders, shapes, touches;
    wf_tree sensors[2]; // By `mobile`.
    wf_tree walls;      // And kinematic characters and movers.
    uint64_t step, pieces_made, searches;
    uint64_t piled_until;       // The step up to which dynamic bodies count as lying on each other.
    int substeps, substep;      // Of this step; the one under way.
    bool stepped;               // Chipmunk has had its turn in this step.
    const wf_collider *writing; // Its entity is being told where it went.

    wf_link moving;  // Dynamic, or kinematic with a velocity.
    wf_link driven;  // Something other than Chipmunk moves them, or did in the last step.
    wf_link sliding; // Characters and movers.
    wf_link shoved;  // They have a `shove`.
    wf_link stirred; // Moved or changed since sensors last looked.
    wf_link waiting; // Their shapes are yet to be added to the space.
    wf_link retired; // They are yet to be removed from it.
    wf_link terrains;

    wf_meetings meetings;
    WF_ARRAY(struct wf_proxy) neighbours; // Of the sensors that are looking around, by rank.
    WF_ARRAY(wf_overlap) new_overlaps;    // Of one of them.
    wf_colliders changed;                 // They have overlaps that are not staying.
    wf_initiators visitors;               // For the series of the last step.
    const char *enter_name, *exit_name;   // Interned.
    WF_ARRAY(wf_hit) hits;
    wf_physics_hooks hooks;
    WF_ARRAY(struct wf_obstacle) obstacles; // Of the slides under way.
    wf_tree fast_bodies;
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
    return (wf_sweep){&collider->whole.outline, collider->from, collider->pose};
}

// physics.c
void wf_physics_open(wf_physics *physics);       // Makes the space, if there is none.
void wf_physics_flush(wf_physics *physics);      // Brings it up to date, before a step or a query.
void wf_colliders_sort(wf_colliders *colliders); // In order of spawning, and each once.
void wf_colliders_sort_by_rank(wf_colliders *colliders);

// collider.c
wf_collider *wf_collider_new(wf_world *world, wf_entity entity, wf_body *fields, bool is_terrain);
void wf_collider_retire(wf_collider *collider);
void wf_collider_release(wf_collider *retired); // Frees what its pools do not hold.
void wf_collider_configure(wf_collider *collider);
void wf_collider_take_velocity(wf_collider *collider);          // From its fields.
void wf_collider_follow(wf_collider *collider, bool jumped);    // Its entity moved.
void wf_collider_set_pose(wf_collider *collider, wf_pose pose); // Of Chipmunk's body alone.
void wf_collider_move_entity(wf_collider *collider, wf_pose pose);
void wf_collider_stir(wf_collider *collider);               // It has moved or changed.
wf_pose wf_collider_body_pose(const wf_collider *collider); // As Chipmunk has it.
bool wf_colliders_interact(const wf_collider *a, const wf_collider *b);
bool wf_colliders_joined(const wf_collider *a, const wf_collider *b);    // So as not to collide.
bool wf_collider_presses_on(const wf_collider *a, const wf_collider *b); // In Chipmunk's last step.
const wf_crush *wf_collider_crush_by(const wf_collider *collider,
                                     const wf_piece *piece); // Or NULL.
void wf_collider_tell_crushed(const wf_collider *collider,
                              const wf_collider *wall); // Unless it is crushed already.

// index.c
void wf_collider_index(wf_collider *collider); // Fits a sensor's or a wall's leaf to its sweep.
void wf_collider_unindex(wf_collider *collider);
typedef void wf_piece_visitor(const wf_piece *piece, void *user);
// Visits the pieces that may reach into a part of the world on the way between two poses.
void wf_collider_pieces(const wf_collider *collider, wf_pose from, wf_pose to, cpBB bounds,
                        wf_piece_visitor *visit, void *user);
void wf_collider_all_pieces(const wf_collider *collider, wf_piece_visitor *visit, void *user);
// Likewise those of everything in the tree of walls, during this tick.
void wf_walls_query(const wf_physics *physics, cpBB bounds, wf_piece_visitor *visit, void *user);
// Fills `scratch` with the stirred walls, in order, less some that have no body or walker near.
void wf_walls_find_near_bodies(wf_physics *physics);

typedef struct wf_passing {
    const wf_collider *collider;
    wf_pose from, to;
} wf_passing;

typedef struct wf_encounter {
    bool inside; // At the end.
    double time; // As wf_sweeps_meet gives it.
} wf_encounter;

wf_encounter wf_colliders_encounter(wf_passing a, wf_passing b);

// shapes.c
bool wf_polygon_validate(wf_points points, wf_error *error);
void wf_collider_shape(wf_collider *collider); // Fits the outline, shape and mass to the fields.
void wf_collider_set_surface(const wf_collider *collider, cpShape *shape);
void wf_collider_drop_shape(wf_collider *collider);
void wf_collider_reindex(wf_collider *collider);

// compound.c
void wf_compound_begin(wf_collider *collider); // It has no pieces yet.
void wf_compound_clear_region(wf_compound *compound, int region);
// `corners` are measured from the entity, before its scale. Too thin a piece is left out.
void wf_compound_add(wf_compound *compound, int region, wf_points corners, bool one_way);
void wf_compound_finish(wf_compound *compound); // After changes.
void wf_compound_empty(wf_compound *compound);
void wf_compound_free(wf_compound *compound); // Once it is empty, or the space is gone.

// terrain.c
wf_collider *wf_terrain_of(wf_physics *physics, wf_entity entity); // Or NULL.

// seams.c
// Whether a piece other than `own`, which may be NULL, lies on a point in a compound's coordinates.
bool wf_compound_covers(const wf_compound *compound, const wf_piece *own, cpVect point);
// Whether the side or corner of `solid` that would push `body` that way lies in the open.
bool wf_push_is_real(wf_placed_piece solid, wf_placed_piece body, cpVect normal);
// Given the shortest push of `body` out of `solid`, makes it a real one. False if there is none.
bool wf_push_correct(wf_placed_piece solid, wf_placed_piece body, wf_push *push);
// The ends of the part of the body that such a push acts on.
void wf_push_footing(wf_placed_piece solid, wf_placed_piece body, cpVect normal, cpVect ends[2]);

// contacts.c
void wf_contacts_install(wf_physics *physics);
void wf_contacts_raise(wf_physics *physics);
void wf_hits_note(wf_physics *physics, const wf_collider *from, const wf_collider *to, double time);
void wf_hits_deal(wf_physics *physics);

// sensors.c
void wf_sensors_step(wf_physics *physics);
// The fraction of this tick at which they first overlap, or INFINITY.
double wf_sensor_meeting_time(const wf_collider *sensor, const wf_collider *visitor);

// visits.c
wf_overlap *wf_overlap_find(const wf_collider *own, const wf_collider *other); // Or NULL.
void wf_overlaps_add(wf_collider *own, const wf_overlap *added, int count);    // Given by rank.
void wf_collider_note_change(wf_collider *collider);

static inline void wf_overlap_mark(wf_collider *own, wf_overlap *overlap, wf_overlap_state state) {
    if (state == WF_STAYING) return;
    overlap->state = (uint8_t)state;
    wf_collider_note_change(own);
}

void wf_overlaps_tidy(wf_physics *physics);            // Drops those that are gone.
void wf_visits_announce(wf_physics *physics);          // All that a step has marked.
wf_visits wf_sensor_visits(const wf_collider *sensor); // As wf_body_visits.
void wf_sensor_close(wf_collider *collider);  // It stops being a sensor: its visitors leave.
void wf_visitor_leave(wf_collider *collider); // Once closed, it leaves every sensor.
// In reading, a visitor that is no longer there leaves at once.
void wf_sensor_transfer(wf_collider *sensor, struct wf_transfer *t);

// save.c
// Gives the collider, which in reading is NULL if it is no longer there.
wf_collider *wf_collider_transfer_name(struct wf_transfer *t, const char *key,
                                       wf_collider *collider);
const wf_piece *wf_piece_transfer_name(struct wf_transfer *t, const char *key,
                                       const wf_piece *piece); // Likewise.

// save_contacts.c: Chipmunk's contacts, and the piles that sleep on them.
void wf_contacts_transfer(wf_physics *physics, struct wf_transfer *t);

// walk.c
void wf_collider_walk(wf_collider *collider); // Once a tick, however often it is called.

// shove.c
void wf_physics_shove(wf_physics *physics); // Once walls have moved, and before walkers do.

// continuous.c
double wf_collider_allowed_depth(const wf_collider *collider); // In a wall, before it is `sunk`.
void wf_collider_sweep_given_move(wf_collider *collider);      // That of a motion or a parent.
void wf_wall_announce(wf_collider *wall); // To the dynamic bodies in its way during this tick.
// Shortens the moves that Chipmunk is about to make in a substep, where they would pass a solid.
void wf_physics_sweep_fast(wf_physics *physics);
// Where a dynamic body will be at the end of this tick, if nothing but walls gets in its way.
wf_pose wf_collider_forecast(const wf_collider *collider);

// sleep.c
void wf_sleep_enable(cpSpace *space);
void wf_sleep_wake_around(wf_collider *collider); // Whatever may have been resting on it.
void wf_sleep_wake_all(cpSpace *space);
void wf_sleep_judge(wf_collider *collider); // After each step in which it is awake.

// joint.c
void wf_joints_loosen(wf_collider *collider); // They tie themselves again when they can.
