// Tags. Each keeps a list of its living entities, so that finding and counting visit no others.
#include "world/core/store.h"

typedef struct tag {
    const char *name;
    wf_link taggings;
    struct wf_nearest_index *nearest_index; // Once it is wanted.
    int count;
    bool shuffled; // The list is not in the order of spawning.
} tag;

typedef struct wf_tagging {
    wf_link among_tagged;    // In no list once the entity is destroyed.
    struct wf_tagging *next; // On its entity.
    wf_slot *slot;
    tag *tag;
} wf_tagging;

static wf_tagging *tagging_at(wf_link *link) { return WF_OWNER(link, wf_tagging, among_tagged); }

static tag *make_tag(wf_world *world, const char *name) {
    tag *made = wf_map_get(&world->tags, name);
    if (made) return made;
    made = WF_NEW(&world->level_arena, tag, 1);
    made->name = wf_arena_copy(&world->level_arena, name);
    wf_list_init(&made->taggings);
    wf_map_set(&world->tags, made->name, made);
    return made;
}

static const wf_slot *last_tagged(const tag *with) {
    return with->count ? tagging_at(with->taggings.previous)->slot : NULL;
}

static void add(wf_world *world, wf_slot *slot, tag *with) {
    wf_relations *relations = wf_slot_relations(world, slot);
    world->taggings.size = sizeof(wf_tagging);
    wf_tagging *tagging = wf_pool_take(&world->taggings);
    *tagging = (wf_tagging){.next = relations->taggings, .slot = slot, .tag = with};
    relations->taggings = tagging;
    if (!slot->alive) return;
    const wf_slot *last = last_tagged(with);
    if (last && last->serial > slot->serial) with->shuffled = true;
    wf_list_append(&with->taggings, &tagging->among_tagged);
    with->count++;
    if (with->nearest_index) wf_nearest_add(world, with->nearest_index, slot);
}

static void hide(wf_tagging *tagging) {
    if (!tagging->among_tagged.next) return;
    tag *with = tagging->tag;
    with->count--;
    wf_list_remove(&tagging->among_tagged);
    if (with->nearest_index) wf_nearest_remove(with->nearest_index, tagging->slot);
}

static void drop(wf_world *world, wf_tagging **place) {
    wf_tagging *tagging = *place;
    *place = tagging->next;
    hide(tagging);
    wf_pool_give(&world->taggings, tagging);
}

// NULL if the entity does not have the tag.
static wf_tagging **find(const wf_world *world, const wf_slot *slot, const char *name) {
    if (!slot->relations) return NULL;
    const tag *wanted = wf_map_get(&world->tags, name);
    for (wf_tagging **place = &slot->relations->taggings; *place; place = &(*place)->next)
        if ((*place)->tag == wanted) return place;
    return NULL;
}

static wf_tagging *first_of(const wf_slot *slot) {
    return slot->relations ? slot->relations->taggings : NULL;
}

void wf_slot_add_first_tag(wf_world *world, wf_slot *slot, const char *name) {
    tag *with = make_tag(world, name);
    if (last_tagged(with) != slot) add(world, slot, with);
}

void wf_slot_copy_tags(wf_world *world, wf_slot *slot, const wf_slot *original) {
    for (const wf_tagging *tagging = first_of(original); tagging; tagging = tagging->next)
        add(world, slot, tagging->tag);
}

void wf_slot_hide_tags(wf_slot *slot) {
    for (wf_tagging *tagging = first_of(slot); tagging; tagging = tagging->next) hide(tagging);
}

void wf_slot_free_tags(wf_world *world, wf_slot *slot) {
    while (first_of(slot)) drop(world, &slot->relations->taggings);
}

void wf_entity_tag(wf_world *world, wf_entity entity, const char *name, bool present) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot) return;
    wf_tagging **place = find(world, slot, name);
    if (present && !place) add(world, slot, make_tag(world, name));
    if (!present && place) drop(world, place);
}

bool wf_entity_has_tag(const wf_world *world, wf_entity entity, const char *name) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot && find(world, slot, name);
}

void wf_entity_hash_tags(const wf_world *world, wf_entity entity, wf_hash *hash) {
    wf_slot_hash_tags(wf_slot_of(world, entity), hash);
}

static int compare_serials(const void *a, const void *b) {
    uint64_t first = (*(wf_tagging *const *)a)->slot->serial;
    uint64_t second = (*(wf_tagging *const *)b)->slot->serial;
    return (first > second) - (first < second);
}

static void sort(tag *with) {
    WF_ARRAY(wf_tagging *) taggings = {0};
    WF_EACH_LINK (link, &with->taggings) WF_PUSH(&taggings, tagging_at(link));
    if (taggings.count)
        qsort((void *)taggings.items, (size_t)taggings.count, sizeof(void *), compare_serials);
    wf_list_init(&with->taggings);
    WF_EACH (tagging, &taggings) wf_list_append(&with->taggings, &(*tagging)->among_tagged);
    WF_FREE(&taggings);
    with->shuffled = false;
}

void wf_world_tagged(const wf_world *world, const char *name, wf_entities *found) {
    if (!name) {
        WF_EACH_LINK (link, &world->living_slots)
            WF_PUSH(found, WF_OWNER(link, wf_slot, order)->handle);
        return;
    }
    tag *with = wf_map_get(&world->tags, name);
    if (!with) return;
    if (with->shuffled) sort(with);
    WF_EACH_LINK (link, &with->taggings) WF_PUSH(found, tagging_at(link)->slot->handle);
}

int wf_world_count(const wf_world *world, const char *name) {
    if (!name) return world->living;
    const tag *with = wf_map_get(&world->tags, name);
    return with ? with->count : 0;
}

struct wf_nearest_index **wf_tag_nearest_index(const wf_world *world, const char *name) {
    tag *with = wf_map_get(&world->tags, name);
    return with ? &with->nearest_index : NULL;
}

void wf_slot_list_tags(const wf_slot *slot, wf_strings *tags) {
    for (const wf_tagging *each = first_of(slot); each; each = each->next)
        WF_PUSH(tags, each->tag->name);
}

void wf_slot_hash_tags(const wf_slot *slot, wf_hash *hash) {
    for (const wf_tagging *each = slot->relations ? slot->relations->taggings : NULL; each;
         each = each->next)
        wf_hash_string(hash, each->tag->name);
}
