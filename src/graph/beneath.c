// The names that a screen takes from the level beneath it. They can be read, but not changed.
#include "graph/collections.h"
#include "graph/script.h"

wf_name_beneath wf_ask_beneath(const wf_expression_context *context, wf_question question) {
    const wf_catalogue *catalogue = context->catalogue;
    return catalogue->beneath ? catalogue->beneath(catalogue->user, &question)
                              : (wf_name_beneath){0};
}

wf_expression *wf_read_beneath(const wf_expression_context *context, int offset,
                               wf_expression *owner, wf_question question) {
    wf_name_beneath found = wf_ask_beneath(context, question);
    if (found.type.kind == WF_NONE) return NULL;
    if (found.fault) return wf_expression_fault(context, offset, "%s", found.fault);
    wf_arena *arena = context->arena;
    wf_type type = wf_type_copy(arena, found.type);
    wf_expression *name = wf_expression_text(arena, question.name);
    if (!found.is_variable)
        return owner ? wf_expression_helper(arena, "find", type, owner, name, NULL)
                     : wf_expression_helper(arena, "find_beneath", type,
                                            wf_expression_local(arena, "self", type), name, NULL);
    wf_expression *zero = wf_expression_of(context, type, wf_value_zero(type));
    return owner ? wf_expression_helper(arena, "var", type, owner, name, zero, NULL)
                 : wf_expression_helper(arena, "var_beneath", type, name, zero, NULL);
}

const char *wf_entity_name_beneath(const wf_expression *e) {
    return wf_is_helper(e, "find_beneath") ? e->operands.items[1]->value.string : NULL;
}

bool wf_lies_beneath(const wf_expression *e) {
    if (wf_is_helper(e, "find_beneath") || wf_is_helper(e, "var_beneath")) return true;
    bool is_inside = e->kind == WF_IS_FIELD || e->kind == WF_IS_PART || e->kind == WF_IS_INDEX ||
                     e->kind == WF_IS_CONVERT || wf_is_helper(e, "find") ||
                     wf_is_entity_variable(e);
    return is_inside && wf_lies_beneath(e->operands.items[0]);
}

wf_expression *wf_refuse_beneath(const wf_expression_context *context, const char *name) {
    return wf_expression_fault(context, 0, "\"%s\" " WF_ONLY_READ_BENEATH, name);
}

void wf_warn_of_tag_beneath(const wf_expression_context *context, const wf_expression *call) {
    const wf_expression *tag = call->operands.count == 1 ? call->operands.items[0] : NULL;
    if (!tag || tag->kind != WF_IS_LITERAL || tag->type.kind != WF_STRING) return;
    wf_question question = {tag->value.string, .seeks = WF_SEEKS_TAG};
    if (wf_ask_beneath(context, question).type.kind != WF_NONE)
        wf_warn(
            context->site, context->item,
            "%s(\"%s\") sees only this screen's entities, and that tag is in the level beneath; "
            "keep the answer in a variable of that level",
            call->name, question.name);
}

void wf_warn_of_hidden_variable(const wf_expression_context *context, const char *entity) {
    if (wf_ask_beneath(context, (wf_question){entity, .seeks = WF_SEEKS_HIDDEN}).is_variable)
        wf_warn(
            context->site, context->item,
            "\"%s\" is this screen's own entity, which hides the variable of the level beneath; "
            "rename the entity",
            entity);
}
