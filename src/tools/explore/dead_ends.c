#include "tools/explore/dead_ends.h"

#include "tools/explore/search.h"
#include "tools/explore/state_graph.h"

enum { MOST_DEAD_ENDS = 10, LEAST_PATIENCE = 3000, AMPLE_PATIENCE = 20000, MOST_PATIENCE = 400000 };

// A search gives up only after a stretch with nothing new that is long beside both what it has
// played so far, and what the goal took to find from the start. A score may never cease to be new,
// so there is a limit too.
static bool has_run_dry(const wf_game_search *search, double share) {
    const wf_exploration *exploration = search->exploration;
    int64_t patience = (exploration->ticks - search->ticks) / 4; // A large budget can afford more.
    if (patience > AMPLE_PATIENCE) patience = AMPLE_PATIENCE;
    if (patience < 2 * exploration->goal_ticks) patience = 2 * exploration->goal_ticks;
    if (patience < LEAST_PATIENCE) patience = LEAST_PATIENCE;
    if (patience > MOST_PATIENCE) patience = MOST_PATIENCE;
    patience = (int64_t)((double)patience * share);
    return search->ticks - search->last_gain > patience + search->last_gain / 2 ||
           search->ticks > 5 * patience;
}

static int count_dead_ends(const wf_exploration *exploration) {
    int count = 0;
    WF_EACH (finding, &exploration->findings) count += finding->kind == WF_FOUND_DEAD_END;
    return count;
}

// A trial that the budget cuts short counts only if it was at least half done.
static void try_suspect(wf_exploration *exploration, wf_route *suspect) {
    wf_game_search search = {.exploration = exploration};
    wf_search_start(&search, suspect);
    bool is_dry = false;

    while (!search.has_won && !is_dry && wf_exploration_spent(exploration) < 1) {
        wf_exploration_show(exploration, "Looking for dead ends");

        is_dry = !wf_search_step(&search) || has_run_dry(&search, 1);
    }
    wf_search_pause(&search);
    is_dry = (is_dry || has_run_dry(&search, 0.5)) && !search.has_won && !exploration->is_broken;
    if (is_dry && !wf_state_graph_is_known(exploration->graph))
        WF_PUSH(&exploration->findings,
                (wf_finding){WF_FOUND_DEAD_END, .moves = wf_route_moves(search.start),
                             .text = wf_arena_format(
                                 &exploration->arena,
                                 "the goal was not found again in %lld ticks of play from here",
                                 (long long)search.ticks)});
    if (is_dry || search.has_won) wf_state_graph_judge(exploration->graph, is_dry);
    wf_search_free(&search);
}

void wf_find_dead_ends(wf_exploration *exploration, double share) {
    while (wf_exploration_spent(exploration) < share &&
           count_dead_ends(exploration) < MOST_DEAD_ENDS) {
        wf_route *suspect = wf_state_graph_suspect(exploration->graph);
        if (!suspect) return;
        try_suspect(exploration, suspect);
    }
}
