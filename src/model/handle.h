// Handles are an index and a generation. Reusing a slot advances its generation, so a stale
// handle never reaches the newcomer. Generations start at 1, which makes {0} the null handle.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct wf_handle {
    uint32_t index, generation;
} wf_handle;

typedef wf_handle wf_entity;
typedef wf_handle wf_motion;

static inline bool wf_same(wf_handle a, wf_handle b) {
    return a.index == b.index && a.generation == b.generation;
}

// A handle and a tag that says what it is a handle of, as one number. A component is its entity's
// handle under another tag. This is what Lua holds (driver/handles.h), and what the state hash and
// the order of keys go by.
typedef uint64_t wf_packed_handle;

enum { WF_TAG_ENTITY, WF_TAG_MOTION, WF_TAG_FIRST_COMPONENT, WF_TAG_COUNT = 1 << 8 };
enum { WF_INDEX_BITS = 24 };

static inline wf_packed_handle wf_handle_pack(wf_handle handle, int tag) {
    return (uint64_t)handle.generation << 32 | (uint64_t)tag << WF_INDEX_BITS | handle.index;
}

static inline wf_handle wf_handle_unpack(wf_packed_handle packed) {
    return (wf_handle){(uint32_t)packed & ((1U << WF_INDEX_BITS) - 1), (uint32_t)(packed >> 32)};
}

static inline int wf_handle_tag(wf_packed_handle packed) {
    return (int)((uint32_t)packed >> WF_INDEX_BITS);
}

// It stands for an entity that no longer exists, which is not the same as none.
#define WF_STALE_ENTITY ((wf_entity){(1U << WF_INDEX_BITS) - 1, 1})
