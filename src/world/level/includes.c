// Walks a level's includes, making a scope for each. It reads no entity, so a level that would be
// past the limits is refused before any real work.
#include <string.h>

#include "base/limits.h"
#include "model/json.h"
#include "world/level/blueprint.h"

enum { LONGEST_PREFIX = 1 << 15 };

// A scope whose includes are being read.
typedef struct frame {
    wf_include_scope *scope;
    const cJSON *next_include;
} frame;

typedef struct walk {
    wf_level *level;
    WF_ARRAY(frame) frames;
    int64_t entities;
} walk;

static wf_site site_of(const walk *state, const wf_level_file *file) {
    return (wf_site){.report = state->level->store->documents->report, .document = file->document};
}

static wf_level_file *open_file(walk *state, const wf_document *document) {
    static const char *const keys[] = {"format",   "settings", "variables", "templates", "entities",
                                       "includes", "doc",      "comment",   NULL};
    wf_level_store *store = state->level->store;
    wf_level_file *file = wf_map_get(&store->files, document->path);
    if (file) return file;
    file = WF_NEW(&store->arena, wf_level_file, 1);
    *file = (wf_level_file){
        .document = document, .path = document->path, .templates.arena = &store->arena};
    wf_map_set(&store->files, document->path, file);

    wf_site site = site_of(state, file);
    wf_json_check_keys(&site, document->root, keys);
    file->entities = wf_json_array(&site, document->root, "entities");
    file->includes = wf_json_array(&site, document->root, "includes");
    file->entity_count = cJSON_GetArraySize(file->entities);
    const cJSON *variables = wf_json_array(&site, document->root, "variables");
    if (variables)
        WF_PUSH_IN(&store->arena, &state->level->variables, (wf_excerpt){document, variables});
    return file;
}

static void enter(walk *state, wf_include_scope scope) {
    wf_level_store *store = state->level->store;
    wf_include_scope *made = WF_NEW(&store->arena, wf_include_scope, 1);
    *made = scope;
    made->first = made->last = store->scopes.count;
    WF_PUSH_IN(&store->arena, &store->scopes, made);
    if (!scope.file) return;
    scope.file->including = true;
    state->entities += scope.file->entity_count;
    const cJSON *includes = scope.file->includes;
    WF_PUSH(&state->frames, (frame){made, includes ? includes->child : NULL});
}

static void refuse_cycle(const walk *state, const wf_site *site, const cJSON *item,
                         const wf_level_file *file) {
    if (wf_report_full(site->report)) return;
    wf_text chain = {0};
    WF_EACH (outer, &state->frames)
        if (chain.length || outer->scope->file == file)
            wf_text_format(&chain, "%s -> ", outer->scope->file->document->path);
    wf_fault(site, item, "the includes form a cycle: %s%s", wf_text_string(&chain),
             file->document->path);
    wf_text_free(&chain);
}

static double read_offset(walk *state, const wf_site *site, const cJSON *include, const char *key) {
    const cJSON *item = wf_json_member(include, key);
    const wf_field *field = wf_fields_find(wf_transform_component.schema.fields, key, NULL);
    wf_value value;
    wf_error error;
    if (!item ||
        !wf_json_value(site, item, wf_type_of(WF_FLOAT), &state->level->store->arena, &value))
        return 0;
    if (wf_field_accepts(field, value, &error)) return value.number;
    wf_fault(site, item, "%s", error.text);
    return 0;
}

// False if it is past a limit.
static bool read_include(walk *state, const wf_include_scope *outer, const cJSON *include) {
    static const char *const keys[] = {"level", "prefix", "x", "y", "doc", "comment", NULL};
    wf_level_store *store = state->level->store;
    wf_site site = site_of(state, outer->file);
    if (!wf_json_expect_object(&site, include, "an include")) return true;
    wf_json_check_keys(&site, include, keys);
    const char *path = wf_json_required_string(&site, include, "level");
    const char *prefix = wf_json_string(&site, include, "prefix");
    wf_include_scope scope = {.outer = outer, .prefix = outer->prefix};
    scope.offset.x = read_offset(state, &site, include, "x");
    scope.offset.y = read_offset(state, &site, include, "y");
    if (prefix && strlen(outer->prefix) + strlen(prefix) > LONGEST_PREFIX) {
        wf_fault(&site, include, "the prefixes of these includes pass the limit of %d bytes",
                 LONGEST_PREFIX);
        return false;
    }
    const cJSON *item = wf_json_member(include, "level");
    const wf_document *document =
        path ? wf_documents_open(store->documents, path, &site, item) : NULL;
    if (!document) return true;
    if (prefix) scope.prefix = wf_arena_format(&store->arena, "%s%s", outer->prefix, prefix);
    scope.file = open_file(state, document);
    if (scope.file->including)
        refuse_cycle(state, &site, item, scope.file);
    else
        enter(state, scope);
    return true;
}

static bool read_includes(walk *state) {
    for (int includes = 0; state->frames.count;) {
        frame *top = &state->frames.items[state->frames.count - 1];
        wf_include_scope *scope = top->scope;
        const cJSON *include = top->next_include;
        wf_site site = site_of(state, scope->file);
        if (state->entities > WF_MAX_ENTITIES) {
            wf_fault(&site, scope->file->entities, "too many entities: the limit is 1000000");
            return false;
        }
        if (!include) {
            scope->last = state->level->store->scopes.count - 1;
            scope->file->including = false;
            state->frames.count--;
            continue;
        }
        top->next_include = include->next;
        if (++includes > WF_MAX_INCLUDES) {
            wf_fault(&site, include, "too many includes: the limit is 10000, nested ones counted");
            return false;
        }
        if (!read_include(state, scope, include)) return false;
    }
    return true;
}

bool wf_level_read_scopes(wf_level *level, const wf_document *document) {
    walk state = {.level = level};
    enter(&state,
          (wf_include_scope){.file = document ? open_file(&state, document) : NULL, .prefix = ""});
    bool within_limits = read_includes(&state);
    WF_FREE(&state.frames);
    return within_limits;
}

void wf_level_find_includes(const wf_documents *documents, const char *path, wf_map *included) {
    wf_report unheard = {0};
    wf_documents own = {.root = documents->root,
                        .names = documents->names,
                        .report = &unheard,
                        .unsaved = documents->unsaved};
    wf_documents_open(&own, path, NULL, NULL);
    for (int i = 0; i < own.open.entries.count; i++) {
        const wf_document *document = own.open.entries.items[i].value;
        const cJSON *include = NULL, *includes = wf_json_member(document->root, "includes");
        if (i) wf_map_set(included, document->path, document->path);
        cJSON_ArrayForEach (include, includes) {
            const char *next = wf_json_text(include, "level");
            if (next) wf_documents_open(&own, next, &(wf_site){&unheard, document, NULL}, include);
        }
    }
    wf_documents_close(&own);
    wf_report_free(&unheard);
}

wf_strings wf_outermost_levels(const wf_documents *documents, const wf_strings *levels,
                               const char *first_level) {
    wf_map included = {0}, covered = {0};
    wf_strings outermost = {0};
    if (levels->count > 1)
        WF_EACH (path, levels) wf_level_find_includes(documents, *path, &included);
    // The second pass takes up what only a cycle includes.
    for (int pass = 0; pass < 2; pass++)
        WF_EACH (path, levels) {
            bool first = !pass && wf_equal(*path, first_level);
            if (!first && wf_map_get(pass ? &covered : &included, *path)) continue;
            WF_PUSH(&outermost, *path);
            wf_map_set(&covered, *path, *path);
            if (included.entries.count) wf_level_find_includes(documents, *path, &covered);
        }
    wf_map_free(&included);
    wf_map_free(&covered);
    return outermost;
}
