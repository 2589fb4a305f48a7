// Exact copies of an engine's simulation, to go back to. They live in one process, and belong to
// the engine that they were taken of.
//
// A snapshot has all that a later tick depends on, with the input as it is set and the saves that
// stay in memory. It has nothing of the frontend: a restore takes back no log line, sound,
// diagnostic or save on disk, and leaves listeners and observers as they are. The engine and its
// input keep their addresses. Any other pointer into the simulation holds after a restore only if
// it held when the snapshot was taken.
#pragma once

#include "engine/engine.h"

typedef struct wf_snapshot wf_snapshot;

// Both between ticks, once the records are delivered. Restore any of them, any number of times,
// but none from before a reload.
wf_snapshot *wf_snapshot_take(wf_engine *engine);
void wf_snapshot_restore(wf_engine *engine, wf_snapshot *snapshot);
void wf_snapshot_free(wf_snapshot *snapshot); // In any order, but before the engine. Ignores NULL.

// A snapshot stores only what differs from the one last taken or restored, and shares the rest. So
// memory is counted for them all: the bytes that the engine's snapshots hold now.
size_t wf_snapshots_size(const wf_engine *engine);
