// Each block has a tag in front, with its size. A free block also has its size at its end, so that
// its neighbour can merge with it, and is listed in a bin by size. Lua frees and takes small blocks
// by the million, so those first go to a stack for their exact size, unmerged, and are merged only
// when the heap would otherwise have to grow.
//
// Under AddressSanitizer all but the bytes in use is poisoned, and a freed block waits for that
// same merge before it is used again.
#include "base/heap.h"

#include <sanitizer/asan_interface.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"

#ifdef WF_SANITIZE
enum { CHECKED = true };
#else
enum { CHECKED = false };
#endif
#define UNCHECKED __attribute__((no_sanitize_address))

enum {
    STEP = 16,
    TAG = sizeof(uint64_t),
    SMALLEST = 32,
    LARGEST_STACKED = 512,
    LEAST_RUN = 4 * LARGEST_STACKED,
    BINS_PER_DOUBLING = 8,
    BIN_WORDS = 8,
    BIN_COUNT = 64 * BIN_WORDS,
    MOST_REGIONS = 64,
    LEAST_GAP = 2 * WF_HEAP_PAGE,
    DISCARDED_AT_ONCE = 1 << 22, // A freed block this large gives its pages back without a trim.
};
enum { IS_FREE = 1, FOLLOWS_FREE = 2 };

typedef struct block {
    uint64_t tag;
    struct block *next, *previous; // These are the user's bytes while it is in use.
} block;

struct wf_heap {
    wf_heap_region *regions;
    uint64_t open;                             // A bit for each region that has blocks.
    size_t in_use;                             // A count of blocks.
    block *stacks[LARGEST_STACKED / STEP + 1]; // The first has those of any size that wait.
    uint64_t filled[BIN_WORDS];                // A bit for each bin that has a block.
    block *bins[BIN_COUNT];
    block *run; // The free block that follows the last small one to be cut, or NULL.
};

UNCHECKED static size_t size_of(const block *b) { return (size_t)(b->tag & ~(uint64_t)(STEP - 1)); }

static block *at(void *base, ptrdiff_t offset) { return (block *)((char *)base + offset); }

UNCHECKED static block *after(block *b) { return at(b, (ptrdiff_t)size_of(b)); }

static int bin_of(size_t size) {
    int doublings = 63 - __builtin_clzll(size);
    return doublings * BINS_PER_DOUBLING + (int)(size >> (doublings - 3)) % BINS_PER_DOUBLING;
}

UNCHECKED static void add_to_bin(wf_heap *heap, block *b, size_t size) {
    int bin = bin_of(size);
    b->tag = size | IS_FREE;
    b->previous = NULL;
    b->next = heap->bins[bin];
    if (b->next) b->next->previous = b;
    heap->bins[bin] = b;
    heap->filled[bin / 64] |= UINT64_C(1) << bin % 64;
    at(after(b), -TAG)->tag = size;
    after(b)->tag |= FOLLOWS_FREE;
}

UNCHECKED static void remove_from_bin(wf_heap *heap, block *b) {
    int bin = bin_of(size_of(b));
    if (b == heap->run) heap->run = NULL;
    if (b->next) b->next->previous = b->previous;
    *(b->previous ? &b->previous->next : &heap->bins[bin]) = b->next;
    if (!heap->bins[bin]) heap->filled[bin / 64] &= ~(UINT64_C(1) << bin % 64);
}

UNCHECKED static void merge(wf_heap *heap, block *b) {
    size_t size = size_of(b);
    if (after(b)->tag & IS_FREE) {
        size += size_of(after(b));
        remove_from_bin(heap, after(b));
    }
    if (b->tag & FOLLOWS_FREE) {
        b = at(b, -(ptrdiff_t)at(b, -TAG)->tag);
        size += size_of(b);
        remove_from_bin(heap, b);
    }
    add_to_bin(heap, b, size);
}

UNCHECKED static void merge_stacks(wf_heap *heap) {
    for (int i = 0; i <= LARGEST_STACKED / STEP; i++)
        for (block *b; (b = heap->stacks[i]);) {
            heap->stacks[i] = b->next;
            merge(heap, b);
        }
}

// The first of its own bin if that fits, else any of the next bin that has one.
UNCHECKED static block *find(const wf_heap *heap, size_t size) {
    int bin = bin_of(size);
    if (heap->bins[bin] && size_of(heap->bins[bin]) >= size) return heap->bins[bin];
    bin++;
    uint64_t mask = UINT64_MAX << bin % 64;
    for (int word = bin / 64; word < BIN_WORDS; word++, mask = UINT64_MAX)
        if (heap->filled[word] & mask)
            return heap->bins[word * 64 + __builtin_ctzll(heap->filled[word] & mask)];
    return NULL;
}

static wf_heap_region *new_region(wf_heap_region *older, size_t size) {
    int number = older ? older->number + 1 : 0;
    char *allocation = number < MOST_REGIONS ? malloc(size + WF_HEAP_PAGE) : NULL;
    if (!allocation) return NULL;
    wf_heap_region *region = (wf_heap_region *)(allocation + -(uintptr_t)allocation % WF_HEAP_PAGE);
    *region =
        (wf_heap_region){older, size, older ? older->offset + older->size : 0, number, allocation};
    return region;
}

static bool is_open(const wf_heap *heap, const wf_heap_region *region) {
    return heap->open >> region->number & 1;
}

// What follows `head` bytes becomes one free block, and a tag of no size that stops merging.
UNCHECKED static block *open_region(wf_heap *heap, wf_heap_region *region, size_t head) {
    size_t size = region->size, start = (head + STEP - 1) / STEP * STEP;
    heap->open |= UINT64_C(1) << region->number;
    block *first = at(region, (ptrdiff_t)start);
    at(region, (ptrdiff_t)(size - SMALLEST))->tag = 0;
    add_to_bin(heap, first, size - SMALLEST - start);
    ASAN_POISON_MEMORY_REGION(first, size - start);
    return first;
}

// Regions grow with the heap, so that there are few. Pages that are never touched cost nothing.
static block *grow(wf_heap *heap, size_t needed) {
    size_t least = needed + sizeof(wf_heap_region) + STEP + SMALLEST;
    size_t half = (heap->regions->offset + heap->regions->size) / 2;
    wf_heap_region *region = NULL;
    for (wf_heap_region *kept = heap->regions; kept; kept = kept->older)
        if (!is_open(heap, kept) && kept->size >= least) region = kept;
    if (!region) {
        size_t units = ((least > half ? least : half) + WF_HEAP_UNIT - 1) / WF_HEAP_UNIT;
        region = new_region(heap->regions, units * WF_HEAP_UNIT);
        if (!region) return NULL;
        heap->regions = region;
    }
    return open_region(heap, region, sizeof *region);
}

wf_heap *wf_heap_new(void) {
    wf_heap_region *region = new_region(NULL, WF_HEAP_UNIT);
    if (!region) return NULL;
    wf_heap *heap = memset(region + 1, 0, sizeof *heap);
    heap->regions = region;
    open_region(heap, region, sizeof *region + sizeof *heap);
    return heap;
}

void wf_heap_free(wf_heap *heap) {
    if (heap->in_use) return;
    for (wf_heap_region *region = heap->regions, *older; region; region = older) {
        older = region->older;
        free(region->allocation);
    }
}

wf_heap_region *wf_heap_regions(const wf_heap *heap) { return heap->regions; }

void wf_heap_keep_regions(wf_heap *heap, wf_heap_region *newest) { heap->regions = newest; }

UNCHECKED void wf_heap_each_gap(const wf_heap *heap, void (*tell)(void *, char *, size_t),
                                void *user) {
    for (wf_heap_region *region = heap->regions; region; region = region->older)
        if (!is_open(heap, region)) tell(user, (char *)(region + 1), region->size - sizeof *region);
    for (int bin = bin_of(LEAST_GAP); bin < BIN_COUNT; bin++)
        for (block *b = heap->bins[bin]; b; b = b->next)
            tell(user, (char *)(b + 1), size_of(b) - sizeof *b - TAG);
}

// 0 for a size that no block can have.
static size_t block_size(size_t wanted) {
    if (wanted > SIZE_MAX / 4) return 0;
    size_t size = (wanted + TAG + CHECKED * STEP + STEP - 1) / STEP * STEP;
    return size < SMALLEST ? SMALLEST : size;
}

// Makes `b`, which is in no bin and has `room` bytes, a block in use of about `size`.
UNCHECKED static void cut(wf_heap *heap, block *b, size_t room, size_t size) {
    if (room - size < SMALLEST) size = room;
    b->tag = size | (b->tag & FOLLOWS_FREE);
    if (size < room)
        add_to_bin(heap, after(b), room - size);
    else
        after(b)->tag &= ~(uint64_t)FOLLOWS_FREE;
}

// Small blocks that are made together are mostly read together, so they are cut one after another
// from a run of free bytes. In scattered holes each would cost a cache miss.
UNCHECKED static block *find_run(const wf_heap *heap, size_t size) {
    return heap->run && size_of(heap->run) >= size ? heap->run : find(heap, LEAST_RUN);
}

UNCHECKED static block *take_from_bins(wf_heap *heap, size_t size) {
    bool is_small = size <= LARGEST_STACKED;
    block *b = is_small ? find_run(heap, size) : NULL;
    if (!b) b = find(heap, size);
    if (!b) {
        merge_stacks(heap);
        b = find(heap, size);
    }
    if (!b) b = grow(heap, size);
    if (!b) return NULL;
    remove_from_bin(heap, b);
    cut(heap, b, size_of(b), size);
    if (is_small && (after(b)->tag & IS_FREE)) heap->run = after(b);
    return b;
}

UNCHECKED void *wf_heap_take(wf_heap *heap, size_t size) {
    size_t whole = block_size(size);
    if (!whole) return NULL;
    block *b = whole <= LARGEST_STACKED ? heap->stacks[whole / STEP] : NULL;
    if (b)
        heap->stacks[whole / STEP] = b->next;
    else
        b = take_from_bins(heap, whole);
    if (!b) return NULL;
    heap->in_use++;
    ASAN_UNPOISON_MEMORY_REGION(at(b, TAG), size);
    return at(b, TAG);
}

UNCHECKED static void discard_pages(block *b) {
    wf_pages_discard(b + 1, size_of(b) - sizeof *b - TAG);
}

UNCHECKED void wf_heap_give(wf_heap *heap, void *memory) {
    block *b = at(memory, -TAG);
    size_t size = size_of(b);
    heap->in_use--;
    if (CHECKED) memmove(memory, memory, 1); // Reports a block that is freed twice.
    ASAN_POISON_MEMORY_REGION(b, size);
    if (size >= DISCARDED_AT_ONCE) discard_pages(b);
    if (size > LARGEST_STACKED && !CHECKED) {
        merge(heap, b);
        return;
    }
    block **stack = &heap->stacks[CHECKED ? 0 : size / STEP];
    b->next = *stack;
    *stack = b;
}

UNCHECKED void *wf_heap_resize(wf_heap *heap, void *memory, size_t size) {
    block *b = at(memory, -TAG), *next = after(b);
    size_t whole = block_size(size), had = size_of(b);
    if (!whole) return NULL;
    if (!CHECKED && whole <= had && had - whole < SMALLEST) return memory;
    if (!CHECKED && had > LARGEST_STACKED && (next->tag & IS_FREE) &&
        whole <= had + size_of(next)) {
        remove_from_bin(heap, next);
        cut(heap, b, had + size_of(next), whole);
        return memory;
    }
    void *moved = wf_heap_take(heap, size);
    if (!moved) return NULL;
    ASAN_UNPOISON_MEMORY_REGION(memory, had - TAG);
    memcpy(moved, memory, size < had - TAG ? size : had - TAG);
    wf_heap_give(heap, memory);
    return moved;
}

UNCHECKED void wf_heap_trim(wf_heap *heap) {
    merge_stacks(heap);
    for (int bin = bin_of(LEAST_GAP); bin < BIN_COUNT; bin++)
        for (block *b = heap->bins[bin]; b; b = b->next) discard_pages(b);
}
