#include <inttypes.h>
#include <time.h>

#include "base/files.h"
#include "base/limits.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "engine/project.h"
#include "media/window.h"
#include "present/play.h"
#include "tools/profile/profile.h"

// A screenshot with no window and no --ticks waits no longer than this for the game to settle.
enum { SCREENSHOT_TICKS = 10 * WF_TICKS_PER_SECOND };

static void print_log(void *user, int64_t tick, const char *message) {
    (void)user;
    printf("[%" PRId64 "] %s\n", tick, message);
}

// --level is relative to the game, but a path that a shell completed does as well.
static const char *named_level(wf_project *project, const char *path, wf_error *error) {
    if (wf_file_check(project->root, path, error))
        return wf_path_clean(&project->arena, path, error);
    const char *root = NULL, *file = NULL;
    wf_error ignored;
    bool found = wf_game_locate(&project->arena, path, &root, &file, &ignored);
    return found && wf_equal(root, project->root) ? file : NULL;
}

// NULL after reporting why.
static const char *choose_level(wf_project *project, const wf_game *game, const char *named) {
    if (!named && project->file) return project->file;
    wf_error error;
    const char *level =
        named ? named_level(project, named, &error) : wf_project_first_level(project, game, &error);
    // A game.json with faults may well have meant to name one.
    if (!level && (named || !project->report.errors)) wf_project_fault(project, error.text);
    return level;
}

static bool is_given(const wf_arguments *arguments, wf_flag_id flag) {
    return arguments->flags[flag].text != NULL;
}

static void run_headless(wf_engine *engine, const wf_arguments *arguments, wf_play *play) {
    uint64_t ticks = play->ticks;
    bool counted = is_given(arguments, WF_FLAG_TICKS) || is_given(arguments, WF_FLAG_REPLAY);
    if (!counted && is_given(arguments, WF_FLAG_SCREENSHOT)) ticks = SCREENSHOT_TICKS;
    for (uint64_t tick = 0; tick < ticks; tick++) {
        wf_play_begin_tick(play);
        bool goes_on = wf_engine_tick(engine);
        wf_play_end_tick(play);
        if (!goes_on || ferror(stdout) || (!counted && wf_engine_idle(engine))) return;
        if (play->reloader) wf_play_watch(play);
    }
    if (!counted)
        fprintf(stderr, "weft: note: the screenshot is of tick %d; choose another with --ticks\n",
                SCREENSHOT_TICKS - 1);
}

static bool save_screenshot(wf_project *project, wf_engine *engine, const wf_play *play,
                            const char *file) {
    const wf_game *game = &wf_engine_host(engine)->game;
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, game->window_width, game->window_height);
    if (play->debug)
        wf_engine_draw_debug(engine, &canvas, 1, &play->times);
    else
        wf_engine_draw(engine, &canvas, 1);
    wf_error error;
    bool saved = wf_canvas_save(&canvas, file, &error);
    if (!saved) wf_project_fault(project, error.text);
    wf_canvas_free(&canvas);
    return saved;
}

static uint64_t ticks_to_run(const wf_arguments *arguments, const wf_recording_files *recordings) {
    if (is_given(arguments, WF_FLAG_TICKS)) return arguments->flags[WF_FLAG_TICKS].number;
    return recordings->replayed ? (uint64_t)recordings->source.ticks : UINT64_MAX;
}

// True if the game was played to its end, whatever errors its scripts had.
static bool play_level(wf_project *project, wf_engine *engine, const wf_arguments *arguments,
                       wf_recording_files *recordings, uint64_t seed, bool in_window) {
    wf_host *host = wf_engine_host(engine);
    const char *level = recordings->replayed ? recordings->source.level
                                             : choose_level(project, &host->game,
                                                            arguments->flags[WF_FLAG_LEVEL].text);
    host->on_log = print_log;
    if (!level || !wf_engine_load(engine, level) || project->report.errors) return false;
    wf_play play = {.ticks = ticks_to_run(arguments, recordings),
                    .recordings = recordings->replayed || recordings->recorded ? recordings : NULL,
                    .debug = is_given(arguments, WF_FLAG_DEBUG)};
    if (play.recordings && !wf_recording_files_start(recordings, engine, level, seed)) return false;
    if (is_given(arguments, WF_FLAG_WATCH)) play.reloader = wf_reloader_new(engine);
    if (!in_window) run_headless(engine, arguments, &play);
    bool played = !in_window || wf_play_in_window(engine, &play);
    wf_reloader_free(play.reloader);
    if (play.recordings) wf_recording_files_stop(recordings);
    if (!played) return false;
    const char *screenshot = arguments->flags[WF_FLAG_SCREENSHOT].text;
    return (!screenshot || save_screenshot(project, engine, &play, screenshot)) &&
           !recordings->failed;
}

static uint64_t fresh_seed(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static bool play_engine(wf_project *project, const wf_arguments *arguments,
                        wf_recording_files *recordings, bool in_window) {
    bool is_seeded = !in_window || is_given(arguments, WF_FLAG_SEED);
    bool measures = is_given(arguments, WF_FLAG_PROFILE) || is_given(arguments, WF_FLAG_TRACE);
    wf_engine_desc desc = wf_recording_files_desc(
        recordings,
        (wf_engine_desc){.seed = is_seeded ? arguments->flags[WF_FLAG_SEED].number : fresh_seed(),
                         .trace = measures ? WF_TRACED : WF_UNTRACED,
                         .uses_assets = in_window || is_given(arguments, WF_FLAG_SCREENSHOT),
                         .reloads = is_given(arguments, WF_FLAG_WATCH),
                         .silent = !in_window,
                         .saves_on_disk = true});
    wf_engine *engine = wf_project_engine(project, desc);
    wf_profile profile = {is_given(arguments, WF_FLAG_TRACE), .most_spans = WF_MOST_SPANS};
    wf_host *host = wf_engine_host(engine);
    if (measures) {
        wf_profile_attach(&profile, host);
        host->observer = (wf_observer){wf_profile_step, &profile};
    }
    bool played = play_level(project, engine, arguments, recordings, desc.seed, in_window);
    if (played && measures)
        played = wf_profile_report(project, &profile, is_given(arguments, WF_FLAG_PROFILE),
                                   arguments->flags[WF_FLAG_TRACE].text);
    wf_engine_free(engine);
    wf_profile_free(&profile);
    return played;
}

static bool play_game(wf_project *project, const wf_arguments *arguments, bool in_window) {
    wf_recording_files recordings = {project, arguments->flags[WF_FLAG_REPLAY].text,
                                     .recorded = arguments->flags[WF_FLAG_RECORD].text};
    bool played = wf_recording_files_read(&recordings) &&
                  play_engine(project, arguments, &recordings, in_window);
    wf_recording_files_free(&recordings);
    return played;
}

// A run that has an end can do without a window. Any other would go on unseen.
static void play_without_display(wf_project *project, const wf_arguments *arguments,
                                 const char *why) {
    if (is_given(arguments, WF_FLAG_TICKS) || is_given(arguments, WF_FLAG_SCREENSHOT) ||
        is_given(arguments, WF_FLAG_REPLAY)) {
        fprintf(stderr, "weft: note: %s, so the game runs headless\n", why);
        play_game(project, arguments, false);
    } else {
        wf_report_add(&project->report, WF_ERROR, (wf_position){0}, NULL,
                      "%s; to run with no window, add --headless", why);
    }
}

static bool flags_agree(const wf_arguments *arguments) {
    static const struct {
        wf_flag_id one, other;
        const char *why;
    } conflicts[] = {
        {WF_FLAG_REPLAY, WF_FLAG_LEVEL, "a recording names its level"},
        {WF_FLAG_REPLAY, WF_FLAG_SEED, "a recording has its seed"},
        {WF_FLAG_REPLAY, WF_FLAG_WATCH, "a recording holds no reloads"},
        {WF_FLAG_RECORD, WF_FLAG_WATCH, "a recording holds no reloads"},
    };
    for (int i = 0; i < WF_COUNT(conflicts); i++) {
        wf_flag_id one = conflicts[i].one, other = conflicts[i].other;
        if (!is_given(arguments, one) || !is_given(arguments, other)) continue;
        fprintf(stderr, "weft: error: %s does not go with %s, since %s\n", wf_flags[other].name,
                wf_flags[one].name, conflicts[i].why);
        return false;
    }
    return true;
}

int wf_command_run(const wf_arguments *arguments) {
    if (!flags_agree(arguments)) return WF_EXIT_USAGE;
    if (!wf_outputs_are_allowed(arguments, WF_OUTPUT_NONE)) return WF_EXIT_FAULT;
    wf_project project;
    if (!wf_project_open(&project, arguments->path)) return wf_project_close(&project);
    bool was_shown = false;
    wf_error error;
    if (is_given(arguments, WF_FLAG_HEADLESS)) {
        play_game(&project, arguments, false);
    } else if (wf_display_open(&error)) {
        was_shown = play_game(&project, arguments, true);
        wf_display_close();
    } else {
        play_without_display(&project, arguments, error.text);
    }
    int status = wf_project_close(&project);
    return was_shown ? WF_EXIT_SUCCESS : status;
}
