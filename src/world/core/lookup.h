// The order in which a name is looked up from an entity. Spawned entities (names.c) and blueprints
// (references.c) each supply the steps, so that a check and a game agree. Private to the world.
#pragma once

#include "base/text.h"

typedef enum wf_lookup_result {
    WF_FOUND_NOTHING,
    WF_FOUND_SELF,
    WF_FOUND_LINK,   // Of the one that the cursor is left at.
    WF_FOUND_CHILD,  // The same.
    WF_FOUND_ENTITY, // Of the level.
    WF_FOUND_PARENT, // If it has one.
} wf_lookup_result;

// A cursor holds the name, and starts at the entity. It keeps what a step finds.
typedef struct wf_lookup_steps {
    bool (*find_link)(void *cursor);
    bool (*find_child)(void *cursor);
    bool (*move_to_owner)(void *cursor); // False if it is nobody's child.
    bool (*find_entity)(void *cursor);
} wf_lookup_steps;

// What a link leads to is looked up without `own_links`. Scripts look names up as they run, so
// this is inline, where the steps become direct calls.
static inline wf_lookup_result wf_look_up(const wf_lookup_steps *steps, void *cursor,
                                          const char *name, bool own_links) {
    if (*name == 's' && wf_equal(name, "self")) return WF_FOUND_SELF;
    bool sees_links = own_links;
    do {
        if (sees_links && steps->find_link(cursor)) return WF_FOUND_LINK;
        if (steps->find_child(cursor)) return WF_FOUND_CHILD;
        sees_links = true;
    } while (steps->move_to_owner(cursor));
    if (steps->find_entity(cursor)) return WF_FOUND_ENTITY;
    return wf_equal(name, "parent") ? WF_FOUND_PARENT : WF_FOUND_NOTHING;
}
