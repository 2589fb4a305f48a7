// What the .gitignore files in a game, and above it in its repository, say of its files.
#pragma once

#include "engine/project.h"
#include "tools/ship/patterns.h"

typedef struct wf_gitignore {
    wf_arena *arena;
    const char *prefix; // From the top of the repository to the game: empty, or ending in a slash.
    wf_patterns patterns;
} wf_gitignore;

// Reads those that bear on `paths`, which are sorted, and reports any that cannot be read.
wf_gitignore wf_gitignore_read(wf_project *project, const wf_strings *paths);
bool wf_gitignore_names(const wf_gitignore *ignore, const char *path);
