// The files that the commands hand out: the games that `weft new` starts from, and what helps a
// text editor. Paths are from the top of the source tree.
#pragma once

#include "base/embedded.h"
#include "base/text.h"

extern const wf_embedded_file wf_carried_files[]; // Ends with a NULL path.

static inline const wf_embedded_file *wf_carried(const char *path) {
    const wf_embedded_file *file = wf_carried_files;
    while (file->path && !wf_equal(file->path, path)) file++;
    return file;
}
