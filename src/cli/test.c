#include "tools/testing/test.h"

#include "cli/command.h"
#include "cli/outputs.h"

static wf_coverage_options coverage_options(const wf_flag_value *flags) {
    wf_coverage_options options = {.lists_gaps = flags[WF_FLAG_COVERAGE].text != NULL,
                                   .lcov = flags[WF_FLAG_LCOV].text,
                                   .html = flags[WF_FLAG_HTML].text,
                                   .least = flags[WF_FLAG_MIN_COVERAGE].number};
    options.summarises =
        options.lists_gaps || options.lcov || options.html || flags[WF_FLAG_MIN_COVERAGE].text;
    return options;
}

int wf_command_test(const wf_arguments *arguments) {
    if (!wf_outputs_are_allowed(arguments, WF_OUTPUT_NONE)) return WF_EXIT_FAULT;
    const wf_flag_value *flags = arguments->flags;
    return wf_test_game(
        &(wf_test_options){.path = arguments->path,
                           .filter = flags[WF_FLAG_FILTER].text,
                           .seed = flags[WF_FLAG_SEED].text ? &flags[WF_FLAG_SEED].number : NULL,
                           .seeds = (int)flags[WF_FLAG_SEEDS].number,
                           .jobs = (int)flags[WF_FLAG_JOBS].number,
                           .timeout_seconds = (int)flags[WF_FLAG_TEST_TIMEOUT].number,
                           .only_lists = flags[WF_FLAG_LIST].text != NULL,
                           .updates_screenshots = flags[WF_FLAG_UPDATE_SCREENSHOTS].text != NULL,
                           .profiles = flags[WF_FLAG_PROFILE].text != NULL,
                           .junit = flags[WF_FLAG_JUNIT].text,
                           .json = flags[WF_FLAG_JSON].text,
                           .trace = flags[WF_FLAG_TRACE].text,
                           .coverage = coverage_options(flags)});
}
