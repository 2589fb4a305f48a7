// What play has made of an entity's components, tags and being enabled, against its blueprint.
#include <string.h>

#include "world/core/field.h"
#include "world/save/internal.h"

static wf_transform initial_transform(const wf_slot *slot) {
    return slot->blueprint ? wf_blueprint_transform(slot->blueprint)
                           : (wf_transform){.scale_x = 1, .scale_y = 1};
}

static const wf_reference *reference_in(const wf_slot *slot, const wf_field *field) {
    if (!slot->blueprint || field->type.kind != WF_ENTITY) return NULL;
    WF_EACH (reference, &slot->blueprint->makeup->fields)
        if (reference->field == field) return reference;
    return NULL;
}

// A name cannot be looked up again as it was at the spawn, so what it led to is saved with it.
// Gives the mask of the fields that the blueprint fills with names.
static uint64_t write_references(wf_transfer *t, const wf_slot *slot, const wf_instance *instance) {
    wf_fields fields = instance->kind->component->schema.fields;
    uint64_t named = 0;
    if (!slot->blueprint || !slot->blueprint->makeup->fields.count) return named;
    WF_EACH (field, &fields) {
        const wf_reference *reference = reference_in(slot, field);
        if (!reference) continue;
        uint64_t bit = UINT64_C(1) << (field - fields.items);
        named |= bit;
        wf_transfer_has(t, field->name, true);
        wf_transfer value = wf_transfer_object(t, field->name);
        wf_put_entity(&value, "entity", wf_field_read(field, instance->data).entity);
        if (!(instance->owned & bit)) wf_put_string(&value, "written", reference->name);
        wf_transfer_end(&value);
    }
    return named;
}

static void write_component(wf_transfer *all, const wf_slot *slot, wf_instance *instance) {
    wf_world *world = all->context->world;
    const wf_component *component = instance->kind->component;
    const void *usual = slot->blueprint ? wf_blueprint_data(slot->blueprint, component) : NULL;
    wf_transfer_has(all, component->schema.name, true);
    wf_transfer t = wf_transfer_object(all, component->schema.name);
    wf_put_flag(&t, "added", !usual);
    wf_put_flag(&t, "stopped", !instance->started);
    wf_put_flag(&t, "unstarted", !instance->has_started);
    wf_put_flag(&t, "new", instance->is_new);
    if (!usual) usual = instance->kind->defaults;
    if (component->derive && instance->has_started) {
        usual = memcpy(world->draft, usual, component->size);
        component->derive(world, world->draft);
    }
    wf_transfer fields = wf_transfer_object(&t, "fields");
    uint64_t named = write_references(&fields, slot, instance);
    if (memcmp(instance->data, usual, component->size) != 0)
        wf_put_fields(&fields, component->schema.fields, instance->data, usual, named);
    wf_transfer_end(&fields);
    wf_transfer state = wf_transfer_object(&t, "state");
    if (component->transfer) component->transfer(&state, instance->data);
    wf_transfer_end(&state);
    wf_transfer_end(&t);
}

static void write_components(wf_transfer *t, wf_slot *slot) {
    wf_transform initial = initial_transform(slot);
    wf_transfer transform = wf_transfer_object(t, "transform");
    wf_put_fields(&transform, wf_transform_component.schema.fields, &slot->transform, &initial, 0);
    wf_transfer_end(&transform);

    wf_transfer all = wf_transfer_object(t, "components");
    for (wf_instance *each = slot->instances; each; each = each->next)
        write_component(&all, slot, each);
    wf_transfer_end(&all);

    wf_transfer removed = wf_transfer_array(t, "removed");
    if (slot->blueprint)
        WF_EACH (part, &slot->blueprint->makeup->parts)
            if (!wf_entity_data(t->context->world, slot->handle, part->component))
                wf_put_string(&removed, NULL, part->component->schema.name);
    wf_transfer_end(&removed);
}

static void write_missing(wf_transfer *t, const char *key, const wf_strings *these,
                          const wf_strings *from) {
    wf_transfer missing = wf_transfer_array(t, key);
    for (int i = these->count - 1; i >= 0; i--)
        if (wf_strings_find(from, these->items[i]) < 0)
            wf_put_string(&missing, NULL, these->items[i]);
    wf_transfer_end(&missing);
}

void wf_contents_write(wf_transfer *t, wf_slot *slot, wf_strings *scratch) {
    static const wf_makeup bare;
    const wf_makeup *makeup = slot->blueprint ? slot->blueprint->makeup : &bare;
    if (wf_transfer_has(t, "enabled", slot->disabled != makeup->disabled))
        wf_put_flag(t, "enabled", !slot->disabled);
    scratch->count = 0;
    wf_slot_list_tags(slot, scratch);
    write_missing(t, "tags", scratch, &makeup->tags);
    write_missing(t, "untagged", &makeup->tags, scratch);
    write_components(t, slot);
}

// One that play left alone has just been looked up again, which stands if its name has changed.
static bool read_reference(wf_transfer *fields, const cJSON *item, const wf_slot *slot,
                           const wf_field *field, void *data) {
    if (!cJSON_IsObject(item) || !cJSON_HasObjectItem(item, "written")) return false;
    wf_transfer value = wf_transfer_object(fields, field->name);
    const wf_reference *reference = reference_in(slot, field);
    wf_entity entity = wf_take_entity(&value, "entity");
    bool stayed = value.context->arrives && !wf_slot_of(value.context->world, entity);
    if (reference && wf_equal(reference->name, wf_take_string(&value, "written")) && !stayed)
        wf_field_write(field, data, WF_ENTITY_VALUE(entity));
    return true;
}

static bool fit_together(wf_transfer *fields, const wf_component *component, const void *data,
                         const wf_assignment *assignments, int count) {
    wf_error error;
    if (!component->validate || wf_assignments_validate(fields->context->world, component, data,
                                                        assignments, count, &error))
        return true;
    wf_transfer_note(fields, "the saved \"%s\" is left out: %s", component->schema.name,
                     error.text);
    return false;
}

static void read_fields(wf_transfer *fields, wf_slot *slot, const wf_component *component) {
    wf_world *world = fields->context->world;
    void *data = wf_entity_data(world, slot->handle, component);
    wf_assignment assignments[WF_MAX_FIELDS];
    int count = 0;
    for (const cJSON *item = fields->next; item && count < WF_MAX_FIELDS; item = item->next) {
        const wf_field *field = wf_fields_find(component->schema.fields, item->string, NULL);
        wf_value value;
        if (!field)
            wf_transfer_note(fields, "\"%s\" no longer has the saved field \"%.100s\"",
                             component->schema.name, item->string);
        if (!field || read_reference(fields, item, slot, field, data) ||
            !wf_take_field(fields, component, field, &value))
            continue;
        if (field->read_only)
            wf_field_write(field, data, value);
        else
            assignments[count++] = (wf_assignment){field, value};
    }
    if (count && fit_together(fields, component, data, assignments, count))
        wf_slot_assign(world, slot, component, assignments, count);
}

static void read_component(wf_transfer *t, wf_slot *slot, const wf_component *component) {
    wf_world *world = t->context->world;
    if (wf_take_flag(t, "added")) wf_slot_assign(world, slot, component, NULL, 0);
    wf_instance *instance = wf_instance_find(slot, component);
    if (!instance) return;
    instance->resumes = !wf_take_flag(t, "stopped");
    instance->has_started = !wf_take_flag(t, "unstarted");
    instance->is_new = wf_take_flag(t, "new");
    if (component->derive && instance->has_started) component->derive(world, instance->data);
    wf_transfer fields = wf_transfer_object(t, "fields"), state = wf_transfer_object(t, "state");
    read_fields(&fields, slot, component);
    if (component->transfer) component->transfer(&state, instance->data);
}

static void read_components(wf_transfer *t, wf_slot *slot) {
    wf_world *world = t->context->world;
    for (wf_transfer removed = wf_transfer_array(t, "removed"); removed.next;)
        wf_entity_remove_component(world, slot->handle,
                                   wf_world_component(world, wf_take_string(&removed, NULL)));
    wf_transfer all = wf_transfer_object(t, "components");
    for (const cJSON *item = all.next; item; item = item->next) {
        const wf_component *component = wf_world_component(world, item->string);
        if (!component) {
            wf_transfer_note(t, "the game no longer has the saved component \"%.100s\"",
                             item->string);
        } else if (item != cJSON_GetObjectItemCaseSensitive(all.json, item->string)) {
            wf_transfer_damaged(&all);
        } else {
            wf_transfer saved = wf_transfer_object(&all, item->string);
            read_component(&saved, slot, component);
        }
    }
}

static void read_tags(wf_transfer *t, const char *key, const wf_slot *slot, bool present) {
    for (wf_transfer tags = wf_transfer_array(t, key); tags.next;) {
        const char *tag = wf_take_string(&tags, NULL);
        if (tag) wf_entity_tag(t->context->world, slot->handle, tag, present);
    }
}

bool wf_contents_read(wf_transfer *t, wf_slot *slot) {
    if (wf_transfer_has(t, "enabled", false)) slot->disabled = !wf_take_flag(t, "enabled");
    read_tags(t, "tags", slot, true);
    read_tags(t, "untagged", slot, false);
    read_components(t, slot);
    slot->transform = initial_transform(slot);
    wf_transfer transform = wf_transfer_object(t, "transform");
    read_fields(&transform, slot, &wf_transform_component);
    return transform.json != NULL;
}
