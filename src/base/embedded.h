// The files of lua/, built into the program.
#pragma once

#include <stddef.h>

typedef struct wf_embedded_file {
    const char *path; // Relative to lua/.
    const char *bytes;
    size_t length;
} wf_embedded_file;

// Sorted by path, and ending with a NULL path.
extern const wf_embedded_file wf_embedded_files[];
