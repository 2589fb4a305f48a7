// Where lines may break, by Unicode's annex 14, with its tailoring for numbers.
#pragma once

#include "base/unicode/properties.h"

typedef enum wf_break { WF_NO_BREAK, WF_MAY_BREAK, WF_MUST_BREAK } wf_break;

// Fills in the wf_break before each character.
void wf_find_line_breaks(const uint32_t *codes, int count, uint8_t *breaks);

static inline bool wf_ends_line(wf_line_class class) {
    return wf_is_among(class, WF_CLASS(WF_LB_BK) | WF_CLASS(WF_LB_CR) | WF_CLASS(WF_LB_LF) |
                                  WF_CLASS(WF_LB_NL));
}
