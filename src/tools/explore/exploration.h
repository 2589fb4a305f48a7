// One run of the explorer: its budget, and all that it has found.
#pragma once

#include "tools/explore/archive.h"
#include "tools/explore/chart.h"
#include "tools/explore/pool.h"

typedef enum wf_finding_kind {
    WF_FOUND_GOAL,
    WF_FOUND_FAULT,
    WF_FOUND_DEAD_END,
    WF_FOUND_COVER
} wf_finding_kind;

// Where the player was after a move.
typedef struct wf_visited_point {
    uint64_t level, layout;
    wf_xy at;
} wf_visited_point;

// Something that gets a recording.
typedef struct wf_finding {
    wf_finding_kind kind;
    uint64_t key; // Of its notice, if it is a goal or a fault.
    const char *text;
    wf_moves moves;

    // From its replay.
    const char *file; // NULL if it has none.
    int64_t ticks;
    WF_ARRAY(wf_visited_point) way;
} wf_finding;

typedef struct wf_followed_fiber {
    uint64_t key;
    wf_route *route;
    bool has_failed;
} wf_followed_fiber;

typedef struct wf_square {
    int32_t column, row;
} wf_square;

// A level as it was built on some routes.
typedef struct wf_reached_layout {
    uint64_t level;
    const char *path;
    wf_route *route; // The first.
    WF_ARRAY(wf_square) squares;
} wf_reached_layout;

typedef struct wf_exploration {
    wf_quest quest;
    wf_arena arena;
    wf_worker_pool *pool;
    wf_random random;
    wf_gauges gauges;
    wf_chart *chart;
    struct wf_state_graph *graph; // Only while it does.
    int64_t moves_alive;

    int64_t ticks, most_ticks; // The second is negative if there is no such limit, and so is
    double seconds;            // this.
    double began, shown_at;
    const char *json; // A file that follows the search, or NULL.
    double written_at;
    bool is_broken; // A worker has failed.

    WF_ARRAY(wf_finding) findings;
    int64_t goal_ticks; // How many had been spent when it was first reached, or 0.
    WF_ARRAY(wf_followed_fiber) fibers;
    WF_ARRAY(wf_reached_layout) layouts;
    wf_index finding_keys, fiber_keys, layout_keys, square_keys;
} wf_exploration;

void wf_exploration_free(wf_exploration *exploration);
double wf_exploration_spent(const wf_exploration *exploration); // The share of its budget.
// On a terminal, and only now and then. NULL takes the line away.
void wf_exploration_show(wf_exploration *exploration, const char *doing);

// A level that builds itself at random is shown as it was where the player got furthest.
bool wf_stands_for_level(const wf_exploration *exploration, const wf_reached_layout *layout);

// `routes` has the one that leads to each of the result's looks.
void wf_exploration_note(wf_exploration *exploration, const wf_play_job *job,
                         const wf_job_result *result, wf_route *const *routes);
