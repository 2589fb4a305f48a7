#include "cli/command.h"
#include "cli/outputs.h"
#include "engine/project.h"
#include "tools/diagram/pictures.h"

int wf_command_graph(const wf_arguments *arguments) {
    if (!wf_outputs_are_allowed(arguments, WF_OUTPUT_SVG)) return WF_EXIT_FAULT;
    wf_project project;
    if (!wf_project_open(&project, arguments->path)) return wf_project_close(&project);
    wf_engine *engine = wf_project_engine(&project, (wf_engine_desc){0});
    wf_picture_desc desc = {.whole_game = !project.file,
                            .owner = arguments->flags[WF_FLAG_ENTITY].text,
                            .script = arguments->flags[WF_FLAG_SCRIPT].text};
    const wf_game *game = &wf_engine_host(engine)->game;
    desc.files =
        project.file ? wf_project_chosen_levels(&project, game) : wf_project_levels(&project, game);
    wf_diagrams diagrams = wf_engine_diagrams(engine, &desc, &project.arena);
    // A picture helps to find a fault, but an empty one must not replace a good one.
    if (diagrams.count || !project.report.errors) {
        wf_text svg = {0};
        wf_diagrams_write_svg(&diagrams, &svg);
        wf_project_output(&project, arguments->flags[WF_FLAG_OUTPUT].text, &svg);
        wf_text_free(&svg);
    }
    wf_engine_free(engine);
    return wf_project_close(&project);
}
