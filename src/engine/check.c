// Finding the faults of a game's levels without playing them.
#include "engine/internal.h"

static void check_level(wf_engine *engine, const char *path, wf_map *verdicts,
                        wf_strings *destinations, wf_text *lua) {
    wf_arena scratch = {0};
    wf_screen *screen = wf_screen_take(engine);
    wf_stage_desc desc = {.host = &engine->host,
                          .documents = &engine->documents,
                          .path = path,
                          .thorough = true,
                          .verdicts = verdicts,
                          .destinations = destinations,
                          .lua = lua};
    wf_stage_build(screen->stage, &desc, &scratch);
    wf_screen_give(engine, screen);
    wf_arena_free(&scratch);
    wf_documents_close(&engine->documents);
}

// A level that another includes may use that one's names, so it is checked there and not by itself.
static wf_strings outermost_levels(wf_engine *engine, const wf_strings *levels) {
    wf_map included = {0}, covered = {0};
    wf_strings outermost = {0};
    if (levels->count > 1)
        WF_EACH (path, levels) wf_level_find_includes(&engine->documents, *path, &included);
    // The second pass takes up what only a cycle includes.
    for (int pass = 0; pass < 2; pass++)
        WF_EACH (path, levels) {
            bool first = !pass && wf_equal(*path, engine->host.game.level);
            if (!first && wf_map_get(pass ? &covered : &included, *path)) continue;
            WF_PUSH(&outermost, *path);
            wf_map_set(&covered, *path, *path);
            if (included.entries.count) wf_level_find_includes(&engine->documents, *path, &covered);
        }
    wf_map_free(&included);
    wf_map_free(&covered);
    return outermost;
}

void wf_engine_check(wf_engine *engine, const wf_strings *levels, bool whole_game, wf_text *lua) {
    wf_map verdicts = {0};
    wf_strings paths = outermost_levels(engine, levels);
    if (whole_game && !paths.count) check_level(engine, NULL, &verdicts, NULL, lua);
    for (int i = 0; i < paths.count; i++)
        check_level(engine, paths.items[i], whole_game ? &verdicts : NULL,
                    whole_game ? &paths : NULL, lua);
    WF_FREE(&paths);
    WF_EACH (entry, &verdicts.entries) {
        wf_verdict *verdict = entry->value;
        if (!verdict->used) wf_report_append(engine->host.report, &verdict->best);
        wf_report_free(&verdict->best);
        free(verdict);
    }
    wf_map_free(&verdicts);
}
