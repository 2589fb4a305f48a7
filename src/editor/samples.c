#include "editor/samples.h"

#include "model/json.h"
#include "world/widgets/repeater.h"
#include "world/widgets/widget.h"

enum { USUAL_SAMPLES = 3, MOST_SAMPLES = 24, MOST_DEPTH = 3 };

static void show_expression(wf_world *world, wf_entity entity, const wf_blueprint *blueprint,
                            const wf_component *component) {
    const wf_field *field = wf_fields_find(component->schema.fields, "text", NULL);
    const cJSON *text = NULL;
    for (; field && blueprint && !text; blueprint = blueprint->base) {
        const cJSON *components = wf_json_member(blueprint->source.json, "components");
        text = wf_json_member(wf_json_member(components, component->schema.name), field->name);
    }
    if (!wf_json_text(text, "expr")) return;
    wf_text shown = {0};
    wf_text_format(&shown, "{%s}", wf_json_text(text, "expr"));
    wf_entity_set(world, entity, component, &(wf_assignment){field, WF_STRING_VALUE(shown.bytes)},
                  1, &(wf_error){0});
    wf_text_free(&shown);
}

void wf_prepare_for_preview(wf_world *world, wf_entity entity, const wf_blueprint *blueprint) {
    const wf_component *component = NULL;
    for (int id = 0; (component = wf_world_component_at(world, id)); id++) {
        const void *data = wf_entity_data(world, entity, component);
        // A component whose fields do not fit together must never start.
        if (data && component->validate && !component->validate(data, &(wf_error){0}))
            wf_entity_remove_component(world, entity, component);
        else if (data && component->widget)
            show_expression(world, entity, blueprint, component);
    }
}

static void note_sample(void *world, wf_entity entity, wf_blueprint *blueprint,
                        wf_entity original) {
    (void)original;
    wf_prepare_for_preview(world, entity, blueprint);
}

// A grid gets a row and the start of the next.
static void fill(wf_world *world, wf_entity entity) {
    static const uint64_t marks[MOST_SAMPLES] = {0};
    const wf_widget *panel = wf_entity_data(world, entity, &wf_panel_component);
    int count = panel && panel->layout == WF_LAYOUT_GRID ? panel->columns + 1 : USUAL_SAMPLES;
    wf_repeater_match(world, entity, marks, count < MOST_SAMPLES ? count : MOST_SAMPLES, false,
                      &(wf_error){0});
}

void wf_spawn_samples(wf_world *world) {
    wf_entities all = {0};
    wf_world_observe_spawns(world, note_sample, world);
    for (int depth = 0, done = 0; depth < MOST_DEPTH; depth++) {
        all.count = 0;
        wf_world_tagged(world, NULL, &all);
        for (; done < all.count; done++)
            if (wf_entity_data(world, all.items[done], &wf_repeater_component))
                fill(world, all.items[done]);
    }
    WF_FREE(&all);
}
