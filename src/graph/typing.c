// Types for operators: each conversion becomes a node of the tree, and constants are folded.
#include "base/packages.h"
#include "graph/collections.h"

static bool is_constant(const wf_expression *e) { return e->kind == WF_IS_LITERAL; }

static bool is_faulty(const wf_expression *e) { return e->kind == WF_IS_FAULTY; }

// Takes over `scratch`, which may hold the value's string.
static wf_expression *folded(const wf_expression_context *context, wf_value value,
                             wf_text *scratch) {
    if (value.kind == WF_STRING) value.string = wf_arena_copy(context->arena, value.string);
    wf_text_free(scratch);
    return wf_expression_literal(context->arena, value);
}

static const char *conversion_advice(wf_type from, wf_type to) {
    if (from.kind == WF_ENTITY && wf_part_count(to.kind) == 3) return "; use its .position";
    if (from.kind == WF_STRING && to.kind == WF_ENTITY)
        return "; write the name without quotes, or use find()";
    if (from.kind == WF_STRING && to.kind == WF_COLOR) return "; use color()";
    if (from.element && to.kind <= WF_FLOAT) return "; use length(), sum() or one item";
    if (to.kind == WF_LIST && !from.element) return "; a list is written in brackets, as in [1]";
    return wf_part_count(from.kind) == 3 && to.kind <= WF_FLOAT ? "; use .x, .y or length()" : "";
}

// Text becomes a path in a package's file, so it is relative to that package.
static wf_expression *as_path(const wf_expression_context *context, wf_expression *text,
                              wf_type type) {
    const char *file = context->site->document->path;
    wf_expression *path =
        is_constant(text)
            ? wf_expression_text(context->arena,
                                 wf_written_path(context->arena, file, text->value.string))
            : wf_expression_helper(context->arena, "path_from", type,
                                   wf_expression_text(context->arena, file), text, NULL);
    path->type = type;
    path->offset = text->offset;
    return is_faulty(text) ? text : path;
}

wf_expression *wf_expression_convert(const wf_expression_context *context, wf_expression *typed,
                                     wf_type type, const char *what) {
    if (wf_names_path(type.names) && !wf_names_path(typed->type.names) &&
        wf_package_length(context->site->document->path))
        return as_path(context, wf_expression_convert(context, typed, wf_type_of(WF_STRING), what),
                       type);
    if (wf_type_equal(typed->type, type) || type.kind == WF_ANY || is_faulty(typed)) return typed;
    if (typed->kind == WF_IS_COLLECTION &&
        (type.element ? type.kind == typed->type.kind : type.record && typed->type.kind == WF_MAP))
        return wf_convert_written(context, typed, type, what);
    if (type.kind == WF_POINTS && typed->kind == WF_IS_CONVERT &&
        typed->operands.items[0]->type.kind == WF_POINTS)
        return typed->operands.items[0];
    if (!wf_type_converts(typed->type, type))
        return wf_expression_fault(context, typed->offset, "cannot convert %s to %s %s%s",
                                   wf_type_phrase(typed->type).text, wf_type_phrase(type).text,
                                   what, conversion_advice(typed->type, type));
    if (type.kind == WF_PLACE && (typed->type.kind == WF_POINT || typed->type.kind == WF_ENTITY))
        return typed;
    wf_text scratch = {0};
    if (is_constant(typed) && wf_is_collection(type.kind))
        return wf_expression_of(context, type, wf_value_zero(type));
    if (is_constant(typed))
        return folded(context, wf_value_convert(typed->value, type, &scratch), &scratch);
    wf_expression *converted = wf_expression_new(context->arena, WF_IS_CONVERT, type, typed, NULL);
    converted->impure |= wf_type_contains(typed->type, WF_ANY);
    converted->name = what;
    return converted;
}

static wf_expression *as(const wf_expression_context *context, wf_expression *typed, wf_type type) {
    return wf_expression_convert(context, typed, type, "here");
}

static wf_expression *negation(const wf_expression_context *context, wf_expression *operand) {
    operand = as(context, operand, wf_type_of(WF_BOOLEAN));
    if (is_constant(operand))
        return wf_expression_literal(context->arena, WF_BOOLEAN_VALUE(!operand->value.boolean));
    if (operand->kind == WF_IS_NOT) return operand->operands.items[0];
    return wf_expression_new(context->arena, WF_IS_NOT, wf_type_of(WF_BOOLEAN), operand, NULL);
}

// Lua mixes integers and floats by itself, and vectors with numbers.
static wf_expression *as_operand(const wf_expression_context *context, wf_expression *operand,
                                 wf_type type) {
    if (wf_part_count(operand->type.kind) && wf_part_count(type.kind)) return operand;
    if (type.kind != WF_FLOAT && !wf_part_count(type.kind)) return as(context, operand, type);
    return as(context, operand,
              wf_type_of(operand->type.kind <= WF_INTEGER ? WF_INTEGER : WF_FLOAT));
}

static void check_state_name(const wf_expression_context *context, const wf_expression *state,
                             const wf_expression *name) {
    wf_error error;
    if (wf_is_helper(state, "state")) wf_note_states(*context, name, state->operands.items[0]);
    if (wf_is_helper(state, "state") && is_constant(name) && name->type.kind == WF_STRING &&
        *name->value.string &&
        !wf_find_state(context, name->value.string, state->operands.items[0]->kind == WF_IS_LOCAL,
                       &error))
        wf_expression_fault(context, name->offset, "%s", error.text);
}

static wf_expression *binary(const wf_expression_context *context, int offset, wf_operator op,
                             wf_expression *left, wf_expression *right) {
    wf_expression *of_collections = wf_collection_operator(context, op, left, right);
    if (of_collections) return of_collections;
    if (op == WF_EQUAL || op == WF_NOT_EQUAL) {
        check_state_name(context, left, right);
        check_state_name(context, right, left);
    }
    wf_type type = wf_operand_type(op, left->type, right->type);
    if (type.kind == WF_NONE || wf_is_collection(type.kind))
        return wf_expression_fault(context, offset, "\"%s\" cannot take %s and %s",
                                   wf_operator_symbols[op], wf_type_phrase(left->type).text,
                                   wf_type_phrase(right->type).text);
    wf_text scratch = {0};
    wf_value value;
    if (is_constant(left) && is_constant(right) &&
        wf_calculate(op, left->value, right->value, &scratch, &value))
        return folded(context, value, &scratch);
    if (type.kind == WF_ENTITY && (is_constant(left) || is_constant(right))) {
        // A destroyed entity equals null.
        wf_expression *other = is_constant(left) ? right : left;
        return op == WF_EQUAL ? negation(context, other)
                              : as(context, other, wf_type_of(WF_BOOLEAN));
    }
    wf_type result = wf_is_comparison(op) ? wf_type_of(WF_BOOLEAN) : type;
    if (op == WF_REMAINDER && type.kind == WF_FLOAT)
        return wf_expression_helper(context->arena, "fmod", type, as(context, left, type),
                                    as(context, right, type), NULL);
    if (type.kind == WF_ANY) {
        wf_expression *symbol = wf_expression_text(context->arena, wf_operator_symbols[op]);
        wf_expression *call =
            wf_expression_helper(context->arena, "calculate", result, left, symbol, right, NULL);
        call->impure = true;
        return call;
    }
    wf_expression *expression =
        wf_expression_new(context->arena, WF_IS_BINARY, result, as_operand(context, left, type),
                          as_operand(context, right, type), NULL);
    expression->op = op;
    return expression;
}

static wf_expression *negative(const wf_expression_context *context, int offset,
                               wf_expression *operand) {
    if (operand->type.kind == WF_ENTITY)
        return wf_expression_fault(context, offset, "\"-\" cannot take an entity");
    if (!is_constant(operand) &&
        (operand->type.kind == WF_INTEGER || operand->type.kind == WF_FLOAT))
        return wf_expression_new(context->arena, WF_IS_NEGATE, operand->type, operand, NULL);
    return binary(context, offset, WF_MULTIPLY, operand,
                  wf_expression_literal(context->arena, WF_INTEGER_VALUE(-1)));
}

static wf_expression *logical(const wf_expression_context *context, wf_expression_kind kind,
                              wf_expression *left, wf_expression *right) {
    left = as(context, left, wf_type_of(WF_BOOLEAN));
    right = as(context, right, wf_type_of(WF_BOOLEAN));
    if (is_constant(left)) return left->value.boolean == (kind == WF_IS_OR) ? left : right;
    return wf_expression_new(context->arena, kind, wf_type_of(WF_BOOLEAN), left, right, NULL);
}

static wf_type choice_type(wf_arena *arena, wf_type a, wf_type b) {
    if (wf_type_equal(a, b)) return a;
    if (wf_is_collection(a.kind) && wf_is_collection(b.kind)) return wf_common_type(arena, a, b);
    if (a.kind == WF_ANY || b.kind == WF_ANY) return wf_type_of(WF_ANY);
    if (a.kind == WF_STRING || b.kind == WF_STRING) return wf_type_of(WF_STRING);
    return wf_operand_type(WF_EQUAL, a, b);
}

static wf_expression *choice(const wf_expression_context *context, int offset,
                             wf_expression **operands) {
    wf_type type = choice_type(context->arena, operands[1]->type, operands[2]->type);
    if (type.kind == WF_NONE)
        return wf_expression_fault(context, offset, "\"?\" cannot choose between %s and %s",
                                   wf_type_phrase(operands[1]->type).text,
                                   wf_type_phrase(operands[2]->type).text);
    wf_expression *condition = as(context, operands[0], wf_type_of(WF_BOOLEAN));
    wf_expression *yes = as(context, operands[1], type), *no = as(context, operands[2], type);
    if (is_constant(condition)) return condition->value.boolean ? yes : no;
    return wf_expression_new(context->arena, WF_IS_CHOICE, type, condition, yes, no, NULL);
}

static wf_expression *type_operator(const wf_expression_context *context, wf_expression *e) {
    wf_expression *fault = NULL;
    WF_EACH (operand, &e->operands) {
        const char *key = (*operand)->key;
        *operand = wf_expression_type(context, *operand);
        (*operand)->key = key;
        if (is_faulty(*operand)) fault = *operand;
    }
    if (fault) return fault;
    wf_expression **operands = e->operands.items;
    switch (e->kind) {
    case WF_IS_CALL: return wf_type_call(context, e);
    case WF_IS_INDEX: return wf_type_index(context, e);
    case WF_IS_COLLECTION: return wf_type_collection(context, e);
    case WF_IS_NEGATE: return negative(context, e->offset, operands[0]);
    case WF_IS_NOT: return negation(context, operands[0]);
    case WF_IS_BINARY: return binary(context, e->offset, e->op, operands[0], operands[1]);
    case WF_IS_CHOICE: return choice(context, e->offset, operands);
    default: return logical(context, e->kind, operands[0], operands[1]);
    }
}

wf_expression *wf_expression_type(const wf_expression_context *context, wf_expression *parsed) {
    if (is_constant(parsed) || parsed->kind > WF_IS_COLLECTION) return parsed;
    wf_expression *typed = parsed->kind == WF_IS_NAME     ? wf_resolve_name(context, parsed)
                           : parsed->kind == WF_IS_MEMBER ? wf_resolve_member(context, parsed)
                                                          : type_operator(context, parsed);
    typed->offset = parsed->offset;
    return typed;
}
