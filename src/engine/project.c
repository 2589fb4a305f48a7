#include "engine/project.h"

#include <string.h>

#include "base/archive.h"
#include "base/packages.h"

bool wf_project_open(wf_project *project, const char *path) {
    *project = (wf_project){.report.stream = stderr, .path = path};
    wf_error error;
    if (!path || wf_game_locate(&project->arena, path, &project->root, &project->file, &error))
        return true;
    wf_project_fault(project, error.text);
    return false;
}

bool wf_project_open_folder(wf_project *project, const char *path) {
    if (!wf_project_open(project, path)) return false;
    if (!wf_archive_holds(project->root)) return true;
    wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL,
                  "\"%s\" is a packed game, which cannot be changed; unzip it first", path);
    return false;
}

int wf_project_close(wf_project *project) {
    int status = project->report.errors ? WF_EXIT_FAULT : WF_EXIT_SUCCESS;
    wf_report_free(&project->report);
    wf_arena_free(&project->arena);
    return status;
}

void wf_project_fault(wf_project *project, const char *message) {
    wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL, "%s", message);
}

void wf_project_output(wf_project *project, const char *file, const wf_text *text) {
    wf_error error;
    if (!file)
        fputs(wf_text_string(text), stdout);
    else if (!wf_file_replace(file, wf_text_string(text), text->length, &error))
        wf_project_fault(project, error.text);
}

void wf_project_save_picture(wf_project *project, const wf_canvas *canvas, const char *file) {
    wf_error error;
    if (!wf_canvas_save(canvas, file, &error)) wf_project_fault(project, error.text);
}

wf_engine *wf_project_engine(wf_project *project, wf_engine_desc desc) {
    desc.root = project->root;
    desc.report = &project->report;
    return wf_engine_new(&desc);
}

bool wf_project_file_is_lua(const wf_project *project) {
    return project->file && wf_equal(strrchr(project->file, '.'), ".lua");
}

wf_strings wf_project_levels(wf_project *project, const wf_game *game) {
    wf_arena *arena = &project->arena;
    wf_strings levels = wf_folder_list(arena, project->root, "levels", ".json");
    if (game->level && wf_strings_find(&levels, game->level) < 0)
        WF_PUSH_IN(arena, &levels, wf_arena_copy(arena, game->level));
    if (levels.count) return levels;
    wf_strings loose = wf_folder_list(arena, project->root, "", ".json");
    WF_EACH (file, &loose)
        if (!wf_equal(*file, "game.json") && !wf_game_has_table_in(game, *file))
            WF_PUSH_IN(arena, &levels, *file);
    return levels;
}

const char *wf_project_first_level(wf_project *project, const wf_game *game, wf_error *error) {
    if (game->level) return game->level;
    wf_strings levels = wf_project_levels(project, game);
    if (levels.count == 1) return levels.items[0];
    if (levels.count == 0)
        wf_fail(error, "\"%s\" has no level; put one in its levels/ folder", project->path);
    else
        wf_fail(error,
                "\"%s\" has %d levels; say which comes first in game.json, as in \"level\": \"%s\"",
                project->path, levels.count, levels.items[0]);
    return NULL;
}

wf_strings wf_project_chosen_levels(wf_project *project, const wf_game *game) {
    wf_strings levels = {0};
    if (project->file)
        WF_PUSH_IN(&project->arena, &levels, project->file);
    else
        levels = wf_project_levels(project, game);
    wf_error error;
    if (!levels.count && !project->report.errors && !wf_project_first_level(project, game, &error))
        wf_project_fault(project, error.text);
    if (project->file) return levels;
    wf_strings all = wf_game_files(&project->arena, project->root, "levels", ".json");
    WF_EACH (path, &all)
        if (wf_package_length(*path) && !wf_equal(*path, game->level))
            WF_PUSH_IN(&project->arena, &levels, *path);
    return levels;
}

const char *wf_project_named_level(wf_project *project, const char *path, wf_error *error) {
    if (wf_file_check(project->root, path, error))
        return wf_path_clean(&project->arena, path, error);
    const char *root = NULL, *file = NULL;
    wf_error ignored;
    bool found = wf_game_locate(&project->arena, path, &root, &file, &ignored);
    return found && wf_equal(root, project->root) ? file : NULL;
}

const char *wf_project_start_level(wf_project *project, const wf_game *game, const char *named) {
    if (!named && project->file) return project->file;
    wf_error error;
    const char *level = named ? wf_project_named_level(project, named, &error)
                              : wf_project_first_level(project, game, &error);
    // A game.json with faults may well have meant to name one.
    if (!level && (named || !project->report.errors)) wf_project_fault(project, error.text);
    return level;
}
