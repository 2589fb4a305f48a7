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

// Lua holds a handle as a light userdata: nothing to allocate, and equal handles are equal keys.
// The tag says what it is a handle of. A component is its entity's handle under another tag.
enum { WF_TAG_ENTITY, WF_TAG_MOTION, WF_TAG_FIRST_COMPONENT, WF_TAG_COUNT = 1 << 8 };
enum { WF_INDEX_BITS = 24 };
static_assert(sizeof(void *) == sizeof(uint64_t), "a handle must fit in a pointer");

static inline void *wf_handle_pack(wf_handle handle, int tag) {
    uint64_t bits = (uint64_t)handle.generation << 32 | (uint64_t)tag << WF_INDEX_BITS;
    return (void *)(uintptr_t)(bits | handle.index); // NOLINT(performance-no-int-to-ptr)
}

static inline wf_handle wf_handle_unpack(const void *packed) {
    uint64_t bits = (uintptr_t)packed;
    return (wf_handle){(uint32_t)bits & ((1U << WF_INDEX_BITS) - 1), (uint32_t)(bits >> 32)};
}

static inline int wf_handle_tag(const void *packed) {
    return (int)((uint32_t)(uintptr_t)packed >> WF_INDEX_BITS);
}
