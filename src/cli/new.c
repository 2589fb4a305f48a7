// `weft new`, and `weft schema`, which renews the part of a new game that serves a text editor.
#include <string.h>

#include "base/files.h"
#include "base/platform.h"
#include "cli/carried.h"
#include "cli/command.h"
#include "cli/identity.h"
#include "cli/json_schema.h"
#include "cli/outputs.h"
#include "tools/reference/reference.h"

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

static void write_definitions(wf_project *project, const char *folder) {
    wf_engine *engine = wf_project_engine(project, (wf_engine_desc){0});
    const wf_host *host = wf_engine_host(engine);
    const char *types = wf_arena_format(&project->arena, "%s/types", folder);
    wf_text components = {0};
    wf_write_json_schemas(project, host, folder);
    copy_files(project, wf_carried_files, "lua/types/", types);
    // The toolkits' source is their definition, and here `require "weft.maze"` finds it.
    copy_files(project, wf_embedded_files, "lib/",
               wf_arena_format(&project->arena, "%s/weft", types));
    wf_write_component_types(wf_world_schemas(host->world), &components);
    write_file(project, types, "components.lua", components.bytes, components.length);
    wf_text_free(&components);
    wf_engine_free(engine);
}

static const char *own_folder(wf_project *project) {
    return wf_arena_format(&project->arena, "%s/.weft", project->root);
}

// Unless the folder holds an earlier output, nothing may be where the definitions would go.
static bool takes_definitions(wf_project *project, const char *folder) {
    wf_arena *arena = &project->arena;
    const char *earlier = wf_arena_format(arena, "%s/game.schema.json", folder);
    if (wf_file_stamp(earlier) && wf_output_is_replaceable(earlier, WF_OUTPUT_SCHEMA)) return true;
    wf_strings files = wf_folder_list(arena, folder, "", ".schema.json");
    if (!files.count) files = wf_folder_tree(arena, folder, "types");
    if (files.count)
        wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL,
                      "\"%s\" holds \"%s\", which Weft did not write; give -o another folder, or "
                      "add --force",
                      folder, files.items[0]);
    return !files.count;
}

int wf_command_schema(const wf_arguments *arguments) {
    const char *folder = arguments->flags[WF_FLAG_INTO].text;
    wf_project project;
    bool opened = folder
                      ? wf_project_open(&project, arguments->path)
                      : wf_project_open_folder(&project, arguments->path ? arguments->path : ".");
    if (opened &&
        (!folder || arguments->flags[WF_FLAG_FORCE].text || takes_definitions(&project, folder)))
        write_definitions(&project, folder ? folder : own_folder(&project));
    return wf_project_close(&project);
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

int wf_command_new(const wf_arguments *arguments) {
    static const char settings[] = "src/cli/new/";
    const char *from = arguments->flags[WF_FLAG_FROM_GAME].text, *folder = arguments->path;
    wf_project project;
    wf_project_open(&project, NULL);
    project.root = folder;
    if (!*folder) wf_project_fault(&project, "the folder's name is empty");
    if (*folder && has_room(&project, settings)) {
        bool had_own_folder = wf_path_kind_of(own_folder(&project)) != WF_PATH_NONE;
        copy_game(&project, from ? from : "starter", folder);
        copy_files(&project, wf_carried_files, settings, folder);
        if (!project.report.errors) write_definitions(&project, own_folder(&project));
        if (project.report.errors) take_back(&project, settings, had_own_folder);
    }
    if (!project.report.errors)
        fprintf(stderr, "Made a game in \"%s\". Give that to weft run, weft edit or weft test.\n",
                folder);
    return wf_project_close(&project);
}
