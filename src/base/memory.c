#include "base/memory.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 256 * 1024, ALIGNMENT = alignof(double) };

struct wf_arena_block {
    struct wf_arena_block *previous;
    alignas(ALIGNMENT) char bytes[];
};

// Each block has its heap just in front of it. The system's keep the alignment of malloc.
typedef union owner {
    wf_heap *heap;
    uint64_t padding;
} owner;

enum { SYSTEM_HEADER = 2 };

static _Thread_local wf_heap *current;

wf_heap *wf_heap_use(wf_heap *heap) {
    wf_heap *before = current;
    current = heap;
    return before;
}

wf_heap *wf_heap_current(void) { return current; }

void *wf_or_exit(void *memory) {
    if (memory) return memory;
    fputs("weft: error: out of memory\n", stderr);
    exit(1);
}

static wf_heap *heap_of(const void *block) { return ((const owner *)block)[-1].heap; }

static size_t header_of(const wf_heap *heap) { return heap ? 1 : SYSTEM_HEADER; }

static size_t with_header(const wf_heap *heap, size_t size) {
    return size > SIZE_MAX / 2 ? SIZE_MAX / 2 : size + header_of(heap) * sizeof(owner);
}

static void *allocate_in(wf_heap *heap, size_t size) {
    size_t whole = with_header(heap, size);
    owner *block = wf_or_exit(heap ? wf_heap_take(heap, whole) : calloc(1, whole));
    block += header_of(heap);
    block[-1].heap = heap;
    return heap ? memset(block, 0, size) : block;
}

void *wf_allocate(size_t size) { return allocate_in(current, size); }

void *wf_reallocate(void *block, size_t size) {
    if (!block) return wf_allocate(size);
    wf_heap *heap = heap_of(block);
    owner *start = (owner *)block - header_of(heap);
    size_t whole = with_header(heap, size);
    start = wf_or_exit(heap ? wf_heap_resize(heap, start, whole) : realloc(start, whole));
    return start + header_of(heap);
}

void wf_free(void *block) {
    if (!block) return;
    wf_heap *heap = heap_of(block);
    owner *start = (owner *)block - header_of(heap);
    if (heap)
        wf_heap_give(heap, start);
    else
        free(start);
}

char *wf_duplicate(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(wf_allocate(size), text, size);
}

// Blocks grow with the arena, since a level may hold many small arenas and a few huge ones.
static void add_block(wf_arena *arena, size_t at_least) {
    size_t size = arena->total < SMALLEST_BLOCK ? SMALLEST_BLOCK : arena->total;
    if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
    if (size < at_least) size = at_least;
    struct wf_arena_block *block =
        allocate_in(arena->blocks ? heap_of(arena->blocks) : current, sizeof *block + size);
    block->previous = arena->blocks;
    *arena = (wf_arena){block, block->bytes, size, arena->total + size};
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
}

void *wf_arena_allocate(wf_arena *arena, size_t size) {
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->blocks || padded > arena->left) add_block(arena, padded);
    void *memory = arena->next;
    arena->next += padded;
    arena->left -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

char *wf_arena_slice(wf_arena *arena, const char *text, size_t length) {
    return memcpy(wf_arena_allocate(arena, length + 1), text, length);
}

char *wf_arena_copy(wf_arena *arena, const char *text) {
    return wf_arena_slice(arena, text, strlen(text));
}

char *wf_arena_copy_or_null(wf_arena *arena, const char *text) {
    return text ? wf_arena_copy(arena, text) : NULL;
}

char *wf_arena_vformat(wf_arena *arena, const char *format, va_list arguments) {
    char first_try[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(first_try, sizeof first_try, format, arguments);
    char *text = wf_arena_allocate(arena, length + 1);
    if (length < sizeof first_try)
        memcpy(text, first_try, length + 1);
    else
        vsnprintf(text, length + 1, format, again);
    va_end(again);
    return text;
}

char *wf_arena_format(wf_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = wf_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void wf_arena_free(wf_arena *arena) {
    while (arena->blocks) {
        struct wf_arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        wf_free(block);
    }
    *arena = (wf_arena){0};
}

void *wf_pool_take(wf_pool *pool) {
    void *record = pool->spare;
    if (!record) return wf_arena_allocate(&pool->arena, pool->size);
    ASAN_UNPOISON_MEMORY_REGION(record, pool->size);
    pool->spare = *(void **)record;
    return memset(record, 0, pool->size);
}

void wf_pool_give(wf_pool *pool, void *record) {
    *(void **)record = pool->spare;
    pool->spare = record;
    ASAN_POISON_MEMORY_REGION(record, pool->size);
}

void wf_pool_free(wf_pool *pool) {
    wf_arena_free(&pool->arena);
    pool->spare = NULL;
}
