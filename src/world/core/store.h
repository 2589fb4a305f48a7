// How a world keeps its entities. Private to the world.
#pragma once

#include "base/list.h"
#include "world/core/entities.h"
#include "world/core/input.h"

// A component as one world knows it.
typedef struct wf_kind {
    const wf_component *component;
    int id;
    void *defaults;
    wf_pool instances;
    wf_link started; // Its started instances, unless they are in the world's `ticking`.
} wf_kind;

// A component on an entity.
typedef struct wf_instance {
    struct wf_instance *next; // On its entity, in order of id.
    wf_kind *kind;
    wf_entity entity;
    wf_link ticking;
    struct wf_figure *figure; // If it is drawn.
    // The fields whose string or points it must free, while the others borrow from the level; and
    // those whose entity play has set.
    uint64_t owned;
    bool started, removed;
    bool resumes;             // Only while a save is read.
    bool has_started, is_new; // The second: it listens, and has not yet heard of its spawn.
    double data[];
} wf_instance;

typedef struct wf_tie {
    const char *name; // Interned.
    wf_entity target; // Null for a link that names nothing.
    bool is_member;   // It is not a link, but the local name of a template's child.
    bool by_play;     // It is not from the blueprint.
} wf_tie;

// What most entities do without.
typedef struct wf_relations {
    struct wf_slot *slot, *parent;
    wf_link children, sibling;
    struct wf_slot *scratch; // Only while one function runs.
    wf_entity owner;         // The entity whose template spawned this one as a child.
    int rank;                // Among a repeater's copies, from 1. Otherwise 0.
    WF_ARRAY(wf_tie) ties;
    struct wf_tagging *taggings;
    struct wf_nearest_spot *spots; // In the indexes of nearest.c.
} wf_relations;

#define WF_SERIAL_MASK ((UINT64_C(1) << 56) - 1)

typedef struct wf_slot {
    wf_transform transform;
    wf_entity handle;
    wf_link order;               // Among the living, or the free.
    const char *name, *template; // Interned, or NULL.
    const struct wf_include_scope *scope;
    struct wf_blueprint *blueprint; // See wf_entity_blueprint.
    void *scripting;
    wf_instance *instances;
    wf_relations *relations;
    // These share a word, so that a slot is two cache lines.
    uint64_t serial : 56;
    bool exists : 1, alive : 1;
    bool disabled : 1;   // Itself.
    bool dormant : 1;    // Itself or an ancestor.
    bool is_placed : 1;  // It is the one that its level made from its blueprint, and no clone.
    bool reparented : 1; // By play.
    bool marked : 1;     // Only while one function runs.
} wf_slot;

typedef WF_ARRAY(wf_slot *) wf_slots;

// A new entity, and what it is made from.
typedef struct wf_birth {
    wf_slot *slot;
    struct wf_blueprint *blueprint;
    wf_entity original;
} wf_birth;

struct wf_motions;
struct wf_scenery;

// What motions and the scene are told of entities.
typedef struct wf_system_hooks {
    void (*stop_motions)(struct wf_motions *motions, wf_entity destroyed);
    struct wf_figure *(*new_figure)(wf_world *world, wf_entity entity,
                                    const wf_component *component, void *data);
    void (*free_figure)(struct wf_scenery *scenery, struct wf_figure *figure);
    void (*figure_changed)(struct wf_scenery *scenery, struct wf_figure *figure);
    void (*figure_moved)(wf_world *world, struct wf_figure *figure, bool jumped);
    void (*tell_cameras)(wf_world *world, wf_entity moved, bool jumped); // If there are any.
} wf_system_hooks;

enum { WF_CHUNK_SLOTS = 256 };

struct wf_world {
    wf_world *eldest;         // Of its siblings. It may be this one.
    uint32_t last_generation; // The eldest counts for them all.
    wf_names *names;
    const wf_game *game;
    const wf_input *input;
    const struct wf_translation *translation; // Only the eldest has it. May be NULL.
    struct wf_physics *physics;
    struct wf_motions *motions;
    struct wf_scenery *scenery;
    const wf_link *cameras; // The scenery's.
    wf_system_hooks systems;
    wf_events events;
    struct wf_level *level;
    struct wf_level *spawned_level; // The same, until a reload replaces that.
    const struct wf_map_importer *map_importer;
    struct wf_tiled_maps *maps; // Content, so not in the heap. The eldest's serve them all.
    struct wf_sheets *sheets;   // Likewise. May be NULL.
    bool y_sort;                // As its level says.
    wf_heap *heap;              // For what drawing asks of it between ticks.
    void (*observer)(void *user, wf_entity entity, struct wf_blueprint *blueprint,
                     wf_entity original);
    void *observer_user;

    wf_arena arena; // Kinds and declarations.
    wf_schemas schemas;
    WF_ARRAY(wf_kind *) kinds;     // By id.
    WF_ARRAY(wf_kind *) all_kinds; // With those that a game has replaced.
    void *draft;                   // Room for any component's data.
    size_t draft_size;

    wf_slots chunks; // Slots never move, so a transform's address holds.
    uint32_t slot_count;
    int existing, living;
    uint64_t last_serial;
    wf_link living_slots, free_slots;
    wf_pool relations, taggings;

    wf_arena level_arena; // The values of these two maps.
    wf_map named, tags;
    struct wf_nearest_index *nearest_index; // Of all the living, once it is wanted. In that arena.
    uint64_t naming, last_naming; // Changes with the keys of `named`. The eldest counts for all.

    wf_link widgets;
    struct wf_widget *first_widget; // To draw,
    uint64_t arranged_for;          // while this is the eldest's `content_changes` plus 1.
    uint64_t content_changes;       // Of the language, the fonts and the pictures.
    uint64_t arrangements;          // How often they have been laid out.
    wf_link ticking;
    int hook_depth;                  // While hooks run, a removed instance keeps its memory,
    WF_ARRAY(wf_instance *) retired; // and waits here.

    // Stacks: a function pushes its work, and pops it when done, so hooks may re-enter.
    wf_slots work;
    WF_ARRAY(wf_birth) births;

    wf_entities resolved; // What the last name of a blueprint meant.
};

// entity.c

static inline wf_slot *wf_slot_at(const wf_world *world, uint32_t index) {
    return &world->chunks.items[index / WF_CHUNK_SLOTS][index % WF_CHUNK_SLOTS];
}

// NULL unless the entity exists.
static inline wf_slot *wf_slot_of(const wf_world *world, wf_entity entity) {
    if (entity.index >= world->slot_count) return NULL;
    wf_slot *slot = wf_slot_at(world, entity.index);
    return slot->exists && slot->handle.generation == entity.generation ? slot : NULL;
}

static inline wf_slot *wf_slot_parent(const wf_slot *slot) {
    return slot->relations ? slot->relations->parent : NULL;
}

bool wf_slots_available(const wf_world *world, int64_t count, wf_error *error);
wf_slot *wf_slot_new(wf_world *world) __attribute__((returns_nonnull));
wf_relations *wf_slot_relations(wf_world *world, wf_slot *slot) __attribute__((returns_nonnull));
// Brings `dormant` up to date in a tree. With `sync`, starts and stops components to match.
void wf_slot_refresh(wf_world *world, wf_slot *slot, bool sync);
void wf_slot_end_life(wf_world *world, wf_slot *slot); // Of it alone. Calls no hook.
void wf_slots_clear(wf_world *world);

// kind.c

void wf_kinds_add(wf_world *world, const wf_component *component);
wf_kind *wf_kind_of(const wf_world *world, const wf_component *component); // NULL if replaced.
void wf_kinds_free(wf_world *world);

// instance.c

wf_instance *wf_instance_find(const wf_slot *slot, const wf_component *component);
wf_instance *wf_instance_new(wf_slot *slot, wf_kind *kind, const void *data); // Not started.
// Of a `translated` field: its text with the marks of text_tags.h. NULL while it is the level's.
const char *wf_instance_marked_text(const wf_instance *instance, const wf_field *field);
void wf_instance_assign(wf_instance *instance, wf_assignment assignment); // No hook hears of it.
void wf_instance_copy(wf_slot *slot, const wf_instance *original);
// Whether a component with this data would take these fields.
bool wf_assignments_check(wf_world *world, const wf_component *component, const void *data,
                          const wf_assignment *assignments, int count, wf_error *error);
// The same, whatever the files that they name hold.
bool wf_assignments_validate(wf_world *world, const wf_component *component, const void *data,
                             const wf_assignment *assignments, int count, wf_error *error);
// Adds or changes a component, with fields already checked. Calls no hook.
uint64_t wf_slot_assign(wf_world *world, wf_slot *slot, const wf_component *component,
                        const wf_assignment *assignments, int count);
// Starts or stops each component, so that those of a living, enabled entity are started.
void wf_slot_sync(wf_world *world, wf_slot *slot);
void wf_slot_free_instances(wf_world *world, wf_slot *slot);
void wf_free_retired(wf_world *world);

static inline void wf_hooks_begin(wf_world *world) { world->hook_depth++; }

static inline void wf_hooks_end(wf_world *world) {
    if (!--world->hook_depth && world->retired.count) wf_free_retired(world);
}

// hierarchy.c

wf_transform wf_transform_compose(const wf_transform *parent, const wf_transform *own);
wf_transform wf_slot_world_transform(wf_slot *slot);
void wf_slot_attach(wf_world *world, wf_slot *slot, wf_slot *parent); // NULL detaches.
void wf_slot_detach(wf_slot *slot);
void wf_slot_push_children(wf_world *world, const wf_slot *slot); // The living, onto `work`.
void wf_slot_push_tree(wf_world *world, wf_slot *slot);           // Parents before children.

// names.c

void wf_slot_set_name(wf_world *world, wf_slot *slot, const char *name,
                      const struct wf_include_scope *scope);
void wf_names_changed(wf_world *world);
void wf_slot_tie(wf_world *world, wf_slot *slot, wf_tie tie);
// The template's child of this local name, if it has one and that exists.
wf_slot *wf_slot_member(const wf_world *world, const wf_slot *owner, const char *name);
// As wf_entity_resolve. A link's own target is found without `own_links`.
void wf_slot_resolve(const wf_world *world, const wf_slot *from, const char *name, bool own_links,
                     wf_entities *found);

// nearest.c

void wf_nearest_add(wf_world *world, struct wf_nearest_index *index, wf_slot *slot);
void wf_nearest_remove(struct wf_nearest_index *index, wf_slot *slot);
void wf_spots_outdate(struct wf_nearest_spot *first);

// It may have moved in the world, or been enabled or disabled.
static inline void wf_slot_outdate(const wf_slot *slot) {
    if (slot->relations && slot->relations->spots) wf_spots_outdate(slot->relations->spots);
}

// tags.c

// Where a tag keeps its index. NULL if no entity has had the tag.
struct wf_nearest_index **wf_tag_nearest_index(const wf_world *world, const char *name);
// For a new entity that is given all its tags before any other entity is given one.
void wf_slot_add_first_tag(wf_world *world, wf_slot *slot, const char *name);
void wf_slot_copy_tags(wf_world *world, wf_slot *slot, const wf_slot *original);
void wf_slot_hide_tags(wf_slot *slot); // It keeps them, but is no longer found by them.
void wf_slot_list_tags(const wf_slot *slot, wf_strings *tags); // Appends, the newest first.
void wf_slot_hash_tags(const wf_slot *slot, wf_hash *hash);
void wf_slot_free_tags(wf_world *world, wf_slot *slot);
