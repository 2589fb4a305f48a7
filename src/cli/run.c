#include "cli/commands.h"
#include "tools/profile/profile.h"

typedef struct measures {
    wf_profile profile;
    bool prints;
    const char *trace_file;
} measures;

static void attach(void *user, wf_engine *engine) {
    measures *m = user;
    wf_profile_attach(&m->profile, engine);
    wf_engine_observe(engine, (wf_observer){wf_profile_step, &m->profile});
}

static bool report(void *user, wf_project *project) {
    const measures *m = user;
    return wf_profile_report(project, &m->profile, m->prints, m->trace_file);
}

static int run(const wf_arguments *arguments) {
    const char *trace_file = wf_flag_text(arguments, &wf_trace_flag);
    measures m = {{trace_file != NULL, .most_spans = WF_MOST_SPANS},
                  wf_flag_is_given(arguments, &wf_profile_flag),
                  trace_file};
    wf_run_probe probe = {attach, report, &m};
    int status =
        wf_play_as_flagged(arguments, m.prints || trace_file ? &probe : NULL, &wf_trace_output);
    wf_profile_free(&m.profile);
    return status;
}

const wf_command wf_run_command = {
    .name = "run",
    .summary = "Play a game or a level.",
    .doc = "Each `log` prints \"[tick] message\". Headless and without --ticks, the run\n"
           "ends when the game quits or nothing more can happen. In a window, F11 or\n"
           "Alt+Enter fills the screen.\n",
    .flags = {WF_PLAY_FLAGS, &wf_watch_flag, &wf_profile_flag, &wf_trace_flag, &wf_force_flag},
    .run = run,
};
