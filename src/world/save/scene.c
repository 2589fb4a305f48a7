// What a save holds of a world that belongs to no one entity.
#include "world/physics/body.h"
#include "world/save/internal.h"
#include "world/scene/internal.h"
#include "world/widgets/widget.h"

// Tells whether a changed game has its things where they were.
static uint64_t layout_of(const wf_level *level) {
    wf_hash hash = {0};
    WF_EACH (entity, &level->entities) {
        wf_transform at = wf_blueprint_transform(*entity);
        const wf_body *body = wf_blueprint_data(*entity, &wf_body_component);
        WF_HASH_NUMBERS(&hash, at.x, at.y, at.angle, at.scale_x, at.scale_y);
        if (body) WF_HASH_NUMBERS(&hash, body->width, body->height, body->radius);
    }
    return hash.bits;
}

static bool has_tilemap(const wf_scenery *scenery) {
    WF_EACH_LINK (link, &scenery->members)
        if (WF_OWNER(link, wf_figure, member)->component == &wf_tilemap_component) return true;
    return false;
}

// With no map, they were measured from where things stood at the time.
static void transfer_level_bounds(wf_transfer *t, wf_scenery *scenery) {
    if (!wf_transfer_has(t, "layout", scenery->knows_level_bounds && !has_tilemap(scenery))) return;
    uint64_t layout = layout_of(t->context->world->spawned_level), saved = layout;
    wf_transfer_bits(t, "layout", &saved);
    if (saved != layout) return;
    WF_TRANSFER_NUMBERS(t, "level_bounds", &scenery->level_bounds,
                        WF_MAX_COORDINATE * WF_MAX_SCALE);
    scenery->knows_level_bounds = true;
}

void wf_scenery_transfer(wf_transfer *t) {
    wf_scenery *scenery = t->context->world->scenery;
    wf_transfer_ticks(t, "tick", &scenery->tick);
    wf_transfer_boolean(t, "settled", &scenery->settled);
    transfer_level_bounds(t, scenery);
    wf_pointer_transfer(t->context->world, t);
    wf_orphan_clouds_transfer(scenery, t);
}

// The list that a component is in by one of its links, or NULL if the order of that does not
// matter.
typedef wf_link *list_finder(wf_world *world, wf_kind *kind);

static wf_link *started_list(wf_world *world, wf_kind *kind) {
    const wf_component *component = kind->component;
    if (component->before_physics || component->after_physics) return &world->ticking;
    return component->listens ? &kind->started : NULL;
}

static wf_link *widget_list(wf_world *world, wf_kind *kind) {
    return kind->component->widget ? &world->widgets : NULL;
}

// `offset` is that of the link from the start of an instance.
static void write_order(wf_transfer *all, const wf_link *list, size_t offset) {
    WF_EACH_LINK (link, list) {
        const wf_instance *instance = (void *)((char *)link - offset);
        wf_put_entity(all, NULL, instance->entity);
        wf_put_string(all, NULL, instance->kind->component->schema.name);
    }
}

static void read_order(wf_transfer *all, size_t offset, list_finder *list_of) {
    wf_world *world = all->context->world;
    while (all->next) {
        const wf_slot *slot = wf_slot_of(world, wf_take_entity(all, NULL));
        const wf_component *component = wf_world_component(world, wf_take_string(all, NULL));
        wf_instance *instance = slot ? wf_instance_find(slot, component) : NULL;
        wf_link *list = instance ? list_of(world, instance->kind) : NULL;
        if (!list) continue;
        wf_link *link = (void *)((char *)instance + offset);
        if (!link->next) continue;
        wf_list_remove(link);
        wf_list_append(list, link);
    }
}

void wf_orders_transfer(wf_transfer *t) {
    const size_t started = offsetof(wf_instance, ticking),
                 member = offsetof(wf_instance, data) + offsetof(wf_widget, member);
    wf_world *world = t->context->world;
    wf_transfer all = wf_transfer_array(t, "started");
    read_order(&all, started, started_list);
    if (!wf_transfer_reads(t)) {
        write_order(&all, &world->ticking, started);
        WF_EACH (kind, &world->kinds)
            if ((*kind)->component->listens) write_order(&all, &(*kind)->started, started);
    }
    wf_transfer_end(&all);
    all = wf_transfer_array(t, "widgets");
    read_order(&all, member, widget_list);
    if (!wf_transfer_reads(t)) write_order(&all, &world->widgets, member);
    wf_transfer_end(&all);
}
