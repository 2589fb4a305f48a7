// Grapheme clusters, by Unicode's annex 29: what a reader takes for one character, such as a letter
// with its accents.
#pragma once

#include <stddef.h>

#include "base/unicode/properties.h"

// {0} is at the start of a text.
typedef struct wf_grapheme_walk {
    bool begun;
    wf_grapheme_class last;
    bool in_picture, in_flag;
} wf_grapheme_walk;

// Takes the next character, and gives whether it begins a cluster.
bool wf_grapheme_begins(wf_grapheme_walk *walk, wf_grapheme_class next);

// In UTF-8, the nearest boundary before a byte's index, or 0; and after it, or the end.
size_t wf_grapheme_before(const char *text, size_t index);
size_t wf_grapheme_after(const char *text, size_t index);
