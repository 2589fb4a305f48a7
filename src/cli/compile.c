#include "cli/commands.h"

static int run(const wf_arguments *arguments) {
    wf_project project;
    if (!wf_project_open(&project, arguments->path)) return wf_project_close(&project);
    wf_engine *engine = wf_project_engine(&project, (wf_engine_desc){0});
    wf_strings levels = wf_project_chosen_levels(&project, wf_engine_game(engine));
    wf_text lua = {0};
    wf_engine_check(engine, &levels, WF_CHECK_LOADING, &lua);
    if (!project.report.errors) fputs(wf_text_string(&lua), stdout);
    wf_text_free(&lua);
    wf_engine_free(engine);
    return wf_project_close(&project);
}

const wf_command wf_compile_command = {
    .name = "compile",
    .summary = "Print the Lua that the scripts become.",
    .doc = "Of a folder, it compiles every level.\n",
    .run = run,
};
