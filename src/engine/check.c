// Finding the faults of a game's levels without playing them.
#include "engine/beneath.h"
#include "engine/data.h"
#include "engine/internal.h"

static void check_level(wf_engine *engine, const char *path, wf_level_survey *survey,
                        wf_map *verdicts, wf_strings *destinations, wf_missing_templates *missing,
                        wf_text *lua) {
    wf_arena scratch = {0};
    wf_screen *screen = wf_screen_take(engine);
    wf_stage_desc desc = {.sim = &engine->sim,
                          .documents = &engine->documents,
                          .path = path,
                          .survey = survey,
                          .thorough = true,
                          .verdicts = verdicts,
                          .destinations = destinations,
                          .lua = lua};
    wf_stage_build(screen->stage, &desc, &scratch);
    if (screen->stage->level) wf_data_find_templates(&engine->sim, screen->stage->level, missing);
    wf_screen_give(engine, screen);
    wf_arena_free(&scratch);
    wf_documents_close(&engine->documents);
}

void wf_engine_check(wf_engine *engine, const wf_strings *levels, bool whole_game, wf_text *lua) {
    wf_map verdicts = {0};
    wf_level_survey survey = {0};
    wf_strings paths = wf_outermost_levels(&engine->documents, levels, engine->sim.game.level);
    wf_missing_templates missing = wf_data_templates(&engine->sim);
    wf_data_check_names(&engine->sim, &engine->documents, whole_game ? &paths : NULL);
    if (whole_game && !paths.count)
        check_level(engine, NULL, &survey, &verdicts, NULL, &missing, lua);
    for (int i = 0; i < paths.count; i++)
        check_level(engine, paths.items[i], &survey, whole_game ? &verdicts : NULL,
                    whole_game ? &paths : NULL, &missing, lua);
    if (whole_game) wf_data_report_templates(&engine->sim, &missing);
    WF_FREE(&missing);
    WF_FREE(&paths);
    wf_level_survey_free(&survey);
    WF_EACH (entry, &verdicts.entries) {
        wf_unused_file *verdict = entry->value;
        if (!verdict->used) wf_report_append(engine->sim.report, &verdict->best);
        wf_report_free(&verdict->best);
        wf_free(verdict);
    }
    wf_map_free(&verdicts);
    wf_engine_deliver(engine);
}
