// A heap of one owner's own. All its memory, and all that it knows of it, lies in a few regions
// that never move and are kept until it is freed. So copying the regions, and later putting the
// copy back, returns everything that was allocated here to that moment, pointers and all.
//
// Only one thread may use a heap at a time.
#pragma once

#include <stddef.h>

typedef struct wf_heap wf_heap;

wf_heap *wf_heap_new(void); // NULL if the system has no memory.
// A heap with blocks still in use is left as it is, where a leak checker finds it.
void wf_heap_free(wf_heap *heap);

// As malloc, realloc and free, but aligned only to eight bytes, and `block` is never NULL.
void *wf_heap_take(wf_heap *heap, size_t size);
void *wf_heap_resize(wf_heap *heap, void *block, size_t size);
void wf_heap_give(wf_heap *heap, void *block);

void wf_heap_trim(wf_heap *heap); // Lets the system have the pages that hold nothing.

// The rest is for base/heap_copy.h. A region starts on a page, and has a whole number of units.
enum { WF_HEAP_PAGE = 4096, WF_HEAP_UNIT = 1 << 20 };

// It never changes, so no copy that is put back can lose a region.
typedef struct wf_heap_region {
    struct wf_heap_region *older;
    size_t size;   // From its own address.
    size_t offset; // The sizes of the older ones together.
    int number;    // How many are older.
    void *allocation;
} wf_heap_region;

wf_heap_region *wf_heap_regions(const wf_heap *heap); // The newest.
// Tells of each long stretch of a region whose bytes mean nothing, in no order.
void wf_heap_each_gap(const wf_heap *heap, void (*tell)(void *user, char *start, size_t size),
                      void *user);
// After a copy is put back: `newest` is what wf_heap_regions gave just before. Those that the copy
// knows nothing of are kept for when the heap grows again, since other copies may need them.
void wf_heap_keep_regions(wf_heap *heap, wf_heap_region *newest);
