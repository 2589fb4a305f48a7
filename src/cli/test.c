#include <inttypes.h>
#include <string.h>

#include "base/files.h"
#include "cli/command.h"
#include "cli/project.h"
#include "cli/scenario.h"

typedef struct test_run {
    wf_project project;
    const char *filter;
    wf_names shown; // Diagnostics, which every scenario of a level would otherwise repeat.
    wf_tally tally;
    int declared, passed, failed;
} test_run;

// A diagnostic is a line, and the indented ones after it.
static size_t diagnostic_length(const char *text) {
    size_t length = 0;
    do {
        length += strcspn(text + length, "\n");
        length += text[length] == '\n';
    } while (text[length] == ' ');
    return length;
}

static void show_new_diagnostics(test_run *run, wf_trial *trial) {
    fflush(stdout);
    for (const char *text = wf_text_string(&trial->report.kept); *text;) {
        const char *diagnostic = wf_arena_slice(&trial->arena, text, diagnostic_length(text));
        if (!wf_map_get(&run->shown.map, diagnostic))
            fputs(wf_intern(&run->shown, diagnostic), stderr);
        text += strlen(diagnostic);
    }
}

static void print_indented(int indent, const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%*s%.*s\n", indent, "", length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_moment(const wf_trial *trial, const wf_scenario *scenario, const char *level) {
    int64_t ticks = wf_engine_ticks(trial->engine);
    printf("    at tick %" PRId64, ticks);
    if (ticks) printf(" (tick %" PRId64 " ran last)", ticks - 1);
    printf(", seed %" PRIu64 ", level %s\n", scenario->seed, level);
    wf_text nodes = {0};
    wf_engine_recent_nodes(trial->engine, &nodes);
    puts(nodes.length ? "    last nodes that ran:" : "    no node has run");
    print_indented(6, wf_text_string(&nodes));
    wf_text_free(&nodes);
}

static void print_verdict(test_run *run, const wf_trial *trial, const char *name) {
    printf("%s %s\n", trial->failure ? "FAIL" : "ok  ", name);
    if (trial->failure) print_indented(4, trial->failure);
    ++*(trial->failure ? &run->failed : &run->passed);
}

// NULL after failing the trial.
static const char *choose_level(wf_project *project, wf_trial *trial, const wf_scenario *scenario) {
    if (scenario->level) return scenario->level;
    wf_error error;
    const char *level =
        wf_project_first_level(project, &wf_engine_host(trial->engine)->game, &error);
    if (!level && !wf_project_file_is_lua(project)) level = project->file;
    if (level) return level;
    wf_trial_fail_on_errors(trial, NULL, "the game has faults, starting with");
    wf_trial_fail(trial, NULL, error.text);
    return NULL;
}

static void run_scenario(test_run *run, const char *file, const wf_scenario *scenario, int index) {
    wf_trial trial;
    const char *level = NULL;
    if (wf_trial_open(&trial, run->project.root, file, scenario->seed)) {
        if (index < trial.scenarios.count &&
            wf_equal(trial.scenarios.items[index].name, scenario->name))
            level = choose_level(&run->project, &trial, scenario);
        else
            wf_trial_fail(&trial, NULL, "the file must declare the same scenarios with any seed");
    }
    if (level) wf_trial_play(&trial, index, level);
    show_new_diagnostics(run, &trial);
    print_verdict(run, &trial, scenario->name);
    if (trial.failure && trial.playing) print_moment(&trial, scenario, level);
    WF_EACH (entry, &trial.tally.counts.entries)
        wf_tally_add(&run->tally, entry->key, *(int64_t *)entry->value);
    wf_trial_close(&trial);
}

static void run_file(test_run *run, const char *file) {
    wf_trial listing;
    bool loads = wf_trial_open(&listing, run->project.root, file, 0);
    show_new_diagnostics(run, &listing);
    if (!loads) print_verdict(run, &listing, file);
    for (int i = 0; loads && i < listing.scenarios.count; i++) {
        const wf_scenario *scenario = &listing.scenarios.items[i];
        run->declared++;
        if (strstr(scenario->name, run->filter)) run_scenario(run, file, scenario, i);
    }
    wf_trial_close(&listing);
}

static void run_files(test_run *run) {
    wf_project *project = &run->project;
    wf_arena *arena = &project->arena;
    if (wf_project_file_is_lua(project)) {
        run_file(run, project->file);
    } else {
        wf_strings files = wf_folder_list(arena, project->root, "tests", ".lua");
        WF_EACH (file, &files) run_file(run, *file);
    }
    if (run->passed || run->failed) return;
    wf_project_fault(
        project, run->declared
                     ? wf_arena_format(arena, "no scenario has \"%s\" in its name", run->filter)
                     : "there is no scenario; declare one with weft.scenario in tests/NAME.lua");
}

// In a game with no game.json, a test file would pass for a game of its own.
static void find_game_of_test(wf_project *project) {
    const char *slash = strrchr(project->root, '/');
    wf_error error;
    if (!wf_project_file_is_lua(project) || !wf_equal(slash, "/tests") ||
        wf_file_check(project->root, "game.json", &error))
        return;
    project->file = wf_arena_format(&project->arena, "tests/%s", project->file);
    project->root = wf_arena_slice(&project->arena, project->root,
                                   (size_t)(slash - project->root) + (slash == project->root));
}

int wf_command_test(const wf_arguments *arguments) {
    const char *filter = arguments->flags[WF_FLAG_FILTER].text;
    test_run run = {.filter = filter ? filter : ""};
    if (wf_project_open(&run.project, arguments->path)) {
        find_game_of_test(&run.project);
        run_files(&run);
        wf_coverage_report(&run.project, &run.tally, arguments);
        printf("%d passed, %d failed\n", run.passed, run.failed);
    }
    wf_names_free(&run.shown);
    wf_tally_free(&run.tally);
    int status = wf_project_close(&run.project);
    return run.failed ? WF_EXIT_FAULT : status;
}
