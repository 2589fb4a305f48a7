// Components on entities: their data, and when their hooks run.
#include <assert.h>
#include <string.h>

#include "model/text_tags.h"
#include "world/core/field.h"

#include "world/core/store.h"

static uint64_t bit_of(const wf_component *component, const wf_field *field) {
    return UINT64_C(1) << (field - component->schema.fields.items);
}

static void release_field(wf_instance *instance, const wf_field *field, wf_value value) {
    if (instance->owned & bit_of(instance->kind->component, field)) wf_value_release(&value);
}

static void free_instance(wf_instance *instance) {
    if (instance->kind->component->release) instance->kind->component->release(instance->data);
    if (instance->owned)
        WF_EACH (field, &instance->kind->component->schema.fields)
            release_field(instance, field, wf_field_read(field, instance->data));
    wf_pool_give(&instance->kind->instances, instance);
}

void wf_world_disarrange(wf_world *world) { world->arranged_for = 0; }

void wf_free_retired(wf_world *world) {
    while (world->retired.count) free_instance(world->retired.items[--world->retired.count]);
}

wf_instance *wf_instance_find(const wf_slot *slot, const wf_component *component) {
    wf_instance *instance = slot->instances;
    while (instance && instance->kind->component != component) instance = instance->next;
    return instance;
}

wf_instance *wf_instance_new(wf_slot *slot, wf_kind *kind, const void *data) {
    wf_instance **place = &slot->instances;
    while (*place && (*place)->kind->id < kind->id) place = &(*place)->next;
    wf_instance *instance = wf_pool_take(&kind->instances);
    instance->next = *place;
    instance->kind = kind;
    instance->entity = slot->handle;
    memcpy(instance->data, data, kind->component->size);
    return *place = instance;
}

static bool is_shown_text(const wf_field *field) {
    return field->translated && field->type.kind == WF_STRING && !field->choices;
}

// Scripts read such a text as it was written. Its marks are in a second string, behind the first,
// which is empty if it has no tags.
static wf_value retain_shown_text(const char *marked) {
    size_t size = strlen(marked) + 1;
    bool has_tags = wf_has_tags(marked);
    char *both = memcpy(wf_allocate(size + (has_tags ? size : 1)), marked, size);
    if (has_tags) {
        memcpy(both + size, marked, size);
        wf_unmark_tags(both);
    }
    return WF_STRING_VALUE(both);
}

const char *wf_instance_marked_text(const wf_instance *instance, const wf_field *field) {
    if (!is_shown_text(field) || !(instance->owned & bit_of(instance->kind->component, field)))
        return NULL;
    const char *text = wf_field_read(field, instance->data).string,
               *marked = text + strlen(text) + 1;
    return *marked ? marked : text;
}

static void write_owned(wf_instance *instance, const wf_field *field, wf_value value) {
    bool borrows = field->type.kind == WF_POINTS || wf_is_collection(field->type.kind) ||
                   (field->type.kind == WF_STRING && !field->choices);
    if (borrows)
        value = is_shown_text(field) ? retain_shown_text(value.string) : wf_value_retain(value);
    wf_field_write(field, instance->data, value);
    if (borrows || field->type.kind == WF_ENTITY)
        instance->owned |= bit_of(instance->kind->component, field);
}

void wf_instance_copy(wf_slot *slot, const wf_instance *original) {
    const wf_component *component = original->kind->component;
    wf_instance *copy = wf_instance_new(slot, original->kind, original->kind->defaults);
    WF_EACH (field, &component->schema.fields) {
        wf_value value = wf_field_read(field, original->data);
        const char *marked = wf_instance_marked_text(original, field);
        if (original->owned & bit_of(component, field))
            write_owned(copy, field, marked ? WF_STRING_VALUE(marked) : value);
        else if (!field->read_only)
            wf_field_write(field, copy->data, value);
    }
}

// Among an entity's first components, its own `spawn` will tell of it.
static void start_first_time(wf_world *world, wf_instance *instance) {
    instance->has_started = true;
    instance->is_new = instance->kind->component->listens;
    if (instance->is_new && !world->births.count)
        wf_world_raise(world, (wf_event){.kind = WF_EVENT_STARTED, .target = instance->entity});
}

static void set_started(wf_world *world, wf_instance *instance, bool started) {
    if (instance->started == started) return;
    const wf_component *component = instance->kind->component;
    instance->started = started;
    wf_list_remove(&instance->ticking);
    bool ticks = component->before_physics || component->after_physics;
    if (started)
        wf_list_append(ticks ? &world->ticking : &instance->kind->started, &instance->ticking);
    if (started && !instance->has_started) start_first_time(world, instance);
    void (*hook)(wf_world *, wf_entity, void *) = started ? component->start : component->stop;
    if (instance->resumes && component->resume) hook = component->resume;
    if (hook) hook(world, instance->entity, instance->data);
}

static void set_shown(wf_world *world, wf_instance *instance, bool shown) {
    const wf_component *component = instance->kind->component;
    if (component->widget ||
        (component->drawn && wf_slot_parent(wf_slot_of(world, instance->entity))))
        wf_world_disarrange(world);
    if (component->live) component->live(world, instance->entity, instance->data, shown);
    if (!component->drawn || shown == (instance->figure != NULL)) return;
    if (!shown) world->systems.free_figure(world->scenery, instance->figure);
    instance->figure =
        shown ? world->systems.new_figure(world, instance->entity, component, instance->data)
              : NULL;
}

void wf_slot_sync(wf_world *world, wf_slot *slot) {
    wf_hooks_begin(world);
    for (wf_instance *instance = slot->instances; instance; instance = instance->next) {
        set_shown(world, instance, slot->alive && !instance->removed);
        set_started(world, instance, slot->alive && !slot->dormant && !instance->removed);
    }
    wf_hooks_end(world);
}

// The instance keeps its `next`, for the sake of a loop that stands on it.
static void remove_instance(wf_world *world, wf_slot *slot, wf_instance *instance) {
    wf_hooks_begin(world);
    instance->removed = true;
    set_started(world, instance, false);
    set_shown(world, instance, false);
    for (wf_instance **place = &slot->instances; *place; place = &(*place)->next) {
        if (*place != instance) continue;
        *place = instance->next;
        WF_PUSH(&world->retired, instance);
        break;
    }
    wf_hooks_end(world);
}

void wf_slot_free_instances(wf_world *world, wf_slot *slot) {
    while (slot->instances) remove_instance(world, slot, slot->instances);
}

static void *data_of(wf_slot *slot, const wf_component *component) {
    if (component == &wf_transform_component) return &slot->transform;
    wf_instance *instance = wf_instance_find(slot, component);
    return instance ? instance->data : NULL;
}

void *wf_entity_data(const wf_world *world, wf_entity entity, const wf_component *component) {
    wf_slot *slot = wf_slot_of(world, entity);
    return slot ? data_of(slot, component) : NULL;
}

bool wf_entity_listens(const wf_world *world, wf_entity entity, const wf_component *component) {
    const wf_slot *slot = wf_slot_of(world, entity);
    return slot && !slot->dormant && wf_instance_find(slot, component);
}

bool wf_entity_take_new(wf_world *world, wf_entity entity, const wf_component *component) {
    wf_instance *instance = wf_instance_find(wf_slot_of(world, entity), component);
    bool is_new = instance->is_new;
    instance->is_new = false;
    return is_new;
}

bool wf_world_has_started(const wf_world *world, const wf_component *component) {
    const wf_kind *kind = wf_kind_of(world, component);
    return kind && !wf_list_empty(&kind->started);
}

void wf_world_listeners(const wf_world *world, const wf_component *component, wf_entities *found) {
    const wf_kind *kind = wf_kind_of(world, component);
    if (!kind) return;
    WF_EACH_LINK (link, &kind->started) {
        const wf_instance *instance = WF_OWNER(link, wf_instance, ticking);
        if (!instance->is_new) WF_PUSH(found, instance->entity);
    }
}

wf_value wf_entity_get(const wf_world *world, wf_entity entity, const wf_component *component,
                       const wf_field *field) {
    const void *data = wf_entity_data(world, entity, component);
    return data ? wf_field_read(field, data) : wf_value_zero(field->type);
}

bool wf_entity_holds(const wf_world *world, wf_entity entity, const wf_component *component,
                     const wf_field *field, wf_value value) {
    void *data = wf_entity_data(world, entity, component);
    if (!data) return true;
    if (!is_shown_text(field)) return wf_value_identical(value, wf_field_read(field, data));
    const char *marked = wf_instance_marked_text(WF_OWNER(data, wf_instance, data), field);
    return marked ? wf_equal(marked, value.string)
                  : wf_equal(wf_field_read(field, data).string, value.string) &&
                        !wf_has_tags(value.string);
}

static bool check_assignment(const wf_assignment *assignment, wf_error *error) {
    const wf_field *field = assignment->field;
    if (field->read_only) return wf_fail(error, "\"%s\" is read-only", field->name);
    if (field->binding == WF_ALWAYS_BOUND)
        return wf_fail(error, "\"%s\" follows its expression, and cannot be set", field->name);
    if (assignment->value.kind != field->type.kind)
        return wf_fail(error, "\"%s\" must be %s, not %s", field->name,
                       wf_type_phrase(field->type).text,
                       wf_type_phrase(wf_type_of(assignment->value.kind)).text);
    return wf_field_accepts(field, assignment->value, error);
}

bool wf_assignments_validate(wf_world *world, const wf_component *component, const void *data,
                             const wf_assignment *assignments, int count, wf_error *error) {
    for (int i = 0; i < count; i++)
        if (!check_assignment(&assignments[i], error)) return false;
    if (!component->validate && !component->fits_files) return true;
    memcpy(world->draft, data, component->size);
    for (int i = 0; i < count; i++)
        wf_field_write(assignments[i].field, world->draft, assignments[i].value);
    return !component->validate || component->validate(world->draft, error);
}

bool wf_assignments_check(wf_world *world, const wf_component *component, const void *data,
                          const wf_assignment *assignments, int count, wf_error *error) {
    if (!wf_assignments_validate(world, component, data, assignments, count, error)) return false;
    if (!component->fits_files) return true;
    uint64_t written = 0;
    for (int i = 0; i < count; i++) written |= bit_of(component, assignments[i].field);
    return component->fits_files(world, world->draft, written, error);
}

// Old strings and points are freed last, since a new value may borrow from one of them.
static uint64_t assign(wf_instance *instance, const wf_assignment *assignments, int count) {
    const wf_component *component = instance->kind->component;
    wf_value old[WF_MAX_FIELDS];
    int old_count = 0;
    uint64_t written = 0;
    for (int i = count - 1; i >= 0; i--) {
        const wf_field *field = assignments[i].field;
        uint64_t bit = bit_of(component, field);
        if (written & bit) continue;
        written |= bit;
        if (instance->owned & bit) old[old_count++] = wf_field_read(field, instance->data);
        write_owned(instance, field, assignments[i].value);
    }
    while (old_count) wf_value_release(&old[--old_count]);
    return written;
}

void wf_instance_assign(wf_instance *instance, wf_assignment assignment) {
    assign(instance, &assignment, 1);
}

uint64_t wf_slot_assign(wf_world *world, wf_slot *slot, const wf_component *component,
                        const wf_assignment *assignments, int count) {
    if (component == &wf_transform_component) {
        for (int i = 0; i < count; i++)
            wf_field_write(assignments[i].field, &slot->transform, assignments[i].value);
        return 0;
    }
    wf_instance *instance = wf_instance_find(slot, component);
    if (!instance) {
        wf_kind *kind = wf_kind_of(world, component);
        assert(kind);
        instance = wf_instance_new(slot, kind, kind->defaults);
    }
    if (component->widget) wf_world_disarrange(world);
    if (instance->figure) world->systems.figure_changed(world->scenery, instance->figure);
    return assign(instance, assignments, count);
}

static void apply(wf_world *world, wf_slot *slot, const wf_override *change) {
    const wf_component *component = change->component;
    void *data = data_of(slot, component);
    if (!data || !change->count) return; // An earlier change's hook may have removed it.
    uint64_t written = wf_slot_assign(world, slot, component, change->assignments, change->count);
    if (component == &wf_transform_component) {
        wf_entity_moved(world, slot->handle, true);
    } else if (component->changed && WF_OWNER(data, wf_instance, data)->started) {
        wf_hooks_begin(world);
        component->changed(world, slot->handle, data, written);
        wf_hooks_end(world);
    }
}

bool wf_entity_set_all(wf_world *world, wf_entity entity, const wf_override *changes, int count,
                       wf_error *error) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot) return true;
    for (int i = 0; i < count; i++) {
        const wf_component *component = changes[i].component;
        const void *data = data_of(slot, component);
        if (!data)
            return wf_fail(error, "the entity has no component \"%s\"", component->schema.name);
        if (!wf_assignments_check(world, component, data, changes[i].assignments, changes[i].count,
                                  error))
            return false;
    }
    // The transform goes first, so that the other components see where the entity stands.
    for (int i = 0; i < count; i++)
        if (changes[i].component == &wf_transform_component) apply(world, slot, &changes[i]);
    for (int i = 0; i < count; i++)
        if (changes[i].component != &wf_transform_component) apply(world, slot, &changes[i]);
    return true;
}

bool wf_entity_set(wf_world *world, wf_entity entity, const wf_component *component,
                   const wf_assignment *assignments, int count, wf_error *error) {
    return wf_entity_set_all(world, entity, &(wf_override){component, assignments, count}, 1,
                             error);
}

bool wf_entity_add(wf_world *world, wf_entity entity, const wf_component *component,
                   const wf_assignment *assignments, int count, wf_error *error) {
    wf_slot *slot = wf_slot_of(world, entity);
    if (!slot || data_of(slot, component))
        return wf_entity_set(world, entity, component, assignments, count, error);
    const wf_kind *kind = wf_kind_of(world, component);
    if (!kind)
        return wf_fail(error, "the game has its own component \"%s\"", component->schema.name);
    if (!wf_assignments_check(world, component, kind->defaults, assignments, count, error))
        return false;
    wf_slot_assign(world, slot, component, assignments, count);
    wf_slot_sync(world, slot);
    return true;
}

bool wf_entity_remove_component(wf_world *world, wf_entity entity, const wf_component *component) {
    wf_slot *slot = wf_slot_of(world, entity);
    wf_instance *instance = slot ? wf_instance_find(slot, component) : NULL;
    if (instance) remove_instance(world, slot, instance);
    return instance != NULL;
}
