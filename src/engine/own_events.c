// A game from before the pointer's events may send its own `click` or `drop`. In a level that does,
// the pointer leaves that name alone.
#include <string.h>

#include "engine/pointer.h"
#include "engine/stage.h"
#include "model/json.h"
#include "world/widgets/draggable.h"

static unsigned bit_of(const char *name) {
    int event = name ? wf_choice_index(wf_pointer_event_names, name) : -1;
    return event < 0 ? 0 : 1U << event;
}

static unsigned quoted_in(const char *text, size_t length) {
    unsigned found = 0;
    for (size_t i = 0; i < length; i++)
        for (int event = 0; (text[i] == '"' || text[i] == '\'') && event < WF_POINTER_EVENTS;
             event++) {
            const char *name = wf_pointer_event_names[event];
            if (wf_starts_with(text + i + 1, name) && text[i + 1 + strlen(name)] == text[i])
                found |= 1U << event;
        }
    return found;
}

void wf_find_sends_in_lua(const char *text, wf_sent_names *names) {
    static const char *const calls[] = {":send", ".send", ".broadcast"};
    for (int i = 0; i < WF_COUNT(calls); i++)
        for (const char *at = strstr(text, calls[i]); at; at = strstr(at + 1, calls[i])) {
            size_t length = strcspn(at, "\n");
            names->sent |= quoted_in(at, length);
            if (strcspn(at, "\"'") < length) continue;
            names->computes = true;
            names->written |= quoted_in(text, strlen(text));
            break;
        }
}

static unsigned written_in(const cJSON *json) {
    unsigned found = bit_of(cJSON_GetStringValue(json));
    const char *formula = wf_json_text(json, "expr");
    if (formula) found |= quoted_in(formula, strlen(formula));
    for (const cJSON *item = json ? json->child : NULL; item; item = item->next)
        found |= written_in(item);
    return found;
}

void wf_note_own_events(wf_builder *builder, const wf_script *script) {
    wf_sent_names *names = &builder->sent;
    const cJSON *nodes = wf_json_member(wf_script_json(script), "nodes"), *node = NULL;
    cJSON_ArrayForEach (node, nodes) {
        const char *type_name = wf_json_text(node, "type");
        const wf_node_type *type =
            type_name ? wf_map_get(&builder->sim->node_types, type_name) : NULL;
        if (!type) continue;
        WF_EACH (field, &type->settings) {
            const cJSON *setting = wf_json_member(wf_json_member(node, "settings"), field->name);
            const char *text = cJSON_GetStringValue(setting);
            if (field->names == WF_NAME_SENT_EVENT) {
                names->sent |= written_in(setting);
                names->computes |= cJSON_IsObject(setting);
            } else if (text && wf_field_is_formula(field)) {
                names->written |= quoted_in(text, strlen(text));
            } else if (!field->names) {
                names->written |= written_in(setting);
            }
        }
    }
    const cJSON *variables = wf_json_member(wf_script_json(script), "variables");
    cJSON_ArrayForEach (node, variables)
        names->written |= written_in(wf_json_member(node, "value"));
}

static unsigned held_by(const wf_map *variables) {
    unsigned found = 0;
    WF_EACH (entry, &variables->entries) {
        wf_value initial = ((const wf_variable *)entry->value)->initial;
        if (initial.kind == WF_STRING) found |= bit_of(initial.string);
    }
    return found;
}

static unsigned written_in_level(const wf_builder *builder) {
    unsigned found = held_by(&builder->sim->screen->variables.variables) |
                     held_by(&builder->sim->game_variables.variables);
    WF_EACH (linked, &builder->blueprints)
        WF_EACH (values, &(*linked)->blueprint->values) found |= written_in(values->json);
    return found;
}

static void warn_of_silence(const wf_builder *builder, wf_pointer_event event) {
    if (!(builder->stage->own_events >> event & 1) || !builder->desc.thorough) return;
    WF_EACH (linked, &builder->blueprints) {
        const wf_blueprint *blueprint = (*linked)->blueprint;
        if (!(*linked)->used || !wf_blueprint_data(blueprint, &wf_draggable_component)) continue;
        wf_warn(&(wf_site){builder->sim->report, blueprint->source.document, blueprint->about},
                blueprint->source.json,
                "the pointer raises no \"%s\" in %s, since its scripts send an event of that name; "
                "rename theirs",
                wf_pointer_event_names[event], builder->desc.path);
        return;
    }
}

void wf_find_own_events(const wf_builder *builder) {
    const wf_sent_names *names = &builder->sent;
    builder->stage->own_events |=
        names->sent | (names->computes ? names->written | written_in_level(builder) : 0);
    warn_of_silence(builder, WF_DRAG);
    warn_of_silence(builder, WF_DROP);
}
