// Copies of a heap, which are put back at the same address. They lie outside it, and share what
// they have in common.
#pragma once

#include "base/heap.h"

typedef struct wf_heap_copier wf_heap_copier;
typedef struct wf_heap_copy wf_heap_copy;

wf_heap_copier *wf_heap_copier_new(wf_heap *heap);        // It costs nothing until its first copy.
void wf_heap_copier_free(wf_heap_copier *copier);         // After its copies, and before the heap.
size_t wf_heap_copier_size(const wf_heap_copier *copier); // The bytes that all its copies hold.

wf_heap_copy *wf_heap_copy_take(wf_heap_copier *copier);
void wf_heap_copy_restore(wf_heap_copier *copier, wf_heap_copy *copy);
void wf_heap_copy_free(wf_heap_copier *copier, wf_heap_copy *copy);
