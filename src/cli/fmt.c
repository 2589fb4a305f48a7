#include "cli/commands.h"
#include "tools/format.h"

static const wf_flag check_flag = {"--check", NULL,
                                   .doc = "Change nothing, and exit 1 if a file would change."};

static int run(const wf_arguments *arguments) {
    wf_project project;
    if (!wf_project_open_folder(&project, arguments->path)) return wf_project_close(&project);
    bool rewrite = !wf_flag_is_given(arguments, &check_flag);
    bool differs = wf_project_format(&project, rewrite);
    int status = wf_project_close(&project);
    return differs && !rewrite ? WF_EXIT_FAULT : status;
}

const wf_command wf_fmt_command = {
    .name = "fmt",
    .summary = "Rewrite the JSON files as canonical text.",
    .doc = "Of a folder, it takes game.json and every level, template and graph. It prints the\n"
           "name of each file that changes, and leaves a broken one as it is.\n",
    .flags = {&check_flag},
    .run = run,
};
