#include "tools/check.h"
#include "cli/command.h"

int wf_command_check(const wf_arguments *arguments) {
    wf_project project;
    if (wf_project_open(&project, arguments->path)) wf_project_check(&project);
    return wf_project_close(&project);
}
