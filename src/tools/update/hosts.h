// The places from which an update can be had: web addresses and folders.
#pragma once

#include "tools/update/http.h"
#include "tools/update/manifest.h"

typedef struct wf_host_address {
    const char *base;  // With no slash at its end. Messages show this alone,
    const char *query; // since this may hold a password. Empty, or with its "?".
} wf_host_address;

// Start with the first five members.
typedef struct wf_hosts {
    wf_arena *arena;
    wf_report *report;
    long stall_seconds;
    // Whether a manifest will do. One that will not counts as its host's failure.
    bool (*accepts)(void *user, const wf_manifest *manifest, wf_error *error);
    void *user;
    WF_ARRAY(wf_host_address) places; // One that fails goes to the back.
    wf_host_address origin;           // Of the manifest.
    const char *failure;              // Why the last host could not give what no other could.
    wf_http *http;
    wf_progress progress;
} wf_hosts;

// Adds a site as the user named it: with a slash or the manifest's name at its end, or neither.
void wf_hosts_add(wf_hosts *hosts, const char *place);
// These two try each host in turn, and warn of those that fail. If all do, they give false, and
// leave `failure` to be reported. The first adds the mirrors.
bool wf_hosts_get_manifest(wf_hosts *hosts, wf_manifest *manifest);
bool wf_hosts_get_file(wf_hosts *hosts, const wf_manifest_file *file, wf_text *contents);
// Replaces the manifest if there is a newer one behind its host's cache.
bool wf_hosts_renew_manifest(wf_hosts *hosts, wf_manifest *manifest);
void wf_hosts_close(wf_hosts *hosts);
