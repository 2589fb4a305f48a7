#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>

#include "base/json_writer.h"
#include "base/random.h"

static void assert_reads_back(double number, wf_text *text) {
    wf_text_clear(text);
    wf_write_number(&(wf_json_writer){.text = text}, number);
    cJSON *json = cJSON_Parse(text->bytes);
    double read = 1;
    assert_true(wf_read_number(json, &read));
    if (isnan(number) ? !isnan(read) : read != number || signbit(read) != signbit(number))
        fail_msg("%.17g was written as %s", number, text->bytes);
    cJSON_Delete(json);
}

static void numbers_read_back_bit_for_bit(void **state) {
    (void)state;
    wf_text text = {0};
    const double edges[] = {0,      -0.0,      INFINITY, -INFINITY, NAN, 0x1p52 - 0.5,
                            0x1p53, 0x1p-1074, 1e308};
    for (int i = 0; i < WF_COUNT(edges); i++) assert_reads_back(edges[i], &text);
    for (int power = -90; power < 70; power++)
        for (int side = 0; side < 2; side++) {
            assert_reads_back(nextafter(ldexp(1, power), side ? INFINITY : 0), &text);
            assert_reads_back(nextafter(pow(10, power), side ? INFINITY : 0), &text);
        }
    wf_random random = {1};
    for (int i = 0; i < 200000; i++)
        assert_reads_back(ldexp(wf_random_unit(&random) - 0.5, i % 160 - 95), &text);
    wf_text_free(&text);
}

static void it_writes_compact_json(void **state) {
    (void)state;
    wf_text text = {0};
    wf_json_writer writer = {.text = &text};
    wf_write_begin_object(&writer);
    wf_write_begin_array(wf_write_key(&writer, "a\"b"));
    wf_write_number(&writer, -2.5);
    wf_write_integer(&writer, INT64_MIN);
    wf_write_string(&writer, "é\\\n");
    wf_write_bytes(&writer, "a\0b", 3);
    wf_write_string(&writer, "\xa9!");
    wf_write_end_array(&writer);
    wf_write_null(wf_write_key(&writer, "c"));
    wf_write_end_object(&writer);
    assert_string_equal(text.bytes, "{\"a\\\"b\":[-2.5,\"-9223372036854775808\",\"é\\\\\\u000a\","
                                    "{\"bytes\":\"610062\"},{\"bytes\":\"a921\"}],\"c\":null}");

    cJSON *json = cJSON_Parse(text.bytes);
    wf_arena arena = {0};
    int64_t integer = 0;
    size_t length = 0;
    assert_false(wf_read_integer(cJSON_GetArrayItem(json->child, 0), &integer));
    assert_true(wf_read_integer(cJSON_GetArrayItem(json->child, 1), &integer));
    assert_true(integer == INT64_MIN);
    assert_memory_equal(wf_read_string(cJSON_GetArrayItem(json->child, 3), &arena, &length), "a\0b",
                        4);
    assert_int_equal(length, 3);
    wf_arena_free(&arena);
    cJSON_Delete(json);
    wf_text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_read_back_bit_for_bit),
                                       cmocka_unit_test(it_writes_compact_json)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
