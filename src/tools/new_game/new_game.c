#include "tools/new_game/new_game.h"

#include <string.h>

#include "base/files.h"
#include "base/platform.h"
#include "tools/carried.h"
#include "tools/reference/json_schema.h"
#include "tools/reference/reference.h"
#include "tools/ship/identity.h"

static void write_file(wf_project *project, const char *folder, const char *name, const char *bytes,
                       size_t length) {
    wf_error error;
    const char *file = wf_arena_format(&project->arena, "%s/%s", folder, name);
    if (!project->report.errors && !wf_file_replace(file, bytes, length, &error))
        wf_project_fault(project, error.text);
}

// `source` ends with a slash.
static void copy_files(wf_project *project, const wf_embedded_file *files, const char *source,
                       const char *folder) {
    for (const wf_embedded_file *file = files; file->path; file++)
        if (wf_starts_with(file->path, source))
            write_file(project, folder, file->path + strlen(source), file->bytes, file->length);
}

static void copy_game(wf_project *project, const char *name, const char *folder) {
    const char *source = wf_arena_format(&project->arena, "games/%s/", name);
    copy_files(project, wf_carried_files, source, folder);
    wf_text text = {0};
    wf_write_with_new_id(wf_carried(wf_arena_format(&project->arena, "%sgame.json", source))->bytes,
                         &text);
    write_file(project, folder, "game.json", text.bytes, text.length);
    wf_text_free(&text);
}

static const char *own_folder(wf_project *project) {
    return wf_arena_format(&project->arena, "%s/.weft", project->root);
}

void wf_write_definitions(wf_project *project, const char *folder) {
    if (!folder) folder = own_folder(project);
    wf_engine *engine = wf_project_engine(project, (wf_engine_desc){0});
    const char *types = wf_arena_format(&project->arena, "%s/types", folder);
    wf_text components = {0};
    wf_write_json_schemas(project, engine, folder);
    copy_files(project, wf_carried_files, "lua/types/", types);
    // The toolkits' source is their definition, and here `require "weft.maze"` finds it.
    copy_files(project, wf_embedded_files, "lib/",
               wf_arena_format(&project->arena, "%s/weft", types));
    wf_write_component_types(wf_engine_components(engine), &wf_engine_game(engine)->records,
                             &components);
    write_file(project, types, "components.lua", components.bytes, components.length);
    wf_text_free(&components);
    wf_engine_free(engine);
}

// Hidden files, such as those of version control, may be there, unless they would be replaced.
static bool has_room(wf_project *project, const char *source) {
    const char *folder = project->root, *in_the_way = NULL;
    wf_strings files = wf_folder_tree(&project->arena, folder, "");
    for (const wf_embedded_file *file = wf_carried_files; file->path; file++) {
        if (!wf_starts_with(file->path, source)) continue;
        const char *name = file->path + strlen(source);
        if (wf_file_stamp(wf_arena_format(&project->arena, "%s/%s", folder, name)))
            in_the_way = name;
    }
    if (files.count) in_the_way = files.items[0];
    if (in_the_way)
        wf_project_fault(project,
                         wf_arena_format(&project->arena,
                                         "\"%s\" already holds \"%s\"; give a new or empty folder",
                                         folder, in_the_way));
    return !in_the_way;
}

// Half a game would be in the way of the next try. All that is removed was absent before.
static void take_back(wf_project *project, const char *settings, bool had_own_folder) {
    wf_arena *arena = &project->arena;
    wf_strings files = wf_folder_tree(arena, project->root, "");
    for (const wf_embedded_file *file = wf_carried_files; file->path; file++)
        if (wf_starts_with(file->path, settings))
            WF_PUSH_IN(arena, &files, file->path + strlen(settings));
    WF_EACH (file, &files) remove(wf_arena_format(arena, "%s/%s", project->root, *file));
    if (!had_own_folder) wf_folder_remove(own_folder(project));
}

void wf_new_game(wf_project *project, const char *sample) {
    static const char settings[] = "src/tools/new_game/settings/";
    if (!has_room(project, settings)) return;
    bool had_own_folder = wf_path_kind_of(own_folder(project)) != WF_PATH_NONE;
    copy_game(project, sample, project->root);
    copy_files(project, wf_carried_files, settings, project->root);
    if (!project->report.errors) wf_write_definitions(project, NULL);
    if (project->report.errors) take_back(project, settings, had_own_folder);
}
