// A priority queue of tasks: the lowest key first, and among equal keys the one pushed first.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct wf_task wf_task;

typedef struct wf_priority_queue_entry {
    int64_t key;
    uint64_t serial;
    wf_task *task;
} wf_priority_queue_entry;

typedef struct wf_priority_queue {
    WF_ARRAY(wf_priority_queue_entry) entries;
    uint64_t serial;
} wf_priority_queue;

void wf_priority_queue_push(wf_priority_queue *queue, int64_t key, wf_task *task);
void wf_priority_queue_remove(wf_priority_queue *queue, wf_task *task);
wf_task *wf_priority_queue_pop(wf_priority_queue *queue);
