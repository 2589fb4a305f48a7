// A map from hashes to numbers, which are mostly places in an array. {0} is empty.
#pragma once

#include <stdint.h>

typedef struct wf_index {
    struct wf_index_slot *slots;
    uint32_t size, count;
} wf_index;

int wf_index_get(const wf_index *index, uint64_t key);       // -1 if absent.
void wf_index_set(wf_index *index, uint64_t key, int value); // From 0.
void wf_index_free(wf_index *index);                         // Leaves it empty and usable.
