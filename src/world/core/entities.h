// Entities and their components. An entity is *alive* from its spawn until it is destroyed, and
// *exists*, with its data readable, until it is removed at the end of that tick. Every function
// takes null and stale handles, and then does nothing or gives nothing.
#pragma once

#include "base/map.h"
#include "model/event.h"
#include "world/core/component.h"

typedef struct wf_game wf_game;
typedef struct wf_input wf_input;
typedef WF_ARRAY(wf_entity) wf_entities;

void wf_entities_hash(const wf_entities *entities, wf_hash *hash);

wf_names *wf_world_names(wf_world *world);
const wf_game *wf_world_game(const wf_world *world);
void wf_world_set_input(wf_world *world, const wf_input *input); // It outlives the world.
const wf_input *wf_world_input(const wf_world *world);           // Nothing is held until it is set.
struct wf_physics *wf_world_physics(wf_world *world);
struct wf_motions *wf_world_motions(wf_world *world);

void wf_world_disarrange(
    wf_world *world); // Something has changed that the layout of widgets reads.

// What happened since the caller last emptied this, in order. Values borrow interned strings only.
wf_events *wf_world_events(wf_world *world);
void wf_world_raise(wf_world *world, wf_event event); // Interns the name.

// Components. A component's id is its index in wf_world_schemas.
const wf_schemas *wf_world_schemas(const wf_world *world);
const wf_component *wf_world_component(const wf_world *world, const char *name); // NULL if none.
const wf_component *wf_world_component_at(const wf_world *world, int id);        // Likewise.
int wf_world_component_id(const wf_world *world, const wf_component *component); // Or -1.
// Adds a game's component, laying out its fields. It copies the declaration, but borrows its
// functions. It takes the place of a package's component, and of an engine's component of the same
// name for this game, so that a later version of the engine cannot break it, unless that is
// transform, body, sprite, trigger or health.
const wf_component *wf_world_declare(wf_world *world, const wf_schema *schema, wf_error *error);

// A game's component may listen to events. It is new on an entity from when it first starts there
// until it is told so, at that entity's spawn or at a WF_EVENT_STARTED.
void wf_component_listen(const wf_component *declared);
// Whether the entity has it, and is not disabled. It may have been destroyed.
bool wf_entity_listens(const wf_world *world, wf_entity entity, const wf_component *component);
// Whether it is new there, which it then no longer is. The entity has it.
bool wf_entity_take_new(wf_world *world, wf_entity entity, const wf_component *component);
bool wf_world_has_started(const wf_world *world, const wf_component *component); // On any entity.
// Appends the entities where it has started and is not new, in the order that it started.
void wf_world_listeners(const wf_world *world, const wf_component *component, wf_entities *found);

typedef struct wf_assignment {
    const wf_field *field;
    wf_value value; // Of the field's type.
} wf_assignment;

typedef struct wf_override {
    const wf_component *component;
    const wf_assignment *assignments;
    int count;
} wf_override;

// The component's struct, or NULL. It stays in place until the component is removed.
void *wf_entity_data(const wf_world *world, wf_entity entity, const wf_component *component);
// The field's value, or its type's zero.
// Whether setting the field to this would change nothing.
bool wf_entity_holds(const wf_world *world, wf_entity entity, const wf_component *component,
                     const wf_field *field, wf_value value);
wf_value wf_entity_get(const wf_world *world, wf_entity entity, const wf_component *component,
                       const wf_field *field);
// Sets fields together, or none if one is refused. Setting a transform is a jump.
// An entity that no longer exists refuses nothing.
bool wf_entity_set(wf_world *world, wf_entity entity, const wf_component *component,
                   const wf_assignment *assignments, int count, wf_error *error);
// The same for several components, each given once.
bool wf_entity_set_all(wf_world *world, wf_entity entity, const wf_override *changes, int count,
                       wf_error *error);
// Adds the component, with defaults for the other fields. If it is there already, sets these.
bool wf_entity_add(wf_world *world, wf_entity entity, const wf_component *component,
                   const wf_assignment *assignments, int count, wf_error *error);
bool wf_entity_remove_component(wf_world *world, wf_entity entity, const wf_component *component);

// Lifetimes. Entities are made by world/level/spawn.h.
bool wf_entity_alive(const wf_world *world, wf_entity entity);
bool wf_entity_exists(const wf_world *world, wf_entity entity);
// Destroys its children too, stops their components and motions, and raises `destroy` on each.
void wf_entity_destroy(wf_world *world, wf_entity entity, wf_entity initiator);
void wf_entity_remove(wf_world *world, wf_entity destroyed); // Frees its slot.
// Disabling stops the components of an entity and its children.
void wf_entity_enable(wf_world *world, wf_entity entity, bool enabled);
bool wf_entity_enabled(const wf_world *world, wf_entity entity); // It and all its ancestors.
// Counts up with each spawn: the order in which to treat entities when order matters.
uint64_t wf_entity_serial(const wf_world *world, wf_entity entity);
// The engine's own record of an entity, kept for as long as it exists. A clone starts with NULL.
void *wf_entity_scripting(const wf_world *world, wf_entity entity);
void wf_entity_set_scripting(wf_world *world, wf_entity entity, void *scripting);

// Names, links and tags. Lookups give living entities only, in the order of spawning or linking,
// and append to `found`.
const char *wf_entity_name(const wf_world *world, wf_entity entity);     // NULL if it has none.
const char *wf_entity_template(const wf_world *world, wf_entity entity); // Likewise.
wf_error wf_entity_mention(const wf_world *world, wf_entity entity);     // As a message names it.
wf_entity wf_world_find(const wf_world *world, const char *name);
// What a name means to `from`: "self"; its link or its template's child of that name; the same for
// each entity whose template spawned it as a child; an entity of its include, of those around it,
// or of the level; and last "parent".
void wf_entity_resolve(const wf_world *world, wf_entity from, const char *name, wf_entities *found);
// A name that is looked up again and again, with what the last time taught. Give it only `name`.
typedef struct wf_sought_name {
    const char *name, *interned;
    uint64_t naming;
    const struct wf_include_scope *scope;
    const struct wf_named *named;
} wf_sought_name;

// The first of those that wf_entity_resolve gives. Null if none does, or `from` does not exist.
wf_entity wf_entity_find(const wf_world *world, wf_entity from, wf_sought_name *sought);
void wf_entity_link(wf_world *world, wf_entity entity, const char *name, const wf_entity *to,
                    int count);
void wf_entity_linked(const wf_world *world, wf_entity entity, const char *name,
                      wf_entities *found);
void wf_entity_all_linked(const wf_world *world, wf_entity entity,
                          wf_entities *found); // Each once.
void wf_entity_tag(wf_world *world, wf_entity entity, const char *tag, bool present);
bool wf_entity_has_tag(const wf_world *world, wf_entity entity, const char *tag);
void wf_entity_hash_tags(const wf_world *world, wf_entity entity, wf_hash *hash); // It must exist.
void wf_world_tagged(const wf_world *world, const char *tag, wf_entities *found); // NULL: all.
int wf_world_count(const wf_world *world, const char *tag); // NULL: all. Constant time.
// The enabled entity with a tag (NULL: any) that is nearest a point, or null. Of two as near, the
// older wins.
wf_entity wf_world_nearest(wf_world *world, wf_xy from, const char *tag, wf_entity ignored,
                           double *distance);

// Parents and transforms.
wf_entity wf_entity_parent(const wf_world *world, wf_entity entity);
wf_entity wf_entity_owner(const wf_world *world,
                          wf_entity entity); // Whose template has it as a child.
void wf_entity_children(const wf_world *world, wf_entity entity, wf_entities *found);
// Keeps the entity where it is in the world. The null parent detaches it. Refuses a cycle.
bool wf_entity_set_parent(wf_world *world, wf_entity entity, wf_entity parent, wf_error *error);
wf_transform wf_entity_world_transform(const wf_world *world, wf_entity entity);
wf_xy wf_entity_position(const wf_world *world, wf_entity entity); // In the world.
bool wf_position_check(wf_xy position, wf_error *error); // Whether an entity may stand there.
// Writes the entity's own transform so that it stands there in the world. Calls no hook.
void wf_entity_put(wf_world *world, wf_entity entity, wf_xy position, double angle);
// After writing a transform directly: runs the `moved` hooks of the entity and its descendants.
void wf_entity_moved(wf_world *world, wf_entity entity, bool jumped);
