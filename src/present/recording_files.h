// The recordings of one command: that of --replay, and that of --record.
#pragma once

#include "engine/project.h"
#include "engine/replay/recorder.h"

// Start with the first three members. Each function reports its faults to the project.
typedef struct wf_recording_files {
    wf_project *project;
    const char *replayed, *recorded; // Paths. Either may be NULL.
    const char *older, *real_path;   // The recording that is replaced, set aside, and its place.
    wf_recording source;
    wf_recorder recorder;
    bool told, failed; // Of the divergence; the replay diverged, or the recording was lost.
} wf_recording_files;

// Reads `source`, if there is one to replay.
bool wf_recording_files_read(wf_recording_files *recordings);
// Gives what an engine needs in order to be recorded, and to replay `source`.
wf_engine_desc wf_recording_files_desc(const wf_recording_files *recordings, wf_engine_desc desc);
bool wf_recording_files_start(wf_recording_files *recordings, wf_engine *engine, const char *level,
                              uint64_t seed);
void wf_recording_files_follow(wf_recording_files *recordings); // After each tick.
void wf_recording_files_stop(wf_recording_files *recordings);   // Before the engine is freed.
void wf_recording_files_free(wf_recording_files *recordings);
