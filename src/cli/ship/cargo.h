// The files that a game ships with, and the zip that holds them.
#pragma once

#include "base/archive.h"
#include "cli/project.h"

typedef struct wf_cargo_file {
    const char *path;
    const char *root, *source; // Where it is read from,
    const char *text;          // unless it was made for the occasion.
} wf_cargo_file;

typedef WF_ARRAY(wf_cargo_file) wf_cargo; // Sorted by path.

// Why a path cannot be that of a shipped file, or NULL if it can.
const char *wf_cargo_path_fault(const char *path);
bool wf_cargo_is_test(const char *path);
bool wf_cargo_read(const wf_cargo_file *file, wf_text *contents, wf_error *error); // Clears first.

// Checks the game, and lists its files but for `output` and what was packed or published before.
// False after reporting why.
bool wf_cargo_gather(wf_project *project, const char *output, wf_cargo *cargo);
// Checks the game again as `file` has it, in case it needs something that was left out.
bool wf_cargo_check_packed(wf_project *project, const char *file);

typedef struct wf_pack_desc {
    const char *file;   // Must not exist.
    const char *model;  // The file that it will replace, whose permissions it takes. May be NULL.
    const char *engine; // The executable that it starts with, if the seal has `engine_bytes`.
    wf_seal seal;
    bool uncompressed;
} wf_pack_desc;

// The bytes depend on nothing but the engine and the files' paths and contents. An executable
// leaves out the tests, which it could not run.
bool wf_cargo_pack(const wf_cargo *cargo, wf_pack_desc desc, wf_error *error);
