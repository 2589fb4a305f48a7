// Adding a checked script to the game's flow of names: what it writes, copies and uses as a name.
#include <string.h>

#include "graph/collections.h"
#include "graph/script.h"
#include "model/controls.h"
#include "model/json.h"
#include "model/records.h"

// Which events start the runs that reach a node. A node may have both bits.
enum { FROM_ACTION = 1, FROM_OTHER = 2 };

// Where in a script the tracing is.
typedef struct tracer {
    wf_name_flow *flow;
    const wf_catalogue *catalogue;
    const wf_site *site;
    const cJSON *item;
    const char *formula;
    int started_by, owner;
} tracer;

// Only the top of each expression knows its item.
static tracer at(tracer t, const wf_expression *e) {
    if (!e->item) return t;
    t.item = e->item;
    t.formula = e->formula;
    return t;
}

static wf_position position_of(tracer t) { return wf_document_position(t.site->document, t.item); }

static bool is_text(const wf_expression *e) {
    return e->kind == WF_IS_LITERAL && e->value.kind == WF_STRING;
}

static wf_written_text written(tracer t, const char *text, int offset) {
    return (wf_written_text){text, .place = {position_of(t), t.site->about, t.formula, offset},
                             .owner = t.owner};
}

static bool is_joined_text(const wf_expression *e) {
    return (e->kind == WF_IS_BINARY && e->op == WF_ADD && e->type.kind == WF_STRING) ||
           (wf_is_helper(e, "calculate") && wf_equal(e->operands.items[1]->value.string, "+"));
}

// The constant start of a text that is put together, or else its end. False if it has neither.
static bool write_part(tracer t, const wf_expression *e, wf_holder *to) {
    while (e->kind == WF_IS_CONVERT) e = e->operands.items[0];
    const wf_expression *first = e, *last = e;
    while (is_joined_text(first)) first = first->operands.items[0];
    while (is_joined_text(last)) last = last->operands.items[last->operands.count - 1];
    bool formats = wf_is_helper(first, "text.format");
    if (formats) first = first->operands.items[0];
    wf_written_text part = {.part = WF_TEXT_START, .exempt = true};
    const char *start = is_text(first) ? first->value.string : "";
    part.text = wf_arena_slice(&t.flow->strings.arena, start, strcspn(start, formats ? "{" : ""));
    if (!*part.text && is_text(last))
        part = (wf_written_text){last->value.string, WF_TEXT_END, .exempt = true};
    if (*part.text) wf_flow_write(t.flow, to, part);
    return *part.text;
}

// NULL unless the expression is a variable or a field, or an item of one.
static wf_holder *holder_named(tracer t, const wf_expression *e, bool storing) {
    if (e->kind == WF_IS_VARIABLE) return wf_holder_of_variable(t.flow, e->variable);
    if (e->kind == WF_IS_INDEX) return holder_named(t, e->operands.items[0], storing);
    if (wf_is_entity_variable(e))
        return (storing ? wf_holder_of_stores
                        : wf_holder_of_reads)(t.flow, e->operands.items[1]->value.string);
    wf_type owner = e->kind == WF_IS_PART ? e->operands.items[0]->type : wf_type_of(WF_NONE);
    return owner.record ? wf_holder_of_field(t.flow, owner,
                                             wf_fields_find(owner.record->fields, e->name, NULL))
                        : NULL;
}

static bool passes_text_on(const wf_expression *e) {
    return e->kind == WF_IS_COLLECTION || e->kind == WF_IS_TABLE ||
           (e->kind == WF_IS_CONVERT && wf_type_holds_text(e->operands.items[0]->type)) ||
           wf_is_helper(e, "limit") || wf_is_helper(e, "collection.export") ||
           wf_is_helper(e, "collection.concatenate");
}

static void pour(tracer t, const wf_expression *e, wf_holder *to) {
    t = at(t, e);
    if (!wf_type_holds_text(e->type)) return;
    wf_holder *named = holder_named(t, e, false);
    if (is_text(e)) {
        wf_written_text text = written(t, e->value.string, e->offset);
        // The compiler has looked up what is written straight into a setting.
        text.exempt = (e->item || t.formula) && e->names && e->names != WF_NAME_ARRIVAL &&
                      !wf_is_given_in_play(e->names);
        wf_flow_write(t.flow, to, text);
    } else if (named) {
        (e->kind == WF_IS_PART ? wf_flow_may_copy : wf_flow_copy)(t.flow, named, to);
    } else if (e->kind == WF_IS_CHOICE) {
        pour(t, e->operands.items[1], to);
        pour(t, e->operands.items[2], to);
    } else if (e->kind == WF_IS_INDEX) {
        pour(t, e->operands.items[0], to);
    } else if (wf_is_helper(e, "path_from")) {
        pour(t, e->operands.items[1], to);
    } else if (passes_text_on(e)) {
        WF_EACH (operand, &e->operands) pour(t, *operand, to);
    } else if (!wf_is_helper(e, "event_name") && !write_part(t, e, to)) {
        to->computed = true; // An event that is passed on needs another sender first.
    }
}

static wf_holder *holder_of(tracer t, const wf_expression *e) {
    if (e->kind == WF_IS_VARIABLE) return holder_named(t, e, false);
    wf_holder *holder = wf_holder_new(t.flow);
    pour(t, e, holder);
    return holder;
}

static void use(tracer t, wf_name_kind kind, wf_holder *holder) {
    wf_flow_use(t.flow, (wf_name_use){kind, holder, .position = position_of(t),
                                      .doubtful = t.catalogue->unplaced});
}

static void use_compared(tracer t, wf_name_kind kind, wf_holder *holder) {
    if (kind != WF_NAME_ACTION)
        use(t, kind, holder);
    else
        wf_flow_use(t.flow,
                    (wf_name_use){kind, holder, .position = position_of(t), .of_event = true,
                                  .doubtful = t.started_by != FROM_ACTION});
}

// What a text must be, if it is to equal this.
static wf_name_kind kind_compared(tracer t, const wf_expression *e) {
    while (e->kind == WF_IS_CONVERT) e = e->operands.items[0];
    if (wf_is_helper(e, "event_name")) return WF_NAME_EVENT;
    bool is_action = wf_is_helper(e, "event_value") && t.started_by & FROM_ACTION;
    return is_action ? WF_NAME_ACTION : WF_NAME_NONE;
}

static void trace(tracer t, const wf_expression *e);

static void trace_compared(tracer t, const wf_expression *e, const wf_expression *other) {
    wf_name_kind kind = kind_compared(t, other);
    if (kind && wf_type_holds_text(e->type)) use_compared(t, kind, holder_of(t, e));
    if (!is_text(e)) trace(t, e);
    if (is_text(e) && !kind) wf_flow_note(t.flow, &t.flow->compared, e->value.string);
}

static bool is_comparison(const wf_expression *e) {
    if (e->kind == WF_IS_BINARY) return e->op == WF_EQUAL || e->op == WF_NOT_EQUAL;
    const char *symbol = wf_is_helper(e, "calculate") ? e->operands.items[1]->value.string : "";
    return wf_equal(symbol, "==") || wf_equal(symbol, "!=");
}

// A field that is left out has its starting value, which is checked where it is declared.
static void trace_record(tracer t, const wf_expression *record) {
    WF_EACH (each, &record->operands) {
        const wf_field *field = wf_fields_find(record->type.record->fields, (*each)->key, NULL);
        if (!is_text(*each) || !wf_value_identical((*each)->value, wf_field_initial(field)))
            pour(t, *each, wf_holder_of_field(t.flow, record->type, field));
    }
}

// Those that are words, such as "Space", are for the game to translate.
static void use_binding_titles(tracer t) {
    wf_holder *titles = wf_holder_new(t.flow);
    for (int i = 0; wf_binding_at(i); i++) {
        wf_phrase title = wf_binding_title(wf_binding_at(i));
        if (strpbrk(title.text, "abcdefghijklmnopqrstuvwxyz"))
            wf_flow_write(t.flow, titles, written(t, title.text, 0));
    }
    use(t, WF_NAME_MESSAGE, titles);
}

static void pour_shown(tracer t, const wf_expression *e, wf_holder *to) {
    bool is_made_of_others = false;
    for (int i = 0; i < e->operands.count; i++) {
        if (!wf_shows_operand(e, i)) continue;
        pour_shown(at(t, e), e->operands.items[i], to);
        is_made_of_others = true;
    }
    if (!is_made_of_others) pour(t, e, to);
}

static void trace(tracer t, const wf_expression *e) {
    t = at(t, e);
    if (e->is_shown || wf_is_helper(e, "markup")) {
        wf_name_use shown = {.holder = wf_holder_new(t.flow), .position = position_of(t)};
        pour_shown(t, e, shown.holder);
        WF_PUSH_IN(&t.flow->strings.arena, &t.flow->shown, shown);
    }
    wf_expression *const *operands = e->operands.items;
    if (e->names && e->names != WF_NAME_ARRIVAL && wf_type_holds_text(e->type))
        use(t, e->names, holder_of(t, e));
    if (wf_is_helper(e, "binding_name")) use_binding_titles(t);
    if (wf_is_helper(e, "tr_n"))
        wf_flow_use(t.flow,
                    (wf_name_use){WF_NAME_MESSAGE, holder_of(t, operands[0]),
                                  .position = position_of(t), .plural = holder_of(t, operands[1])});
    if (is_text(e) && e->names <= WF_NAME_MESSAGE)
        wf_flow_note(t.flow, &t.flow->written, e->value.string);
    if (e->key) wf_flow_note(t.flow, &t.flow->written, e->key);
    if (e->kind == WF_IS_COLLECTION && e->type.record) trace_record(t, e);
    if (is_comparison(e)) {
        trace_compared(t, operands[0], operands[e->operands.count - 1]);
        trace_compared(t, operands[e->operands.count - 1], operands[0]);
        return;
    }
    if (wf_is_helper(e, "collection.contains")) {
        wf_name_kind kind = operands[0]->type.kind == WF_LIST ? kind_compared(t, operands[1]) : 0;
        if (kind) use_compared(t, kind, holder_of(t, operands[0]));
    }
    if (wf_is_helper(e, "call_own"))
        WF_EACH (operand, &e->operands)
            if (!(*operand)->names) pour(t, *operand, &t.flow->lua);
    WF_EACH (operand, &e->operands) trace(t, *operand);
}

static const wf_expression *setting_named(const wf_node *node, const char *name) {
    const wf_field *field = wf_fields_find(node->type->settings, name, NULL);
    return node->settings[field - node->type->settings.items];
}

static const wf_map *variables_named(tracer t, wf_name_kind kind, const char *name) {
    return name ? t.catalogue->variables_of(t.catalogue->user, kind, name) : NULL;
}

// `variables` is NULL if it is known only in play whose they are.
static void trace_values(tracer t, const wf_expression *values, const wf_map *variables) {
    WF_EACH (each, &values->operands) {
        const wf_variable *variable = variables ? wf_map_get(variables, (*each)->key) : NULL;
        pour(t, *each,
             variable ? wf_holder_of_variable(t.flow, variable)
                      : wf_holder_of_stores(t.flow, (*each)->key));
    }
}

// An earlier setting gives an arrival its level, and `values` their template or graph.
static void trace_settings(tracer t, const wf_node *node) {
    const wf_node_type *type = node->type;
    const wf_map *own = variables_named(t, WF_NAME_GRAPH, type->graph), *variables = NULL;
    const wf_expression *level = NULL;
    t.owner = ++t.flow->owners;
    for (int i = 0; i < type->settings.count; i++) {
        const wf_field *field = &type->settings.items[i];
        const wf_expression *setting = node->settings[i];
        const wf_variable *variable = own ? wf_map_get(own, field->name) : NULL;
        if (type->graph && !wf_json_member(wf_json_member(node->json, "settings"), field->name))
            continue;
        // An `event` node's filter is traced with its start.
        if (node->form == WF_FORM_EVENT && field->setting == WF_SETTING_CONDITION) continue;
        trace(t, setting);
        if (field->translated && field->type.kind == WF_LIST)
            use(at(t, setting), WF_NAME_MESSAGE, holder_of(t, setting));
        if (variable) pour(t, setting, wf_holder_of_variable(t.flow, variable));
        if (!type->built_in && !type->graph && !field->names) pour(t, setting, &t.flow->lua);
        if (field->setting == WF_SETTING_VALUES && setting->kind == WF_IS_TABLE)
            trace_values(t, setting, variables);
        if (field->names == WF_NAME_TEMPLATE || field->names == WF_NAME_GRAPH)
            variables =
                variables_named(t, field->names, is_text(setting) ? setting->value.string : NULL);
        if (field->names == WF_NAME_LEVEL) level = setting;
        if (field->names == WF_NAME_ARRIVAL && level && !(is_text(level) && is_text(setting)))
            wf_flow_use(t.flow,
                        (wf_name_use){WF_NAME_ARRIVAL, holder_of(t, setting), holder_of(t, level),
                                      .position = position_of(at(t, setting))});
    }
}

static void trace_cases(tracer t, const wf_node *node, wf_name_kind kind) {
    const wf_fibers *lists[] = {&node->out, &node->side_out};
    for (int i = 0; i < WF_COUNT(lists); i++)
        WF_EACH (fiber, lists[i]) {
            const char *name = (*fiber)->output;
            if (!name || wf_equal(name, "default")) continue;
            t.item = wf_json_member((*fiber)->json, "output");
            wf_holder *holder = wf_holder_new(t.flow);
            wf_flow_write(t.flow, holder, written(t, name, 0));
            if (kind) use_compared(t, kind, holder);
            if (!kind) wf_flow_note(t.flow, &t.flow->compared, name);
        }
}

static void trace_set_variable(tracer t, const wf_node *node) {
    const wf_expression *name = node->settings[0];
    if (!is_text(name)) return;
    const wf_variable *own =
        node->target ? NULL : wf_map_get(t.catalogue->own_variables, name->value.string);
    pour(t, setting_named(node, "value"),
         own ? wf_holder_of_variable(t.flow, own)
             : wf_holder_of_stores(t.flow, name->value.string));
}

static void trace_built_in(tracer t, const wf_node *node) {
    static const char *const reach_components[] = {"add_component", "change_settings",
                                                   "call_function", NULL};
    if (wf_is_built_in(node, "which_event")) trace_cases(t, node, WF_NAME_EVENT);
    if (wf_is_built_in(node, "switch")) trace_cases(t, node, kind_compared(t, node->settings[0]));
    if (wf_is_built_in(node, "send") || wf_is_built_in(node, "broadcast"))
        pour(t, setting_named(node, "value"), &t.flow->event_values);
    if (wf_is_built_in(node, "set_variable")) trace_set_variable(t, node);
    wf_holder *list =
        wf_is_built_in(node, "add_item") ? holder_named(t, node->settings[0], true) : NULL;
    if (list) pour(t, setting_named(node, "value"), list);
    if (wf_choice_index(reach_components, node->type->name) >= 0)
        for (int i = 0; i < node->type->settings.count; i++)
            if (!node->settings[i]->names) pour(t, node->settings[i], &t.flow->lua);
}

static void trace_store(tracer t, const wf_node *node) {
    wf_holder *to = holder_named(t, node->path, true);
    if (node->form == WF_FORM_EXPRESSION) trace(at(t, node->settings[0]), node->stored);
    if (!to || !wf_type_holds_text(node->path->type)) return;
    const wf_expression *given = NULL;
    if (node->form == WF_FORM_EXPRESSION || wf_is_built_in(node, "take_item"))
        given = node->settings[0];
    if (wf_is_built_in(node, "for_each")) given = setting_named(node, "items");
    if (given && wf_type_holds_text(given->type))
        pour(t, given, to);
    else if (wf_is_built_in(node, "get_variable") && is_text(node->settings[0]))
        wf_flow_copy(t.flow, wf_holder_of_reads(t.flow, node->settings[0]->value.string), to);
    else
        to->computed = true;
}

static int kind_of_event(const char *event) {
    return wf_equal(event, "press") || wf_equal(event, "release") ? FROM_ACTION : FROM_OTHER;
}

// A called graph has its caller's event, whichever that is.
static int kind_of_start(const wf_script *script, const wf_entrance *entry) {
    int kinds = script->called ? FROM_ACTION | FROM_OTHER : 0;
    WF_EACH (event, &entry->start.events) kinds |= kind_of_event(*event);
    return kinds ? kinds : FROM_OTHER;
}

static void follow_start(wf_fiber *fiber, int kinds, wf_nodes *pending) {
    if (fiber->output && wf_is_built_in(fiber->from, "which_event") &&
        !wf_equal(fiber->output, "default"))
        kinds = kind_of_event(fiber->output);
    if (kinds & ~fiber->to->started_by) WF_PUSH(pending, fiber->to);
    fiber->to->started_by |= kinds;
}

static void find_starts(const wf_script *script) {
    wf_nodes pending = {0};
    WF_EACH (fiber, &script->root.out)
        follow_start(*fiber, kind_of_start(script, &script->entries.items[(*fiber)->start]),
                     &pending);
    while (pending.count) {
        const wf_node *node = pending.items[--pending.count];
        WF_EACH (fiber, &node->out) follow_start(*fiber, node->started_by, &pending);
    }
    WF_FREE(&pending);
}

static void trace_starts(tracer t, const wf_script *script) {
    use(t, WF_NAME_EVENT, wf_holder_of_names(t.flow, &script->on_site, script->on_item));
    WF_EACH (entry, &script->entries) {
        bool is_first = entry->node == &script->root;
        t.site = is_first && script->filter ? &script->filter_site : &entry->node->site;
        t.item = is_first && script->filter ? script->filter : entry->node->json;
        t.started_by = kind_of_start(script, entry);
        if (entry->filter) trace(t, entry->filter);
    }
}

void wf_trace_names(const wf_script *script, const wf_catalogue *catalogue) {
    tracer t = {catalogue->name_flow, catalogue, &script->site, .item = script->json};
    wf_flow_declare(t.flow, t.site, wf_json_member(script->json, "variables"), &script->variables);
    wf_flow_declare(t.flow, t.site,
                    wf_json_member(wf_json_member(script->json, "node"), "settings"),
                    &script->variables);
    find_starts(script);
    trace_starts(t, script);
    WF_EACH (each, &script->nodes) {
        const wf_node *node = *each;
        if (!node->settings || node->form == WF_FORM_STATE_EXIT) continue;
        t.site = &node->site;
        t.item = node->json;
        t.started_by = node->started_by;
        trace_settings(t, node);
        if (node->type->built_in) trace_built_in(t, node);
        if (node->stored) trace_store(t, node);
    }
}
