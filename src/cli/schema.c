#include "base/files.h"
#include "base/platform.h"
#include "cli/commands.h"
#include "tools/new_game/new_game.h"

static const wf_output_kind schema_output = {"a schema that Weft wrote", "{\"type\":\"object\",",
                                             .follows = "\"axes\":{\"type\":\"object\""};
static const wf_flag into_flag = {"-o", "DIR",
                                  .doc = "Write into this folder, not the game's .weft."};

// Unless the folder holds an earlier output, nothing may be where the definitions would go.
static bool takes_definitions(wf_project *project, const char *folder) {
    wf_arena *arena = &project->arena;
    const char *earlier = wf_arena_format(arena, "%s/game.schema.json", folder);
    if (wf_file_stamp(earlier) && wf_output_is_replaceable(earlier, &schema_output)) return true;
    wf_strings files = wf_folder_list(arena, folder, "", ".schema.json");
    if (!files.count) files = wf_folder_tree(arena, folder, "types");
    if (files.count)
        wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL,
                      "\"%s\" holds \"%s\", which Weft did not write; give -o another folder, or "
                      "add --force",
                      folder, files.items[0]);
    return !files.count;
}

static int run(const wf_arguments *arguments) {
    const char *folder = wf_flag_text(arguments, &into_flag);
    wf_project project;
    bool opened = folder
                      ? wf_project_open(&project, arguments->path)
                      : wf_project_open_folder(&project, arguments->path ? arguments->path : ".");
    if (opened && (!folder || wf_flag_is_given(arguments, &wf_force_flag) ||
                   takes_definitions(&project, folder)))
        wf_write_definitions(&project, folder);
    return wf_project_close(&project);
}

const wf_command wf_schema_command = {
    .name = "schema",
    .summary = "Write the JSON Schemas and Lua definitions of a game.",
    .doc = "They give a text editor completion, the game's own nodes and components included.\n"
           "With no PATH, it takes the current folder, or with -o no game at all.\n",
    .flags = {&into_flag, &wf_force_flag},
    .path_is_optional = true,
    .run = run,
};
