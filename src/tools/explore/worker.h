// Does jobs on an engine of its own. A result depends on its job alone: snapshots only spare the
// worker from replaying the route, so it makes no difference which worker has which.
#pragma once

#include "tools/explore/look.h"
#include "tools/explore/pilot.h"

typedef struct wf_play_job {
    wf_moves moves;
    int first_watched;      // The moves before this one only set the scene.
    int pause;              // After them all, nothing is held for so many ticks,
    wf_pilot_course course; // then a pilot steers along this,
    int improvised;         // and so many ticks of made-up input follow.
    uint64_t style, seed;   // Of that input.
    int worker;             // The one that it would suit, and afterwards the one that did it.
    // It takes no looks, and ends at the first notice with the key `wanted`.
    bool is_trial;
    uint64_t wanted;
} wf_play_job;

// A script that hangs takes seconds, so it is charged to a budget as so many ticks.
enum { WF_TICKS_OF_HANG = 20000 };

typedef struct wf_job_result {
    wf_moves moves;               // The improvised ones.
    WF_ARRAY(wf_game_look) looks; // Before the first of those, and after each.
    wf_readings readings;         // Of each look in turn.
    wf_notices notices;
    wf_sights sights; // At the last look.
    int waypoints_passed;
    bool has_hung; // It ended there.
} wf_job_result;

void wf_play_job_free(wf_play_job *job);
void wf_job_result_free(wf_job_result *result);

typedef struct wf_worker wf_worker;

wf_worker *wf_worker_new(const wf_quest *quest, size_t snapshot_bytes);
void wf_worker_free(wf_worker *worker);
wf_job_result wf_worker_do(wf_worker *worker, const wf_play_job *job);
