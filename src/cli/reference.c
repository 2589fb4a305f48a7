#include "tools/reference/reference.h"
#include "cli/commands.h"

enum { NODES, COMPONENTS, TYPES, MANUAL, BASH, ZSH, FISH };
static const char *const formats[] = {"nodes", "components", "types", "manual",
                                      "bash",  "zsh",        "fish",  NULL};

#define GENERATED "<!-- Written by `weft reference` from the declarations."
static const wf_output_kind kinds[] = {
    [NODES] = {"a reference of nodes", GENERATED, .follows = "\n# Nodes\n"},
    [COMPONENTS] = {"a reference of components", GENERATED, .follows = "\n# Components\n"},
    [TYPES] = {"a file of types that Weft wrote", .start = "---@meta\n-- Written by `weft "},
    [MANUAL] = {"Weft's manual page", .start = ".TH WEFT 1 "},
    [BASH] = {"Weft's completion for bash", .start = "_weft() {\n"},
    [ZSH] = {"Weft's completion for zsh", .start = "#compdef weft\n"},
    [FISH] = {"Weft's completion for fish", .start = "complete -c weft -n "},
};

static const wf_flag format_flag = {
    "--format", "KIND", .doc = "nodes (the default), components, types, manual, bash, zsh or fish.",
    .parse = wf_flag_parse_choice, .choices = formats};

static int run(const wf_arguments *arguments) {
    uint64_t format = wf_flag_number(arguments, &format_flag);
    const wf_output_file outputs[] = {{&wf_output_flag, &kinds[format]}};
    if (!wf_outputs_are_allowed(arguments, outputs, WF_COUNT(outputs))) return WF_EXIT_FAULT;
    wf_project project;
    if (!wf_project_open(&project, arguments->path)) return wf_project_close(&project);
    wf_engine *engine = wf_project_engine(&project, (wf_engine_desc){0});
    wf_text text = {0};
    switch (format) {
    case NODES:
        wf_write_node_reference(wf_engine_node_types(engine), &text);
        wf_write_function_reference(wf_engine_functions(engine), &text);
        break;
    case COMPONENTS: wf_write_component_reference(wf_engine_components(engine), &text); break;
    case MANUAL: wf_write_manual(&text); break;
    case BASH: wf_write_bash_completion(&text); break;
    case ZSH: wf_write_zsh_completion(&text); break;
    case FISH: wf_write_fish_completion(&text); break;
    default:
        wf_write_component_types(wf_engine_components(engine), &wf_engine_game(engine)->records,
                                 &text);
    }
    if (!project.report.errors)
        wf_project_output(&project, wf_flag_text(arguments, &wf_output_flag), &text);
    wf_text_free(&text);
    wf_engine_free(engine);
    return wf_project_close(&project);
}

const wf_command wf_reference_command = {
    .name = "reference",
    .summary = "Print the reference of nodes or components.",
    .doc = "With a PATH, it also covers what that game declares. Nodes and components come as\n"
           "Markdown; types are the components' definitions for the Lua language server.\n"
           "The other kinds are weft's own manual page, and its completion for a shell.\n",
    .flags = {&format_flag, &wf_output_flag, &wf_force_flag},
    .path_is_optional = true,
    .run = run,
};
