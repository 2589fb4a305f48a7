#include "engine/bound_fields.h"

#include <string.h>

#include "model/json.h"

static const cJSON *components_of(const wf_blueprint *blueprint) {
    const cJSON *components = wf_json_member(blueprint->source.json, "components");
    return cJSON_IsObject(components) ? components : NULL;
}

static bool sets(const wf_blueprint *blueprint, const wf_bound_field *bound) {
    return wf_json_member(wf_json_member(components_of(blueprint), bound->component->schema.name),
                          bound->field->name);
}

typedef struct binding {
    wf_bound_field bound;
    const cJSON *json;
} binding;

typedef WF_ARRAY(binding) bindings;

static bindings own_bindings(const wf_builder *builder, const wf_blueprint *blueprint) {
    bindings found = {0};
    const cJSON *components = components_of(blueprint), *object = NULL;
    cJSON_ArrayForEach (object, components) {
        const wf_component *component = wf_world_component(builder->sim->world, object->string);
        if (!component) continue;
        WF_EACH (field, &component->schema.fields) {
            const cJSON *item = wf_json_member(object, field->name);
            if (wf_json_member(item, "expr") && !field->read_only &&
                field->binding != WF_NEVER_BOUND)
                WF_PUSH_IN(builder->scratch, &found,
                           (binding){{.component = component, .field = field}, item});
        }
    }
    return found;
}

bool wf_rebinds(const wf_builder *builder, const wf_blueprint *blueprint) {
    if (own_bindings(builder, blueprint).count) return true;
    for (const wf_blueprint *b = blueprint->base; b; b = b->base) {
        bindings inherited = own_bindings(builder, b);
        WF_EACH (each, &inherited)
            if (sets(blueprint, &each->bound)) return true;
    }
    return false;
}

static bool is_replaced(const wf_blueprint *blueprint, const wf_blueprint *origin,
                        const wf_bound_field *bound) {
    while (blueprint != origin && !sets(blueprint, bound)) blueprint = blueprint->base;
    return blueprint != origin;
}

// Those of one component stay together.
static void add(wf_builder *builder, const wf_linked_blueprint *linked, wf_bound_field bound) {
    wf_arena *arena = &builder->stage->arena;
    wf_shared_scripts *scripts = linked->shared_scripts;
    const wf_component *component = bound.component;
    const void *data = component->derive ? wf_blueprint_data(linked->blueprint, component) : NULL;
    if (data)
        bound.written = memcpy(wf_arena_allocate(arena, component->size), data, component->size);
    int place = scripts->bound.count;
    for (int i = 0; i < scripts->bound.count; i++)
        if (scripts->bound.items[i].component == component) place = i + 1;
    WF_PUSH_IN(arena, &scripts->bound, bound);
    for (int i = scripts->bound.count - 1; i > place; i--)
        scripts->bound.items[i] = scripts->bound.items[i - 1];
    scripts->bound.items[place] = bound;
}

static void compile(wf_builder *builder, const wf_linked_blueprint *linked,
                    const wf_document *document, binding each) {
    const wf_field *field = each.bound.field;
    wf_site site = {builder->sim->report, document, linked->blueprint->about};
    const char *label = wf_arena_format(builder->scratch, "field \"%s.%s\"",
                                        each.bound.component->schema.name, field->name);
    bool is_items = field->binding == WF_ALWAYS_BOUND;
    wf_script *formula = wf_script_read_formula(
        &site, each.json, is_items ? wf_type_of(WF_ANY) : wf_field_value_type(field), label,
        builder->scratch);
    if (field->translated) wf_script_show_formula(formula);
    each.bound.program = wf_compile_script(builder, formula);
    if (!each.bound.program) return;
    wf_type type = each.bound.type =
        wf_type_copy(&builder->stage->arena, wf_script_formula_type(formula));
    if (is_items && !type.element && type.kind != WF_ANY)
        wf_fault(wf_script_site(formula), each.json, "\"%s\" must be a list or a map, not %s",
                 field->name, wf_type_phrase(type).text);
    else
        add(builder, linked, each.bound);
}

void wf_compile_bindings(wf_builder *builder, const wf_linked_blueprint *linked,
                         const wf_shared_scripts *base) {
    const wf_blueprint *blueprint = linked->blueprint;
    if (base)
        WF_EACH (bound, &base->bound)
            if (!sets(blueprint, bound)) add(builder, linked, *bound);
    // A template compiles those of the one that it extends, as it does the scripts.
    for (const wf_blueprint *origin = blueprint; origin; origin = base ? NULL : origin->base) {
        bindings own = own_bindings(builder, origin);
        WF_EACH (each, &own)
            if (!is_replaced(blueprint, origin, &each->bound))
                compile(builder, linked, origin->source.document, *each);
    }
}
