// The range of each integer in an expression. Lua's integers have 64 bits and floor their division,
// so a range that fits in 32 bits saves a wrap, and one without negatives saves a call.
#include <math.h>

#include "base/limits.h"
#include "graph/expression.h"

const wf_interval wf_any_integer = {INT32_MIN, INT32_MAX};
static const wf_interval unbounded = {-INFINITY, INFINITY};

bool wf_interval_fits(wf_interval interval) {
    return interval.low >= INT32_MIN && interval.high <= INT32_MAX;
}

wf_interval wf_interval_wrapped(wf_interval interval) {
    return wf_interval_fits(interval) ? interval : wf_any_integer;
}

// Past 2^52 a double no longer counts exactly.
static wf_interval span(double low, double high) {
    return low > -0x1p52 && high < 0x1p52 ? (wf_interval){low, high} : unbounded;
}

static wf_interval product(wf_interval a, wf_interval b) {
    if (isinf(a.low) || isinf(b.low)) return unbounded;
    double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    return span(fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s)));
}

static bool is_natural(wf_interval interval) {
    return interval.low >= 0 && interval.high <= INT32_MAX;
}

static wf_interval toward_zero(wf_interval a) {
    return (wf_interval){fmin(a.low, 0), fmax(a.high, 0)};
}

static wf_interval quotient(wf_interval a, wf_interval b) {
    if (b.low > 0) return toward_zero((wf_interval){trunc(a.low / b.low), trunc(a.high / b.low)});
    return b.low == 0 ? toward_zero(a) : wf_any_integer;
}

static wf_interval remainder_of(wf_interval a, wf_interval b) {
    double most = fmax(fmax(-b.low, b.high) - 1, 0);
    return toward_zero((wf_interval){fmax(a.low, -most), fmin(a.high, most)});
}

static wf_interval bitwise(wf_operator op, wf_interval a, wf_interval b) {
    if (op == WF_BIT_AND && (is_natural(a) || is_natural(b)))
        return (wf_interval){
            0, fmin(is_natural(a) ? a.high : INT32_MAX, is_natural(b) ? b.high : INT32_MAX)};
    if (is_natural(a) && is_natural(b))
        return (wf_interval){0, fmin(2 * fmax(a.high, b.high), INT32_MAX)};
    return wf_interval_fits(a) && wf_interval_fits(b) ? wf_any_integer : unbounded;
}

// +, -, *, << and the bitwise operators give the right low 32 bits from unwrapped operands.
static wf_interval binary(wf_operator op, wf_interval a, wf_interval b) {
    bool small_count = b.low >= 0 && b.high <= 31;
    switch (op) {
    case WF_ADD: return span(a.low + b.low, a.high + b.high);
    case WF_SUBTRACT: return span(a.low - b.high, a.high - b.low);
    case WF_MULTIPLY: return product(a, b);
    case WF_DIVIDE: return quotient(wf_interval_wrapped(a), wf_interval_wrapped(b));
    case WF_REMAINDER: return remainder_of(wf_interval_wrapped(a), wf_interval_wrapped(b));
    case WF_SHIFT_LEFT:
        return product(a, small_count ? (wf_interval){exp2(b.low), exp2(b.high)}
                                      : (wf_interval){1, 0x1p31});
    case WF_SHIFT_RIGHT: return toward_zero(wf_interval_wrapped(a));
    default: return bitwise(op, a, b);
    }
}

static wf_interval interval_of(const wf_expression *e, const wf_interval *known) {
    wf_expression *const *operands = e->operands.items;
    switch (e->kind) {
    case WF_IS_LITERAL: return (wf_interval){e->value.integer, e->value.integer};
    case WF_IS_VARIABLE:
        if (e->loose) return unbounded;
        return known && e->variable->scope == WF_SCOPE_SCRIPT ? known[e->variable->index]
                                                              : wf_any_integer;
    case WF_IS_NEGATE: return span(-operands[0]->interval.high, -operands[0]->interval.low);
    case WF_IS_BINARY: return binary(e->op, operands[0]->interval, operands[1]->interval);
    case WF_IS_CONVERT:
        return operands[0]->type.kind == WF_BOOLEAN ? (wf_interval){0, 1} : wf_any_integer;
    case WF_IS_HELPER: return wf_is_helper(e, "collection.sum") ? unbounded : wf_any_integer;
    case WF_IS_PART:
        return operands[0]->type.element ? (wf_interval){0, WF_MAX_ITEMS} : wf_any_integer;
    case WF_IS_CHOICE:
        return span(fmin(operands[1]->interval.low, operands[2]->interval.low),
                    fmax(operands[1]->interval.high, operands[2]->interval.high));
    default: return wf_any_integer;
    }
}

void wf_expression_measure(wf_expression *expression, const wf_interval *known) {
    // A condition is evaluated later, when nothing is known.
    if (expression->kind == WF_IS_CONDITION) known = NULL;
    WF_EACH (operand, &expression->operands) wf_expression_measure(*operand, known);
    if (expression->type.kind == WF_INTEGER) expression->interval = interval_of(expression, known);
}
