// A hidden folder beside a file or folder, in which its next version is made. One process at a time
// has it, and finds there what an interrupted one left.
#pragma once

#include "base/report.h"

typedef struct wf_staging {
    const char *target; // Absolute, with links followed. It need not exist.
    const char *folder;
    const char *next; // A path in the folder, at which there is nothing yet.
    int lock;
} wf_staging;

bool wf_staging_begin(wf_staging *staging, wf_arena *arena, const char *target, wf_error *error);
bool wf_staging_commit(const wf_staging *staging,
                       wf_error *error); // Renames `next` over the target.
// Removes the folder. If `keep` says so, what it holds besides `next` stays for another try.
void wf_staging_end(const wf_staging *staging, bool keep);

// A path as a target for staging. NULL if the folder that would hold it does not exist.
const char *wf_path_absolute(wf_arena *arena, const char *path);
bool wf_cannot(wf_error *error, const char *verb, const char *path); // Fails with errno's cause.
