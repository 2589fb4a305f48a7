// Copying an entity with its descendants. What pointed inside that tree points inside the copy.
#include "world/core/field.h"
#include "world/core/store.h"
#include "world/level/blueprint.h"
#include "world/level/spawn.h"

// While a tree is copied, each original is marked, and keeps its copy in `scratch`.
static wf_slot *copy_of(const wf_slot *original) {
    return original && original->marked ? original->relations->scratch : NULL;
}

static wf_entity redirect(const wf_world *world, wf_entity entity) {
    const wf_slot *copy = copy_of(wf_slot_of(world, entity));
    return copy ? copy->handle : entity;
}

static void copy_content(wf_world *world, wf_slot *original) {
    wf_slot *copy = wf_slot_new(world);
    copy->transform = original->transform;
    copy->template = original->template;
    copy->blueprint = original->blueprint;
    copy->reparented = original->reparented;
    copy->scope = original->scope;
    copy->disabled = original->disabled;
    for (const wf_instance *instance = original->instances; instance; instance = instance->next)
        wf_instance_copy(copy, instance);
    wf_slot_copy_tags(world, copy, original);
    original->marked = true;
    wf_slot_relations(world, original)->scratch = copy;
    WF_PUSH(&world->births, (wf_birth){.slot = copy, .original = original->handle});
}

static void redirect_fields(const wf_world *world, wf_instance *instance) {
    WF_EACH (field, &instance->kind->component->schema.fields) {
        if (field->type.kind != WF_ENTITY) continue;
        wf_entity target = wf_field_read(field, instance->data).entity;
        wf_field_write(field, instance->data, WF_ENTITY_VALUE(redirect(world, target)));
    }
}

static void copy_relations(wf_world *world, wf_slot *copy, const wf_slot *original) {
    const wf_relations *relations = original->relations;
    wf_slot *parent = copy_of(relations->parent) ? copy_of(relations->parent) : relations->parent;
    if (parent && parent->alive) wf_slot_attach(world, copy, parent);
    if (relations->rank && copy_of(relations->parent))
        wf_slot_relations(world, copy)->rank = relations->rank;
    if (relations->owner.generation)
        wf_slot_relations(world, copy)->owner = redirect(world, relations->owner);
    // A child's name is local to its owner, so it is free wherever the owner is copied too.
    if (copy_of(wf_slot_of(world, relations->owner))) copy->name = original->name;
    WF_EACH (tie, &relations->ties)
        wf_slot_tie(
            world, copy,
            (wf_tie){tie->name, redirect(world, tie->target), tie->is_member, tie->by_play});
    for (wf_instance *instance = copy->instances; instance; instance = instance->next)
        redirect_fields(world, instance);
}

static wf_entity copy_tree(wf_world *world, wf_slot *const *tree, int count) {
    int first = world->births.count;
    for (int i = 0; i < count; i++) copy_content(world, tree[i]);
    for (int i = 0; i < count; i++)
        copy_relations(world, world->births.items[first + i].slot, tree[i]);
    for (int i = 0; i < count; i++) tree[i]->marked = false;
    return world->births.items[first].slot->handle;
}

wf_entity wf_world_clone(wf_world *world, wf_entity original, wf_entity initiator,
                         wf_error *error) {
    wf_slot *root = wf_slot_of(world, original);
    if (!root) {
        wf_fail(error, "the entity to clone no longer exists");
        return (wf_entity){0};
    }
    int first_work = world->work.count, first_birth = world->births.count;
    wf_slot_push_tree(world, root);
    int count = world->work.count - first_work;
    wf_entity clone = {0};
    if (wf_slots_available(world, count, error))
        clone = copy_tree(world, world->work.items + first_work, count);
    world->work.count = first_work;
    wf_births_finish(world, first_birth, initiator);
    return clone;
}
