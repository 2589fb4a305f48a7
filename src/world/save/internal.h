// What the files of saving share.
//
// A saved world lists its *origins*, the blueprints that it knew, and then its entities, each as it
// differs from what its origin makes. Reading finds each origin's blueprint in the game as it is
// now. A placed entity or a child that has an origin but no entity was destroyed, and stays so; a
// blueprint that has no origin is new, and is spawned.
#pragma once

#include "world/core/store.h"
#include "world/core/transfer.h"
#include "world/level/blueprint.h"
#include "world/save/travellers.h"

typedef struct wf_saved_origin {
    enum { WF_ORIGIN_CHILD, WF_ORIGIN_PLACED, WF_ORIGIN_TEMPLATE } kind;
    const char *name, *file;
    const char *home; // The level that it belongs to, if that is not the one being read.
    uint64_t marks[WF_MARKS];
    wf_integers children;       // Their origins, which come before this one.
    wf_blueprint *blueprint;    // NULL if the game no longer has it.
    wf_blueprints new_children; // Its members that the save does not know.
} wf_saved_origin;

typedef struct wf_origins {
    WF_ARRAY(wf_saved_origin) all;
    wf_blueprints new_entities; // Those of the level that the save does not know.
} wf_origins;

wf_transfer_context wf_save_context(wf_world *world, const wf_save_numbers *numbers);

// origins.c
// Gives it, and all that go with it, a `save_index` in `listed`.
void wf_origins_add(wf_blueprints *listed, wf_blueprint *blueprint);
// `own` is the level that will read them, or NULL if that is not known.
void wf_origins_write(wf_transfer *t, const wf_blueprints *listed, const wf_level *own);
void wf_origins_forget(wf_blueprints *listed);
wf_origins wf_origins_read(wf_transfer *t, wf_level *level); // Into the context's scratch.
void wf_scope_write(wf_transfer *t, const wf_include_scope *scope);
const wf_include_scope *wf_scope_read(wf_transfer *t, const wf_level *level,
                                      const wf_blueprint *blueprint);

// contents.c: what an entity has by itself.
void wf_contents_write(wf_transfer *t, wf_slot *slot, wf_strings *scratch);
bool wf_contents_read(wf_transfer *t, wf_slot *slot); // True if play had moved or turned it.

// links.c
void wf_ties_write(wf_transfer *t, const wf_slot *slot);
void wf_members_read(wf_transfer *t, wf_slot *slot);
void wf_links_read(wf_transfer *t, wf_slot *slot); // After its members, and its owner's links.

// motions.c
// Unless `is_whole`, only those of the entities that have numbers.
void wf_motions_number(wf_save_numbers *numbers, const wf_world *world, bool is_whole);
void wf_motions_write(wf_transfer *t);
void wf_motions_read(wf_transfer *t, wf_number_range *range);
void wf_events_transfer(wf_transfer *t);

// scene.c
void wf_scenery_transfer(wf_transfer *t);
void wf_orders_transfer(wf_transfer *t); // Of the components that tick or listen, and of widgets.

// travellers.c
wf_slots wf_travelling_slots(wf_world *world); // The caller frees the array.
// Leaves each alive and bare, with its parent and children, and drops the events that it is owed.
void wf_slots_vacate(wf_world *world, const wf_slots *slots);
