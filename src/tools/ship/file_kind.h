// What a file is to a game, going by its name and, for JSON, by what it holds.
#pragma once

#include <cJSON.h>

#include "base/text.h"

typedef enum wf_file_kind {
    WF_FILE_OTHER,
    WF_FILE_MEDIA, // An image, a sound, an outline font or a translation, which names no other
                   // file.
    WF_FILE_LUA,
    WF_FILE_DOCUMENT, // game.json, a level, a template or a graph.
    WF_FILE_IMPORT,   // A Tiled file or a BMFont.
    WF_FILE_TABLE,    // Only game.json tells that a file is one.
    WF_FILE_LICENCE,
    WF_FILE_README
} wf_file_kind;

wf_file_kind wf_file_kind_of(const char *root, const char *path);
wf_file_kind wf_json_file_kind(const cJSON *root); // A document, an import or neither.
