// The snapshots by which the editor goes back, one for each second of play while memory allows.
// With them it keeps what a snapshot leaves out: the recording and the output that led up to each.
#pragma once

#include "engine/replay/recorder.h"
#include "engine/snapshot.h"

typedef struct wf_checkpoint {
    int64_t tick;
    wf_snapshot *snapshot;
    wf_divergence divergence; // As it was known then.
} wf_checkpoint;

typedef WF_ARRAY(wf_record) wf_kept_records; // They own their texts.

// Start with `most_bytes`.
typedef struct wf_checkpoints {
    size_t most_bytes;           // For the snapshots. Past it they are thinned out evenly.
    WF_ARRAY(wf_checkpoint) all; // In the order of their ticks.
    wf_recording recording;      // Up to the last of them.
    wf_kept_records log, diagnostics;
    size_t log_bytes;
} wf_checkpoints;

void wf_checkpoints_clear(wf_checkpoints *checkpoints); // Before the engine is freed.

void wf_checkpoints_hear(wf_checkpoints *checkpoints, const wf_record *record); // Each record.
// Before the first tick, and after each. Adds one if it is due. The recorder has a sink.
void wf_checkpoints_update(wf_checkpoints *checkpoints, const wf_recorder *recorder);
// Puts the engine, its report and the recorder back to the last checkpoint that is not after
// `tick`. The recorder has a source and an empty sink. Gives how many lines of `log` come before.
int wf_checkpoints_restore(wf_checkpoints *checkpoints, wf_recorder *recorder, int64_t tick);
// The game takes a course of its own from this tick on.
void wf_checkpoints_drop_future(wf_checkpoints *checkpoints, int64_t tick);
