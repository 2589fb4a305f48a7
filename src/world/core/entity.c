// Entities' slots and lifetimes.
#include "base/limits.h"

#include "world/core/store.h"

_Static_assert(WF_MAX_ENTITIES < 1 << WF_INDEX_BITS, "an entity's index must fit in its handle");

bool wf_slots_available(const wf_world *world, int64_t count, wf_error *error) {
    return world->existing + count <= WF_MAX_ENTITIES ||
           wf_fail(error, "too many entities: the limit is 1000000");
}

static wf_slot *take_slot(wf_world *world) {
    if (!wf_list_empty(&world->free_slots)) {
        wf_slot *slot = WF_OWNER(world->free_slots.previous, wf_slot, order);
        wf_list_remove(&slot->order);
        return slot;
    }
    if (world->slot_count % WF_CHUNK_SLOTS == 0)
        WF_PUSH(&world->chunks, wf_allocate(WF_CHUNK_SLOTS * sizeof(wf_slot)));
    wf_slot *slot = wf_slot_at(world, world->slot_count);
    slot->handle.index = world->slot_count++;
    return slot;
}

wf_slot *wf_slot_new(wf_world *world) {
    wf_slot *slot = take_slot(world);
    uint32_t *generation = &world->eldest->last_generation;
    *generation = *generation % UINT32_MAX + 1;
    wf_entity handle = {slot->handle.index, *generation};
    *slot = (wf_slot){.transform = {.scale_x = 1, .scale_y = 1},
                      .handle = handle,
                      .serial = ++world->last_serial & WF_SERIAL_MASK,
                      .exists = true,
                      .alive = true};
    wf_list_append(&world->living_slots, &slot->order);
    world->existing++;
    world->living++;
    if (world->nearest_index) wf_nearest_add(world, world->nearest_index, slot);
    return slot;
}

wf_relations *wf_slot_relations(wf_world *world, wf_slot *slot) {
    if (slot->relations) return slot->relations;
    slot->relations = wf_pool_take(&world->relations);
    slot->relations->slot = slot;
    wf_list_init(&slot->relations->children);
    return slot->relations;
}

bool wf_entity_exists(const wf_world *world, wf_entity entity) {
    return wf_slot_of(world, entity) != NULL;
}

bool wf_entity_alive(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot && slot->alive;
}

void wf_slot_end_life(wf_world *world, wf_slot *slot) {
    slot->alive = false;
    wf_list_remove(&slot->order);
    wf_slot_hide_tags(slot);
    world->living--;
    if (world->nearest_index) wf_nearest_remove(world->nearest_index, slot);
}

void wf_entity_destroy(wf_world *world, wf_entity entity, wf_entity initiator) {
    wf_slot *root = wf_slot_of(world, entity);
    if (!root || !root->alive) return;
    int first = world->work.count;
    wf_slot_push_tree(world, root);
    // The whole tree ends before any hook runs, so none can find or extend a part of it.
    for (int i = first; i < world->work.count; i++) wf_slot_end_life(world, world->work.items[i]);
    for (int i = first; i < world->work.count; i++) {
        wf_slot *slot = world->work.items[i];
        wf_slot_sync(world, slot);
        world->systems.stop_motions(world->motions, slot->handle);
        wf_world_raise(world, (wf_event){.kind = WF_EVENT_DESTROY,
                                         .name = "destroy",
                                         .target = slot->handle,
                                         .initiator = initiator});
    }
    world->work.count = first;
}

static void free_relations(wf_world *world, wf_slot *slot) {
    wf_relations *relations = slot->relations;
    wf_slot_detach(slot);
    WF_EACH_LINK (child, &relations->children)
        wf_slot_detach(WF_OWNER(child, wf_relations, sibling)->slot);
    wf_slot_free_tags(world, slot);
    WF_FREE(&relations->ties);
    wf_pool_give(&world->relations, relations);
    slot->relations = NULL;
}

static void free_slot(wf_world *world, wf_slot *slot) {
    wf_slot_free_instances(world, slot);
    if (slot->relations) free_relations(world, slot);
    slot->exists = false;
    wf_list_append(&world->free_slots, &slot->order);
    world->existing--;
}

void wf_entity_remove(wf_world *world, wf_entity destroyed) {
    wf_slot *slot = wf_slot_of(world, destroyed);
    if (slot && !slot->alive) free_slot(world, slot);
}

void wf_slots_clear(wf_world *world) {
    while (!wf_list_empty(&world->living_slots)) {
        wf_slot *slot = WF_OWNER(world->living_slots.next, wf_slot, order);
        wf_slot_end_life(world, slot);
        wf_slot_sync(world, slot);
    }
    // The next level takes slots in rising order, as the first did.
    wf_list_init(&world->free_slots);
    for (uint32_t index = world->slot_count; index-- > 0;) {
        wf_slot *slot = wf_slot_at(world, index);
        if (slot->exists)
            free_slot(world, slot);
        else
            wf_list_append(&world->free_slots, &slot->order);
    }
}

void wf_slot_refresh(wf_world *world, wf_slot *slot, bool sync) {
    int first = world->work.count;
    WF_PUSH(&world->work, slot);
    for (int i = first; i < world->work.count; i++) {
        wf_slot *next = world->work.items[i];
        const wf_slot *parent = wf_slot_parent(next);
        bool dormant = next->disabled || (parent && parent->dormant);
        if (dormant != next->dormant) wf_slot_push_children(world, next);
        next->dormant = dormant;
        wf_slot_outdate(next);
    }
    for (int i = first; sync && i < world->work.count; i++)
        wf_slot_sync(world, world->work.items[i]);
    world->work.count = first;
}

void wf_entity_enable(wf_world *world, wf_entity entity, bool enabled) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot) return;
    slot->disabled = !enabled;
    wf_slot_refresh(world, slot, true);
}

bool wf_entity_enabled(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot && !slot->dormant;
}

uint64_t wf_entity_serial(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot ? slot->serial : 0;
}

void *wf_entity_scripting(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot ? slot->scripting : NULL;
}

void wf_entity_set_scripting(wf_world *world, wf_entity entity, void *scripting) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (slot) slot->scripting = scripting;
}
