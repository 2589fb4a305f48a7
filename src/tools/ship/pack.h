// Making a game one executable, or a zip.
#pragma once

#include <stdbool.h>

typedef struct wf_pack_options {
    const char *path, *output;
    const char *key_file; // NULL: the key that is kept for the game.
    bool force;           // The output may replace a file of another kind.
} wf_pack_options;

int wf_pack(const wf_pack_options *options); // Gives the exit status.
