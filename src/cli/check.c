#include "tools/check.h"
#include "cli/commands.h"

static int run(const wf_arguments *arguments) {
    wf_project project;
    if (wf_project_open(&project, arguments->path)) wf_project_check(&project);
    return wf_project_close(&project);
}

const wf_command wf_check_command = {
    .name = "check",
    .summary = "Report every fault that can be found without running.",
    .doc = "Of a folder, it checks every level, template, graph, node and test.\n"
           "It prints nothing when all is well.\n",
    .run = run,
};
