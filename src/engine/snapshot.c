#include "engine/snapshot.h"

#include <assert.h>
#include <string.h>

#include "base/heap_copy.h"
#include "engine/internal.h"

struct wf_snapshot {
    wf_heap_copier *copier;
    wf_heap_copy *copy;
    int edition; // A reload frees content that the heap pointed to.
    // The only part of the frontend that points at things which come and go in the heap.
    wf_recent_node recent[WF_RECENT_NODES];
    int64_t recent_count;
};

wf_snapshot *wf_snapshot_take(wf_engine *engine) {
    const wf_frontend *frontend = engine->sim.frontend;
    assert(!frontend->records.count);
    wf_documents_close(&engine->documents); // Their trees are in the system's heap.
    wf_heap *outer = wf_heap_use(NULL);
    wf_snapshot *snapshot = wf_allocate(sizeof *snapshot);
    wf_heap_use(outer);
    *snapshot = (wf_snapshot){engine->copier, wf_heap_copy_take(engine->copier), engine->edition,
                              .recent_count = frontend->recent_count};
    memcpy(snapshot->recent, frontend->recent, sizeof snapshot->recent);
    return snapshot;
}

void wf_snapshot_restore(wf_engine *engine, wf_snapshot *snapshot) {
    wf_frontend *frontend = engine->sim.frontend;
    assert(snapshot->copier == engine->copier && snapshot->edition == engine->edition);
    assert(!frontend->records.count);
    wf_heap_copy_restore(snapshot->copier, snapshot->copy);
    memcpy(frontend->recent, snapshot->recent, sizeof snapshot->recent);
    frontend->recent_count = snapshot->recent_count;
}

void wf_snapshot_free(wf_snapshot *snapshot) {
    if (!snapshot) return;
    wf_heap_copy_free(snapshot->copier, snapshot->copy);
    wf_free(snapshot);
}

size_t wf_snapshots_size(const wf_engine *engine) { return wf_heap_copier_size(engine->copier); }
