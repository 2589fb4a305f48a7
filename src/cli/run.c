#include <inttypes.h>

#include "base/files.h"
#include "cli/command.h"
#include "cli/project.h"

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

static void run_headless(wf_engine *engine, const wf_arguments *arguments) {
    bool counted = arguments->flags[WF_FLAG_TICKS].text != NULL;
    for (uint64_t tick = 0; !counted || tick < arguments->flags[WF_FLAG_TICKS].number; tick++)
        if (!wf_engine_tick(engine) || ferror(stdout) || (!counted && wf_engine_idle(engine)))
            return;
}

static void save_screenshot(wf_project *project, wf_engine *engine, const char *file) {
    const wf_game *game = &wf_engine_host(engine)->game;
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, game->window_width, game->window_height);
    wf_engine_draw(engine, &canvas, 1);
    wf_image *image = wf_image_new(canvas.width, canvas.height);
    wf_canvas_render(&canvas, image);
    wf_error error;
    if (!wf_image_save(image, file, &error)) wf_project_fault(project, error.text);
    wf_image_free(image);
    wf_canvas_free(&canvas);
}

static void play(wf_project *project, wf_engine *engine, const wf_arguments *arguments) {
    wf_host *host = wf_engine_host(engine);
    const char *level = choose_level(project, &host->game, arguments->flags[WF_FLAG_LEVEL].text);
    host->on_log = print_log;
    if (!level || !wf_engine_load(engine, level) || project->report.errors) return;
    if (!arguments->flags[WF_FLAG_HEADLESS].text)
        fputs("weft: note: this version has no window, so the game runs headless\n", stderr);
    run_headless(engine, arguments);
    const char *screenshot = arguments->flags[WF_FLAG_SCREENSHOT].text;
    if (screenshot) save_screenshot(project, engine, screenshot);
}

int wf_command_run(const wf_arguments *arguments) {
    wf_project project;
    if (wf_project_open(&project, arguments->path)) {
        wf_engine *engine = wf_project_engine(
            &project,
            (wf_engine_desc){.seed = arguments->flags[WF_FLAG_SEED].number,
                             .uses_assets = arguments->flags[WF_FLAG_SCREENSHOT].text != NULL});
        play(&project, engine, arguments);
        wf_engine_free(engine);
    }
    return wf_project_close(&project);
}
