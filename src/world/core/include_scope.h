// A scope is one use of a level file: the level itself, or an include. Private to the world.
#pragma once

#include "model/document.h"
#include "model/value.h"

// What is read once for a file, however often it is included.
typedef struct wf_level_file {
    const wf_document *document;
    const char *path; // It outlasts the document.
    const cJSON *entities, *includes;
    int entity_count;
    wf_map templates;
    bool listed;    // Its templates are known.
    bool including; // It is on the chain of includes being read.
} wf_level_file;

typedef struct wf_include_scope {
    const struct wf_include_scope *outer;
    wf_level_file *file; // NULL in a level with no file.
    const char *prefix;  // With those of the outer scopes.
    wf_xy offset;        // From the outer scope.
    int first, last;     // Its number, and that of the last scope inside it.
} wf_include_scope;

// A value in a map from entities' full names. It outlives the entity, so that a name does not come
// to mean another entity, further out, when its own is destroyed.
typedef struct wf_named {
    const wf_include_scope *scope;
    const char *name; // The key, in a world's map.
    union {
        wf_entity entity;
        struct wf_blueprint *blueprint;
    };
} wf_named;

bool wf_include_scope_contains(const wf_include_scope *scope, const wf_include_scope *inner);
// What a name means in a scope, or NULL. The NULL scope is the level's.
const wf_named *wf_include_scope_find(const wf_include_scope *scope, const wf_map *names,
                                      const char *name);
