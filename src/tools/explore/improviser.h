// Makes up input. Each stretch of play has a style of its own: which actions it uses, how often and
// for how long. Some styles leave most actions alone, as a long run or a sequence of keys needs.
#pragma once

#include "tools/explore/game.h"

typedef struct wf_improviser {
    wf_random random;
    double chances[WF_MOST_ACTIONS]; // That each action is held.
    double mean_ticks, keeps;        // The second is the chance that an action stays as it is.
    double points, clicks_widgets;   // Chances too.
    bool one_at_a_time;
    uint64_t held;
    int ticks_left; // Until it thinks again.
} wf_improviser;

// `held` is what the route so far left down.
wf_improviser wf_improviser_new(const wf_explored_game *game, uint64_t style, uint64_t seed,
                                uint64_t held);
wf_move wf_improvise(wf_improviser *improviser, wf_explored_game *game);
