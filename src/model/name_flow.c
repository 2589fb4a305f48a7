#include "model/name_flow.h"

#include "model/json.h"
#include "model/records.h"

void wf_name_flow_init(wf_name_flow *flow) {
    wf_map empty = {.arena = &flow->strings.arena};
    *flow = (wf_name_flow){.holders = empty, .written = empty, .compared = empty};
}

void wf_name_flow_free(wf_name_flow *flow) { wf_names_free(&flow->strings); }

static wf_type innermost(wf_type type) {
    while (type.element) type = *type.element;
    return type;
}

bool wf_type_holds_text(wf_type type) {
    return innermost(type).kind == WF_STRING || innermost(type).kind == WF_ANY;
}

wf_holder *wf_holder_new(wf_name_flow *flow) { return WF_NEW(&flow->strings.arena, wf_holder, 1); }

// `within` tells it from its namesakes.
static wf_holder *find_holder(wf_name_flow *flow, const char *name, const char *within,
                              wf_position position, wf_type type) {
    wf_text text = {0};
    wf_text_format(&text, "%s %s:%d:%d", name, within, position.line, position.column);
    const char *key = wf_intern(&flow->strings, text.bytes);
    wf_text_free(&text);
    wf_holder *holder = wf_map_get(&flow->holders, key);
    if (holder) return holder;
    holder = wf_holder_new(flow);
    *holder = (wf_holder){.name = wf_intern(&flow->strings, name), .names = innermost(type).names};
    wf_map_set(&flow->holders, key, holder);
    if (holder->names)
        wf_flow_use(flow, (wf_name_use){holder->names, holder, .position = position});
    return holder;
}

wf_holder *wf_holder_of_variable(wf_name_flow *flow, const wf_variable *variable) {
    return find_holder(flow, variable->name, variable->position.file, variable->position,
                       variable->type);
}

wf_holder *wf_holder_of_field(wf_name_flow *flow, wf_type record, const wf_field *field) {
    return find_holder(flow, field->name, record.record->name, record.record->position,
                       field->type);
}

wf_holder *wf_holder_of_reads(wf_name_flow *flow, const char *variable) {
    return find_holder(flow, variable, "reads", (wf_position){0}, wf_type_of(WF_STRING));
}

wf_holder *wf_holder_of_stores(wf_name_flow *flow, const char *variable) {
    return find_holder(flow, variable, "stores", (wf_position){0}, wf_type_of(WF_STRING));
}

void wf_flow_copy(wf_name_flow *flow, wf_holder *from, wf_holder *to) {
    if (from != to) WF_PUSH_IN(&flow->strings.arena, &to->inputs, from);
}

void wf_flow_may_copy(wf_name_flow *flow, wf_holder *from, wf_holder *to) {
    WF_PUSH_IN(&flow->strings.arena, &to->possible_inputs, from);
}

static const char *kept(wf_name_flow *flow, const char *text) {
    return text ? wf_intern(&flow->strings, text) : NULL;
}

void wf_flow_note(wf_name_flow *flow, wf_map *set, const char *text) {
    text = kept(flow, text);
    wf_map_set(set, text, text);
}

void wf_flow_write(wf_name_flow *flow, wf_holder *holder, wf_written_text text) {
    text.text = kept(flow, text.text);
    text.place.about = kept(flow, text.place.about);
    text.place.formula = kept(flow, text.place.formula);
    text.exempt |= flow->exempting;
    if (holder->name) wf_flow_note(flow, &flow->written, text.text);
    WF_PUSH_IN(&flow->strings.arena, &holder->texts, text);
}

void wf_flow_write_json(wf_name_flow *flow, wf_holder *holder, const wf_site *site,
                        const cJSON *json, wf_type type, wf_written_text like) {
    if (cJSON_IsString(json) && (type.kind == WF_STRING || type.kind == WF_ANY)) {
        like.text = json->valuestring;
        like.place =
            (wf_text_place){wf_document_position(site->document, json), .about = site->about};
        wf_flow_write(flow, holder, like);
    }
    if (!json || !wf_is_collection(type.kind) || (type.record && !cJSON_IsObject(json))) return;
    for (const cJSON *item = json->child; item; item = item->next) {
        int index = type.record ? wf_json_field_index(NULL, item, type) : 0;
        if (index < 0) continue;
        if (type.record) holder = wf_holder_of_field(flow, type, &type.record->fields.items[index]);
        if (!type.record && item->string) wf_flow_note(flow, &flow->written, item->string);
        like.owner = 0;
        wf_flow_write_json(flow, holder, site, item, wf_item_type(type, index), like);
    }
}

wf_holder *wf_holder_of_names(wf_name_flow *flow, const wf_site *site, const cJSON *json) {
    static const wf_type string = {.kind = WF_STRING}, strings = {WF_LIST, .element = &string};
    wf_holder *holder = wf_holder_new(flow);
    wf_flow_write_json(flow, holder, site, json, cJSON_IsArray(json) ? strings : string,
                       (wf_written_text){0});
    return holder;
}

void wf_flow_declare(wf_name_flow *flow, const wf_site *site, const cJSON *array,
                     const wf_map *variables) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, array) {
        const char *name = wf_json_text(json, "name");
        const wf_variable *variable = name ? wf_map_get(variables, name) : NULL;
        const cJSON *value = wf_json_member(json, "value");
        if (!variable ||
            (variable->type.kind != WF_STRING && !wf_is_collection(variable->type.kind)))
            continue;
        wf_flow_write_json(flow, wf_holder_of_variable(flow, variable), site,
                           value ? value : wf_json_member(json, "default"), variable->type,
                           (wf_written_text){.is_default = variable->type.kind == WF_STRING});
    }
}

void wf_flow_use(wf_name_flow *flow, wf_name_use use) {
    WF_PUSH_IN(&flow->strings.arena, &flow->uses, use);
}

bool wf_flow_visit(wf_holder *holder, const wf_flow_walk *walk) {
    bool complete = true;
    wf_holders pending = {0};
    WF_PUSH(&pending, holder);
    while (pending.count) {
        holder = pending.items[--pending.count];
        if (holder->visit == walk->visit) continue;
        holder->visit = walk->visit;
        complete &= !holder->computed;
        WF_EACH (text, &holder->texts) walk->on_text(walk->user, holder, text);
        WF_EACH (input, &holder->inputs) WF_PUSH(&pending, *input);
        if (walk->follows_possible)
            WF_EACH (input, &holder->possible_inputs) WF_PUSH(&pending, *input);
    }
    WF_FREE(&pending);
    return complete;
}
