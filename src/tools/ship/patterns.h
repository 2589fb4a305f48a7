// Patterns for paths, written as the lines of a .gitignore are.
#pragma once

#include "base/text.h"

typedef struct wf_pattern {
    const char *glob;
    const char *folder; // That it speaks for: empty, or with a slash at its end.
    bool is_negated, is_anchored, only_folders;
} wf_pattern;

typedef WF_ARRAY(wf_pattern) wf_patterns; // A later one overrules an earlier.

// A blank line or a comment adds nothing.
void wf_patterns_add(wf_patterns *patterns, wf_arena *arena, const char *folder, const char *line);
void wf_patterns_add_lines(wf_patterns *patterns, wf_arena *arena, const char *folder,
                           const char *text);

// By git's rule, in which nothing can be taken back out of an ignored folder. The path of a folder
// ends with a slash.
bool wf_patterns_ignore(const wf_patterns *patterns, const char *path);
// By the last pattern that fits the file or a folder above it, so that "!" always has its way.
bool wf_patterns_select(const wf_patterns *patterns, const char *path);
