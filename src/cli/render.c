#include "tools/render.h"
#include "cli/commands.h"

static int run(const wf_arguments *arguments) {
    const wf_output_file outputs[] = {{&wf_output_flag, &wf_picture_output}};
    if (!wf_outputs_are_allowed(arguments, outputs, WF_COUNT(outputs))) return WF_EXIT_FAULT;
    wf_project project;
    if (wf_project_open(&project, arguments->path))
        wf_project_render(&project, wf_flag_text(arguments, &wf_output_flag));
    return wf_project_close(&project);
}

const wf_command wf_render_command = {
    .name = "render",
    .summary = "Draw a whole level or a Tiled map as a PNG picture.",
    .doc = "PATH may also be a Tiled map, in a game or not. The picture is at 1:1, with no\n"
           "camera or widgets, and transparent where nothing is drawn.\n",
    .flags = {&wf_output_flag, &wf_force_flag},
    .needs = &wf_output_flag,
    .run = run,
};
