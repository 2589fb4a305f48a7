// Input from tick 0 on. A state of the game is known by the route that leads to it, since that is
// small, means the same in every process, and is all that a recording needs.
#pragma once

#include "model/hash.h"

enum { WF_MOST_ACTIONS = 64 };

typedef enum wf_pointing {
    WF_POINTER_STAYS,
    WF_POINTER_MOVES,
    WF_POINTER_CLICKS,
    WF_POINTER_DRAGS
} wf_pointing;

// What the player does for a few ticks.
typedef struct wf_move {
    uint64_t held;      // A bit for each action, in the game's order.
    int16_t x, y;       // Where the pointer goes as the move begins.
    int16_t to_x, to_y; // Where a drag ends.
    uint8_t pointing, ticks;
    char typed; // Or 0.
} wf_move;

typedef WF_ARRAY(wf_move) wf_moves;

void wf_moves_add(wf_moves *moves, const wf_move *more, int count);
int64_t wf_moves_ticks(const wf_move *moves, int count);
void wf_moves_cut(wf_moves *moves, int64_t ticks); // Keeps only so many.
uint64_t wf_move_hash(uint64_t before, const wf_move *move);

// A route is its last move. Routes share their beginnings, and NULL is the empty one.
typedef struct wf_route {
    struct wf_route *before;
    wf_move move;
    int32_t ticks, users;
    int worker; // That played it, and so can get there soonest. No result may depend on this.
} wf_route;

// `alive` counts the moves that routes hold. The new route has one user.
wf_route *wf_route_extend(wf_route *before, wf_move move, int64_t *alive);
void wf_route_set(wf_route **holder, wf_route *route, int64_t *alive); // Lets go of the old one.
wf_moves wf_route_moves(const wf_route *route);
