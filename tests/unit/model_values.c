#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#include "model/arithmetic.h"

static void assert_text(wf_value value, const char *expected) {
    wf_text text = {0};
    assert_string_equal(wf_value_convert(value, wf_type_of(WF_STRING), &text).string, expected);
    wf_text_free(&text);
}

static void numbers_print_in_14_digits(void **state) {
    (void)state;
    assert_text(WF_FLOAT_VALUE(3), "3");
    assert_text(WF_FLOAT_VALUE(2.0 / 3), "0.66666666666667");
    assert_text(WF_FLOAT_VALUE(-0.0), "0");
    assert_text(WF_FLOAT_VALUE(-NAN), "nan");
    assert_text(WF_INTEGER_VALUE(INT32_MIN), "-2147483648");
    assert_text(WF_POINT_VALUE(1, -2.5), "(1, -2.5, 0)");
}

static void floats_truncate_and_wrap(void **state) {
    (void)state;
    assert_int_equal(wf_value_integer(WF_FLOAT_VALUE(-2.9)), -2);
    assert_int_equal(wf_value_integer(WF_FLOAT_VALUE(0x1p31)), INT32_MIN);
    assert_int_equal(wf_value_integer(WF_FLOAT_VALUE(0x1p63 + 0x1p20)), 1 << 20);
    assert_int_equal(wf_value_integer(WF_FLOAT_VALUE(NAN)), 0);
    assert_int_equal(wf_value_integer(WF_FLOAT_VALUE(-INFINITY)), 0);
}

static void a_string_gives_its_leading_decimal_number(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double number;
    } rows[] = {{" 12 apples", 12}, {"-.5", -0.5}, {"+3e2x", 300}, {"1e", 1}, {"0x10", 0},
                {"inf", 0},         {"-", 0},      {".", 0},       {"", 0}};
    for (int i = 0; i < WF_COUNT(rows); i++)
        assert_true(wf_value_number(WF_STRING_VALUE(rows[i].text)) == rows[i].number);
}

static void colors_have_six_or_eight_digits(void **state) {
    (void)state;
    wf_value color;
    assert_true(wf_color_parse("#FF0033", &color));
    assert_text(color, "(1, 0, 0.2, 1)");
    assert_true(wf_color_parse("#00000066", &color));
    assert_text(color, "(0, 0, 0, 0.4)");
    static const char *const refused[] = {"", "#", "#fff", "ff0033", "#ff003g", "#ff0033001"};
    for (int i = 0; i < WF_COUNT(refused); i++) assert_false(wf_color_parse(refused[i], &color));
}

static int32_t calculate(int32_t left, wf_operator op, int32_t right) {
    wf_value result;
    assert_true(wf_calculate(op, WF_INTEGER_VALUE(left), WF_INTEGER_VALUE(right), NULL, &result));
    return result.integer;
}

static void integers_have_no_undefined_cases(void **state) {
    (void)state;
    assert_int_equal(calculate(INT32_MIN, WF_DIVIDE, -1), INT32_MIN);
    assert_int_equal(calculate(INT32_MIN, WF_REMAINDER, -1), 0);
    assert_int_equal(calculate(1, WF_DIVIDE, 0), 0);
    assert_int_equal(calculate(-1, WF_SHIFT_LEFT, 63), INT32_MIN);
    assert_int_equal(calculate(INT32_MIN, WF_MULTIPLY, INT32_MIN), 0);
}

static void seconds_round_to_at_least_one_tick(void **state) {
    (void)state;
    assert_int_equal(wf_seconds_to_ticks(-1e300), 1);
    assert_int_equal(wf_seconds_to_ticks(0.125), 8);
    assert_true(wf_seconds_to_ticks(1e300) > INT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_print_in_14_digits),
        cmocka_unit_test(floats_truncate_and_wrap),
        cmocka_unit_test(a_string_gives_its_leading_decimal_number),
        cmocka_unit_test(colors_have_six_or_eight_digits),
        cmocka_unit_test(integers_have_no_undefined_cases),
        cmocka_unit_test(seconds_round_to_at_least_one_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
