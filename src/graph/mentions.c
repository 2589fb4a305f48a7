// Handing out mentions. Checking tells of each name as it resolves it, and what is here also leads
// it through the parts of a script that a fault would have it skip.
#include <string.h>

#include "graph/script.h"
#include "model/json.h"

void wf_note_mention(const wf_expression_context *context, wf_mention mention) {
    if (!context->catalogue->on_mention) return;
    if (mention.form != WF_AS_KEY && !cJSON_IsString(context->item)) return; // It is a default.
    if (mention.form == WF_AS_VALUE && !wf_equal(context->item->valuestring, mention.name))
        return; // It is the default of a record's field.
    mention.document = context->site->document;
    mention.item = context->item;
    context->catalogue->on_mention(context->catalogue->user, &mention);
}

wf_mention wf_mention_at(const wf_expression *parsed, wf_mention_kind kind) {
    if (parsed->kind == WF_IS_LITERAL)
        return (wf_mention){kind, WF_AS_QUOTED, parsed->value.string, .offset = parsed->offset,
                            .length = parsed->length};
    return (wf_mention){kind, parsed->kind == WF_IS_MEMBER ? WF_AS_MEMBER : WF_AS_WORD,
                        parsed->name, .offset = parsed->offset,
                        .length = (int)strlen(parsed->name)};
}

void wf_note_states(wf_expression_context context, const wf_expression *name,
                    const wf_expression *entity) {
    if (wf_json_member(context.item, "expr")) context.item = wf_json_member(context.item, "expr");
    for (int i = 1; name->kind == WF_IS_CHOICE && i < name->operands.count; i++)
        wf_note_states(context, name->operands.items[i], entity);
    const char *text = cJSON_GetStringValue(context.item);
    if (!text || name->kind != WF_IS_LITERAL || name->value.kind != WF_STRING) return;
    wf_mention mention = wf_mention_at(name, WF_MENTIONS_STATE);
    // A constant that was folded is written nowhere.
    if (!name->length || !strchr("\"'", text[name->offset])) mention.form = WF_AS_VALUE;
    mention.within = wf_owner_name(entity);
    wf_note_mention(&context, mention);
}

static void read_formulas_in(wf_expression_context context, const cJSON *json) {
    context.item = json;
    if (cJSON_IsString(wf_json_member(json, "expr"))) wf_read_formula(context);
    for (const cJSON *inner = json ? json->child : NULL; inner; inner = inner->next)
        read_formulas_in(context, inner);
}

void wf_script_find_mentions(wf_script *script, const wf_catalogue *catalogue) {
    wf_expression_context context = {script, catalogue, script->arena, &script->site,
                                     .item = script->json};
    if (script->formula.kind != WF_NONE) {
        wf_read_formula(context);
        return;
    }
    WF_EACH (node, &script->rejected) WF_PUSH_IN(script->arena, &script->nodes, *node);
    wf_check(script, catalogue);
    // A node's type may be unknown, or not have all of its settings.
    WF_EACH (node, &script->nodes)
        read_formulas_in(context, wf_json_member((*node)->json, "settings"));
    // A graph file's filter may be overridden, or the graph be called.
    context.item = wf_json_member(script->json, "if");
    if (context.item && context.item != script->filter) wf_read_formula(context);
}

static void visit_names(const wf_expression *parsed, wf_mention_visitor *visit, void *user) {
    WF_EACH (operand, &parsed->operands) visit_names(*operand, visit, user);
    bool finds = parsed->kind == WF_IS_CALL && wf_equal(parsed->name, "find") &&
                 parsed->operands.count == 1 && parsed->operands.items[0]->length;
    if (!finds && parsed->kind != WF_IS_NAME && parsed->kind != WF_IS_MEMBER) return;
    wf_mention mention =
        wf_mention_at(finds ? parsed->operands.items[0] : parsed, WF_MENTIONS_ENTITY);
    visit(user, &mention);
}

void wf_expression_find_names(const char *text, wf_mention_visitor *visit, void *user) {
    wf_arena arena = {0};
    wf_report unheard = {0};
    wf_document nowhere = {.path = "", .root = &(cJSON){0}, .places = &(wf_position){.file = ""}};
    wf_expression_context context = {
        .arena = &arena, .site = &(wf_site){&unheard, &nowhere, NULL}, .text = text};
    wf_expressions terms = wf_expression_parse_terms(&context);
    WF_EACH (term, &terms) visit_names(*term, visit, user);
    wf_report_free(&unheard);
    wf_arena_free(&arena);
}
