#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "model/json.h"

static wf_document *parse(const char *json, size_t length, wf_report *report) {
    wf_text text = {0};
    wf_text_add_bytes(&text, json, length);
    return wf_document_parse("a.json", &text, report);
}

static void assert_at(wf_position position, int line, int column) {
    assert_int_equal(position.line, line);
    assert_int_equal(position.column, column);
}

static void positions_count_characters_on_any_kind_of_line(void **state) {
    (void)state;
    static const char json[] =
        "\xEF\xBB\xBF{\"format\":1,\r\n\"\u00E9\\\"\" : [ 1,\r  {}],\n\"z\":\n 2}";
    wf_report report = {0};
    wf_document *document = parse(json, sizeof json - 1, &report);
    const cJSON *array = wf_json_member(document->root, "\u00E9\"");
    assert_at(wf_document_position(document, document->root->child), 1, 11);
    assert_at(wf_document_key_position(document, array), 2, 1);
    assert_at(wf_document_position(document, array), 2, 9);
    assert_at(wf_document_position(document, array->child->next), 3, 3);
    assert_at(wf_document_position(document, array->next), 5, 2);
    wf_document_free(document);
    wf_report_free(&report);
}

static const char sample[] =
    "{\"format\":1,\"a\":[true,null,-1.5e3,\"\\ud83d\\ude00\\n\u00E9\"],\"b\":{\"c\":{}}}";

static void every_truncation_is_one_error(void **state) {
    (void)state;
    for (size_t length = 0; length < sizeof sample - 1; length++) {
        wf_report report = {0};
        assert_null(parse(sample, length, &report));
        assert_int_equal(report.errors, 1);
        wf_report_free(&report);
    }
}

static void a_damaged_file_is_read_or_reported(void **state) {
    (void)state;
    for (size_t at = 0; at < sizeof sample - 1; at++)
        for (int byte = 0; byte < 256; byte++) {
            char damaged[sizeof sample];
            memcpy(damaged, sample, sizeof sample);
            damaged[at] = (char)byte;
            wf_report report = {0};
            wf_document *document = parse(damaged, sizeof sample - 1, &report);
            assert_true(document || report.errors);
            wf_document_free(document);
            wf_report_free(&report);
        }
}

static void paths_are_cleaned_and_kept_inside(void **state) {
    (void)state;
    static const char *const outside[] = {"..", "../a", "a/../../a", "a\\..\\..\\a",
                                          "/a", "\\a",  "C:a"};
    wf_arena arena = {0};
    wf_error error;
    assert_string_equal(wf_path_clean(&arena, "./a//b\\..\\c.json", &error), "a/c.json");
    assert_string_equal(wf_path_clean(&arena, "a/../..b/c", &error), "..b/c");
    for (int i = 0; i < WF_COUNT(outside); i++)
        assert_null(wf_path_clean(&arena, outside[i], &error));
    wf_arena_free(&arena);
}

static void kill_self(int signal_number) {
    (void)signal_number;
    raise(SIGKILL);
}

static void a_kill_in_mid_write_leaves_the_old_file(void **state) {
    (void)state;
    wf_arena arena = {0};
    wf_error error;
    const char *folder = mkdtemp(wf_arena_copy(&arena, "saving.XXXXXX"));
    const char *path = wf_arena_format(&arena, "%s/a", folder);
    assert_true(wf_file_replace(path, "old", 3, &error));
    pid_t writer = fork();
    if (writer == 0) {
        signal(SIGXFSZ, kill_self);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, 5});
        _exit(wf_file_replace(path, "much newer", 10, &error));
    }
    int status = 0;
    waitpid(writer, &status, 0);
    assert_true(WIFSIGNALED(status));
    wf_text text = {0};
    assert_true(wf_file_read(folder, "a", &text, &error));
    assert_string_equal(text.bytes, "old");
    wf_strings files = wf_folder_list(&arena, folder, "", "");
    WF_EACH (file, &files) remove(wf_arena_format(&arena, "%s/%s", folder, *file));
    remove(folder);
    wf_text_free(&text);
    wf_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_count_characters_on_any_kind_of_line),
        cmocka_unit_test(every_truncation_is_one_error),
        cmocka_unit_test(a_damaged_file_is_read_or_reported),
        cmocka_unit_test(paths_are_cleaned_and_kept_inside),
        cmocka_unit_test(a_kill_in_mid_write_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
