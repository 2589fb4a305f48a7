#include "tools/check.h"

#include <string.h>

#include "base/packages.h"
#include "driver/sandbox.h"
#include "engine/inside.h"

static void check_test_syntax(wf_project *project, wf_sandbox *sandbox) {
    lua_State *L = wf_sandbox_lua(sandbox);
    wf_strings files = wf_game_files(&project->arena, project->root, "tests", ".lua");
    WF_EACH (file, &files) {
        if (!wf_sandbox_load_file(sandbox, L, *file))
            wf_report_lua_error(&project->report, *file, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
}

void wf_project_check(wf_project *project) {
    // What is not a level has meaning only in its game.
    if (wf_project_file_is_lua(project) || wf_is_in_folder(project->file, "templates/") ||
        wf_is_in_folder(project->file, "graphs/"))
        project->file = NULL;

    wf_engine *engine = wf_project_engine(project, (wf_engine_desc){.uses_assets = true});
    wf_strings levels = wf_project_chosen_levels(project, wf_engine_game(engine));
    wf_engine_check(engine, &levels, project->file ? WF_CHECK_LEVELS : WF_CHECK_GAME, NULL);
    if (!project->file) check_test_syntax(project, wf_engine_simulation(engine)->sandbox);
    if (!project->file) wf_translations_check(project->root, &project->report);
    wf_engine_free(engine);
}
