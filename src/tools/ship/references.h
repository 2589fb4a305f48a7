// The files that one of a game's files may be naming. Any string can be a path, since nodes and
// components of the game's own give it its meaning; comments and text for players cannot.
#pragma once

#include "model/table.h"
#include "tools/ship/file_kind.h"

// Clean paths from the game's folder, at most of which there is nothing. With WF_FILE_OTHER, the
// contents tell the kind.
wf_strings wf_file_references(wf_arena *arena, const char *root, const char *path,
                              wf_file_kind kind);
// The same for the cells of a table.
wf_strings wf_table_references(wf_arena *arena, const char *root, wf_table table);
