// Steers the player along a course, with the actions that its declaration names, or else those of
// the axes `x` and `y`. It may well fail, and that is only one more stretch of random play.
#pragma once

#include "tools/explore/game.h"

typedef struct wf_pilot_waypoint {
    wf_xy at;
    bool leaps; // The way to it is through the air.
} wf_pilot_waypoint;

typedef WF_ARRAY(wf_pilot_waypoint) wf_pilot_course;

typedef struct wf_pilot {
    wf_pilot_course course;
    wf_random random;
    uint64_t layout, left, right, up, down, jump; // Only a character has the last.
    int passed;                                   // Waypoints.
    int ticks_since;                              // It passed the last.
    double speed;                                 // The most that it has seen, in pixels a tick.
    double boldness;                              // The chance of a jump, when one is due.
    uint64_t detour;                              // What it holds to get round something,
    int detour_ticks;                             // and for how much longer.
    int ticks_stuck;
    bool was_in_air, has_jumped; // The second: since the last waypoint.
    wf_xy last_at;
    wf_move last_move;
} wf_pilot;

// `held` is what the route so far left down.
wf_pilot wf_pilot_new(const wf_explored_game *game, wf_pilot_course course, uint64_t seed,
                      uint64_t held);
// Puts its steering into a move. False, leaving that alone, once it has arrived or given up.
bool wf_pilot_steer(wf_pilot *pilot, const wf_explored_game *game, wf_move *move);
