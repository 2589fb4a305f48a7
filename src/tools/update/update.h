// Bringing a game up to date: what its two forms, a folder and a packed file, have in common.
#pragma once

#include "tools/update/hosts.h"
#include "tools/update/shipped_files.h"
#include "tools/update/staging.h"

typedef struct wf_update_options {
    const char *path; // A game's folder, which need not exist, or a packed game.
    const char *const *hosts;
    int host_count;
    const uint64_t *stall_seconds; // NULL: the default.
} wf_update_options;

int wf_update_game(const wf_update_options *options); // Gives the exit status.

typedef struct wf_update {
    wf_arena *arena;
    wf_report *report;
    const char *name; // The game's path, as the user gave it.
    wf_hosts hosts;
    wf_manifest manifest;
    wf_manifest installed; // What the last update or `pack` wrote. Empty if neither did.
    const char *title;     // Of the old game. NULL if it has none.
    wf_seal seal;          // Of a packed one.
    wf_staging staging;
    const char *root;         // Of the old game.
    wf_map sources;           // By hash, a wf_shipped_file on this machine that has those contents.
    wf_shipped_files changes; // The files that differ, to be read from the staging folder.
    int removals;
} wf_update;

// The hash of one of the old game's files, or NULL. Its contents then need no download.
const char *wf_update_survey(wf_update *update, const char *path);
// Surveys a file of the manifest, and adds it to the changes if it differs. Gives where it will be.
wf_shipped_file wf_update_compare(wf_update *update, const wf_manifest_file *file);
// Puts each change in the staging folder. As for all below, false after reporting why, or with the
// hosts' `failure`.
bool wf_update_fetch(wf_update *update);
bool wf_update_fault(wf_update *update, const char *format, ...) WF_PRINTF(2);

void wf_update_read_identity(wf_update *update); // From the old game's game.json.
bool wf_update_accepts(void *user, const wf_manifest *offered, wf_error *error); // For `hosts`.
// Compares the two games' game.json, if the manifest cannot tell whether they are one game.
bool wf_update_check_identity(wf_update *update);

// Each form is first opened, which sets `root` and `installed`.
bool wf_update_open_folder(wf_update *update);
bool wf_update_folder(wf_update *update);
bool wf_update_open_packed(wf_update *update);
bool wf_update_packed(wf_update *update);
