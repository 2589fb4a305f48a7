// The files of lua/, built into the program.
#pragma once

#include <stddef.h>

typedef struct wf_embedded_file {
    const char *path; // Relative to lua/.
    const char *bytes;
    size_t length;
} wf_embedded_file;

// Each is sorted by path, and ends with a NULL path. A packed game has only the first two.
extern const wf_embedded_file wf_embedded_files[]; // nodes/ and lib/.
extern const wf_embedded_file wf_font_files[];     // The built-in font, in parts.
extern const wf_embedded_file wf_test_files[], wf_editor_files[];
