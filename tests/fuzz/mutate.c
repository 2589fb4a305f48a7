// Changing an input by its bytes, words and lines, and deriving text from a grammar.
#include <ctype.h>
#include <string.h>

#include "fuzz.h"

int fuzz_below(fuzzer *f, int limit) {
    return limit > 0 ? (int)(wf_random_bits(&f->random) % (uint64_t)limit) : 0;
}

static const char *any_part(fuzzer *f, const char *list, const char *separator, bool first) {
    int count = 1;
    for (const char *at = list; (at = strstr(at, separator)); at++) count++;
    for (int skipped = first ? 0 : fuzz_below(f, count); skipped > 0; skipped--)
        list = strstr(list, separator) + strlen(separator);
    const char *end = strstr(list, separator);
    return wf_arena_slice(&f->scratch, list, end ? (size_t)(end - list) : strlen(list));
}

const char *fuzz_word(fuzzer *f, const char *words) { return any_part(f, words, " ", false); }

const char *fuzz_number(fuzzer *f) {
    if (fuzz_one_in(f, 2)) return fuzz_word(f, "0 0 1 1 2 3 4 5 8 16 90 -1 -2 0.5 0.02 2.5 -0.5");
    return fuzz_word(f, "31 32 255 256 360 1000 16384 16385 65535 100000 1000000 2097152 -100000 "
                        "268435455 999999999 -999999999 2147483647 2147483648 -2147483648 "
                        "3221225473 4294967295 9007199254740993 9223372036854775808 -0.0 0.000001 "
                        "1e-30 1e-320 1e12 1e19 1e39 1e160 1e308 -1e308");
}

void fuzz_splice(wf_text *text, size_t at, size_t removed, const char *bytes, size_t length) {
    wf_text result = {0};
    wf_text_add_bytes(&result, wf_text_string(text), at);
    wf_text_add_bytes(&result, bytes, length);
    wf_text_add_bytes(&result, wf_text_string(text) + at + removed, text->length - at - removed);
    wf_text_free(text);
    *text = result;
}

typedef struct span {
    const char *bytes;
    size_t at, length;
} span;

static bool in_word(char c) { return isalnum((unsigned char)c) || (c && strchr("_.-#", c)); }

static bool in_number(char c) { return isdigit((unsigned char)c) || c == '-'; }

static bool in_line(char c) { return c != '\n'; }

// The first run of such characters that reaches past a random place.
static span any_span(fuzzer *f, const wf_text *text, bool (*inside)(char)) {
    const char *bytes = wf_text_string(text);
    size_t end = (size_t)fuzz_below(f, (int)text->length + 1);
    while (end < text->length && !inside(bytes[end])) end++;
    size_t start = end;
    while (start && inside(bytes[start - 1])) start--;
    while (end < text->length && inside(bytes[end])) end++;
    if (inside == in_line && end < text->length) end++;
    return (span){bytes + start, start, end - start};
}

static span whole(const char *text) { return (span){text, 0, strlen(text)}; }

static void replace(wf_text *text, span old, span fresh) {
    fuzz_splice(text, old.at, old.length, fresh.bytes, fresh.length);
}

void fuzz_mutate_text(fuzzer *f, wf_text *input) {
    const wf_text *other = fuzz_one_in(f, 3) ? input : &FUZZ_ANY(f, f->seeds);
    span word = any_span(f, input, in_word), line = any_span(f, input, in_line);
    span number = any_span(f, input, in_number), spot = {.at = word.at};
    span byte = {.at = (size_t)fuzz_below(f, (int)input->length), .length = input->length > 0};
    char any_byte = (char)fuzz_below(f, 256);
    switch (fuzz_below(f, 14)) {
    case 0: replace(input, byte, (span){&any_byte, 0, 1}); break;
    case 1: replace(input, word, whole(fuzz_word(f, f->target->words))); break;
    case 2: replace(input, spot, whole(fuzz_word(f, f->target->words))); break;
    case 3: replace(input, word, any_span(f, other, in_word)); break;
    case 4: replace(input, word, whole("")); break;
    case 5: replace(input, line, whole("")); break;
    case 6: replace(input, line, any_span(f, other, in_line)); break;
    case 7: replace(input, (span){.at = line.at}, any_span(f, other, in_line)); break;
    case 8: replace(input, (span){.at = line.at}, line); break;
    default: replace(input, number, whole(fuzz_number(f))); break;
    }
}

void fuzz_mutate(fuzzer *f, wf_text *input) {
    if (!f->target->mutate || fuzz_one_in(f, 20) || !f->target->mutate(f, input))
        fuzz_mutate_text(f, input);
    wf_arena_free(&f->scratch);
}

const char *fuzz_derive(fuzzer *f, const fuzz_rule *grammar, char letter, int depth) {
    if (letter == '#') return fuzz_number(f);
    const fuzz_rule *rule = grammar;
    while (rule->letter && rule->letter != letter) rule++;
    if (!rule->letter) fuzz_fail("a grammar lacks a rule", (char[]){letter, 0});
    // A rule that names no other is only a list of words, and has no recursion to end.
    bool ends = strchr(rule->alternatives, '$') && (depth <= 0 || fuzz_one_in(f, 5));
    wf_text text = {0};
    for (const char *at = any_part(f, rule->alternatives, "¦", ends); *at; at++)
        if (*at == '$')
            wf_text_add(&text, fuzz_derive(f, grammar, *++at, depth - 1));
        else
            wf_text_add_bytes(&text, at, 1);
    return wf_text_finish(&text, &f->scratch);
}
