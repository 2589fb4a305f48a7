#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "model/arithmetic.h"
#include "model/schema.h"

static const wf_type integer = {.kind = WF_INTEGER}, integers = {WF_LIST, .element = &integer},
                     board = {WF_LIST, .element = &integers};
static const wf_type string = {.kind = WF_STRING}, strings = {WF_LIST, .element = &string},
                     pages = {WF_LIST, .element = &strings};

static void types_are_equal_by_structure(void **state) {
    (void)state;
    wf_type cell = wf_type_of(WF_INTEGER), row = {WF_LIST, .element = &cell};
    wf_type rows = {WF_LIST, .element = &row};
    assert_true(wf_type_equal(rows, board));
    assert_false(wf_type_equal(board, pages));
    assert_false(wf_type_equal(board, integers));
    assert_false(wf_type_equal(integers, integer));
    assert_true(wf_type_equal(wf_operand_type(WF_EQUAL, board, rows), board));
    assert_int_equal(wf_operand_type(WF_EQUAL, board, pages).kind, WF_NONE);
}

static void a_phrase_follows_the_nesting(void **state) {
    (void)state;
    assert_string_equal(wf_type_phrase(integer).text, "an integer");
    assert_string_equal(wf_type_phrase(board).text, "a list of lists of integers");
    assert_string_equal(wf_type_phrase(wf_type_named("points")).text, "a list of points");
    wf_type deep[40] = {integer};
    for (int i = 1; i < WF_COUNT(deep); i++) deep[i] = (wf_type){WF_LIST, .element = &deep[i - 1]};
    wf_phrase phrase = wf_type_phrase(deep[WF_COUNT(deep) - 1]);
    assert_int_equal(strlen(phrase.text), sizeof phrase.text - 1);
}

static void a_list_converts_as_its_elements_do(void **state) {
    (void)state;
    assert_true(wf_type_converts(board, pages));
    assert_true(wf_type_converts(board, wf_type_of(WF_ANY)));
    assert_false(wf_type_converts(board, integers));
    assert_false(wf_type_converts(integer, integers));
    assert_true(wf_type_converts(integers, string));
    assert_false(wf_type_converts(integers, wf_type_named("points")));
}

static void names_give_their_types_back(void **state) {
    (void)state;
    static const char *const names[] = {"boolean", "integer", "float",  "string", "color", "vector",
                                        "point",   "entity",  "points", "any",    "place"};
    for (int i = 0; i < WF_COUNT(names); i++)
        assert_string_equal(wf_type_name(wf_type_named(names[i])), names[i]);
    assert_string_equal(wf_type_name(board), "list");
    assert_int_equal(wf_type_named("list").kind, WF_NONE);
}

static void a_kind_of_setting_is_no_type(void **state) {
    (void)state;
    assert_int_equal(wf_type_named("condition").kind, WF_NONE);
    wf_field until = {.name = "until", .setting = WF_SETTING_CONDITION};
    assert_string_equal(wf_field_type_name(&until), "condition");
    assert_string_equal(wf_field_phrase(&until).text, "a condition");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_are_equal_by_structure),
        cmocka_unit_test(a_phrase_follows_the_nesting),
        cmocka_unit_test(a_list_converts_as_its_elements_do),
        cmocka_unit_test(names_give_their_types_back),
        cmocka_unit_test(a_kind_of_setting_is_no_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
