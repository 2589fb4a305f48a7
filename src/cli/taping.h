// The recordings of one command: that of --replay, and that of --record.
#pragma once

#include "cli/project.h"
#include "engine/play/tape.h"

// Start with the first three members. Each function reports its faults to the project.
typedef struct wf_taping {
    wf_project *project;
    const char *replayed, *recorded; // Paths. Either may be NULL.
    const char *older, *real_path;   // The recording that is replaced, set aside, and its place.
    wf_recording source;
    wf_tape tape;
    bool told, failed; // Of the divergence; the replay diverged, or the recording was lost.
} wf_taping;

bool wf_taping_read(wf_taping *taping); // Reads `source`, if there is one to replay.
// Gives what an engine needs in order to be taped, and to replay `source`.
wf_engine_desc wf_taping_desc(const wf_taping *taping, wf_engine_desc desc);
bool wf_taping_start(wf_taping *taping, wf_engine *engine, const char *level, uint64_t seed);
void wf_taping_follow(wf_taping *taping); // After each tick.
void wf_taping_stop(wf_taping *taping);   // Before the engine is freed.
void wf_taping_free(wf_taping *taping);
