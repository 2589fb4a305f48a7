// Making entities from blueprints. They are all built, then joined to each other, then started.
#include <math.h>
#include <string.h>

#include "world/core/field.h"
#include "world/core/store.h"
#include "world/level/blueprint.h"
#include "world/level/spawn.h"
#include "world/physics/physics.h"

void wf_world_observe_spawns(wf_world *world, wf_spawn_observer *observer, void *user) {
    world->observer = observer;
    world->observer_user = user;
}

void wf_world_replace_level(wf_world *world, wf_level *level) {
    world->level = level;
    world->y_sort = level->y_sort;
}

wf_blueprint *wf_world_template(const wf_world *world, wf_entity from, const char *name,
                                wf_error *error) {
    const wf_slot *slot = wf_slot_of(world, from);
    wf_spelling spelling = {.wanted = name};
    wf_blueprint *template =
        world->level
            ? wf_include_scope_template(world->level, slot ? slot->scope : NULL, name, &spelling)
            : NULL;
    if (!template)
        wf_fail(error, "unknown template \"%.100s\"%s", name, wf_spelling_hint(&spelling));
    return template;
}

static wf_slot *last_spawned(const wf_world *world, const wf_blueprint *blueprint) {
    return wf_slot_at(world, blueprint->makeup->spawned.index);
}

static void add_parts(wf_world *world, wf_slot *slot, const wf_makeup *makeup) {
    WF_EACH (part, &makeup->parts) {
        wf_kind *kind = wf_kind_of(world, part->component);
        if (part->component == &wf_transform_component)
            memcpy(&slot->transform, part->data, sizeof slot->transform);
        else if (kind)
            wf_instance_new(slot, kind, part->data);
    }
}

static wf_slot *build(wf_world *world, wf_blueprint *blueprint, const wf_include_scope *scope);

wf_slot *wf_build_member(wf_world *world, wf_slot *owner, wf_blueprint *member) {
    wf_slot *child = build(world, member, owner->scope);
    child->name = member->name;
    wf_slot_relations(world, child)->owner = owner->handle;
    if (child->name)
        wf_slot_tie(world, owner, (wf_tie){child->name, child->handle, .is_member = true});
    return child;
}

static void build_members(wf_world *world, wf_slot *owner, const wf_makeup *makeup) {
    int first = world->work.count;
    WF_EACH (member, &makeup->members) {
        wf_slot *child = wf_build_member(world, owner, *member);
        WF_PUSH(&world->work, child);
    }
    // A sibling's own children may come from these same blueprints, so this waits for them all.
    for (int i = 0; i < makeup->members.count; i++)
        makeup->members.items[i]->makeup->spawned = world->work.items[first + i]->handle;
    WF_EACH (member, &makeup->members) {
        const char *name = (*member)->makeup->parent_name;
        const wf_blueprint *sibling = name ? wf_map_get(makeup->member_names, name) : NULL;
        wf_slot_attach(world, last_spawned(world, *member),
                       sibling ? last_spawned(world, sibling) : owner);
    }
    world->work.count = first;
}

void wf_slot_fill(wf_world *world, wf_slot *slot, wf_blueprint *blueprint) {
    slot->blueprint = blueprint;
    if (!blueprint) return;
    const wf_makeup *makeup = blueprint->makeup;
    const wf_blueprint *template = blueprint->is_template ? blueprint : blueprint->base;
    slot->template = template ? template->name : NULL;
    slot->disabled = makeup->disabled;
    add_parts(world, slot, makeup);
    WF_EACH (tag, &makeup->tags) wf_slot_add_first_tag(world, slot, *tag);
}

static wf_slot *build(wf_world *world, wf_blueprint *blueprint, const wf_include_scope *scope) {
    wf_slot *slot = wf_slot_new(world);
    slot->scope = scope;
    WF_PUSH(&world->births, (wf_birth){.slot = slot, .blueprint = blueprint});
    wf_slot_fill(world, slot, blueprint);
    if (blueprint) build_members(world, slot, blueprint->makeup);
    return slot;
}

static const wf_entities *resolve(wf_world *world, const wf_slot *slot,
                                  const wf_reference *reference) {
    world->resolved.count = 0;
    if (reference->name)
        wf_slot_resolve(world, slot, reference->name, reference->field != NULL, &world->resolved);
    return &world->resolved;
}

static void point_field(wf_slot *slot, const wf_field *field, wf_entity target) {
    for (wf_instance *instance = slot->instances; instance; instance = instance->next)
        WF_EACH (own, &instance->kind->component->schema.fields)
            if (own == field) wf_field_write(field, instance->data, WF_ENTITY_VALUE(target));
}

void wf_slot_join_link(wf_world *world, wf_slot *slot, const wf_reference *link) {
    const wf_entities *targets = resolve(world, slot, link);
    if (!targets->count) wf_slot_tie(world, slot, (wf_tie){.name = link->link});
    WF_EACH (target, targets) wf_slot_tie(world, slot, (wf_tie){link->link, .target = *target});
}

void wf_slot_join_fields(wf_world *world, wf_slot *slot) {
    WF_EACH (reference, &slot->blueprint->makeup->fields) {
        if (reference->field->type.kind != WF_ENTITY) continue;
        const wf_entities *targets = resolve(world, slot, reference);
        if (targets->count) point_field(slot, reference->field, targets->items[0]);
    }
}

// Owners come before their children, who may use their links.
void wf_births_join(wf_world *world, int first) {
    for (int i = first; i < world->births.count; i++) {
        wf_birth birth = world->births.items[i];
        if (!birth.blueprint) continue;
        WF_EACH (link, &birth.blueprint->makeup->links) wf_slot_join_link(world, birth.slot, link);
        wf_slot_join_fields(world, birth.slot);
    }
}

static void tell_spawned(wf_world *world, const wf_slot *slot) {
    for (wf_instance *instance = slot->instances; instance; instance = instance->next)
        if (instance->started && instance->kind->component->spawned)
            instance->kind->component->spawned(world, slot->handle, instance->data);
}

void wf_births_finish(wf_world *world, int first, wf_entity initiator) {
    wf_event spawned = {
        .kind = WF_EVENT_SPAWN, .name = wf_intern(world->names, "spawn"), .initiator = initiator};
    for (int i = first; i < world->births.count; i++) {
        wf_slot *slot = world->births.items[i].slot;
        if (slot->disabled || wf_slot_parent(slot)) wf_slot_refresh(world, slot, false);
        spawned.target = slot->handle;
        WF_PUSH(&world->events, spawned);
    }
    for (int i = first; world->observer && i < world->births.count; i++) {
        wf_birth birth = world->births.items[i];
        world->observer(world->observer_user, birth.slot->handle, birth.blueprint, birth.original);
    }
    for (int i = first; i < world->births.count; i++)
        wf_slot_sync(world, world->births.items[i].slot);
    for (int i = first; i < world->births.count; i++)
        tell_spawned(world, world->births.items[i].slot);
    world->births.count = first;
}

// An entity moves with its includes, except those through which its parent already does.
wf_transform wf_blueprint_transform(const wf_blueprint *blueprint) {
    const wf_transform *own = wf_blueprint_data(blueprint, &wf_transform_component);
    wf_transform at = own ? *own : (wf_transform){.scale_x = 1, .scale_y = 1};
    if (blueprint->is_template || blueprint->owner) return at;
    const wf_blueprint *parent = blueprint->makeup->parent;
    for (const wf_include_scope *scope = blueprint->makeup->scope; scope->outer;
         scope = scope->outer) {
        if (parent && wf_include_scope_contains(scope, parent->makeup->scope)) break;
        at.x += scope->offset.x;
        at.y += scope->offset.y;
    }
    at.x = wf_bounded(at.x, WF_MAX_COORDINATE);
    at.y = wf_bounded(at.y, WF_MAX_COORDINATE);
    return at;
}

wf_slot *wf_build_placed(wf_world *world, wf_blueprint *entity) {
    wf_makeup *makeup = entity->makeup;
    wf_slot *slot = build(world, entity, makeup->scope);
    slot->is_placed = true;
    slot->transform = wf_blueprint_transform(entity);
    makeup->spawned = slot->handle;
    if (entity->name) wf_slot_set_name(world, slot, entity->name, makeup->scope);
    return slot;
}

bool wf_world_spawn_level(wf_world *world, wf_level *level, wf_error *error) {
    int64_t total = 0;
    WF_EACH (entity, &level->entities) total += (*entity)->makeup->size;
    if (!wf_slots_available(world, total, error)) return false;
    wf_world_replace_level(world, world->spawned_level = level);
    wf_physics_set_gravity(world->physics, level->gravity);

    int first = world->births.count;
    WF_EACH (entity, &level->entities) wf_build_placed(world, *entity);
    WF_EACH (entity, &level->entities)
        if ((*entity)->makeup->parent)
            wf_slot_attach(world, last_spawned(world, *entity),
                           last_spawned(world, (*entity)->makeup->parent));
    wf_births_join(world, first);
    wf_births_finish(world, first, (wf_entity){0});
    if (!first) WF_FREE(&world->births);
    return true;
}

static bool check_overrides(wf_world *world, const wf_spawn_desc *desc, wf_error *error) {
    for (int i = 0; i < desc->override_count; i++) {
        const wf_override *override = &desc->overrides[i];
        const wf_part *part =
            desc->template ? wf_blueprint_part(desc->template, override->component) : NULL;
        const void *data = part ? part->data : wf_kind_of(world, override->component)->defaults;
        if (!wf_assignments_check(world, override->component, data, override->assignments,
                                  override->count, error))
            return false;
    }
    return true;
}

static bool check_spawn(wf_world *world, const wf_spawn_desc *desc, wf_error *error) {
    if (desc->name && wf_world_find(world, desc->name).generation)
        return wf_fail(error, "an entity is already named \"%.100s\"", desc->name);
    if (desc->parent.generation && !wf_entity_alive(world, desc->parent))
        return wf_fail(error, "the parent has been destroyed");
    if (desc->angle && !isfinite(*desc->angle)) return wf_fail(error, "\"angle\" must be finite");
    return (!desc->position || wf_position_check(*desc->position, error)) &&
           check_overrides(world, desc, error) &&
           wf_slots_available(world, desc->template ? desc->template->makeup->size : 1, error);
}

static void customise(wf_world *world, wf_slot *slot, const wf_spawn_desc *desc) {
    for (int i = 0; i < desc->override_count; i++)
        wf_slot_assign(world, slot, desc->overrides[i].component, desc->overrides[i].assignments,
                       desc->overrides[i].count);
    if (!desc->position && !desc->angle) return;
    wf_transform now = wf_entity_world_transform(world, slot->handle);
    wf_entity_put(world, slot->handle, desc->position ? *desc->position : (wf_xy){now.x, now.y},
                  desc->angle ? *desc->angle : now.angle);
}

wf_entity wf_world_spawn(wf_world *world, const wf_spawn_desc *desc, wf_error *error) {
    if (!check_spawn(world, desc, error)) return (wf_entity){0};
    const wf_slot *initiator = wf_slot_of(world, desc->initiator);
    int first = world->births.count;
    wf_slot *slot = build(world, desc->template, initiator ? initiator->scope : NULL);
    if (desc->name && *desc->name) wf_slot_set_name(world, slot, desc->name, NULL);
    wf_slot_attach(world, slot, wf_slot_of(world, desc->parent));
    wf_births_join(world, first);
    customise(world, slot, desc);
    wf_births_finish(world, first, desc->initiator);
    return slot->handle;
}

void wf_entity_complain(const wf_world *world, wf_entity entity, const char *what,
                        const wf_error *why) {
    if (!world->level) return;
    wf_error about = wf_entity_mention(world, entity);
    wf_report_add(world->level->store->documents->report, WF_ERROR,
                  (wf_position){world->level->path, 1, 1}, about.text, "%s: %s", what, why->text);
}
