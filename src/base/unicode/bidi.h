// The order of text that runs both ways, by Unicode's annex 9. A character at an odd level runs
// from the right.
#pragma once

#include "base/unicode/properties.h"

enum { WF_LEVEL_OF_TEXT = -1 }; // That of a paragraph's first letter.

// Fills in the level of each character of one paragraph. Gives the paragraph's own: 0 or 1.
int wf_bidi_levels(const uint32_t *codes, int count, int base, uint8_t *levels);
// For one line of it: puts the spaces at its end, and its tabs, at the paragraph's level.
void wf_bidi_end_line(const uint32_t *codes, int count, int base, uint8_t *levels);
// Fills `order` with the indexes of a line's characters, or of its runs, from left to right.
void wf_bidi_order(const uint8_t *levels, int count, int *order);
