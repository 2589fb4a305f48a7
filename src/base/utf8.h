// Reading text that may not be valid UTF-8, such as a file's name or a string from Lua.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WF_REPLACEMENT_CHARACTER = 0xFFFD };

// Gives the character at `*at` and steps past it. A byte that begins none gives the replacement.
static inline uint32_t wf_utf8_next(const char **at) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*at)++;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return WF_REPLACEMENT_CHARACTER;
    int more = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    uint32_t code = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return WF_REPLACEMENT_CHARACTER;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < smallest[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return WF_REPLACEMENT_CHARACTER;
    *at += more;
    return code;
}

// The length of the sequence at `at`, or 0 if it is not one.
static inline int wf_utf8_sequence_length(const char *at) {
    const char *next = at;
    bool replaced = wf_utf8_next(&next) == WF_REPLACEMENT_CHARACTER;
    return replaced && next == at + 1 ? 0 : (int)(next - at);
}

static inline int wf_utf8_count(const char *text) {
    int count = 0;
    for (; *text; count++) wf_utf8_next(&text);
    return count;
}

static inline bool wf_utf8_is_valid(const char *text) {
    while (*text && wf_utf8_sequence_length(text)) text += wf_utf8_sequence_length(text);
    return !*text;
}

// The index of the character before the one at `index`, or 0.
static inline size_t wf_utf8_before(const char *text, size_t index) {
    while (index && (text[--index] & 0xC0) == 0x80) continue;
    return index;
}

// Gives how many bytes it wrote.
static inline size_t wf_utf8_write(uint32_t code, char bytes[4]) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    for (size_t i = more; i; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(leads[more] | code);
    return more + 1;
}
