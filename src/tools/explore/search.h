// The search: go back to a promising state, play on at random, and keep what is new.
#pragma once

#include "tools/explore/exploration.h"

// Start with the first member, and then call wf_search_start.
typedef struct wf_game_search {
    wf_exploration *exploration;
    wf_archive *archive;
    wf_route *start;
    int64_t ticks, last_gain; // That it has played; and had, when it last found something new.
    bool has_won;             // It reached the goal, or a state that is known to lead there.
    wf_index districts;       // Those that it has been to. They are far larger than places.
    bool is_steered;          // It has met a level in which the player is.
    struct {
        int cell;
        wf_route *route;
    } origins[WF_JOBS_AHEAD]; // Of the jobs that are under way.
    int64_t given, taken;
    wf_situation situation;
    WF_ARRAY(wf_route *) routes;
} wf_game_search;

void wf_search_start(wf_game_search *search, wf_route *start); // NULL: from tick 0.
// Takes in one job, and keeps more under way. False if there is nowhere to play on from.
bool wf_search_step(wf_game_search *search);
void wf_search_pause(wf_game_search *search); // Takes in those that are under way.
void wf_search_free(wf_game_search *search);
