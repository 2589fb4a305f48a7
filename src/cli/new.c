#include "cli/commands.h"
#include "tools/new_game/new_game.h"

static const char *const games[] = {"starter",   "door",    "shmup",   "starmaze",
                                    "adventure", "recipes", "gallery", NULL};
static const wf_flag from_game_flag = {
    "--from", "GAME",
    .doc = "starter (the default), door, shmup, starmaze, adventure, recipes or gallery.",
    .parse = wf_flag_parse_choice, .choices = games};

static int run(const wf_arguments *arguments) {
    const char *from = wf_flag_text(arguments, &from_game_flag), *folder = arguments->path;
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

const wf_command wf_new_command = {
    .name = "new",
    .first = "DIR",
    .summary = "Start a game in a new or empty folder.",
    .doc = "It can be played and tested as it is, and is set up for a text editor.\n",
    .flags = {&from_game_flag},
    .run = run,
};
