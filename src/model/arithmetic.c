#include "model/arithmetic.h"

#include <math.h>
#include <string.h>

const char *const wf_operator_symbols[WF_OPERATOR_COUNT + 1] = {
    "+", "-", "*", "/", "%", "<<", ">>", "&", "^", "|", "<", "<=", ">", ">=", "==", "!=", NULL};

const char *const wf_arithmetic_names[WF_REMAINDER + 1] = {"add", "sub", "mul", "div", "mod"};

static bool is_scalar(wf_type_kind kind) { return kind <= WF_STRING; }

static wf_type_kind number_kind(wf_type_kind left, wf_type_kind right) {
    return left <= WF_INTEGER && right <= WF_INTEGER ? WF_INTEGER : WF_FLOAT;
}

static wf_type_kind equality_kind(wf_type_kind left, wf_type_kind right) {
    if (left == right) return left;
    if (is_scalar(left) && is_scalar(right))
        return left == WF_STRING || right == WF_STRING ? WF_ANY : number_kind(left, right);
    return wf_part_count(left) == 3 && wf_part_count(right) == 3 ? WF_VECTOR : WF_NONE;
}

static wf_type_kind parts_kind(wf_operator op, wf_type_kind left, wf_type_kind right) {
    if (is_scalar(left)) return wf_part_count(right) ? right : WF_NONE;
    if (is_scalar(right)) return wf_part_count(left) ? left : WF_NONE;
    if (!wf_part_count(left) || wf_part_count(left) != wf_part_count(right)) return WF_NONE;
    if (left != right) return WF_POINT;
    return left == WF_POINT && op == WF_SUBTRACT ? WF_VECTOR : left;
}

wf_type_kind wf_operand_kind(wf_operator op, wf_type_kind left, wf_type_kind right) {
    if (op == WF_ADD && (left == WF_STRING || right == WF_STRING)) return WF_STRING;
    if (left == WF_ANY || right == WF_ANY) return WF_ANY;
    if (op == WF_EQUAL || op == WF_NOT_EQUAL) return equality_kind(left, right);
    if (!is_scalar(left) || !is_scalar(right))
        return op <= WF_REMAINDER ? parts_kind(op, left, right) : WF_NONE;
    if (wf_is_comparison(op) && left == WF_STRING && right == WF_STRING) return WF_STRING;
    return op > WF_REMAINDER && !wf_is_comparison(op) ? WF_INTEGER : number_kind(left, right);
}

wf_type wf_operand_type(wf_operator op, wf_type left, wf_type right) {
    wf_type_kind kind = wf_operand_kind(op, left.kind, right.kind);
    if (!wf_is_collection(kind)) return wf_type_of(kind);
    return wf_type_equal(left, right) ? left : wf_type_of(WF_NONE);
}

static int32_t calculate_integers(wf_operator op, int64_t a, int64_t b) {
    switch (op) {
    case WF_ADD: return wf_wrap(a + b);
    case WF_SUBTRACT: return wf_wrap(a - b);
    case WF_MULTIPLY: return wf_wrap(a * b);
    case WF_DIVIDE: return b ? wf_wrap(a / b) : 0;
    case WF_REMAINDER: return b ? wf_wrap(a % b) : 0;
    case WF_SHIFT_LEFT: return wf_wrap(a * (INT64_C(1) << (b & 31)));
    case WF_SHIFT_RIGHT: return wf_wrap(a >> (b & 31));
    case WF_BIT_AND: return wf_wrap(a & b);
    case WF_BIT_XOR: return wf_wrap(a ^ b);
    default: return wf_wrap(a | b);
    }
}

static double calculate_floats(wf_operator op, double a, double b) {
    switch (op) {
    case WF_ADD: return a + b;
    case WF_SUBTRACT: return a - b;
    case WF_MULTIPLY: return a * b;
    case WF_DIVIDE: return a / b;
    default: return fmod(a, b);
    }
}

static bool compare(wf_operator op, double a, double b) {
    switch (op) {
    case WF_LESS: return a < b;
    case WF_LESS_EQUAL: return a <= b;
    case WF_GREATER: return a > b;
    default: return a >= b;
    }
}

// A word equals no number, although it converts to 0: `event.value == "use"` is false for 0.
static bool text_equals_scalar(const char *text, wf_value scalar) {
    double number = 0;
    if (wf_leading_number(text, &number)) return number == wf_value_number(scalar);
    return scalar.kind == WF_BOOLEAN && wf_equal(text, scalar.boolean ? "true" : "false");
}

static bool equals(wf_value left, wf_value right) {
    switch (equality_kind(left.kind, right.kind)) {
    case WF_NONE: return left.kind == right.kind;
    case WF_ANY:
        return left.kind == WF_STRING ? text_equals_scalar(left.string, right)
                                      : text_equals_scalar(right.string, left);
    case WF_INTEGER:
    case WF_FLOAT: return wf_value_number(left) == wf_value_number(right);
    default: left.kind = right.kind; return wf_value_identical(left, right);
    }
}

static double part_of(const wf_value *value, int index) {
    if (value->kind == WF_FLOAT) return value->number;
    return wf_part_count(value->kind) ? value->parts[index] : wf_value_number(*value);
}

void wf_calculate_parts(wf_operator op, const wf_value *left, const wf_value *right,
                        wf_value *result) {
    *result = (wf_value){.kind = parts_kind(op, left->kind, right->kind)};
    for (int i = 0; i < wf_part_count(result->kind); i++) {
        double a = part_of(left, i), b = part_of(right, i);
        // Dividing one flat vector by another must not spoil z.
        result->parts[i] = i == 2 && a == 0 && b == 0 ? 0 : calculate_floats(op, a, b);
    }
}

bool wf_calculate(wf_operator op, wf_value left, wf_value right, wf_text *scratch,
                  wf_value *result) {
    if (left.kind == WF_NONE) left = wf_value_zero(wf_type_of(right.kind));
    if (right.kind == WF_NONE) right = wf_value_zero(wf_type_of(left.kind));
    wf_type_kind kind = wf_operand_kind(op, left.kind, right.kind);
    if (op == WF_EQUAL || op == WF_NOT_EQUAL) {
        *result = WF_BOOLEAN_VALUE(equals(left, right) == (op == WF_EQUAL));
    } else if (kind == WF_NONE) {
        return false;
    } else if (wf_is_comparison(op) && kind == WF_STRING) {
        int order = strcmp(left.string, right.string);
        *result = WF_BOOLEAN_VALUE(compare(op, order, 0));
    } else if (wf_is_comparison(op)) {
        *result = WF_BOOLEAN_VALUE(compare(op, wf_value_number(left), wf_value_number(right)));
    } else if (kind == WF_STRING) {
        wf_text_clear(scratch);
        wf_value_write(left, scratch);
        wf_value_write(right, scratch);
        *result = WF_STRING_VALUE(wf_text_string(scratch));
    } else if (kind == WF_INTEGER) {
        *result = WF_INTEGER_VALUE(
            calculate_integers(op, wf_value_integer(left), wf_value_integer(right)));
    } else if (kind == WF_FLOAT) {
        *result =
            WF_FLOAT_VALUE(calculate_floats(op, wf_value_number(left), wf_value_number(right)));
    } else {
        wf_calculate_parts(op, &left, &right, result);
    }
    return true;
}
