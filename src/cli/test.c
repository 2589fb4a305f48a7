#include "tools/testing/test.h"

#include <math.h>
#include <string.h>

#include "cli/commands.h"

static bool parse_percent(const wf_flag *flag, const char *text, uint64_t *number,
                          wf_error *error) {
    char *end = NULL;
    double percent = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789.") || end[*end == '%'] ||
        percent > 100)
        return wf_fail(error, "%s needs a number from 0 to 100, not \"%s\"", flag->name, text);
    *number = (uint64_t)llround(percent * 100);
    return true;
}

static const wf_output_kind junit_output = {
    "a JUnit report that Weft wrote",
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"",
    .follows = " errors=\"0\" time=\""};
static const wf_output_kind json_output = {"a JSON report that Weft wrote",
                                           .start = "{\"format\": 1, \"scenarios\": ["};
static const wf_output_kind lcov_output = {"a tracefile that Weft wrote",
                                           "TN:\nSF:", .follows = ".json\n"};
static const wf_output_kind html_output = {"a coverage page that Weft wrote", "<!DOCTYPE html>\n",
                                           .follows = "device-width\"/>\n<title>Coverage of "};

static const wf_flag filter_flag = {"--filter", "TEXT",
                                    .doc = "Run the scenarios whose names contain this."};
static const wf_flag list_flag = {"--list", NULL, .doc = "Print the scenarios, and run none."};
static const wf_flag seeds_flag = {"--seeds", "N",
                                   .doc = "Run each scenario with N seeds, from its own up.",
                                   .parse = wf_flag_parse_count};
static const wf_flag jobs_flag = {"--jobs", "N", .doc = "Run this many scenarios at once.",
                                  .parse = wf_flag_parse_count};
static const wf_flag timeout_flag = {
    "--timeout", "SECONDS", .doc = "Fail a scenario that takes longer. The default is 300.",
    .parse = wf_flag_parse_count};
static const wf_flag update_screenshots_flag = {
    "--update-screenshots", NULL,
    .doc = "Write the reference pictures that are missing or differ."};
static const wf_flag check_snapshots_flag = {
    "--check-snapshots", NULL,
    .doc = "Run each tick twice from a snapshot, and fail at the first difference."};
static const wf_flag junit_flag = {"--junit", "FILE", .doc = "Write the results as JUnit XML."};
static const wf_flag json_flag = {"--json", "FILE",
                                  .doc = "Write the results and the coverage as JSON."};
static const wf_flag coverage_flag = {"--coverage", NULL,
                                      .doc = "List the nodes and fibers that no scenario reached."};
static const wf_flag lcov_flag = {"--lcov", "FILE", .doc = "Write the coverage in lcov's format."};
static const wf_flag html_flag = {"--html", "FILE",
                                  .doc = "Write a page of the graphs, colored by coverage."};
static const wf_flag min_coverage_flag = {
    "--min-coverage", "PERCENT", .doc = "Fail if fewer of the nodes or fibers were reached.",
    .parse = parse_percent};

static wf_coverage_options coverage_options(const wf_arguments *arguments) {
    wf_coverage_options options = {.lists_gaps = wf_flag_is_given(arguments, &coverage_flag),
                                   .lcov = wf_flag_text(arguments, &lcov_flag),
                                   .html = wf_flag_text(arguments, &html_flag),
                                   .least = wf_flag_number(arguments, &min_coverage_flag)};
    options.summarises = options.lists_gaps || options.lcov || options.html ||
                         wf_flag_is_given(arguments, &min_coverage_flag);
    return options;
}

static int run(const wf_arguments *arguments) {
    const wf_output_file outputs[] = {{&junit_flag, &junit_output},
                                      {&json_flag, &json_output},
                                      {&lcov_flag, &lcov_output},
                                      {&html_flag, &html_output},
                                      {&wf_trace_flag, &wf_trace_output}};
    if (!wf_outputs_are_allowed(arguments, outputs, WF_COUNT(outputs))) return WF_EXIT_FAULT;
    return wf_test_game(&(wf_test_options){
        .path = arguments->path,
        .filter = wf_flag_text(arguments, &filter_flag),
        .seed = wf_flag_optional_number(arguments, &wf_seed_flag),
        .seeds = (int)wf_flag_number(arguments, &seeds_flag),
        .jobs = (int)wf_flag_number(arguments, &jobs_flag),
        .timeout_seconds = (int)wf_flag_number(arguments, &timeout_flag),
        .only_lists = wf_flag_is_given(arguments, &list_flag),
        .updates_screenshots = wf_flag_is_given(arguments, &update_screenshots_flag),
        .checks_snapshots = wf_flag_is_given(arguments, &check_snapshots_flag),
        .profiles = wf_flag_is_given(arguments, &wf_profile_flag),
        .junit = wf_flag_text(arguments, &junit_flag),
        .json = wf_flag_text(arguments, &json_flag),
        .trace = wf_flag_text(arguments, &wf_trace_flag),
        .coverage = coverage_options(arguments)});
}

const wf_command wf_test_command = {
    .name = "test",
    .summary = "Run a game's scenarios.",
    .doc = "Scenarios are in the game's tests/*.lua. PATH may also be one of those files.\n"
           "The last line is \"N passed, N failed\".\n",
    .flags = {&wf_seed_flag, &filter_flag, &list_flag, &seeds_flag, &jobs_flag, &timeout_flag,
              &update_screenshots_flag, &check_snapshots_flag, &junit_flag, &json_flag,
              &coverage_flag, &lcov_flag, &html_flag, &min_coverage_flag, &wf_profile_flag,
              &wf_trace_flag, &wf_force_flag},
    .run = run,
};
