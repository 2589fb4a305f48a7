// Building expression trees.
#include "graph/expression.h"

#include <string.h>

wf_expression *wf_expression_fault(const wf_expression_context *context, int offset,
                                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const wf_site *site = context->site;
    wf_site_report(site, WF_ERROR, context->item, format, arguments);
    va_end(arguments);
    if (context->text) wf_report_excerpt(site->report, context->text, offset);
    return wf_expression_new(context->arena, WF_IS_FAULTY, wf_type_of(WF_ANY), NULL);
}

void wf_expression_add(wf_arena *arena, wf_expression *expression, wf_expression *operand) {
    WF_PUSH_IN(arena, &expression->operands, operand);
    if (expression->height <= operand->height) expression->height = operand->height + 1;
    expression->impure |= operand->impure;
}

static wf_expression *build(wf_arena *arena, wf_expression_kind kind, wf_type type,
                            va_list operands) {
    wf_expression *expression = WF_NEW(arena, wf_expression, 1);
    expression->kind = kind;
    expression->type = type;
    for (wf_expression *operand = NULL; (operand = va_arg(operands, wf_expression *));)
        wf_expression_add(arena, expression, operand);
    return expression;
}

wf_expression *wf_expression_new(wf_arena *arena, wf_expression_kind kind, wf_type type, ...) {
    va_list operands;
    va_start(operands, type);
    wf_expression *expression = build(arena, kind, type, operands);
    va_end(operands);
    return expression;
}

wf_expression *wf_expression_helper(wf_arena *arena, const char *name, wf_type type, ...) {
    va_list operands;
    va_start(operands, type);
    wf_expression *expression = build(arena, WF_IS_HELPER, type, operands);
    va_end(operands);
    expression->name = name;
    return expression;
}

wf_expression *wf_expression_literal(wf_arena *arena, wf_value value) {
    wf_expression *literal = wf_expression_new(arena, WF_IS_LITERAL, wf_type_of(value.kind), NULL);
    literal->value = value;
    return literal;
}

wf_expression *wf_expression_text(wf_arena *arena, const char *text) {
    return wf_expression_literal(arena, WF_STRING_VALUE(text));
}

wf_expression *wf_expression_local(wf_arena *arena, const char *name, wf_type type) {
    wf_expression *local = wf_expression_new(arena, WF_IS_LOCAL, type, NULL);
    local->name = name;
    return local;
}

wf_expression *wf_expression_variable(wf_arena *arena, const wf_variable *variable) {
    wf_expression *expression = wf_expression_new(arena, WF_IS_VARIABLE, variable->type, NULL);
    expression->variable = variable;
    return expression;
}

wf_expression *wf_expression_field(wf_arena *arena, wf_expression *entity, const char *path,
                                   wf_type type) {
    wf_expression *field = wf_expression_new(arena, WF_IS_FIELD, type, entity, NULL);
    field->name = path;
    if (type.kind != WF_POINTS) return field;
    static const wf_type point = {.kind = WF_POINT};
    return wf_expression_new(arena, WF_IS_CONVERT, (wf_type){WF_LIST, .element = &point}, field,
                             NULL);
}

static bool same_literal(wf_value a, wf_value b) {
    // -0 is not 0.
    int numbers = a.kind == WF_FLOAT ? 1 : wf_part_count(a.kind);
    return a.written == b.written &&
           (numbers ? !memcmp(a.parts, b.parts, (size_t)numbers * sizeof(double))
                    : wf_value_identical(a, b));
}

bool wf_same_expression(const wf_expression *a, const wf_expression *b) {
    if (a->kind != b->kind || !wf_type_equal(a->type, b->type) || a->op != b->op ||
        a->variable != b->variable || a->operands.count != b->operands.count)
        return false;
    if (a->kind == WF_IS_LITERAL) return same_literal(a->value, b->value);
    if (a->kind == WF_IS_COLLECTION) return a == b;
    // A local's name may be used again for another value, but not at the same address.
    if (a->kind == WF_IS_LOCAL && !wf_equal(a->name, "self")) return a->name == b->name;
    if (a->name != b->name && a->kind != WF_IS_CONVERT && !wf_equal(a->name, b->name)) return false;
    for (int i = 0; i < a->operands.count; i++)
        if (!wf_same_expression(a->operands.items[i], b->operands.items[i])) return false;
    return true;
}
