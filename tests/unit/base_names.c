#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/map.h"
#include "base/text.h"

static void a_map_keeps_its_order_as_it_grows(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    wf_arena arena = {0};
    wf_map map = {0};
    assert_null(wf_map_get(&map, ""));
    for (int i = 0; i < COUNT; i++) {
        const char *key = wf_arena_format(&arena, "%d", COUNT - i);
        wf_map_set(&map, key, key);
    }
    wf_map_set(&map, "5000", "replaced");
    assert_int_equal(map.entries.count, COUNT);
    assert_string_equal(map.entries.items[0].value, "replaced");
    for (int i = 1; i < COUNT; i++) {
        const char *key = wf_arena_format(&arena, "%d", COUNT - i);
        assert_string_equal(map.entries.items[i].key, key);
        assert_string_equal(wf_map_get(&map, key), key);
    }
    assert_null(wf_map_get(&map, "0"));
    wf_map_free(&map);
    wf_arena_free(&arena);
}

static void an_interned_name_is_one_copy(void **state) {
    (void)state;
    wf_names names = {0};
    char text[] = "door";
    const char *door = wf_intern(&names, text);
    text[0] = 'p';
    assert_ptr_not_equal(wf_intern(&names, text), door);
    assert_ptr_equal(wf_intern(&names, "door"), door);
    wf_names_free(&names);
}

static const char *nearest(const char *wanted) {
    static const char *const known[] = {"delay", "display", "speed"};
    wf_spelling spelling = {.wanted = wanted};
    for (int i = 0; i < WF_COUNT(known); i++) wf_spelling_offer(&spelling, known[i]);
    return spelling.best ? spelling.best : "";
}

static void only_a_near_spelling_is_offered(void **state) {
    (void)state;
    assert_string_equal(nearest("dealy"), "delay");
    assert_string_equal(nearest("SPEED"), "speed");
    assert_string_equal(nearest("displa"), "display");
    assert_string_equal(nearest("gravity"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_keeps_its_order_as_it_grows),
        cmocka_unit_test(an_interned_name_is_one_copy),
        cmocka_unit_test(only_a_near_spelling_is_offered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
