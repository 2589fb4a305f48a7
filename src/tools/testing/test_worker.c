// What a child process of `weft test` does.
#include <inttypes.h>
#include <string.h>

#include "tools/testing/test.h"

static void finish(cJSON *json, wf_trial *trial, wf_text *result) {
    cJSON_AddStringToObject(json, "diagnostics", wf_text_string(&trial->report.kept));
    if (trial->failure) cJSON_AddStringToObject(json, "failure", trial->failure);
    wf_trial_close(trial);
    char *text = cJSON_PrintUnformatted(json);
    wf_text_add(result, text);
    cJSON_free(text);
    cJSON_Delete(json);
}

void wf_test_list(void *user, int64_t file, wf_text *result) {
    const wf_test_run *run = user;
    wf_trial trial;
    wf_trial_open(&trial,
                  &(wf_trial_desc){.project = &run->project, .file = run->files.items[file]});
    cJSON *json = cJSON_CreateObject(), *scenarios = cJSON_AddArrayToObject(json, "scenarios");
    WF_EACH (scenario, &trial.scenarios) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", scenario->name);
        cJSON_AddStringToObject(item, "place", scenario->place);
        if (scenario->level) cJSON_AddStringToObject(item, "level", scenario->level);
        // A JSON number would lose the last digits.
        cJSON_AddStringToObject(item, "seed",
                                wf_arena_format(&trial.arena, "%" PRIu64, scenario->seed));
        cJSON_AddItemToArray(scenarios, item);
    }
    finish(json, &trial, result);
}

// NULL after failing the trial.
static const char *choose_level(wf_project *project, wf_trial *trial, const wf_scenario *scenario) {
    if (scenario->level) return scenario->level;
    wf_error error;
    const char *level = wf_project_first_level(project, wf_engine_game(trial->engine), &error);
    if (!level && !wf_project_file_is_lua(project)) level = project->file;
    if (level) return level;
    wf_trial_fail_on_errors(trial, NULL, "the game has faults, starting with");
    wf_trial_fail(trial, NULL, error.text);
    return NULL;
}

static void add_moment(wf_trial *trial) {
    int64_t ticks = wf_engine_ticks(trial->engine);
    wf_text text = {0}, nodes = {0};
    wf_text_format(&text, "%s\nat tick %" PRId64, trial->failure, ticks);
    if (ticks) wf_text_format(&text, " (tick %" PRId64 " ran last)", ticks - 1);
    wf_text_format(&text, ", seed %" PRIu64 ", level %s\n", trial->desc.seed, trial->level);
    wf_engine_recent_nodes(trial->engine, &nodes);
    wf_text_add(&text, nodes.length ? "last nodes that ran:" : "no node has run");
    for (const char *line = wf_text_string(&nodes); *line; line += strcspn(line, "\n") + 1)
        wf_text_format(&text, "\n  %.*s", (int)strcspn(line, "\n"), line);
    wf_text_free(&nodes);
    trial->failure = wf_text_finish(&text, &trial->arena);
}

static void play(wf_test_run *run, wf_trial *trial, const wf_case *test) {
    const char *level = NULL;
    if (test->index < trial->scenarios.count &&
        wf_equal(trial->scenarios.items[test->index].name, test->scenario.name))
        level = choose_level(&run->project, trial, &test->scenario);
    else
        wf_trial_fail(trial, NULL, "the file must declare the same scenarios with any seed");
    if (level) wf_trial_play(trial, test->index, level);
    if (trial->failure && trial->playing) add_moment(trial);
}

static void add_measures(const wf_test_run *run, int64_t task, wf_trial *trial, cJSON *json) {
    cJSON *counts = cJSON_AddObjectToObject(json, "counts");
    WF_EACH (entry, &trial->tally.counts.entries)
        cJSON_AddNumberToObject(counts, entry->key, (double)*(int64_t *)entry->value);
    const wf_profile *profile = trial->desc.profile;
    if (!profile) return;
    cJSON_AddItemToObject(json, "profile", wf_profile_export(profile));
    if (!profile->traces) return;
    const char *name =
        wf_arena_format(&trial->arena, "%s (seed %" PRIu64 ")",
                        run->cases.items[task / run->seeds].scenario.name, trial->desc.seed);
    wf_text events = {0};
    wf_trace_add_process(&events, profile, task + 1, name);
    cJSON_AddStringToObject(json, "trace", wf_text_string(&events));
    wf_text_free(&events);
}

void wf_test_play(void *user, int64_t task, wf_text *result) {
    wf_test_run *run = user;
    const wf_case *test = &run->cases.items[task / run->seeds];
    if (test->index < 0) return;
    // The scenarios share one file, so each gets its part of the room.
    int64_t tasks = (int64_t)run->cases.count * run->seeds;
    wf_profile profile = {.traces = run->options.trace != NULL,
                          .most_spans = (int)(WF_MOST_SPANS / tasks)};
    bool updates = run->options.updates_screenshots;
    wf_trial_desc desc = {.project = &run->project,
                          .file = test->file,
                          .seed = wf_task_seed(run, task),
                          .screenshots = !updates            ? WF_COMPARE
                                         : task % run->seeds ? WF_PASS_OVER
                                                             : WF_UPDATE,
                          .checks_snapshots = run->options.checks_snapshots,
                          .profile = profile.traces || run->options.profiles ? &profile : NULL};
    wf_trial trial;
    if (wf_trial_open(&trial, &desc)) play(run, &trial, test);
    cJSON *json = cJSON_CreateObject();
    add_measures(run, task, &trial, json);
    finish(json, &trial, result);
    wf_profile_free(&profile);
}
