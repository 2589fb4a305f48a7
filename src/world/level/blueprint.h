// What a blueprint is made of, and the passes that read a level. Private to the world.
#pragma once

#include "world/core/include_scope.h"
#include "world/level/level.h"

enum { WF_MAX_TEMPLATE_DEPTH = 1000 }; // Of `extends` and `children` together.

// A name that only a level can give a meaning: in an entity or template field, or in a link.
typedef struct wf_reference {
    const wf_field *field; // NULL in a link.
    const char *link;
    const char *name; // NULL in a link that names nothing.
    wf_excerpt source;
} wf_reference;

typedef WF_ARRAY(wf_reference) wf_references;

typedef struct wf_part {
    const wf_component *component;
    void *data;
} wf_part;

// A blueprint's own content merged over its base's. What it does not change, it shares.
typedef struct wf_makeup {
    const wf_include_scope *scope;
    WF_ARRAY(wf_part) parts;
    wf_references fields, links;
    wf_strings tags;
    wf_blueprints members; // Its children, with its base's.
    wf_map *member_names;  // NULL if it has none.
    bool disabled;
    int size;   // How many entities it makes, or one more than the limit.
    int height; // Of its tree of bases and children.
    enum { WF_UNREAD, WF_READING, WF_READ } state;

    const char *parent_name;
    wf_blueprint *parent;
    wf_entity spawned; // The last entity made from it.

    uint64_t content_mark, kind_mark; // See wf_blueprint_marks.
    bool is_guest;
    int save_index; // From 1. Only while a save is written.

    // Of a template: the blueprints based on it, save those that would give no name a new meaning.
    wf_blueprints users;
    const wf_include_scope *last_plain_use;
    int visit; // The last walk that came by.
    bool checked;
} wf_makeup;

typedef struct wf_level_store {
    const wf_world *world;
    wf_documents *documents;
    wf_arena arena;        // What lasts as long as the level.
    wf_arena entity_arena; // What goes with wf_level_drop_entities.
    WF_ARRAY(wf_include_scope *) scopes;
    wf_include_scope game_scope; // Of the templates in templates/.
    wf_map files;                // Of wf_level_file, by path.
    wf_map game_templates, included_templates;
    wf_map broken_templates; // The names of those in templates/ that could not be read.
    wf_map named;            // Of wf_named.
    wf_map missing_files;    // Why each path that a field names cannot be read. "" if it can.
    wf_map checked_maps;
    wf_blueprints chain; // Those being read, the outermost first.
    wf_blueprints work;
    int visits, names_weighed;
    bool has_travellers, has_dropped_entities;
} wf_level_store;

static inline wf_site wf_blueprint_site(const wf_level *level, const wf_blueprint *blueprint) {
    return (wf_site){level->store->documents->report, blueprint->source.document, blueprint->about};
}

static inline const char *wf_blueprint_base_key(const wf_blueprint *blueprint) {
    return blueprint->is_template ? "extends" : "template";
}

// level.c
// The NULL scope is the level's.
wf_blueprint *wf_include_scope_template(const wf_level *level, const wf_include_scope *scope,
                                        const char *name, wf_spelling *spelling);
// The spelling, or NULL once no hint would be printed.
wf_spelling *wf_level_spelling(const wf_level *level, wf_spelling *spelling);

// includes.c: makes the scopes. False if they are past a limit.
bool wf_level_read_scopes(wf_level *level, const wf_document *document);

// blueprint.c
wf_blueprint *wf_blueprint_new(wf_arena *arena, wf_excerpt source, const wf_include_scope *scope);
void wf_blueprint_read(wf_level *level, wf_blueprint *blueprint, wf_arena *arena);
// Refuses and breaks each cycle of `parent` among these.
void wf_blueprints_check_parents(wf_level *level, const wf_blueprints *blueprints);
void wf_template_add_user(wf_level *level, wf_blueprint *template, wf_blueprint *user);

// marks.c
// What a save knows an entity or a child by, if not by its name: hashes of ever less about it, so
// that the first survives changes to the others, and the last most changes to itself. 0 is none.
enum { WF_MARKS = 4 };
void wf_blueprint_take_marks(wf_blueprint *blueprint); // While its document is open.
void wf_blueprint_marks(const wf_blueprint *blueprint, uint64_t marks[WF_MARKS]);

// parts.c
void wf_blueprint_read_parts(wf_level *level, wf_blueprint *blueprint, wf_arena *arena);
const wf_part *wf_blueprint_part(const wf_blueprint *blueprint, const wf_component *component);

// How a level takes in the maps that it names. See tiled/entities.c.
typedef struct wf_map_importer {
    // Reports a map's faults. True the first time that it finds a map and all its images.
    bool (*check)(wf_level *level, const wf_site *site, const cJSON *item, const char *path);
    // Gives a level with no background that of a placed entity's map, if it has one.
    void (*take_background)(wf_level *level, const wf_blueprint *entity);
    // An array of the entities that a placed entity's tilemap gives, or NULL. The level owns it.
    const wf_document *(*draft_objects)(wf_level *level, const wf_blueprint *entity);
} wf_map_importer;

// spawn.c
struct wf_slot;
wf_transform wf_blueprint_transform(const wf_blueprint *blueprint); // With its includes' offsets.
// Gives a new slot its components and tags, but no children. The blueprint may be NULL.
void wf_slot_fill(wf_world *world, struct wf_slot *slot, wf_blueprint *blueprint);
// Each adds births, and leaves it to the caller to give the first one its parent.
struct wf_slot *wf_build_placed(wf_world *world, wf_blueprint *entity);
struct wf_slot *wf_build_member(wf_world *world, struct wf_slot *owner, wf_blueprint *member);
void wf_slot_join_link(wf_world *world, struct wf_slot *slot, const wf_reference *link);
void wf_slot_join_fields(wf_world *world, struct wf_slot *slot);
void wf_births_join(wf_world *world, int first);
// Raises `spawn` for the births from `first` on, tells the observer, starts them, and pops them.
void wf_births_finish(wf_world *world, int first, wf_entity initiator);

// references.c
void wf_level_offer_entities(const wf_level *level, const wf_include_scope *scope,
                             wf_spelling *spelling);
// Checks the names that entities, and the templates that the level uses, refer to.
void wf_level_check_references(wf_level *level);
