// Finding the graph files that declare nodes.
#include <string.h>

#include "api/context.h"
#include "api/modules.h"
#include "base/packages.h"
#include "engine/library.h"
#include "graph/graph.h"
#include "model/json.h"

typedef struct declared {
    wf_node_type *type;
    const wf_document *document;
} declared;

typedef WF_ARRAY(declared) declarations;

// The faults of any other graph are for whoever uses it to find.
static bool may_declare(const wf_documents *documents, const char *path) {
    wf_text text = {0};
    wf_error unreported;
    const char *unsaved = documents->unsaved ? wf_map_get(documents->unsaved, path) : NULL;
    if (!unsaved) wf_file_read(documents->root, path, &text, &unreported);
    const char *at = unsaved ? unsaved : wf_text_string(&text);
    bool found = false;
    while (!found && (at = strstr(at, "\"node\""))) {
        at += strlen("\"node\"");
        found = at[strspn(at, " \t\r\n")] == ':';
    }
    wf_text_free(&text);
    return found;
}

static bool is_candidate(const char *path) {
    return (wf_is_in_folder(path, "graphs/") || wf_is_in_folder(path, "nodes/")) &&
           wf_equal(strrchr(path, '.'), ".json");
}

static wf_strings candidates(const wf_documents *documents, wf_arena *arena) {
    static const char *const kinds[] = {"graphs", "nodes"};
    wf_strings paths = {0};
    for (int i = 0; i < WF_COUNT(kinds); i++) {
        wf_strings folders = wf_game_folders(arena, documents->root, kinds[i]);
        WF_EACH (folder, &folders) {
            wf_strings files = wf_folder_tree(arena, documents->root, *folder);
            WF_EACH (path, &files)
                if (is_candidate(*path)) WF_PUSH_IN(arena, &paths, *path);
        }
    }
    if (documents->unsaved)
        WF_EACH (entry, &documents->unsaved->entries)
            if (is_candidate(entry->key) && wf_strings_find(&paths, entry->key) < 0)
                WF_PUSH_IN(arena, &paths, entry->key);
    return paths;
}

static bool all_instant(const wf_simulation *sim, const wf_document *graph) {
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, wf_json_member(graph->root, "nodes")) {
        const char *name = wf_json_text(node, "type");
        const wf_node_type *type = name ? wf_map_get(&sim->node_types, name) : NULL;
        if (type && type->waits && !type->instant) return false;
        if (cJSON_IsTrue(wf_json_member(wf_json_member(node, "settings"), "wait"))) return false;
    }
    return true;
}

// One may be made of others.
static void find_instant(const wf_simulation *sim, const declarations *all) {
    for (bool changed = true; changed;) {
        changed = false;
        WF_EACH (each, all)
            if (!each->type->instant && all_instant(sim, each->document))
                changed = each->type->instant = true;
    }
}

// On a reload, a node keeps its address while its declaration stays, so that runs in it go on.
static wf_node_type *read_type(wf_simulation *sim, const wf_document *document, const wf_map *old) {
    wf_node_type *type = wf_graph_node_read(&(wf_site){sim->report, document, NULL}, &sim->arena);
    if (!type) return NULL;
    char *text = cJSON_PrintUnformatted(wf_json_member(document->root, "node"));
    type->declaration = wf_arena_format(&sim->arena, "%s %s", document->path, text);
    cJSON_free(text);
    wf_node_type *same = wf_map_get(old, type->name);
    if (!same || !wf_equal(same->declaration, type->declaration)) return type;
    *same = *type;
    return same;
}

void wf_load_graph_nodes(wf_simulation *sim, const wf_documents *like) {
    wf_arena scratch = {0};
    wf_documents documents = {like->root,
                              like->names,
                              like->report,
                              .records = like->records,
                              .unsaved = like->unsaved,
                              .inspect = like->inspect,
                              .user = like->user};
    wf_map old = sim->node_types;
    sim->node_types = (wf_map){0};
    WF_EACH (entry, &old.entries)
        if (!((const wf_node_type *)entry->value)->graph)
            wf_map_set(&sim->node_types, entry->key, entry->value);
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_getfield(L, LUA_REGISTRYINDEX, WF_NODE_FUNCTIONS);
    declarations all = {0};
    wf_strings paths = sim->root ? candidates(&documents, &scratch) : (wf_strings){0};
    WF_EACH (path, &paths) {
        const wf_document *document = may_declare(&documents, *path)
                                          ? wf_documents_open(&documents, *path, NULL, NULL)
                                          : NULL;
        wf_node_type *type = document ? read_type(sim, document, &old) : NULL;
        wf_error error;
        if (!type || !wf_claim_node_name(sim, type, &error)) {
            if (type && *error.text)
                wf_report_add(sim->report, WF_ERROR, type->position, NULL, "%s", error.text);
            continue;
        }
        wf_map_set(&sim->node_types, type->name, type);
        lua_pushcfunction(L, wf_l_run_graph);
        lua_setfield(L, -2, type->name);
        WF_PUSH_IN(&scratch, &all, (declared){type, document});
    }
    lua_pop(L, 1);
    find_instant(sim, &all);
    wf_map_free(&old);
    wf_documents_close(&documents);
    wf_arena_free(&scratch);
}
