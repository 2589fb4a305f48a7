// The `repeater` component: a copy of a template for each item of a collection. The engine reads
// the collection, and this keeps the copies.
#pragma once

#include "world/core/entities.h"

enum { WF_MAX_COPIES = 10000 };

typedef struct wf_repeated {
    wf_entity entity;
    uint64_t mark; // A hash of its key in a map, or of its item in a list.
} wf_repeated;

typedef struct wf_repeater {
    const char *template, *items;
    int32_t count;

    WF_ARRAY(wf_repeated) copies; // In the order of their items.
    wf_value followed;            // The collection that they are up to date with, if any. Retained.
    bool has_begun;
} wf_repeater;

extern const wf_component wf_repeater_component;

static inline bool wf_repeater_fills_in(const char *variable) {
    return wf_equal(variable, "item") || wf_equal(variable, "index") || wf_equal(variable, "key");
}

// Makes the copies those of these marks, keeping all that it can. `by_key`: a new mark is another
// item, and never one that has changed. False if it could not spawn them all.
bool wf_repeater_match(wf_world *world, wf_entity entity, const uint64_t *marks, int count,
                       bool by_key, wf_error *error);
void wf_repeater_forget(wf_repeater *repeater); // What it has followed, so that it looks again.
bool wf_repeater_is_whole(const wf_world *world,
                          const wf_repeater *repeater); // None was destroyed.

// copy_focus.c
// Once a repeater's copies are `now`, and before those of `before` that it dropped are destroyed.
void wf_copies_pass_focus(wf_world *world, wf_entities before, wf_entities now);
