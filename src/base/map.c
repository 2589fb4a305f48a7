#include "base/map.h"

#include <string.h>

static uint32_t hash_text(const char *text) {
    uint32_t hash = 2166136261U; // FNV-1a.
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash;
}

// The key's bucket, or the empty one where it belongs.
static int *find_bucket(const wf_map *map, const char *key, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        int *bucket = &map->buckets[at & (map->bucket_count - 1)];
        if (!*bucket) return bucket;
        const wf_map_entry *entry = &map->entries.items[*bucket - 1];
        if (entry->hash == hash && strcmp(entry->key, key) == 0) return bucket;
    }
}

static void grow_buckets(wf_map *map) {
    map->bucket_count = map->bucket_count ? map->bucket_count * 2 : 8;
    size_t size = map->bucket_count * sizeof(int);
    if (!map->arena) wf_free(map->buckets);
    map->buckets = map->arena ? wf_arena_allocate(map->arena, size) : wf_allocate(size);
    for (int i = 0; i < map->entries.count; i++)
        *find_bucket(map, map->entries.items[i].key, map->entries.items[i].hash) = i + 1;
}

void *wf_map_get(const wf_map *map, const char *key) {
    if (!map->buckets) return NULL;
    int found = *find_bucket(map, key, hash_text(key));
    return found ? map->entries.items[found - 1].value : NULL;
}

void wf_map_set(wf_map *map, const char *key, const void *value) {
    if ((uint32_t)map->entries.count * 2 >= map->bucket_count) grow_buckets(map);
    uint32_t hash = hash_text(key);
    int *bucket = find_bucket(map, key, hash);
    if (!*bucket) {
        WF_PUSH_IN(map->arena, &map->entries, (wf_map_entry){.key = key, .hash = hash});
        *bucket = map->entries.count;
    }
    map->entries.items[*bucket - 1].value = (void *)value;
}

void wf_map_free(wf_map *map) {
    if (!map->arena) {
        wf_free(map->entries.items);
        wf_free(map->buckets);
    }
    *map = (wf_map){.arena = map->arena};
}

const char *wf_intern(wf_names *names, const char *text) {
    const char *name = wf_map_get(&names->map, text);
    if (name) return name;
    name = wf_arena_copy(&names->arena, text);
    wf_map_set(&names->map, name, name);
    return name;
}

void wf_names_free(wf_names *names) {
    wf_map_free(&names->map);
    wf_arena_free(&names->arena);
}
