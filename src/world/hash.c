// What a world's next steps depend on, as a hash.
#include "world/core/field.h"
#include "world/core/store.h"
#include "world/motion/motions.h"
#include "world/physics/physics.h"
#include "world/scene/pick.h"
#include "world/world.h"

// Most fields keep their defaults, and passing over those is what makes this quick. It also lets a
// game declare a new field and keep its recordings.
static void hash_instance(const wf_instance *instance, wf_hash *hash) {
    const wf_component *component = instance->kind->component;
    wf_hash_string(hash, component->schema.name);
    WF_EACH (field, &component->schema.fields) {
        wf_value value = wf_field_read(field, instance->data);
        if (wf_value_identical(value, wf_field_read(field, instance->kind->defaults))) continue;
        wf_hash_string(hash, field->name);
        wf_hash_value(hash, value);
    }
    if (component->hash) component->hash(instance->data, hash);
}

static void hash_relations(const wf_relations *relations, wf_hash *hash) {
    if (relations->parent) wf_hash_handle(hash, relations->parent->handle);
    if (relations->owner.generation) wf_hash_handle(hash, relations->owner);
    WF_EACH_LINK (link, &relations->children)
        wf_hash_handle(hash, WF_OWNER(link, wf_relations, sibling)->slot->handle);
    WF_EACH (tie, &relations->ties) {
        wf_hash_string(hash, tie->name);
        wf_hash_handle(hash, tie->target);
    }
}

static void hash_slot(const wf_slot *slot, wf_hash *hash) {
    const wf_transform *at = &slot->transform;
    wf_hash_handle(hash, slot->handle);
    WF_HASH_INTEGERS(hash, (int64_t)slot->serial, slot->alive, slot->disabled);
    WF_HASH_NUMBERS(hash, at->x, at->y, at->angle, at->scale_x, at->scale_y);
    wf_hash_string(hash, slot->name);
    wf_hash_string(hash, slot->template);
    if (slot->relations) hash_relations(slot->relations, hash);
    wf_slot_hash_tags(slot, hash);
    for (const wf_instance *each = slot->instances; each; each = each->next)
        if (!each->removed) hash_instance(each, hash);
}

void wf_world_hash(const wf_world *world, wf_hash *hash) {
    wf_xy gravity = wf_physics_gravity(world->physics);
    WF_HASH_NUMBERS(hash, gravity.x, gravity.y);
    wf_hash_add(hash, (int64_t)world->last_serial);
    for (uint32_t i = 0; i < world->slot_count; i++)
        if (wf_slot_at(world, i)->exists) hash_slot(wf_slot_at(world, i), hash);
    WF_EACH_LINK (link, &world->ticking)
        wf_hash_handle(hash, WF_OWNER(link, wf_instance, ticking)->entity);
    wf_motions_hash(world->motions, hash);
    wf_pointer_hash(world, hash);
}
