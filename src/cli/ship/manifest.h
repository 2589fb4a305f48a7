// A published game: manifest.json, and each file compressed and named after its contents.
// Games in players' hands read this, so keys may be added to it but never change their meaning.
#pragma once

#include "base/report.h"

#define WF_MANIFEST_NAME "manifest.json"

enum {
    WF_MAX_MANIFEST_BYTES = 32 * 1024 * 1024,
    WF_MAX_MANIFEST_FILES = 100000,
    WF_MAX_MIRRORS = 16
};

typedef struct wf_manifest_file {
    const char *path, *sha256;
    size_t size, compressed_size;
    bool was_found; // Only in a folder's own record: the file was there before any update.
} wf_manifest_file;

typedef struct wf_manifest {
    const char *version; // Of the Weft that published it.
    wf_strings mirrors;
    WF_ARRAY(wf_manifest_file) files; // Sorted by path.
} wf_manifest;

// Takes `text`. False after reporting why, under `name`.
bool wf_manifest_parse(wf_manifest *manifest, wf_arena *arena, const char *name, wf_text *text,
                       wf_report *report);
void wf_manifest_write(const wf_manifest *manifest, wf_text *text);
const wf_manifest_file *wf_manifest_find(const wf_manifest *manifest, const char *path);
bool wf_manifest_detect(const char *root, const char *path); // Of any format.

const char *wf_sha256(wf_arena *arena, const wf_text *contents); // In hexadecimal.
const char *wf_site_path(wf_arena *arena, const wf_manifest_file *file);
size_t wf_site_size_limit(const wf_manifest_file *file); // However it was compressed.
void wf_site_compress(const wf_text *contents, wf_text *compressed);
// False unless it gives exactly what the manifest says. It never makes more bytes than that.
bool wf_site_expand(const wf_manifest_file *file, const char *compressed, size_t length,
                    wf_text *contents, wf_error *error);
