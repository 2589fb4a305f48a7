// A priority queue of tasks: the lowest key first, and among equal keys the one pushed first.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct wf_task wf_task;

typedef struct wf_heap_entry {
    int64_t key;
    uint64_t serial;
    wf_task *task;
} wf_heap_entry;

typedef struct wf_heap {
    WF_ARRAY(wf_heap_entry) entries;
    uint64_t serial;
} wf_heap;

void wf_heap_push(wf_heap *heap, int64_t key, wf_task *task);
void wf_heap_remove(wf_heap *heap, wf_task *task);
wf_task *wf_heap_pop(wf_heap *heap);
