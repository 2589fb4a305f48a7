// Names and links.

#include "world/core/include_scope.h"
#include "world/core/lookup.h"
#include "world/core/store.h"

const char *wf_entity_name(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot ? slot->name : NULL;
}

const char *wf_entity_template(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot ? slot->template : NULL;
}

wf_error wf_entity_mention(const wf_world *world, wf_entity entity) {
    const char *name = wf_entity_name(world, entity), *template = wf_entity_template(world, entity);
    wf_error mention = {"an entity with no name"};
    if (template) wf_fail(&mention, "an entity of template \"%.100s\"", template);
    if (name) wf_fail(&mention, "entity \"%.100s\"", name);
    return mention;
}

void wf_names_changed(wf_world *world) { world->naming = ++world->eldest->last_naming; }

void wf_slot_set_name(wf_world *world, wf_slot *slot, const char *name,
                      const wf_include_scope *scope) {
    wf_named *named = wf_map_get(&world->named, name);
    if (!named) {
        named = WF_NEW(&world->level_arena, wf_named, 1);
        named->scope = scope;
        named->name = wf_arena_copy(&world->level_arena, name);
        wf_map_set(&world->named, named->name, named);
        wf_names_changed(world);
    }
    slot->name = named->name;
    named->entity = slot->handle;
}

wf_entity wf_world_find(const wf_world *world, const char *name) {
    const wf_named *named = wf_map_get(&world->named, name);
    return named && wf_entity_alive(world, named->entity) ? named->entity : (wf_entity){0};
}

static bool lives(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot && slot->alive;
}

// Gathers all that a lookup finds, or with no list only the first.
typedef struct finds {
    wf_entities *all;
    wf_entity first;
} finds;

static inline void add_living(const wf_world *world, wf_entity entity, finds *found) {
    if (!lives(world, entity)) return;
    if (found->all) WF_PUSH(found->all, entity);
    if (!found->first.generation) found->first = entity;
}

// NULL if nothing has this name.
static const char *interned(const wf_world *world, const char *name) {
    return wf_map_get(&world->names->map, name);
}

// Whether the entity has a tie of this interned name, even to nothing that lives.
static inline bool follow(const wf_world *world, const wf_slot *slot, const char *name,
                          bool members, finds *found) {
    bool tied = false;
    if (!slot->relations) return false;
    WF_EACH (tie, &slot->relations->ties) {
        if (members && !tie->is_member) break; // Members come first, and links may be many.
        if (tie->name != name || tie->is_member != members) continue;
        add_living(world, tie->target, found);
        tied = true;
        if (!found->all && found->first.generation) break;
    }
    return tied;
}

wf_slot *wf_slot_member(const wf_world *world, const wf_slot *owner, const char *name) {
    if (!owner->relations) return NULL;
    WF_EACH (tie, &owner->relations->ties)
        if (tie->is_member && wf_equal(tie->name, name)) return wf_slot_of(world, tie->target);
    return NULL;
}

typedef struct cursor {
    const wf_world *world;
    const wf_slot *from, *at;
    wf_sought_name *sought;
    finds *found;
} cursor;

static bool find_link(void *user) {
    const cursor *c = user;
    return follow(c->world, c->at, c->sought->interned, false, c->found);
}

static bool find_child(void *user) {
    const cursor *c = user;
    return follow(c->world, c->at, c->sought->interned, true, c->found);
}

static bool move_to_owner(void *user) {
    cursor *c = user;
    c->at = c->at->relations ? wf_slot_of(c->world, c->at->relations->owner) : NULL;
    return c->at != NULL;
}

static bool find_entity(void *user) {
    const cursor *c = user;
    wf_sought_name *sought = c->sought;
    const wf_include_scope *scope = c->from ? c->from->scope : NULL;
    if (sought->naming != c->world->naming || sought->scope != scope) {
        sought->named = wf_include_scope_find(scope, &c->world->named, sought->name);
        sought->naming = c->world->naming;
        sought->scope = scope;
    }
    if (sought->named) add_living(c->world, sought->named->entity, c->found);
    return sought->named != NULL;
}

static inline bool has_ties_or_owner(const wf_slot *slot) {
    return slot->relations && (slot->relations->ties.count || slot->relations->owner.generation);
}

static inline void resolve(const wf_world *world, const wf_slot *from, wf_sought_name *sought,
                           bool own_links, finds *found) {
    static const wf_lookup_steps steps = {find_link, find_child, move_to_owner, find_entity};
    cursor c = {world, from, from, sought, found};
    if (!from) {
        find_entity(&c);
        return;
    }
    if (!sought->interned && has_ties_or_owner(from))
        sought->interned = interned(world, sought->name);
    wf_lookup_result result = wf_look_up(&steps, &c, sought->name, own_links);
    if (result == WF_FOUND_SELF) add_living(world, from->handle, found);
    if (result == WF_FOUND_PARENT) add_living(world, wf_entity_parent(world, from->handle), found);
}

void wf_slot_resolve(const wf_world *world, const wf_slot *from, const char *name, bool own_links,
                     wf_entities *found) {
    resolve(world, from, &(wf_sought_name){.name = name}, own_links, &(finds){.all = found});
}

static __attribute__((noinline)) wf_entity find_anew(const wf_world *world, const wf_slot *from,
                                                     wf_sought_name *sought) {
    finds found = {0};
    resolve(world, from, sought, true, &found);
    return found.first;
}

wf_entity wf_entity_find(const wf_world *world, wf_entity from, wf_sought_name *sought) {
    const wf_slot *slot = wf_slot_of(world, from);
    if (!slot) return (wf_entity){0};
    // From an entity with no names of its own, a lookup ends where the last one did.
    if (!sought->named || has_ties_or_owner(slot) || sought->naming != world->naming ||
        sought->scope != slot->scope)
        return find_anew(world, slot, sought);
    return lives(world, sought->named->entity) ? sought->named->entity : (wf_entity){0};
}

void wf_entity_resolve(const wf_world *world, wf_entity from, const char *name,
                       wf_entities *found) {
    wf_slot_resolve(world, wf_slot_of(world, from), name, true, found);
}

void wf_slot_tie(wf_world *world, wf_slot *slot, wf_tie tie) {
    wf_relations *relations = wf_slot_relations(world, slot);
    WF_PUSH(&relations->ties, tie);
}

void wf_entity_link(wf_world *world, wf_entity entity, const char *name, const wf_entity *to,
                    int count) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot) return;
    name = wf_intern(world->names, name);
    wf_relations *relations = wf_slot_relations(world, slot);
    int kept = 0;
    WF_EACH (tie, &relations->ties)
        if (tie->name != name || tie->is_member) relations->ties.items[kept++] = *tie;
    relations->ties.count = kept;
    if (!count) wf_slot_tie(world, slot, (wf_tie){.name = name, .by_play = true});
    for (int i = 0; i < count; i++)
        wf_slot_tie(world, slot, (wf_tie){.name = name, .target = to[i], .by_play = true});
}

void wf_entity_linked(const wf_world *world, wf_entity entity, const char *name,
                      wf_entities *found) {
    const wf_slot *slot = wf_slot_of(world, entity);
    if (slot) follow(world, slot, interned(world, name), false, &(finds){.all = found});
}

void wf_entity_all_linked(const wf_world *world, wf_entity entity, wf_entities *found) {
    const wf_slot *slot = wf_slot_of(world, entity);
    if (!slot || !slot->relations) return;
    int first = found->count;
    WF_EACH (tie, &slot->relations->ties) {
        wf_slot *target = tie->is_member ? NULL : wf_slot_of(world, tie->target);
        if (!target || !target->alive || target->marked) continue;
        target->marked = true;
        WF_PUSH(found, tie->target);
    }
    for (int i = first; i < found->count; i++)
        wf_slot_at(world, found->items[i].index)->marked = false;
}
