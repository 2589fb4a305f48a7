// bench_level FOLDER UNTIMED TIMED: plays FOLDER/level.json, and measures the second lot of ticks.
// It then sends `report` to every entity tagged "reporter", whose last log line is the checksum.
// With `window` as a fourth argument, it shows a frame for each tick, and measures real time.
#include <time.h>
#include <unistd.h>

#include "base/platform.h"
#include "engine/inside.h"
#include "present/presenter.h"

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static long resident_kilobytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file) return 0;
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    strtol(line, &rest, 10);
    return strtol(rest, NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

static void keep_line(void *last, const wf_record *record) {
    if (record->kind != WF_RECORD_LOG) return;
    wf_text_clear(last);
    wf_text_add(last, record->text);
}

// `presenter` is NULL with no window.
static void step(wf_engine *engine, wf_presenter *presenter) {
    if (!presenter) {
        wf_engine_tick(engine);
        return;
    }
    wf_presenter_poll(presenter, 1);
    wf_presenter_tick(presenter);
    wf_window_clear(presenter->window, (wf_rgba){0, 0, 0, 255});
    wf_presenter_draw(presenter, 0.5);
    wf_window_present(presenter->window);
}

static wf_presenter *open_presenter(wf_engine *engine, wf_presenter *presenter) {
    const wf_game *game = wf_engine_game(engine);
    wf_window_desc desc = {
        .title = game->title, .width = game->window_width, .height = game->window_height};
    wf_error error;
    wf_window *window = wf_display_open(&error) ? wf_window_open(&desc, &error) : NULL;
    if (!window) {
        fprintf(stderr, "%s\n", error.text);
        exit(1);
    }
    wf_presenter_open(presenter, engine, window);
    return presenter;
}

static void time_ticks(wf_engine *engine, wf_presenter *presenter, long ticks) {
    double (*now)(void) = presenter ? wf_clock_seconds : cpu_seconds;
    const wf_sandbox *sandbox = wf_engine_simulation(engine)->sandbox;
    double total = 0, worst = 0;
    size_t halfway = 0;
    for (long i = 0; i < ticks; i++) {
        if (i == ticks / 2) halfway = wf_sandbox_allocations(sandbox);
        double start = now();
        step(engine, presenter);
        double seconds = now() - start;
        total += seconds;
        if (i >= ticks / 2 && seconds > worst) worst = seconds;
    }
    // The worst tick and the allocations are those of the steady state: the second half.
    printf("seconds=%.6f worst=%.6f allocations=%zu resident=%ld ", total, worst,
           wf_sandbox_allocations(sandbox) - halfway, resident_kilobytes());
}

static void ask_for_report(wf_engine *engine) {
    const wf_simulation *sim = wf_engine_simulation(engine);
    wf_heap *outer = wf_engine_enter(engine);
    wf_entities found = {0};
    wf_world_tagged(sim->world, "reporter", &found);
    const char *name = wf_engine_intern(engine, "report");
    WF_EACH (entity, &found)
        wf_driver_post(sim->driver, (wf_event){.name = name, .target = *entity});
    // A whole tick would move the checksum on.
    wf_driver_run_phase(sim->driver);
    WF_FREE(&found);
    wf_engine_leave(engine, outer);
}

int main(int count, char **arguments) {
    if (count != 4 && count != 5) return 2;
    wf_report report = {.stream = stderr};
    wf_text last = {0};
    wf_engine *engine = wf_engine_new(&(wf_engine_desc){.root = arguments[1], .report = &report});
    wf_engine_listen(engine, (wf_record_listener){keep_line, &last});
    double start = cpu_seconds();
    if (!wf_engine_load(engine, "level.json")) return 1;
    printf("load=%.6f ", cpu_seconds() - start);
    wf_presenter storage, *presenter = count == 5 ? open_presenter(engine, &storage) : NULL;
    for (long i = strtol(arguments[2], NULL, 10); i > 0; i--) step(engine, presenter);
    time_ticks(engine, presenter, strtol(arguments[3], NULL, 10));
    ask_for_report(engine);
    printf("checksum=%s\n", wf_text_string(&last));
    return report.errors != 0;
}
