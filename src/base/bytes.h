// Reading binary files, with no way to run past their end.
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/text.h"

typedef struct wf_bytes {
    const uint8_t *start;
    size_t length;
} wf_bytes;

static inline wf_bytes wf_bytes_of(const wf_text *text) {
    return (wf_bytes){(const uint8_t *)wf_text_string(text), text->length};
}

static inline wf_bytes wf_bytes_after(wf_bytes bytes, uint64_t skipped) {
    if (skipped > bytes.length) skipped = bytes.length;
    return (wf_bytes){bytes.start + skipped, bytes.length - (size_t)skipped};
}

static inline bool wf_bytes_hold(wf_bytes bytes, size_t at, const char *mark) {
    return bytes.length >= at + strlen(mark) && memcmp(bytes.start + at, mark, strlen(mark)) == 0;
}

// In these two, bytes past the end count as zero.
static inline uint64_t wf_big_endian(wf_bytes bytes, size_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = at; i < at + size; i++)
        number = number << 8 | (i < bytes.length ? bytes.start[i] : 0);
    return number;
}

static inline uint64_t wf_little_endian(wf_bytes bytes, size_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = at + size; i > at; i--) number = number << 8 | wf_big_endian(bytes, i - 1, 1);
    return number;
}
