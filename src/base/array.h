// Growing arrays. {0} is empty. An array lives either on the heap (WF_PUSH, then WF_FREE) or in
// an arena (WF_PUSH_IN). Pushing may move the items; the macros evaluate `array` more than once.
#pragma once

#include <stdlib.h>

#include "base/memory.h"

#define WF_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

typedef WF_ARRAY(int) wf_integers;
typedef WF_ARRAY(const char *) wf_strings;

void *wf_array_grow(wf_arena *arena, void *items, int *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#define WF_PUSH_IN(arena, array, ...)                                                              \
    do {                                                                                           \
        if ((array)->count == (array)->capacity)                                                   \
            (array)->items = wf_array_grow(arena, (void *)(array)->items, &(array)->capacity,      \
                                           sizeof(__typeof__(*(array)->items)));                   \
        (array)->items[(array)->count] = (__VA_ARGS__);                                            \
        (array)->count++;                                                                          \
    } while (0)
#define WF_PUSH(array, ...) WF_PUSH_IN(NULL, array, __VA_ARGS__)
#define WF_FREE(array)                                                                             \
    (wf_free((void *)(array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

// Points `item` at each element. The array must not grow meanwhile.
#define WF_EACH(item, array)                                                                       \
    for (__typeof__(*(array)->items) *item = (array)->items;                                       \
         (item) && (item) < (array)->items + (array)->count; (item)++)

int wf_strings_find(const wf_strings *strings, const char *text); // -1 if absent.
void wf_strings_sort(wf_strings *strings);
