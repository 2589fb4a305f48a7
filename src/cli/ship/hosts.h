// The places from which an update can be had: web addresses and folders.
#pragma once

#include "cli/ship/http.h"
#include "cli/ship/manifest.h"

// Start with the first three members.
typedef struct wf_hosts {
    wf_arena *arena;
    wf_report *report;
    long stall_seconds;
    wf_strings places; // One that fails goes to the back.
    wf_http *http;
    wf_progress progress;
} wf_hosts;

// Adds a site as the user named it: with a slash or the manifest's name at its end, or neither.
void wf_hosts_add(wf_hosts *hosts, const char *place);
// These two try each host in turn, and give false after reporting why. The first adds the mirrors.
bool wf_hosts_get_manifest(wf_hosts *hosts, wf_manifest *manifest);
bool wf_hosts_get_file(wf_hosts *hosts, const wf_manifest_file *file, wf_text *contents);
void wf_hosts_close(wf_hosts *hosts);
