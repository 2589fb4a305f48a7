#include "tools/explore/explore.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/platform.h"
#include "engine/conditions.h"
#include "tools/explore/dead_ends.h"
#include "tools/explore/page.h"
#include "tools/explore/recordings.h"
#include "tools/explore/results.h"
#include "tools/explore/search.h"
#include "tools/explore/shorten.h"
#include "tools/explore/state_graph.h"

enum { LEAST_SHORTENING_TICKS = 2000, SHORTENING_TICKS = 80000, SHORTENING_TICKS_FOR_ALL = 400000 };

// NULL if that level can compile the condition. A level with faults cannot.
static const char *condition_fault(wf_project *project, wf_quest quest, const char *level,
                                   int index) {
    wf_explored_game game;
    quest.level = level;
    const char *fault = wf_explored_game_open(&game, &quest)
                            ? wf_engine_condition_fault(game.engine, index)
                            : "the level has faults";
    fault = wf_arena_copy_or_null(&project->arena, fault);
    wf_explored_game_close(&game);
    return fault;
}

// One that means nothing in any level is surely a mistake.
static void check_conditions(wf_project *project, const wf_quest *quest, const wf_game *game) {
    wf_strings levels = wf_project_levels(project, game);
    if (quest->reach) WF_PUSH_IN(&project->arena, &levels, quest->reach);
    for (int i = 0; i < quest->conditions.count; i++) {
        const char *fault = condition_fault(project, *quest, quest->level, i);
        WF_EACH (level, &levels)
            if (fault && !condition_fault(project, *quest, *level, i)) fault = NULL;
        if (fault)
            wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL, "%s \"%s\": %s",
                          i < quest->has_condition_goal ? "--goal" : "--never",
                          quest->conditions.items[i], fault);
    }
}

// False after reporting why the game cannot be explored so.
static bool make_quest(wf_project *project, const wf_explore_options *options, wf_quest *quest) {
    wf_arena *arena = &project->arena;
    wf_engine *engine = wf_project_engine(project, (wf_engine_desc){.silent = true});
    wf_error error;
    const char *level = wf_project_start_level(project, wf_engine_game(engine), options->level);
    *quest = (wf_quest){project->root,           wf_arena_copy_or_null(arena, level),
                        options->seed,           .has_condition_goal = options->goal,
                        .stays = options->stays, .seeks_dead_ends = options->dead_ends};
    quest->title = wf_hash_of_text(wf_engine_game(engine)->level);
    if (options->goal) WF_PUSH_IN(arena, &quest->conditions, options->goal);
    WF_EACH (never, &options->never) WF_PUSH_IN(arena, &quest->conditions, *never);
    if (options->reach && !(quest->reach = wf_project_named_level(project, options->reach, &error)))
        wf_project_fault(project, error.text);
    if (level && wf_engine_load(engine, level) && !project->report.errors)
        check_conditions(project, quest, wf_engine_game(engine));
    wf_engine_free(engine);
    return !project->report.errors;
}

// For a reader that shows the search as it goes. If this fails, so will the last writing, aloud.
static void write_progress(wf_exploration *exploration) {
    if (!exploration->json || wf_clock_seconds() - exploration->written_at < 0.5) return;
    if (wf_path_kind_of(exploration->json) == WF_PATH_OTHER) return; // A pipe gets it once.
    wf_text json = {0};
    wf_error ignored;
    wf_write_exploration_json(exploration, NULL, &json);
    wf_file_replace(exploration->json, json.bytes, json.length, &ignored);
    wf_text_free(&json);
    exploration->written_at = wf_clock_seconds();
}

static void search_until(wf_game_search *search, double share, bool stops_at_goal) {
    wf_exploration *exploration = search->exploration;
    while (wf_exploration_spent(exploration) < share &&
           !(stops_at_goal && exploration->goal_ticks) && wf_search_step(search)) {
        wf_exploration_show(exploration, "Exploring");
        write_progress(exploration);
    }
    wf_search_pause(search);
}

// After the goal, it takes turns to find more states and to try the suspects among them.
static void search_game(wf_exploration *exploration) {
    bool dead_ends = exploration->quest.seeks_dead_ends;
    static const double turns[] = {0.1, 0.2, 0.4, 0.7};
    wf_game_search search = {.exploration = exploration};
    if (dead_ends) exploration->graph = wf_state_graph_new(&exploration->moves_alive);
    wf_search_start(&search, NULL);
    search_until(&search, 1, true);
    for (int i = 0; dead_ends && exploration->goal_ticks && i < WF_COUNT(turns); i++) {
        search_until(&search, turns[i], false);
        wf_find_dead_ends(exploration, i + 1 < WF_COUNT(turns) ? turns[i + 1] : 1);
    }
    wf_search_free(&search);
    wf_state_graph_free(exploration->graph);
    exploration->graph = NULL;
}

static void shorten_findings(wf_exploration *exploration) {
    double deadline =
        exploration->seconds < 0 ? 0 : wf_clock_seconds() + fmax(2, exploration->seconds / 10);
    int64_t ticks = SHORTENING_TICKS_FOR_ALL / (exploration->findings.count + 1);
    if (ticks > SHORTENING_TICKS) ticks = SHORTENING_TICKS;
    if (exploration->most_ticks >= 0 && ticks > exploration->most_ticks + LEAST_SHORTENING_TICKS)
        ticks = exploration->most_ticks + LEAST_SHORTENING_TICKS;
    WF_EACH (finding, &exploration->findings)
        if (finding->kind != WF_FOUND_DEAD_END) wf_shorten(exploration, finding, ticks, deadline);
}

// Those of an earlier run would pass for this one's.
static void remove_old_recordings(wf_project *project, const char *folder) {
    wf_strings names = wf_folder_names(&project->arena, folder);
    WF_EACH (name, &names)
        if (wf_is_finding_file(*name))
            remove(wf_arena_format(&project->arena, "%s/%s", folder, *name));
}

// Gives whether all is well.
static bool print_summary(const wf_exploration *exploration, const wf_coverage *coverage,
                          const char *folder) {
    wf_report out = {.stream = stdout}; // It keeps a game's text from forging a line.
    wf_arena arena = {0};
    int counts[WF_FOUND_COVER + 1] = {0};
    WF_EACH (finding, &exploration->findings) {
        if (!finding->file) continue;
        counts[finding->kind]++;
        if (finding->kind == WF_FOUND_COVER) continue;
        const char *line = wf_arena_format(&arena, "%s/%s: tick %lld: %s", folder, finding->file,
                                           (long long)finding->ticks - 1, finding->text);
        wf_report_take(&out, (wf_report_line){WF_LINE_WARNING, line});
    }
    bool misses_goal = wf_quest_has_goal(&exploration->quest) && !counts[WF_FOUND_GOAL];
    if (misses_goal) puts("The goal was not found in this budget.");
    wf_share fibers = coverage->shares.fibers;
    printf("Played %lld ticks, and followed %d of %d fibers (%.1f%%): see %s/%s\n",
           (long long)exploration->ticks, fibers.reached, fibers.total, wf_share_percent(fibers),
           folder, WF_EXPLORATION_PAGE);
    int found = counts[WF_FOUND_FAULT] + counts[WF_FOUND_DEAD_END];
    printf("%d finding%s\n", found, found == 1 ? "" : "s");
    wf_report_free(&out);
    wf_arena_free(&arena);
    return !misses_goal && !found;
}

static bool write_results(wf_project *project, wf_exploration *exploration, const char *folder) {
    wf_tally covered = {0};
    wf_text page = {0};
    remove_old_recordings(project, folder);
    wf_write_findings(exploration, project, folder, &covered);
    wf_exploration_show(exploration, NULL);
    wf_coverage coverage = wf_coverage_of(project, &covered);
    wf_write_exploration_page(exploration, &coverage, &page);
    wf_project_output(project, wf_arena_format(&project->arena, "%s/" WF_EXPLORATION_PAGE, folder),
                      &page);
    wf_text_clear(&page);
    if (exploration->json) {
        wf_write_exploration_json(exploration, &coverage, &page);
        wf_project_output(project, exploration->json, &page);
    }
    wf_text_free(&page);
    wf_tally_free(&covered);
    return print_summary(exploration, &coverage, folder);
}

bool wf_explore(wf_project *project, const wf_explore_options *options) {
    wf_exploration exploration = {.random = {options->seed},
                                  .most_ticks =
                                      options->ticks ? (int64_t)(*options->ticks & INT64_MAX) : -1,
                                  .seconds = options->seconds ? (double)*options->seconds
                                             : options->ticks ? -1
                                                              : WF_EXPLORE_SECONDS,
                                  .json = options->json,
                                  .began = wf_clock_seconds()};
    wf_error error;
    if (!make_quest(project, options, &exploration.quest)) return false;
    if (!wf_folder_make(options->folder)) {
        wf_fail(&error, "cannot make the folder \"%s\": %s", options->folder, strerror(errno));
        wf_project_fault(project, error.text);
        return false;
    }
    exploration.pool = wf_worker_pool_new(&exploration.quest,
                                          options->jobs ? options->jobs : wf_processor_count());
    exploration.chart = wf_chart_new();
    search_game(&exploration);
    shorten_findings(&exploration);
    wf_exploration_show(&exploration, NULL);
    if (!wf_worker_pool_free(exploration.pool, &error)) wf_project_fault(project, error.text);
    bool is_well = write_results(project, &exploration, options->folder);
    wf_exploration_free(&exploration);
    return is_well;
}
