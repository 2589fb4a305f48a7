#include "cli/command.h"
#include "cli/outputs.h"
#include "tools/testing/scenario_writer.h"

int wf_command_scenario(const wf_arguments *arguments) {
    if (!wf_outputs_are_allowed(arguments, WF_OUTPUT_SCENARIO)) return WF_EXIT_FAULT;
    wf_project project;
    if (wf_project_open(&project, arguments->path))
        wf_write_scenario(&project, arguments->flags[WF_FLAG_REPLAY].text,
                          arguments->flags[WF_FLAG_OUTPUT].text);
    return wf_project_close(&project);
}
