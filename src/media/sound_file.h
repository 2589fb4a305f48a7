// Checking sound files, which needs no device.
#pragma once

#include "base/report.h"

typedef struct wf_sound_file {
    const char *failure; // NULL: it is whole.
    double seconds;
} wf_sound_file;

// A game's sounds, each checked once. Start with {.root = folder}.
typedef struct wf_sound_files {
    const char *root;
    wf_map checked;     // Of wf_sound_file, by path.
    wf_strings effects; // Those accepted as effects, which are worth decoding ahead of time.
    wf_arena arena;
} wf_sound_files;

// An effect is decoded whole, and so has a limit on its length. Music has none.
bool wf_sound_files_check(wf_sound_files *files, const char *path, bool is_music, wf_error *error);
void wf_sound_files_free(wf_sound_files *files);
