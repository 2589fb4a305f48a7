// Bringing a game up to date: what its two forms, a folder and a packed file, have in common.
#pragma once

#include "cli/ship/cargo.h"
#include "cli/ship/draft.h"
#include "cli/ship/hosts.h"

typedef struct wf_update {
    wf_arena *arena;
    wf_report *report;
    const char *name; // The game's path, as the user gave it.
    wf_hosts hosts;
    wf_manifest manifest;
    wf_draft draft;
    const char *root; // Of the old game.
    wf_map sources;   // By hash, a wf_cargo_file on this machine that has those contents.
    wf_cargo changes; // The files that differ, each to be read from the draft's folder.
    int removals;
} wf_update;

// The hash of one of the old game's files, or NULL. Its contents then need no download.
const char *wf_update_survey(wf_update *update, const char *path);
// Surveys a file of the manifest, and adds it to the changes if it differs. Gives where it will be.
wf_cargo_file wf_update_compare(wf_update *update, const wf_manifest_file *file);
// Puts each change in the draft's folder. False after reporting why, as for all below.
bool wf_update_fetch(wf_update *update);
bool wf_update_fault(wf_update *update, const char *format, ...) WF_PRINTF(2);

bool wf_update_folder(wf_update *update);
bool wf_update_packed(wf_update *update);
