#include "cli/commands.h"
#include "tools/testing/scenario_writer.h"

static const wf_output_kind scenario_output = {"a scenario as Weft wrote it",
                                               .detect = wf_scenario_is_unedited};

static int run(const wf_arguments *arguments) {
    const wf_output_file outputs[] = {{&wf_output_flag, &scenario_output}};
    if (!wf_outputs_are_allowed(arguments, outputs, WF_COUNT(outputs))) return WF_EXIT_FAULT;
    wf_project project;
    if (wf_project_open(&project, arguments->path))
        wf_write_scenario(&project, wf_flag_text(arguments, &wf_replay_flag),
                          wf_flag_text(arguments, &wf_output_flag));
    return wf_project_close(&project);
}

const wf_command wf_scenario_command = {
    .name = "scenario",
    .summary = "Turn a recording into a scenario.",
    .doc = "The scenario gives the recorded input, and checks what is logged on the way and\n"
           "how things stand at the end. Put it in the game's tests/ folder.\n",
    .flags = {&wf_replay_flag, &wf_output_flag, &wf_force_flag},
    .needs = &wf_replay_flag,
    .run = run,
};
