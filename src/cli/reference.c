#include "tools/reference/reference.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "engine/project.h"

int wf_command_reference(const wf_arguments *arguments) {
    uint64_t format = arguments->flags[WF_FLAG_FORMAT].number;
    if (!wf_outputs_are_allowed(arguments, (wf_output_kind)(WF_OUTPUT_REFERENCE + format)))
        return WF_EXIT_FAULT;
    wf_project project;
    if (!wf_project_open(&project, arguments->path)) return wf_project_close(&project);
    wf_engine *engine = wf_project_engine(&project, (wf_engine_desc){0});
    const wf_host *host = wf_engine_host(engine);
    wf_text text = {0};
    switch (format) {
    case WF_REFERENCE_NODES: wf_write_node_reference(&host->node_types, &text); break;
    case WF_REFERENCE_COMPONENTS:
        wf_write_component_reference(wf_world_schemas(host->world), &text);
        break;
    case WF_REFERENCE_MANUAL: wf_write_manual(&text); break;
    case WF_REFERENCE_BASH: wf_write_bash_completion(&text); break;
    case WF_REFERENCE_ZSH: wf_write_zsh_completion(&text); break;
    case WF_REFERENCE_FISH: wf_write_fish_completion(&text); break;
    default: wf_write_component_types(wf_world_schemas(host->world), &text);
    }
    if (!project.report.errors)
        wf_project_output(&project, arguments->flags[WF_FLAG_OUTPUT].text, &text);
    wf_text_free(&text);
    wf_engine_free(engine);
    return wf_project_close(&project);
}
