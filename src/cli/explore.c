#include "tools/explore/explore.h"

#include "base/platform.h"
#include "cli/commands.h"
#include "tools/explore/recordings.h"

static const wf_flag folder_flag = {"-o", "DIR",
                                    .doc = "Write the recordings and the report to this folder."};
static const wf_flag goal_flag = {"--goal", "EXPR", .doc = "Play until this expression is true."};
static const wf_flag reach_flag = {"--reach", "LEVEL", .doc = "Play until this level opens."};
static const wf_flag never_flag = {
    "--never", "EXPR", .doc = "Report it if this expression is ever true.", .repeats = true};
static const wf_flag dead_ends_flag = {
    "--dead-ends", NULL, .doc = "Look for states from which the goal is not found again."};
static const wf_flag stay_flag = {"--stay", NULL,
                                  .doc = "Search only the level that it starts in."};
static const wf_flag json_flag = {"--json", "FILE",
                                  .doc = "Write the places and the findings as JSON."};
static const wf_flag seconds_flag = {"--seconds", "N",
                                     .doc = "Search for this much real time. The default is 60.",
                                     .parse = wf_flag_parse_count};
static const wf_flag ticks_flag = {"--ticks", "N",
                                   .doc = "Search for this many ticks. The result is repeatable.",
                                   .parse = wf_flag_parse_number};
static const wf_flag jobs_flag = {"--jobs", "N",
                                  .doc = "Use this many processes. The default is one a core.",
                                  .parse = wf_flag_parse_count};

static const wf_output_kind page_output = {"a report that Weft wrote", "<!DOCTYPE html>\n",
                                           .follows = WF_EXPLORATION_TITLE};

static const wf_output_kind json_output = {"an exploration that Weft wrote",
                                           .start = WF_EXPLORATION_JSON_START};

static bool may_write_in(const char *folder) {
    wf_arena arena = {0};
    wf_strings names = wf_folder_names(&arena, folder);
    bool may = true;
    WF_EACH (name, &names) {
        const wf_output_kind *kind = wf_is_finding_file(*name)              ? &wf_recording_output
                                     : wf_equal(*name, WF_EXPLORATION_PAGE) ? &page_output
                                                                            : NULL;
        const char *file = wf_arena_format(&arena, "%s/%s", folder, *name);
        if (!kind || wf_output_is_replaceable(file, kind)) continue;
        fprintf(stderr,
                "weft: error: \"%s\" is not %s; give -o another folder, or add --force to replace "
                "it\n",
                file, kind->phrase);
        may = false;
    }
    wf_arena_free(&arena);
    return may;
}

static int run(const wf_arguments *arguments) {
    wf_flag_value never = *wf_flag_value_of(arguments, &never_flag);
    wf_explore_options options = {.folder = wf_flag_text(arguments, &folder_flag),
                                  .level = wf_flag_text(arguments, &wf_level_flag),
                                  .goal = wf_flag_text(arguments, &goal_flag),
                                  .reach = wf_flag_text(arguments, &reach_flag),
                                  .json = wf_flag_text(arguments, &json_flag),
                                  .stays = wf_flag_is_given(arguments, &stay_flag),
                                  .never = {never.texts, never.count, never.count},
                                  .dead_ends = wf_flag_is_given(arguments, &dead_ends_flag),
                                  .seconds = wf_flag_optional_number(arguments, &seconds_flag),
                                  .ticks = wf_flag_optional_number(arguments, &ticks_flag),
                                  .jobs = (int)wf_flag_number(arguments, &jobs_flag),
                                  .seed = wf_flag_number(arguments, &wf_seed_flag)};
    if (options.dead_ends && !options.goal && !options.reach) {
        fputs("weft: error: --dead-ends needs --goal or --reach\n", stderr);
        return WF_EXIT_USAGE;
    }
    if ((!wf_flag_is_given(arguments, &wf_force_flag) && !may_write_in(options.folder)) ||
        !wf_outputs_are_allowed(arguments, &(wf_output_file){&json_flag, &json_output}, 1))
        return WF_EXIT_FAULT;
    wf_project project;
    bool is_well = wf_project_open(&project, arguments->path) && wf_explore(&project, &options);
    int status = wf_project_close(&project);
    return is_well ? status : WF_EXIT_FAULT;
}

const wf_command wf_explore_command = {
    .name = "explore",
    .summary = "Play a game by itself, to reach a goal and to find faults.",
    .doc = "It looks for script errors, falls out of the world and dead ends. DIR gets a\n"
           "recording of each, others that cover the fibers, and report.html. The status is 0\n"
           "if the goal, if any, was reached and nothing was found.\n",
    .flags = {&wf_level_flag, &goal_flag, &reach_flag, &never_flag, &dead_ends_flag, &stay_flag,
              &seconds_flag, &ticks_flag, &jobs_flag, &wf_seed_flag, &folder_flag, &json_flag,
              &wf_force_flag},
    .needs = &folder_flag,
    .run = run,
};
