// A map from strings to pointers that keeps insertion order, so walking it is repeatable.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct wf_map_entry {
    const char *key;
    void *value;
    uint32_t hash;
} wf_map_entry;

// {0} is an empty map on the heap; {.arena = a} is one that needs no wf_map_free.
typedef struct wf_map {
    wf_arena *arena;
    WF_ARRAY(wf_map_entry) entries;
    int *buckets; // An entry's index plus one.
    uint32_t bucket_count;
} wf_map;

void *wf_map_get(const wf_map *map, const char *key);             // NULL if absent.
void wf_map_set(wf_map *map, const char *key, const void *value); // Borrows a new key.
void wf_map_free(wf_map *map);

// One copy of each name, so that names compare by pointer. {0} is empty.
typedef struct wf_names {
    wf_map map;
    wf_arena arena;
} wf_names;

const char *wf_intern(wf_names *names, const char *text);
void wf_names_free(wf_names *names);
