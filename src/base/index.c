#include "base/index.h"

#include "base/memory.h"

typedef struct wf_index_slot {
    uint64_t key;
    int value_plus_one; // 0: the slot is free.
} slot;

static slot *slot_of(const wf_index *index, uint64_t key) {
    for (uint64_t at = key;; at++) {
        slot *each = &index->slots[at & (index->size - 1)];
        if (!each->value_plus_one || each->key == key) return each;
    }
}

int wf_index_get(const wf_index *index, uint64_t key) {
    return index->size ? slot_of(index, key)->value_plus_one - 1 : -1;
}

static void grow(wf_index *index) {
    wf_index old = *index;
    index->size = old.size ? 2 * old.size : 64;
    index->slots = wf_allocate(index->size * sizeof(slot));
    for (uint32_t i = 0; i < old.size; i++)
        if (old.slots[i].value_plus_one) *slot_of(index, old.slots[i].key) = old.slots[i];
    wf_free(old.slots);
}

void wf_index_set(wf_index *index, uint64_t key, int value) {
    if (2 * index->count >= index->size) grow(index);
    slot *found = slot_of(index, key);
    index->count += !found->value_plus_one;
    *found = (slot){key, value + 1};
}

void wf_index_free(wf_index *index) {
    wf_free(index->slots);
    *index = (wf_index){0};
}
