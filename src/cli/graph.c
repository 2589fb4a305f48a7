#include "cli/commands.h"
#include "tools/diagram/pictures.h"

static const wf_output_kind svg_output = {
    "a picture of graphs that Weft wrote",
    "<svg xmlns=", .follows = " xml:space=\"preserve\" font-family=\"'DejaVu Sans Mono', Menlo"};
static const wf_flag entity_flag = {"--entity", "NAME",
                                    .doc = "Draw the scripts of this entity or template."};
static const wf_flag script_flag = {"--script", "NAME", .doc = "Draw the scripts of this name."};

static int run(const wf_arguments *arguments) {
    const wf_output_file outputs[] = {{&wf_output_flag, &svg_output}};
    if (!wf_outputs_are_allowed(arguments, outputs, WF_COUNT(outputs))) return WF_EXIT_FAULT;
    wf_project project;
    if (!wf_project_open(&project, arguments->path)) return wf_project_close(&project);
    wf_engine *engine = wf_project_engine(&project, (wf_engine_desc){0});
    wf_picture_desc desc = {.whole_game = !project.file,
                            .owner = wf_flag_text(arguments, &entity_flag),
                            .script = wf_flag_text(arguments, &script_flag)};
    const wf_game *game = wf_engine_game(engine);
    desc.files =
        project.file ? wf_project_chosen_levels(&project, game) : wf_project_levels(&project, game);
    wf_diagrams diagrams = wf_engine_diagrams(engine, &desc, &project.arena);
    // A picture helps to find a fault, but an empty one must not replace a good one.
    if (diagrams.count || !project.report.errors) {
        wf_text svg = {0};
        wf_diagrams_write_svg(&diagrams, &svg);
        wf_project_output(&project, wf_flag_text(arguments, &wf_output_flag), &svg);
        wf_text_free(&svg);
    }
    wf_engine_free(engine);
    return wf_project_close(&project);
}

const wf_command wf_graph_command = {
    .name = "graph",
    .summary = "Draw the scripts as an SVG picture.",
    .doc = "PATH may also be a template or a graph file. Nodes with no \"at\" are laid out\n"
           "automatically. A script with faults is still drawn.\n",
    .flags = {&entity_flag, &script_flag, &wf_output_flag, &wf_force_flag},
    .run = run,
};
