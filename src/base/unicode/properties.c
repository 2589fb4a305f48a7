#include "base/unicode/properties.h"

#include <stdlib.h>

wf_character_kind wf_kind_of_character(uint32_t code) {
    // No range is empty, so a low character is in one of the first few.
    int low = 0,
        high = code < (uint32_t)wf_character_range_count ? (int)code + 1 : wf_character_range_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(wf_character_ranges[middle] >> 8 <= code ? &low : &high) = middle;
    }
    return wf_character_kinds[wf_character_ranges[low] & 0xFF];
}

static int compare_brackets(const void *a, const void *b) {
    return (int)((const wf_bracket *)a)->code - (int)((const wf_bracket *)b)->code;
}

const wf_bracket *wf_bracket_of(uint32_t code) {
    return bsearch(&(wf_bracket){.code = code}, wf_brackets, (size_t)wf_bracket_count,
                   sizeof(wf_bracket), compare_brackets);
}
