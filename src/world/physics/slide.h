// Moving a body as far as walls let it, and on along them. slide.c says how.
#pragma once

#include "world/physics/internal.h"

typedef struct wf_slide wf_slide;

struct wf_slide {
    wf_collider *collider;
    wf_pose from, to; // As it would like. Its centre of gravity goes in a straight line.
    wf_range time;    // The part of the tick over which walls move meanwhile.
    // How deep in a wall it may come, and how deep it is left once it has. A touch of depth is what
    // lets Chipmunk see the contact.
    double allowed_depth, resting_depth;
    double floor_cosine; // See wf_is_floor.
    // A new contact that is harder than this many pixels of its move ends the move. 0: none does.
    double impact;
    bool expelled; // It leaves a wall that it starts in at once. Otherwise it only goes no deeper.
    bool turns_at_once; // Only the angle that it ends at has to fit.
    bool trial;         // It is crushed by nothing, and nothing else changes either.
    // If given, other bodies are in its way too, standing still where this says. They give way to
    // walls. False passes one over.
    bool (*place_body)(const wf_slide *slide, const wf_collider *other, wf_pose *pose);
    bool was_grounded;
    int nesting; // How many slides are waiting for this one's outcome.

    cpVect velocity; // It loses what it spends on walls.

    // What came of it:
    wf_pose end; // Exactly `to`, if nothing was in the way.
    bool turn_refused;
    const wf_collider *ground;
};

// With the depths and rules of a character or mover, or else of a dynamic body.
wf_slide wf_slide_for_walker(wf_collider *collider, wf_pose from, wf_pose to);
wf_slide wf_slide_for_body(wf_collider *collider, wf_pose from, wf_pose to);
void wf_slide_run(wf_slide *slide);

// One of the body's pieces, and another's that it may run into.
typedef struct wf_obstacle {
    const wf_piece *own, *other;
    wf_pose from, to; // The other's.
    double allowed_depth, resting_depth;
    bool gives_way;
    bool touched, embedded; // At the start: at all; by more than any slide leaves.
    bool crushed_before;    // Its `push.normal` is then the one that it had.
    bool touching, crushing, ignored;
    bool was_in_the_way;
    wf_push push;
} wf_obstacle;

// obstacles.c
// Adds to the physics' obstacles, of which those from `first` on are this slide's, what may come
// within some bounds.
void wf_obstacles_gather(wf_slide *slide, int first, cpBB bounds);
// Works out the obstacle's `push`, and may have it ignored.
void wf_obstacle_measure(const wf_slide *slide, wf_obstacle *obstacle, wf_pose own, wf_pose other);
double wf_pieces_depth(wf_placed_piece own, wf_placed_piece other, cpVect *normal);
// How far `own` must move along `normal` to be clear of `other`.
double wf_depth_along(wf_placed_piece own, wf_placed_piece other, cpVect normal);
