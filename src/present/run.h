// Playing a game from its start to its end, in a window or with none.
#pragma once

#include "engine/project.h"

// Something that measures a run.
typedef struct wf_run_probe {
    void (*attach)(void *user, wf_engine *engine);   // Before the level loads.
    bool (*report)(void *user, wf_project *project); // After the last tick. False on a fault.
    void *user;
} wf_run_probe;

// Any pointer but `path` may be NULL.
typedef struct wf_run_options {
    const char *path, *level;
    const uint64_t *ticks, *seed;
    const char *screenshot, *record, *replay; // Files.
    bool headless, debug, watch;
    const wf_run_probe *probe;
} wf_run_options;

int wf_run_game(const wf_run_options *options); // Gives the exit status.
