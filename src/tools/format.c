#include "tools/format.h"

#include <string.h>

#include "base/canonical.h"
#include "base/packages.h"

// Tiled's JSON files have no "format", and are not Weft's to rewrite.
static bool is_foreign(const wf_text *text) {
    cJSON *root = cJSON_Parse(wf_text_string(text));
    bool foreign = !cJSON_HasObjectItem(root, "format") &&
                   (cJSON_HasObjectItem(root, "tilewidth") || cJSON_HasObjectItem(root, "object"));
    cJSON_Delete(root);
    return foreign;
}

static void write_canonical(wf_project *project, const char *path, const wf_text *old,
                            wf_text *canonical) {
    wf_text copy = {0};
    wf_text_add_bytes(&copy, wf_text_string(old), old->length);
    wf_document *document = wf_document_parse(path, &copy, &project->report);
    if (!document) return;
    wf_json_keep_digits(document->root, document->text.bytes);
    wf_json_write(document->root, canonical, NULL);
    wf_document_free(document);
}

// Gives whether the file differs from its canonical text.
static bool format_file(wf_project *project, const char *path, bool rewrite) {
    wf_text old = {0}, canonical = {0};
    wf_error error;
    if (!wf_file_read(project->root, path, &old, &error))
        wf_project_fault(project, error.text);
    else if (project->file || !is_foreign(&old))
        write_canonical(project, path, &old, &canonical);
    bool differs = canonical.length && !wf_equal(old.bytes, canonical.bytes);
    const char *file = wf_arena_format(&project->arena, "%s/%s", project->root, path);
    if (differs && rewrite && !wf_file_replace(file, canonical.bytes, canonical.length, &error))
        wf_project_fault(project, error.text);
    else if (differs)
        puts(path);
    wf_text_free(&old);
    wf_text_free(&canonical);
    return differs;
}

static void add_documents(wf_project *project, wf_strings found, wf_strings *paths) {
    wf_map listed = {.arena = &project->arena};
    WF_EACH (path, paths) wf_map_set(&listed, *path, *path);
    WF_EACH (path, &found)
        if (wf_equal(strrchr(*path, '.'), ".json") && !wf_map_get(&listed, *path))
            WF_PUSH_IN(&project->arena, paths, *path);
}

static bool declares_node(const char *root, const char *path) {
    wf_text text = {0};
    wf_error ignored;
    wf_file_read(root, path, &text, &ignored);
    cJSON *json = cJSON_Parse(wf_text_string(&text));
    bool declares = cJSON_HasObjectItem(json, "format") && cJSON_HasObjectItem(json, "node");
    cJSON_Delete(json);
    wf_text_free(&text);
    return declares;
}

// Any other JSON in nodes/ is the Lua's own.
static wf_strings graph_nodes_beside_lua(wf_project *project) {
    wf_strings found = {0}, folders = wf_game_folders(&project->arena, project->root, "nodes");
    WF_EACH (folder, &folders) {
        wf_strings paths = wf_folder_tree(&project->arena, project->root, *folder);
        WF_EACH (path, &paths)
            if (declares_node(project->root, *path)) WF_PUSH_IN(&project->arena, &found, *path);
    }
    return found;
}

static wf_strings documents_of(wf_project *project) {
    static const char *const folders[] = {"levels", "templates", "graphs"};
    wf_strings paths = {0};
    wf_error ignored;
    // A project takes its game.json to mean the whole game.
    const char *only = wf_equal(strrchr(project->path, '.'), ".json") && !project->file
                           ? "game.json"
                           : project->file;
    if (only || wf_file_check(project->root, "game.json", &ignored))
        WF_PUSH_IN(&project->arena, &paths, only ? only : "game.json");
    if (only) return paths;
    wf_report unheard = {0};
    wf_names names = {0};
    wf_documents documents = {.root = project->root, .names = &names, .report = &unheard};
    wf_game game;
    wf_game_read(&game, &documents);
    add_documents(project, wf_project_levels(project, &game), &paths);
    for (int i = 0; i < WF_COUNT(folders); i++) {
        wf_strings all = wf_game_folders(&project->arena, project->root, folders[i]);
        WF_EACH (folder, &all)
            add_documents(project, wf_folder_tree(&project->arena, project->root, *folder), &paths);
    }
    add_documents(project, graph_nodes_beside_lua(project), &paths);
    wf_game_free(&game);
    wf_documents_close(&documents);
    wf_names_free(&names);
    wf_report_free(&unheard);
    return paths;
}

bool wf_project_format(wf_project *project, bool rewrite) {
    bool differs = false;
    wf_strings paths = documents_of(project);
    WF_EACH (path, &paths) differs |= format_file(project, *path, rewrite);
    return differs;
}
