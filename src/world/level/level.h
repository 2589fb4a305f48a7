// A level file with its includes and the game's templates, read and checked, but not yet spawned.
// Scripts, variables and values stay JSON, for the compiler, so the documents must stay open.
#pragma once

#include "model/document.h"
#include "model/mention.h"
#include "world/core/entities.h"

// A piece of a document.
typedef struct wf_excerpt {
    const wf_document *document;
    const cJSON *json;
} wf_excerpt;

typedef WF_ARRAY(wf_excerpt) wf_excerpts;

typedef WF_ARRAY(struct wf_blueprint *) wf_blueprints;

// A template, a child of one, or an entity placed in the level.
typedef struct wf_blueprint {
    const char *name;  // A template's; a child's local one; an entity's with its prefix, or NULL.
    const char *about; // For messages: `template "door"`, `template "door", child "zone"`.
    wf_excerpt source;
    struct wf_level *level; // That it was read with.
    bool travels;           // Its entity goes along to the next level.
    bool is_template;
    bool in_level_file; // False for what comes from templates/.
    // Its template or one of its scripts could not be read, so what it lacks is no further fault.
    bool incomplete;
    // The template of an entity or child, or the one that a template extends.
    struct wf_blueprint *base;
    struct wf_blueprint *owner; // Of a child.
    int child_number;           // Among those that its owner itself lists, from 1.
    // A template's include those of the template that it extends, except that one with the same
    // "name" replaces the other. An entity's or child's are its own only: it also has its base's.
    wf_excerpts scripts;      // Each a script object.
    wf_excerpts values;       // Each a "values" object, the weakest first.
    wf_blueprints children;   // An inherited one is the same blueprint as in the base.
    struct wf_makeup *makeup; // The world's own.
    void *scripting;          // The engine's: what it compiled for this blueprint.
} wf_blueprint;

typedef struct wf_level {
    const char *path;
    wf_xy gravity;
    double background[4];    // Transparent, unless it is set.
    bool has_background;     // From its settings, or else from one of its maps.
    bool remember;           // Left and entered again, it is as it was left.
    bool y_sort;             // Within a layer, what stands lower is in front.
    wf_excerpts variables;   // A "variables" array for each file that has one.
    wf_blueprints templates; // The level's, its includes', and every one in templates/.
    wf_blueprints entities;  // In the order of spawning.
    // The other levels that its travellers come from, and those of their blueprints that entities
    // here are made from. See wf_level_add_guests.
    WF_ARRAY(struct wf_level *) homes;
    wf_blueprints guests;
    struct wf_level_store *store; // The world's own.
} wf_level;

// Reads on after a fault, so as to report them all, and gives NULL only if the file is unreadable.
// A NULL path gives an empty level with the game's templates.
wf_level *wf_level_read(const wf_world *world, wf_documents *documents, const char *path);
// The same, but it leaves out the entities.
wf_level *wf_level_read_templates(const wf_world *world, wf_documents *documents, const char *path);
// Adds the paths of the files that a level includes, however indirectly, to a set. It reports
// nothing, and reads no entity.
void wf_level_find_includes(const wf_documents *documents, const char *path, wf_map *included);
// Those of `levels` to read by themselves. One that another includes may use that one's names, so
// it is left out, unless it is the game's first. The caller frees the array.
wf_strings wf_outermost_levels(const wf_documents *documents, const wf_strings *levels,
                               const char *first_level);
// Frees `entities`, once they are spawned. Templates stay usable, even with the documents closed,
// but for their excerpts. A level that remembers or has travellers needs them, and keeps them.
void wf_level_drop_entities(wf_level *level);
void wf_level_free(wf_level *level);

// The template that a name means in `from`'s file, or in the level's if that is NULL.
wf_blueprint *wf_level_template(const wf_level *level, const wf_blueprint *from, const char *name,
                                wf_spelling *spelling);
// The templates that a blueprint's component fields name, such as a spawner's. Appends.
void wf_blueprint_named_templates(const wf_level *level, const wf_blueprint *blueprint,
                                  wf_blueprints *found);
// Tells the level that a script of `from` spawns the template, and reports the names in the
// template's links and fields that would then mean nothing. Needs the documents open.
void wf_level_check_spawn(wf_level *level, const wf_blueprint *from, wf_blueprint *template);
int wf_blueprint_size(const wf_blueprint *blueprint); // How many entities it makes.
// Which of the level's own includes brought a placed entity, counting those that could be read
// from 1. Otherwise 0.
int wf_blueprint_include(const wf_level *level, const wf_blueprint *blueprint);
const void *wf_blueprint_data(const wf_blueprint *blueprint, const wf_component *component);
bool wf_blueprint_has_component(const wf_blueprint *blueprint, const char *component);
bool wf_blueprint_has_field(const wf_blueprint *blueprint, const char *field); // In any component.
wf_strings wf_blueprint_tags(const wf_blueprint *blueprint); // Its base's included.
// The names of its links, its base's included. Appends.
void wf_blueprint_links(const wf_blueprint *blueprint, wf_strings *names);
// Whether wf_entity_resolve will know this name on an entity made from `from`, which may be NULL.
// A template or child knows a name that any one use of it gives a meaning.
// If not, and `spelling` is given, offers it the names that it would know.
bool wf_level_knows(const wf_level *level, const wf_blueprint *from, const char *name,
                    wf_spelling *spelling);
// Whether every entity that a script or a component spawns from this template knows the name.
bool wf_level_spawn_knows(const wf_level *level, const wf_blueprint *template, const char *name);
// Reports the names that its children's scripts use, and that mean nothing where it is placed.
typedef const wf_strings *wf_names_used(const wf_blueprint *blueprint);
void wf_level_check_children(const wf_level *level, const wf_blueprint *entity,
                             wf_names_used *names_used);
// The placed entity that the name means to `from`, if it means exactly one. Else NULL.
const wf_blueprint *wf_level_lookup(const wf_level *level, const wf_blueprint *from,
                                    const char *name);

// Each name of an entity or a template that is written in a blueprint, but for those in its
// scripts, values and children.
void wf_blueprint_find_mentions(const wf_blueprint *blueprint, wf_mention_visitor *visit,
                                void *user);
// Appends the entities and children that a mention of one means, in each use of `from`. If the
// name is a link in any use, it gives true, and adds what that leads to.
bool wf_level_resolve(const wf_level *level, const wf_blueprint *from, wf_mention_kind kind,
                      const char *name, wf_blueprints *found);
