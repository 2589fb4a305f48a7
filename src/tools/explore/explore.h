// `weft explore`: plays a game by itself. docs/exploring.md says what it finds, and how.
#pragma once

#include "engine/project.h"

#define WF_EXPLORATION_PAGE "report.html"
#define WF_EXPLORATION_TITLE "<title>Exploration of "

#define WF_EXPLORATION_JSON_START "{\"format\":1,\"ticks_explored\":"

enum { WF_EXPLORE_SECONDS = 60 }; // The budget, if none is given.

typedef struct wf_explore_options {
    const char *folder;                      // For the results.
    const char *level, *goal, *reach, *json; // Each may be NULL.
    wf_strings never;
    bool dead_ends, stays;
    const uint64_t *seconds, *ticks; // Either may be NULL.
    int jobs;                        // 0: one for each processor.
    uint64_t seed;
} wf_explore_options;

// Whether the goal, if any, was reached, and nothing was found.
bool wf_explore(wf_project *project, const wf_explore_options *options);
