// A JSON file that knows where each of its items stands, so that a fault can name its place.
#pragma once

#include <cJSON.h>

#include "model/schema.h"

typedef struct wf_document {
    const char *path; // Interned, so a position outlives the document.
    wf_text text;
    wf_integers line_starts;
    cJSON *root;
    // If given, the document has no text: it was made from other files, and each item's `valueint`
    // is its index here. An entity's `valuedouble` is the id of its object in a map.
    wf_position *places;
    const wf_map *records; // Those that its declarations may name. May be NULL.
} wf_document;

// What reading needs in order to report a fault.
typedef struct wf_site {
    wf_report *report;
    const wf_document *document;
    const char *about; // Such as `entity "gate", script "open"`. May be NULL.
} wf_site;

// Takes `text`. Reports what is wrong with it, and gives NULL, unless it is a JSON object with a
// "format" that this version reads.
wf_document *wf_document_parse(const char *path, wf_text *text, wf_report *report);
// The same for another program's file, which may be any JSON. Its fault is given back.
wf_document *wf_document_parse_foreign(const char *path, wf_text *text, wf_position *place,
                                       wf_error *error);
void wf_document_free(wf_document *document);
wf_position wf_document_position(const wf_document *document, const cJSON *item);
wf_position wf_document_key_position(const wf_document *document, const cJSON *member);

// A game's documents, each read once. Start with the first three members.
#define WF_BUILT_IN_LEVEL "weft:dialogue" // The one level that is no file of the game.

typedef struct wf_documents {
    const char *root;
    wf_names *names;
    wf_report *report;
    wf_map open;
    WF_ARRAY(wf_document *) drafted; // Made by a reader, and closed with those that are open.
    const wf_map *records;           // For each document that is opened. May be NULL.
    const wf_map *unsaved; // By path, the text that takes the place of a file's. May be NULL.
    const char *built_in;  // The text of WF_BUILT_IN_LEVEL. May be NULL.
    // Whether an asset that a document names can be used. NULL: any that exists will do. A model
    // that can, but lacks a texture, leaves a warning in `error`.
    bool (*inspect)(void *user, wf_name_kind kind, const char *path, wf_error *error);
    void *user;
} wf_documents;

// NULL after reporting why. A file that cannot be read is the fault of `item` at `asker`, the
// place that named it; both may be NULL. In a package, `asker` names it relative to that.
const wf_document *wf_documents_open(wf_documents *documents, const char *path,
                                     const wf_site *asker, const cJSON *item);
// As wf_file_check and wf_game_files, with those that are not saved yet.
bool wf_documents_have(const wf_documents *documents, const char *path, wf_error *error);
wf_strings wf_documents_in(const wf_documents *documents, const char *folder, wf_arena *arena);
void wf_documents_close(wf_documents *documents); // Frees them all. More may be opened later.

void wf_fault(const wf_site *site, const cJSON *item, const char *format, ...) WF_PRINTF(3);
void wf_warn(const wf_site *site, const cJSON *item, const char *format, ...) WF_PRINTF(3);
void wf_site_report(const wf_site *site, wf_severity severity, const cJSON *item,
                    const char *format, va_list arguments);
