#include "cli/ship/cargo.h"

#include <string.h>

#include "base/canonical.h"
#include "base/files.h"
#include "base/limits.h"
#include "cli/ship/draft.h"
#include "cli/ship/manifest.h"

const char *wf_cargo_path_fault(const char *path) {
    wf_arena arena = {0};
    wf_error ignored;
    const char *clean = wf_path_clean(&arena, path, &ignored), *fault = NULL;
    for (const char *at = path; *at; at++)
        if ((unsigned char)*at < ' ' || *at == ':' || *at == '\\')
            fault =
                "has a colon, a backslash or a control character, which not every system allows";
    if (!clean)
        fault = "leaves the game's folder";
    else if (!fault && (!*path || !wf_equal(clean, path)))
        fault = "is not in its plainest form";
    else if (*path == '.' || strstr(path, "/."))
        fault = "is that of a hidden file";
    wf_arena_free(&arena);
    return fault;
}

bool wf_cargo_is_test(const char *path) { return wf_starts_with(path, "tests/"); }

bool wf_cargo_read(const wf_cargo_file *file, wf_text *contents, wf_error *error) {
    wf_text_clear(contents);
    if (file->text) wf_text_add(contents, file->text);
    return file->text || wf_file_read(file->root, file->source, contents, error);
}

static void set_string(cJSON *object, const char *key, const char *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddStringToObject(object, key, value);
}

// A shipped game starts at the level that PATH named, and keeps the name that its saves go by.
// NULL if game.json already sees to both.
static const char *settle_game_json(wf_project *project, const wf_game *game) {
    bool names_level = project->file && !wf_equal(project->file, game->level);
    if (!names_level && game->is_titled) return NULL;
    const wf_document *document = game->site.document;
    cJSON *root = document ? cJSON_Duplicate(document->root, true) : cJSON_CreateObject();
    if (document)
        wf_json_keep_digits(root, document->text.bytes);
    else
        cJSON_AddNumberToObject(root, "format", WF_FORMAT);
    if (names_level) set_string(root, "level", project->file);
    set_string(root, "title", game->title);
    wf_text text = {0};
    wf_json_write(root, &text, NULL);
    cJSON_Delete(root);
    return wf_text_finish(&text, &project->arena);
}

static const char *read_game_json(wf_project *project) {
    wf_names names = {0};
    wf_report unheard = {0};
    wf_documents documents = {.root = project->root, .names = &names, .report = &unheard};
    wf_game game;
    wf_game_read(&game, &documents);
    wf_error error;
    if (!project->file && !wf_project_first_level(project, &game, &error))
        wf_project_fault(project, error.text);
    const char *text = settle_game_json(project, &game);
    wf_game_free(&game);
    wf_documents_close(&documents);
    wf_report_free(&unheard);
    wf_names_free(&names);
    return text;
}

static bool starts_with_any(const char *path, const wf_strings *starts) {
    WF_EACH (start, starts)
        if (wf_starts_with(path, *start)) return true;
    return false;
}

// The absolute paths, each with a slash at its end, of what must not be shipped.
static wf_strings find_outputs(wf_project *project, const wf_strings *paths, const char *output) {
    wf_arena *arena = &project->arena;
    wf_strings outputs = {0};
    output = wf_path_absolute(arena, output);
    if (output && strlen(output) > strlen(project->root))
        WF_PUSH_IN(arena, &outputs, wf_arena_format(arena, "%s/", output));
    WF_EACH (path, paths) {
        const char *file = wf_arena_format(arena, "%s/%s", project->root, *path);
        wf_seal seal;
        if (wf_seal_read(file, &seal))
            WF_PUSH_IN(arena, &outputs, wf_arena_format(arena, "%s/", file));
        else if (wf_equal(strrchr(*path, '/'), "/" WF_MANIFEST_NAME) &&
                 wf_manifest_detect(project->root, *path))
            WF_PUSH_IN(arena, &outputs, wf_arena_format(arena, "%s/", wf_path_above(arena, file)));
    }
    return outputs;
}

static void add_file(wf_project *project, const char *path, wf_cargo *cargo) {
    const char *fault = wf_cargo_path_fault(path);
    wf_error error;
    if (fault)
        wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL,
                      "the path \"%s\" %s; rename the file", path, fault);
    else if (!wf_file_check(project->root, path, &error))
        wf_report_add(&project->report, WF_WARNING, (wf_position){0}, NULL,
                      "a file is left out: %s", error.text);
    else
        WF_PUSH_IN(&project->arena, cargo, (wf_cargo_file){path, project->root, path, NULL});
}

bool wf_cargo_gather(wf_project *project, const char *output, wf_cargo *cargo) {
    wf_arena *arena = &project->arena;
    wf_project_check(project);
    const char *game_json = project->report.errors ? NULL : read_game_json(project);
    if (project->report.errors) return false;

    wf_strings paths = wf_folder_tree(arena, project->root, "");
    wf_strings outputs = find_outputs(project, &paths, output);
    if (game_json && wf_strings_find(&paths, "game.json") < 0)
        WF_PUSH_IN(arena, &paths, "game.json");
    wf_strings_sort(&paths);
    WF_EACH (path, &paths) {
        if (game_json && wf_equal(*path, "game.json"))
            WF_PUSH_IN(arena, cargo, (wf_cargo_file){.path = *path, .text = game_json});
        else if (!starts_with_any(wf_arena_format(arena, "%s/%s/", project->root, *path), &outputs))
            add_file(project, *path, cargo);
    }
    return !project->report.errors;
}

bool wf_cargo_check_packed(wf_project *project, const char *file) {
    wf_error error;
    project->file = NULL;
    project->root = wf_archive_open(&project->arena, file, &error);
    if (project->root) wf_project_check(project);
    if (!project->root)
        wf_project_fault(project, error.text);
    else if (project->report.errors)
        wf_project_fault(project, "the game has these faults as it would be shipped; hidden files "
                                  "are left out, and so is tests/ from an executable");
    return !project->report.errors;
}
