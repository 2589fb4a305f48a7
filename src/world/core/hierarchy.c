// Parents, and transforms between an entity and the world. No function recurses, so a chain of
// parents may be of any length.
#include <math.h>

#include "world/core/bounds.h"

#include "world/core/store.h"

static bool has_children(const wf_slot *slot) {
    return slot->relations && !wf_list_empty(&slot->relations->children);
}

static bool would_cycle(const wf_slot *slot, const wf_slot *parent) {
    while (has_children(slot) && parent && parent != slot) parent = wf_slot_parent(parent);
    return parent == slot;
}

void wf_slot_detach(wf_slot *slot) {
    if (!slot->relations) return;
    wf_list_remove(&slot->relations->sibling);
    slot->relations->parent = NULL;
}

void wf_slot_attach(wf_world *world, wf_slot *slot, wf_slot *parent) {
    if (parent || wf_slot_parent(slot)) wf_world_disarrange(world);
    wf_slot_detach(slot);
    if (!parent) return;
    wf_relations *relations = wf_slot_relations(world, slot);
    relations->parent = parent;
    wf_list_append(&wf_slot_relations(world, parent)->children, &relations->sibling);
}

void wf_slot_push_children(wf_world *world, const wf_slot *slot) {
    if (!slot->relations) return;
    WF_EACH_LINK (link, &slot->relations->children) {
        wf_slot *child = WF_OWNER(link, wf_relations, sibling)->slot;
        if (child->alive) WF_PUSH(&world->work, child);
    }
}

void wf_slot_push_tree(wf_world *world, wf_slot *slot) {
    WF_PUSH(&world->work, slot);
    for (int i = world->work.count - 1; i < world->work.count; i++)
        wf_slot_push_children(world, world->work.items[i]);
}

wf_entity wf_entity_parent(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    const wf_slot *parent = slot ? wf_slot_parent(slot) : NULL;
    return parent ? parent->handle : (wf_entity){0};
}

wf_entity wf_entity_owner(const wf_world *world, wf_entity entity) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot && slot->relations ? slot->relations->owner : (wf_entity){0};
}

void wf_entity_children(const wf_world *world, wf_entity entity, wf_entities *found) {
    const wf_slot *slot = wf_slot_of(world, entity);
    if (!slot || !slot->relations) return;
    WF_EACH_LINK (link, &slot->relations->children) {
        const wf_slot *child = WF_OWNER(link, wf_relations, sibling)->slot;
        if (child->alive) WF_PUSH(found, child->handle);
    }
}

static wf_transform held(wf_transform transform) {
    return (wf_transform){
        wf_bounded(transform.x, WF_MAX_COORDINATE), wf_bounded(transform.y, WF_MAX_COORDINATE),
        wf_bounded(transform.angle, WF_MAX_COORDINATE), wf_bounded(transform.scale_x, WF_MAX_SCALE),
        wf_bounded(transform.scale_y, WF_MAX_SCALE)};
}

// Quarter turns are exact, so that a child of a turned parent stays on whole pixels.
static wf_xy rotated(wf_xy point, double degrees) {
    degrees = fmod(degrees, 360);
    if (degrees == 0) return point;
    if (fabs(degrees) == 180) return (wf_xy){-point.x, -point.y};
    if (degrees == 90 || degrees == -270) return (wf_xy){-point.y, point.x};
    if (degrees == -90 || degrees == 270) return (wf_xy){point.y, -point.x};
    double cosine = cos(wf_radians(degrees)), sine = sin(wf_radians(degrees));
    return (wf_xy){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

// Angles add and scales multiply, so that nothing ever shears.
wf_transform wf_transform_compose(const wf_transform *parent, const wf_transform *own) {
    wf_xy offset =
        rotated((wf_xy){own->x * parent->scale_x, own->y * parent->scale_y}, parent->angle);
    return held((wf_transform){parent->x + offset.x, parent->y + offset.y,
                               parent->angle + own->angle, parent->scale_x * own->scale_x,
                               parent->scale_y * own->scale_y});
}

static double unscaled(double number, double scale) { return scale == 0 ? number : number / scale; }

static wf_transform decompose(const wf_transform *parent, const wf_transform *whole) {
    wf_xy offset = rotated((wf_xy){whole->x - parent->x, whole->y - parent->y}, -parent->angle);
    return held((wf_transform){unscaled(offset.x, parent->scale_x),
                               unscaled(offset.y, parent->scale_y), whole->angle - parent->angle,
                               unscaled(whole->scale_x, parent->scale_x),
                               unscaled(whole->scale_y, parent->scale_y)});
}

// Composition is not associative under uneven scales, so it must go from the root down, for
// `decompose` to undo it. Each ancestor notes the way back.
wf_transform wf_slot_world_transform(wf_slot *slot) {
    wf_slot *at = slot;
    for (wf_slot *parent = NULL; (parent = wf_slot_parent(at)); at = parent)
        parent->relations->scratch = at;
    wf_transform transform = at->transform;
    while (at != slot) {
        at = at->relations->scratch;
        transform = wf_transform_compose(&transform, &at->transform);
    }
    return transform;
}

static wf_transform relative_to(wf_slot *parent, wf_transform whole) {
    whole = held(whole);
    if (!parent) return whole;
    wf_transform frame = wf_slot_world_transform(parent);
    return decompose(&frame, &whole);
}

wf_transform wf_entity_world_transform(const wf_world *world, wf_entity entity) {
    wf_slot *slot = wf_slot_of(world, entity);
    return slot ? wf_slot_world_transform(slot) : (wf_transform){.scale_x = 1, .scale_y = 1};
}

wf_xy wf_entity_position(const wf_world *world, wf_entity entity) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot) return (wf_xy){0};
    if (!wf_slot_parent(slot)) return (wf_xy){slot->transform.x, slot->transform.y};
    wf_transform at = wf_slot_world_transform(slot);
    return (wf_xy){at.x, at.y};
}

void wf_entity_put(wf_world *world, wf_entity entity, wf_xy position, double angle) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot) return;
    wf_slot *parent = wf_slot_parent(slot);
    wf_transform own = {position.x, position.y, angle, 1, 1};
    if (parent) own = relative_to(parent, own);
    slot->transform.x = wf_bounded(own.x, WF_MAX_COORDINATE);
    slot->transform.y = wf_bounded(own.y, WF_MAX_COORDINATE);
    slot->transform.angle = wf_bounded(own.angle, WF_MAX_COORDINATE);
    wf_slot_outdate(slot);
}

bool wf_position_check(wf_xy position, wf_error *error) {
    if (fabs(position.x) <= WF_MAX_COORDINATE && fabs(position.y) <= WF_MAX_COORDINATE) return true;
    static const wf_field field = {
        .name = "position", .minimum = -WF_MAX_COORDINATE, .maximum = WF_MAX_COORDINATE};
    return wf_field_accepts(&field, WF_POINT_VALUE(position.x, position.y), error);
}

static inline void tell_moved(wf_world *world, const wf_slot *slot, bool jumped) {
    wf_slot_outdate(slot);
    if (!wf_list_empty(world->cameras)) world->systems.tell_cameras(world, slot->handle, jumped);
    for (wf_instance *instance = slot->instances; instance; instance = instance->next) {
        if (instance->kind->component->widget) wf_world_disarrange(world);
        if (instance->figure) world->systems.figure_moved(world, instance->figure, jumped);
        if (instance->started && instance->kind->component->moved)
            instance->kind->component->moved(world, slot->handle, instance->data, jumped);
    }
}

static __attribute__((noinline)) void tell_tree_moved(wf_world *world, wf_slot *root, bool jumped) {
    int first = world->work.count;
    wf_slot_push_tree(world, root);
    for (int i = first; i < world->work.count; i++) tell_moved(world, world->work.items[i], jumped);
    world->work.count = first;
}

void wf_entity_moved(wf_world *world, wf_entity entity, bool jumped) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot) return;
    wf_hooks_begin(world);
    if (has_children(slot))
        tell_tree_moved(world, slot, jumped);
    else
        tell_moved(world, slot, jumped);
    wf_hooks_end(world);
}

bool wf_entity_set_parent(wf_world *world, wf_entity entity, wf_entity parent, wf_error *error) {
    wf_slot *slot = wf_slot_of(world, entity), *above = wf_slot_of(world, parent);
    if (!slot || !slot->alive) return true;
    if (parent.generation && !(above && above->alive))
        return wf_fail(error, "the parent has been destroyed");
    if (would_cycle(slot, above))
        return wf_fail(error, "an entity cannot be its own parent or ancestor: that is a cycle");
    if (above == wf_slot_parent(slot)) return true;
    slot->transform = relative_to(above, wf_slot_world_transform(slot));
    slot->reparented = true;
    wf_slot_attach(world, slot, above);
    wf_slot_refresh(world, slot, true);
    wf_entity_moved(world, entity, false);
    return true;
}
