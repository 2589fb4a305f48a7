// Allocation, arenas and pools. Running out of C memory ends the process, so nothing here
// returns NULL; what a game can allocate is capped before it gets this far.
//
// New memory comes from the thread's current heap. That is a simulation's own while its engine
// works, and otherwise the system's. A block or an arena then stays with the heap that it began
// in, wherever it is grown or freed.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/heap.h"

#define WF_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define WF_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Gives the heap that was current, to be put back. NULL is the system's.
wf_heap *wf_heap_use(wf_heap *heap);
wf_heap *wf_heap_current(void);

void *wf_allocate(size_t size) __attribute__((returns_nonnull)); // Zeroed. Release with wf_free.
void *wf_reallocate(void *block, size_t size) __attribute__((returns_nonnull));
// Takes NULL. Never for memory that a library allocated, nor free() for ours.
void wf_free(void *block);
char *wf_duplicate(const char *text) __attribute__((returns_nonnull));
void *wf_or_exit(void *memory) __attribute__((returns_nonnull)); // Ends the process at NULL.

// Memory that is released all at once: a document's, a compilation's, a level's. {0} is empty.
typedef struct wf_arena {
    struct wf_arena_block *blocks;
    char *next;
    size_t left, total;
} wf_arena;

void *wf_arena_allocate(wf_arena *arena, size_t size) __attribute__((returns_nonnull)); // Zeroed.
#define WF_NEW(arena, type, count)                                                                 \
    ((type *)wf_arena_allocate(arena, sizeof(type) * (size_t)(count)))
char *wf_arena_copy(wf_arena *arena, const char *text);
char *wf_arena_copy_or_null(wf_arena *arena, const char *text);
char *wf_arena_slice(wf_arena *arena, const char *text, size_t length);
char *wf_arena_format(wf_arena *arena, const char *format, ...) WF_PRINTF(2);
char *wf_arena_vformat(wf_arena *arena, const char *format, va_list arguments);
void wf_arena_free(wf_arena *arena); // Leaves it empty and usable.

// Records of one size, reused so that a steady state allocates nothing. Start with {.size = n}.
typedef struct wf_pool {
    size_t size;
    void *spare;
    wf_arena arena;
} wf_pool;

void *wf_pool_take(wf_pool *pool) __attribute__((returns_nonnull)); // Zeroed.
void wf_pool_give(wf_pool *pool, void *record);
void wf_pool_free(wf_pool *pool);
