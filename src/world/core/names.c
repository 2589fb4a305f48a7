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

void wf_slot_set_name(wf_world *world, wf_slot *slot, const char *name,
                      const wf_include_scope *scope) {
    wf_named *named = wf_map_get(&world->named, name);
    if (!named) {
        named = WF_NEW(&world->level_arena, wf_named, 1);
        named->scope = scope;
        named->name = wf_arena_copy(&world->level_arena, name);
        wf_map_set(&world->named, named->name, named);
    }
    slot->name = named->name;
    named->entity = slot->handle;
}

wf_entity wf_world_find(const wf_world *world, const char *name) {
    const wf_named *named = wf_map_get(&world->named, name);
    return named && wf_entity_alive(world, named->entity) ? named->entity : (wf_entity){0};
}

static void add_living(const wf_world *world, wf_entity entity, wf_entities *found) {
    if (wf_entity_alive(world, entity)) WF_PUSH(found, entity);
}

// NULL if nothing has this name.
static const char *interned(const wf_world *world, const char *name) {
    return wf_map_get(&world->names->map, name);
}

// Whether the entity has a tie of this interned name, even to nothing that lives.
static bool follow(const wf_world *world, const wf_slot *slot, const char *name, bool members,
                   wf_entities *found) {
    bool tied = false;
    if (!slot->relations) return false;
    WF_EACH (tie, &slot->relations->ties) {
        if (members && !tie->is_member) break; // Members come first, and links may be many.
        if (tie->name != name || tie->is_member != members) continue;
        add_living(world, tie->target, found);
        tied = true;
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
    const char *name, *interned_name;
    wf_entities *found;
} cursor;

static bool find_link(void *user) {
    const cursor *c = user;
    return follow(c->world, c->at, c->interned_name, false, c->found);
}

static bool find_child(void *user) {
    const cursor *c = user;
    return follow(c->world, c->at, c->interned_name, true, c->found);
}

static bool move_to_owner(void *user) {
    cursor *c = user;
    c->at = c->at->relations ? wf_slot_of(c->world, c->at->relations->owner) : NULL;
    return c->at != NULL;
}

static bool find_entity(void *user) {
    const cursor *c = user;
    const wf_named *named =
        wf_include_scope_find(c->from ? c->from->scope : NULL, &c->world->named, c->name);
    if (named) add_living(c->world, named->entity, c->found);
    return named != NULL;
}

void wf_slot_resolve(const wf_world *world, const wf_slot *from, const char *name, bool own_links,
                     wf_entities *found) {
    static const wf_lookup_steps steps = {find_link, find_child, move_to_owner, find_entity};
    cursor c = {world, from, from, name, from && from->relations ? interned(world, name) : NULL,
                found};
    if (!from) {
        find_entity(&c);
        return;
    }
    wf_lookup_result result = wf_look_up(&steps, &c, name, own_links);
    if (result == WF_FOUND_SELF) add_living(world, from->handle, found);
    if (result == WF_FOUND_PARENT) add_living(world, wf_entity_parent(world, from->handle), found);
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
    if (slot) follow(world, slot, interned(world, name), false, found);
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
