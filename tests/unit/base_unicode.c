// Unicode's own tests of its algorithms, from the database that the tables were made of.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode/bidi.h"
#include "base/unicode/graphemes.h"
#include "base/unicode/line_breaks.h"

enum { MOST = 512, LONGEST_LINE = 16384, REMOVED = -1 };

static FILE *open_cases(const char *name) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", WF_UNICODE_FOLDER, name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    return file;
}

// Reads a field, and steps past its semicolon.
static int read_numbers(char **at, int base, int *numbers) {
    int count = 0;
    for (; *(*at += strspn(*at, " \t\n")) && **at != ';'; count++) {
        bool removed = **at == 'x';
        numbers[count] = removed ? REMOVED : (int)strtol(*at, at, base);
        *at += removed;
    }
    *at += **at == ';';
    return count;
}

static bool orders_as_given(char *at) {
    int codes[MOST], direction[MOST] = {0}, base[MOST] = {0}, expected[MOST] = {0},
                     visual[MOST] = {0}, order[MOST];
    uint8_t levels[MOST];
    int count = read_numbers(&at, 16, codes);
    read_numbers(&at, 10, direction);
    read_numbers(&at, 10, base);
    read_numbers(&at, 10, expected);
    read_numbers(&at, 10, visual);
    int found = wf_bidi_levels((uint32_t *)codes, count,
                               *direction == 2 ? WF_LEVEL_OF_TEXT : *direction, levels);
    wf_bidi_end_line((uint32_t *)codes, count, found, levels);
    wf_bidi_order(levels, count, order);
    for (int i = 0, shown = 0; i < count; i++) {
        if (expected[i] != REMOVED && expected[i] != levels[i]) return false;
        if (expected[order[i]] != REMOVED && visual[shown++] != order[i]) return false;
    }
    return found == *base;
}

// "× 0023 ÷ 0020 ÷". Gives the count.
static int read_boundaries(char *at, uint32_t *codes, bool *boundaries) {
    for (int count = 0;; count++) {
        boundaries[count] = strncmp(at, "÷", strlen("÷")) == 0;
        at += strlen("÷");
        if (*at != ' ') return count;
        codes[count] = (uint32_t)strtol(at, &at, 16);
        at++;
    }
}

static bool breaks_as_given(char *at) {
    uint32_t codes[MOST];
    bool expected[MOST];
    uint8_t breaks[MOST];
    int count = read_boundaries(at, codes, expected);
    wf_find_line_breaks(codes, count, breaks);
    for (int i = 0; i < count; i++)
        if (expected[i] != (breaks[i] != WF_NO_BREAK)) return false;
    return count > 0;
}

static bool clusters_as_given(char *at) {
    uint32_t codes[MOST];
    bool expected[MOST];
    wf_grapheme_walk walk = {0};
    int count = read_boundaries(at, codes, expected);
    for (int i = 0; i < count; i++)
        if (expected[i] != wf_grapheme_begins(&walk, wf_kind_of_character(codes[i]).grapheme))
            return false;
    return count > 0;
}

// `version` is that of the rules, where later ones have others.
static void pass_all(const char *name, const char *version, bool (*passes)(char *), int fewest) {
    static char line[LONGEST_LINE];
    FILE *file = open_cases(name);
    bool applies = fgets(line, sizeof line, file) && strstr(line, version);
    int cases = 0, failures = 0;
    while (applies && fgets(line, sizeof line, file)) {
        if (*line == '#' || *line == '\n') continue;
        cases++;
        if (!passes(line) && failures++ < 5) print_error("%s", line);
    }
    fclose(file);
    if (!applies) skip();
    print_message("%s: %d of %d\n", name, cases - failures, cases);
    assert_int_equal(failures, 0);
    assert_true(cases >= fewest);
}

static void text_is_ordered_both_ways(void **state) {
    (void)state;
    pass_all("BidiCharacterTest.txt", "", orders_as_given, 90000);
}

static void lines_break(void **state) {
    (void)state;
    pass_all("auxiliary/LineBreakTest.txt", "-15.0.", breaks_as_given, 7000);
}

static void characters_cluster(void **state) {
    (void)state;
    pass_all("auxiliary/GraphemeBreakTest.txt", "-15.0.", clusters_as_given, 600);
}

static void clusters_are_found_in_utf8(void **state) {
    (void)state;
    const char *text = "ae\u0301🇫🇷🇩🇪";
    static const size_t boundaries[] = {0, 1, 4, 12, 20};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(wf_grapheme_after(text, boundaries[i]), boundaries[i + 1]);
        assert_int_equal(wf_grapheme_before(text, boundaries[i + 1]), boundaries[i]);
    }
    assert_int_equal(wf_grapheme_after(text, 20), 20);
    assert_int_equal(wf_grapheme_before(text, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_ordered_both_ways),
        cmocka_unit_test(lines_break),
        cmocka_unit_test(characters_cluster),
        cmocka_unit_test(clusters_are_found_in_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
