#include "cli/command.h"
#include "tools/new_game/new_game.h"

int wf_command_new(const wf_arguments *arguments) {
    const char *from = arguments->flags[WF_FLAG_FROM_GAME].text, *folder = arguments->path;
    wf_project project;
    wf_project_open(&project, NULL);
    project.root = folder;
    if (*folder)
        wf_new_game(&project, from ? from : "starter");
    else
        wf_project_fault(&project, "the folder's name is empty");
    if (!project.report.errors)
        fprintf(stderr, "Made a game in \"%s\". Give that to weft run, weft edit or weft test.\n",
                folder);
    return wf_project_close(&project);
}
