#include "engine/bound_fields.h"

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
        if (!component || !component->bindable) continue;
        WF_EACH (field, &component->schema.fields) {
            const cJSON *item = wf_json_member(object, field->name);
            if (wf_json_member(item, "expr") && !field->read_only)
                WF_PUSH_IN(builder->scratch, &found, (binding){{component, field, NULL}, item});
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

void wf_compile_bindings(wf_builder *builder, const wf_linked_blueprint *linked,
                         const wf_shared_scripts *base) {
    const wf_blueprint *blueprint = linked->blueprint;
    wf_arena *arena = &builder->stage->arena;
    if (base)
        WF_EACH (bound, &base->bound)
            if (!sets(blueprint, bound)) WF_PUSH_IN(arena, &linked->shared_scripts->bound, *bound);
    // A template compiles those of the one that it extends, as it does the scripts.
    for (const wf_blueprint *origin = blueprint; origin; origin = base ? NULL : origin->base) {
        bindings own = own_bindings(builder, origin);
        WF_EACH (each, &own) {
            wf_bound_field bound = each->bound;
            if (is_replaced(blueprint, origin, &bound)) continue;
            wf_site site = {builder->sim->report, origin->source.document, blueprint->about};
            const char *label = wf_arena_format(builder->scratch, "field \"%s.%s\"",
                                                bound.component->schema.name, bound.field->name);
            bound.program = wf_compile_script(
                builder, wf_script_read_formula(&site, each->json, bound.field->type, label,
                                                builder->scratch));
            if (bound.program) WF_PUSH_IN(arena, &linked->shared_scripts->bound, bound);
        }
    }
}
