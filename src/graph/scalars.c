// Rewriting an expression to work on plain numbers. Each result has the bits that
// model/arithmetic.c and model/pure_functions.c would give.
#include <math.h>

#include "graph/workings.h"

enum { Z = 2 };

// A vector, point or color as an expression for each part. Each may be used once. Only a color has
// a use for the fourth.
typedef struct parts {
    wf_expression *of[4];
    bool is_flat; // z is zero, or else x is not finite.
} parts;

static wf_expression *rewrite(wf_workings *all, wf_expression *e);

static bool is_number(const wf_expression *e) {
    return e->type.kind == WF_INTEGER || e->type.kind == WF_FLOAT;
}

static bool takes_numbers(const wf_expression *call) {
    WF_EACH (operand, &call->operands)
        if (!is_number(*operand)) return false;
    return true;
}

static bool is_literal(const wf_expression *e) { return e->kind == WF_IS_LITERAL; }

static bool is_zero(const wf_expression *e) {
    return is_literal(e) && wf_value_number(e->value) == 0;
}

static wf_expression *number(wf_workings *all, double value) {
    return wf_expression_literal(all->arena, WF_FLOAT_VALUE(value));
}

static wf_expression *as_float(wf_workings *all, wf_expression *e) {
    if (e->type.kind == WF_FLOAT) return e;
    return is_literal(e)
               ? number(all, e->value.integer)
               : wf_expression_new(all->arena, WF_IS_CONVERT, wf_type_of(WF_FLOAT), e, NULL);
}

static wf_expression *binary(wf_workings *all, wf_expression *a, wf_operator op, wf_expression *b) {
    wf_value folded;
    if (is_literal(a) && is_literal(b) && wf_calculate(op, a->value, b->value, NULL, &folded))
        return wf_expression_literal(all->arena, folded);
    wf_type type = wf_is_comparison(op) ? wf_type_of(WF_BOOLEAN) : a->type;
    wf_expression *e = wf_expression_new(all->arena, WF_IS_BINARY, type, a, b, NULL);
    e->op = op;
    return e;
}

static wf_expression *logical(wf_workings *all, wf_expression *a, wf_expression_kind kind,
                              wf_expression *b) {
    return wf_expression_new(all->arena, kind, a->type, a, b, NULL);
}

static wf_expression *choice(wf_workings *all, wf_expression *condition, wf_expression *yes,
                             wf_expression *no) {
    return wf_expression_new(all->arena, WF_IS_CHOICE, yes->type, condition, yes, no, NULL);
}

static wf_expression *call(wf_workings *all, const char *helper, wf_expression *argument) {
    return wf_expression_helper(all->arena, helper, wf_type_of(WF_FLOAT), argument, NULL);
}

// For a number that is used more than once.
static wf_expression *named(wf_workings *all, wf_expression *e, const char *name) {
    if (is_literal(e) || e->kind == WF_IS_LOCAL || e->kind == WF_IS_VARIABLE) return e;
    return wf_expression_local(all->arena, wf_working_for(all, WF_HOLDS_NUMBER, e, name)->names[0],
                               e->type);
}

static wf_expression *with_operands_rewritten(wf_workings *all, const wf_expression *e) {
    wf_expression *copy = WF_NEW(all->arena, wf_expression, 1);
    *copy = *e;
    copy->operands.items = NULL;
    copy->operands.count = copy->operands.capacity = copy->height = 0;
    WF_EACH (operand, &e->operands) {
        wf_expression *rewritten = rewrite(all, *operand);
        if ((*operand)->key) rewritten->key = (*operand)->key;
        wf_expression_add(all->arena, copy, rewritten);
    }
    return copy;
}

static parts held_in(wf_workings *all, const wf_working *working) {
    parts held = {.is_flat = working->count == 2};
    for (int i = 0; i < WF_COUNT(held.of); i++)
        held.of[i] = i < working->count
                         ? wf_expression_local(all->arena, working->names[i], wf_type_of(WF_FLOAT))
                         : number(all, 0);
    return held;
}

// In the third part, two zeros give +0 whatever the operator.
static wf_expression *third_part(wf_workings *all, wf_expression *a, wf_operator op,
                                 wf_expression *b) {
    if (is_zero(a) && is_zero(b)) return number(all, 0);
    if ((is_literal(a) && !is_zero(a)) || (is_literal(b) && !is_zero(b)))
        return binary(all, a, op, b);
    if (op <= WF_SUBTRACT) // Adding +0 changes -0 and nothing else.
        return is_zero(a) && !signbit(a->value.number)
                   ? binary(all, a, op, b)
                   : binary(all, binary(all, a, op, b), WF_ADD, number(all, 0));
    a = named(all, a, "z");
    b = named(all, b, "z");
    wf_expression *first = binary(all, a, WF_EQUAL, number(all, 0)),
                  *second = binary(all, b, WF_EQUAL, number(all, 0));
    return choice(all,
                  is_zero(a)   ? second
                  : is_zero(b) ? first
                               : logical(all, first, WF_IS_AND, second),
                  number(all, 0), binary(all, a, op, b));
}

static parts split(wf_workings *all, wf_expression *e);

static parts split_operand(wf_workings *all, wf_expression *e) {
    if (!is_number(e)) return split(all, e);
    wf_expression *each = named(all, as_float(all, rewrite(all, e)), "scalar");
    return (parts){.of = {each, each, each, each}};
}

static parts calculate(wf_workings *all, wf_expression *left, wf_operator op,
                       wf_expression *right) {
    parts a = split_operand(all, left), b = split_operand(all, right), result = {0};
    for (int i = 0; i < WF_COUNT(result.of); i++)
        result.of[i] = (i == Z ? third_part : binary)(all, a.of[i], op, b.of[i]);
    if (op <= WF_SUBTRACT)
        result.is_flat = a.is_flat && b.is_flat;
    else
        result.is_flat =
            (a.is_flat && is_number(right)) || (op == WF_MULTIPLY && b.is_flat && is_number(left));
    return result;
}

// It names the parts, which can then be used again.
static wf_expression *squared_length(wf_workings *all, parts *vector) {
    static const char *const names[] = {"dx", "dy", "dz"};
    wf_expression *sum = NULL;
    for (int i = 0; i <= Z; i++) {
        wf_expression *part = vector->of[i] = named(all, vector->of[i], names[i]);
        if (i == Z && is_zero(part)) break;
        wf_expression *square = binary(all, part, WF_MULTIPLY, part);
        sum = sum ? binary(all, sum, WF_ADD, square) : square;
    }
    return named(all, sum, "squared");
}

static parts normalized(wf_workings *all, parts vector) {
    wf_expression *length =
        named(all, call(all, "square_root", squared_length(all, &vector)), "size");
    for (int i = 0; i <= Z; i++)
        vector.of[i] = choice(all, binary(all, length, WF_NOT_EQUAL, number(all, 0)),
                              binary(all, vector.of[i], WF_DIVIDE, length), number(all, 0));
    // Where x is infinite, it becomes NaN.
    return vector;
}

static bool is_constructor(const wf_expression *e) {
    return wf_part_count(e->type.kind) && wf_is_helper(e, wf_type_name(e->type));
}

static bool changes_only_type(const wf_expression *e) {
    return (e->kind == WF_IS_CONVERT || is_constructor(e)) && wf_part_count(e->type.kind) &&
           wf_part_count(e->operands.items[0]->type.kind);
}

// Whether its parts can be worked out one by one.
static bool is_arithmetic(const wf_expression *e) {
    if (!wf_part_count(e->type.kind)) return false;
    if (changes_only_type(e)) return is_arithmetic(e->operands.items[0]);
    return (e->kind == WF_IS_BINARY && e->op <= WF_DIVIDE) || wf_is_helper(e, "normalize") ||
           (wf_is_helper(e, "direction") && takes_numbers(e));
}

static parts listed(wf_workings *all, const wf_expression *e) {
    parts result = {0};
    for (int i = 0; i < WF_COUNT(result.of); i++)
        result.of[i] = is_literal(e)           ? number(all, e->value.parts[i])
                       : i < e->operands.count ? as_float(all, rewrite(all, e->operands.items[i]))
                                               : number(all, i == Z ? 0 : 1);
    result.is_flat = is_zero(result.of[Z]);
    return result;
}

static parts split(wf_workings *all, wf_expression *e) {
    wf_expression *const *operands = e->operands.items;
    if (changes_only_type(e)) return split(all, operands[0]);
    if (is_literal(e) || (is_constructor(e) && takes_numbers(e))) return listed(all, e);
    if (e->kind == WF_IS_FIELD && wf_can_be_read(e))
        return held_in(all, wf_working_for(all, WF_HOLDS_READ, e, NULL));
    if (!is_arithmetic(e)) {
        const char *name = e->kind == WF_IS_VARIABLE ? e->variable->name : wf_type_name(e->type);
        return held_in(all, wf_working_for(all, WF_HOLDS_PARTS, rewrite(all, e), name));
    }
    if (e->kind == WF_IS_BINARY) return calculate(all, operands[0], e->op, operands[1]);
    if (wf_is_helper(e, "normalize")) return normalized(all, split(all, operands[0]));
    wf_expression *degrees = named(all, rewrite(all, operands[0]), "degrees");
    return (parts){{call(all, "float.cos", degrees), call(all, "float.sin", degrees),
                    number(all, 0), number(all, 0)},
                   true};
}

static wf_expression *assembled(wf_workings *all, wf_expression *e, bool is_planar) {
    parts each = split(all, e);
    int count = wf_part_count(e->type.kind);
    bool has_no_z = is_zero(each.of[Z]) && !signbit(each.of[Z]->value.number);
    if (count == 3 && (has_no_z || (is_planar && each.is_flat))) count = 2;
    wf_expression *whole = wf_expression_helper(all->arena, wf_type_name(e->type), e->type, NULL);
    const char *letters = e->type.kind == WF_COLOR ? "rgba" : "xyz";
    // A long part reads better on a line of its own.
    for (int i = 0; i < count; i++)
        wf_expression_add(
            all->arena, whole,
            each.of[i]->height < 3
                ? each.of[i]
                : named(all, each.of[i], wf_arena_format(all->arena, "new_%c", letters[i])));
    return whole;
}

static bool is_length(const wf_expression *e) {
    return !e->impure && (wf_is_helper(e, "length") || wf_is_helper(e, "distance")) &&
           e->type.kind == WF_FLOAT;
}

static wf_expression *square_of(wf_workings *all, const wf_expression *length) {
    wf_expression *const *operands = length->operands.items;
    parts vector = length->operands.count == 1
                       ? split(all, operands[0])
                       : calculate(all, operands[1], WF_SUBTRACT, operands[0]);
    return squared_length(all, &vector);
}

// Several numbers have the same root. This gives the greatest or least of those of `root`.
static double square_at_edge(double root, bool greatest) {
    double square = root * root, outward = greatest ? INFINITY : 0;
    while (sqrt(nextafter(square, outward)) == root) square = nextafter(square, outward);
    return square;
}

// Comparing a length or an `abs` with a limit needs no call. NULL for any other comparison.
static wf_expression *against_limit(wf_workings *all, const wf_expression *e) {
    wf_expression *measure = e->operands.items[0], *limit = e->operands.items[1];
    if (e->impure || !is_number(limit)) return NULL;
    bool is_below = e->op == WF_LESS || e->op == WF_LESS_EQUAL;
    double root = is_literal(limit) ? wf_value_number(limit->value) : 0;
    if (is_length(measure) && root > 1e-100 && root < 1e100) {
        bool greatest = e->op == WF_LESS_EQUAL || e->op == WF_GREATER;
        return binary(all, square_of(all, measure), e->op,
                      number(all, square_at_edge(root, greatest)));
    }
    if (!wf_is_helper(measure, "abs") || measure->operands.items[0]->type.kind != WF_FLOAT)
        return NULL;
    wf_expression *signed_measure = named(all, rewrite(all, measure->operands.items[0]), "offset");
    limit = named(all, as_float(all, rewrite(all, limit)), "bound");
    wf_expression *opposite =
        is_literal(limit) ? number(all, -limit->value.number)
                          : wf_expression_new(all->arena, WF_IS_NEGATE, limit->type, limit, NULL);
    return logical(all, binary(all, signed_measure, e->op, limit), is_below ? WF_IS_AND : WF_IS_OR,
                   binary(all, opposite, e->op, signed_measure));
}

// Between floats, C decides about NaN and the two zeros, unless a constant rules those out.
static bool is_plain_bound(const wf_expression *e, wf_type type) {
    if (type.kind == WF_INTEGER) return true;
    return is_literal(e) && !is_zero(e) && !isnan(wf_value_number(e->value));
}

static wf_expression *bounded(wf_workings *all, wf_expression *e, wf_operator op,
                              wf_expression *bound, wf_type type) {
    e = named(all, type.kind == WF_FLOAT ? as_float(all, e) : e, "amount");
    bound = named(all, type.kind == WF_FLOAT ? as_float(all, bound) : bound, "bound");
    return choice(all, binary(all, e, op, bound), e, bound);
}

// A pure function of numbers, whose operands have been rewritten.
static wf_expression *of_numbers(wf_workings *all, wf_expression *e) {
    wf_expression *const *operands = e->operands.items;
    bool is_min = wf_is_helper(e, "min");
    if (!e->impure && (is_min || wf_is_helper(e, "max")) && e->operands.count == 2)
        for (int i = 1; i >= 0; i--)
            if (is_plain_bound(operands[i], e->type))
                return bounded(all, operands[!i], is_min ? WF_LESS : WF_GREATER, operands[i],
                               e->type);
    if (!e->impure && e->operands.count == 3 && wf_is_helper(e, "clamp") &&
        is_plain_bound(operands[1], e->type) && is_plain_bound(operands[2], e->type))
        return bounded(all, bounded(all, operands[0], WF_GREATER, operands[1], e->type), WF_LESS,
                       operands[2], e->type);
    e->name = wf_is_helper(e, "sqrt")
                  ? "square_root"
                  : wf_arena_format(all->arena, "%s.%s", wf_type_name(e->type), e->name);
    return e;
}

static wf_expression *rewrite(wf_workings *all, wf_expression *e) {
    if (e->kind == WF_IS_CONDITION || !e->operands.count) return e;
    wf_expression *first = e->operands.items[0];
    if (wf_can_be_read(e) && !(e->kind == WF_IS_FIELD && wf_part_count(e->type.kind)))
        return wf_expression_local(all->arena,
                                   wf_working_for(all, WF_HOLDS_READ, e, NULL)->names[0], e->type);
    if (e->kind == WF_IS_PART && wf_part_count(first->type.kind) && !e->impure)
        return split(all, first).of[wf_part_named(first->type.kind, e->name)];
    if (is_arithmetic(e) && !e->impure) return assembled(all, e, false);
    if (is_length(e)) return call(all, "square_root", square_of(all, e));
    bool is_ordering = e->kind == WF_IS_BINARY && wf_is_comparison(e->op) && e->op < WF_EQUAL;
    wf_expression *rewritten = is_ordering ? against_limit(all, e) : NULL;
    if (rewritten) return rewritten;
    rewritten = with_operands_rewritten(all, e);
    const wf_pure_function *pure = e->kind == WF_IS_HELPER ? wf_find_pure_function(e->name) : NULL;
    return pure && pure->formula && takes_numbers(e) ? of_numbers(all, rewritten) : rewritten;
}

wf_expression *wf_with_workings(wf_workings *all, wf_expression *e, bool is_planar) {
    wf_expression *place =
        e->kind == WF_IS_CONVERT && e->type.kind == WF_PLACE ? e->operands.items[0] : e;
    bool is_field = place->kind == WF_IS_FIELD && wf_part_count(place->type.kind);
    return is_planar && !e->impure && (is_arithmetic(place) || is_field)
               ? assembled(all, place, true)
               : rewrite(all, e);
}
