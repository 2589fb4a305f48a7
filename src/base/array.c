#include "base/array.h"

#include <string.h>

void *wf_array_grow(wf_arena *arena, void *items, int *capacity, size_t item_size) {
    size_t old_size = (size_t)*capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 2;
    size_t size = (size_t)*capacity * item_size;
    if (!arena) return wf_reallocate(items, size);
    void *moved = wf_arena_allocate(arena, size);
    return items ? memcpy(moved, items, old_size) : moved;
}

int wf_strings_find(const wf_strings *strings, const char *text) {
    for (int i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], text) == 0) return i;
    return -1;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void wf_strings_sort(wf_strings *strings) {
    if (strings->count)
        qsort((void *)strings->items, (size_t)strings->count, sizeof(char *), compare_strings);
}
