// Writing a world, or only its travellers.
#include "world/physics/physics.h"
#include "world/save/internal.h"

wf_blueprint *wf_entity_blueprint(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot ? slot->blueprint : NULL;
}

wf_transfer_context wf_save_context(wf_world *world, const wf_save_numbers *numbers) {
    return (wf_transfer_context){world, .numbers = numbers, .number_of = wf_entity_number,
                                 .entity_of = wf_numbered_entity};
}

static int compare_serials(const void *a, const void *b) {
    uint64_t first = (*(wf_slot *const *)a)->serial, second = (*(wf_slot *const *)b)->serial;
    return (first > second) - (first < second);
}

// Frees `slots`.
static void number(wf_save_numbers *numbers, const wf_world *world, wf_slots *slots,
                   bool is_whole) {
    if (slots->count > 1)
        qsort((void *)slots->items, (size_t)slots->count, sizeof(wf_slot *), compare_serials);
    wf_number_range *range = wf_number_range_begin(&numbers->entities, world);
    WF_EACH (slot, slots) wf_number_range_add(range, (*slot)->handle);
    WF_FREE(slots);
    wf_motions_number(numbers, world, is_whole);
}

void wf_world_number(wf_save_numbers *numbers, const wf_world *world) {
    wf_slots slots = {0};
    for (uint32_t i = 0; i < world->slot_count; i++)
        if (wf_slot_at(world, i)->exists) WF_PUSH(&slots, wf_slot_at(world, i));
    number(numbers, world, &slots, true);
}

int wf_travellers_number(wf_save_numbers *numbers, wf_world *world) {
    wf_slots slots = wf_travelling_slots(world);
    int count = slots.count;
    number(numbers, world, &slots, false);
    return count;
}

static const wf_number_range *range_of(const wf_number_ranges *ranges, const wf_world *world) {
    const wf_number_range *range = ranges->items;
    while (range->world != world) range++;
    return range;
}

static void write_children(wf_transfer *t, const wf_relations *relations) {
    uint64_t last = 0;
    bool is_in_order = true;
    WF_EACH_LINK (link, &relations->children) {
        uint64_t serial = WF_OWNER(link, wf_relations, sibling)->slot->serial;
        is_in_order &= serial > last;
        last = serial;
    }
    if (is_in_order) return;
    wf_transfer children = wf_transfer_array(t, "children");
    WF_EACH_LINK (link, &relations->children)
        wf_put_entity(&children, NULL, WF_OWNER(link, wf_relations, sibling)->slot->handle);
    wf_transfer_end(&children);
}

// Where it stands in the world serves if it comes to have another parent.
static void write_family(wf_transfer *t, const wf_slot *slot) {
    wf_put_flag(t, "reparented", slot->reparented);
    if (!slot->relations) return;
    wf_put_entity(t, "owner", slot->relations->owner);
    write_children(t, slot->relations);
    if (!slot->relations->parent) return;
    wf_put_entity(t, "parent", slot->relations->parent->handle);
    wf_transform at = wf_entity_world_transform(t->context->world, slot->handle);
    WF_TRANSFER_NUMBERS(t, "in_world", &at, WF_MAX_COORDINATE);
}

static void write_entity(wf_transfer *t, wf_slot *slot, wf_strings *scratch) {
    const wf_blueprint *blueprint = slot->blueprint;
    t->context->entity = slot->handle;
    wf_transfer_count(t, "serial", &(uint64_t){slot->serial});
    wf_put_index(t, "origin", blueprint ? blueprint->makeup->save_index : 0);
    wf_put_flag(t, "placed", slot->is_placed);
    wf_put_flag(t, "destroyed", !slot->alive);
    if (!slot->is_placed) {
        wf_put_string(t, "name", slot->name);
        wf_scope_write(t, slot->scope);
    }
    write_family(t, slot);
    wf_ties_write(t, slot);
    wf_contents_write(t, slot, scratch);
}

// `own` is the level whose placed entities count as known, or NULL for travellers.
static void write_entities(wf_transfer *t, const wf_level *own) {
    const wf_world *world = t->context->world;
    const wf_number_range *range = range_of(&t->context->numbers->entities, world);
    wf_blueprints listed = {0};
    assert(!world->spawned_level->store->has_dropped_entities || !range->handles.count);
    if (own)
        WF_EACH (entity, &own->entities) wf_origins_add(&listed, *entity);
    WF_EACH (entity, &range->handles) {
        wf_blueprint *blueprint = wf_entity_blueprint(world, *entity);
        if (blueprint) wf_origins_add(&listed, blueprint);
    }
    wf_put_index(t, "first_entity", range->first);
    wf_put_index(t, "first_motion", range_of(&t->context->numbers->motions, world)->first);
    wf_origins_write(t, &listed, own);

    wf_strings scratch = {0};
    wf_transfer all = wf_transfer_array(t, "entities");
    WF_EACH (entity, &range->handles) {
        wf_transfer saved = wf_transfer_object(&all, NULL);
        write_entity(&saved, wf_slot_of(world, *entity), &scratch);
        wf_transfer_end(&saved);
    }
    wf_transfer_end(&all);
    WF_FREE(&scratch);
    wf_origins_forget(&listed);
    wf_motions_write(t);
}

void wf_world_write(wf_world *world, const wf_save_numbers *numbers, wf_json_writer *writer) {
    wf_transfer_context context = wf_save_context(world, numbers);
    context.writer = writer;
    wf_transfer t = wf_transfer_begin(&context, NULL);
    wf_xy gravity = wf_physics_gravity(world->physics), usual = world->spawned_level->gravity;
    if (wf_transfer_has(&t, "gravity", gravity.x != usual.x || gravity.y != usual.y))
        WF_TRANSFER_NUMBERS(&t, "gravity", &gravity, WF_MAX_SPEED);
    wf_transfer_count(&t, "last_serial", &world->last_serial);
    write_entities(&t, world->spawned_level);
    wf_events_transfer(&t);
    wf_orders_transfer(&t);
    wf_transfer scene = wf_transfer_object(&t, "scene");
    wf_scenery_transfer(&scene);
    wf_transfer_end(&scene);
    wf_transfer physics = wf_transfer_object(&t, "physics");
    wf_physics_transfer(world->physics, &physics);
    wf_transfer_end(&physics);
    wf_transfer_end(&t);
}

void wf_travellers_write(wf_world *world, const wf_save_numbers *numbers, wf_json_writer *writer) {
    wf_transfer_context context = wf_save_context(world, numbers);
    context.writer = writer;
    wf_transfer t = wf_transfer_begin(&context, NULL);
    write_entities(&t, NULL);
    wf_transfer_end(&t);
}
