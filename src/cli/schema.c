#include "base/files.h"
#include "base/platform.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "tools/new_game/new_game.h"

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
        wf_write_definitions(&project, folder);
    return wf_project_close(&project);
}
