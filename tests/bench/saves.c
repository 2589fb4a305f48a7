// bench_saves FOLDER: plays level.json for a second, and then saves and loads it, in memory. It
// prints the CPU time of the tick that does each, and the size of the save.
#include <string.h>
#include <time.h>

#include "api/simulation.h"
#include "base/limits.h"
#include "engine/inside.h"

static double timed_tick(wf_engine *engine, const char *action) {
    wf_input_set_strength(wf_engine_input(engine), action, 1);
    struct timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    wf_engine_tick(engine);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    wf_report report = {.stream = stderr};
    wf_engine *engine = wf_engine_new(&(wf_engine_desc){arguments[1], &report, .silent = true});
    if (!wf_engine_load(engine, "level.json")) return 1;
    for (int i = 0; i < WF_TICKS_PER_SECOND; i++) wf_engine_tick(engine);
    double saving = timed_tick(engine, "left");
    const wf_simulation *sim = wf_engine_simulation(engine);
    const char *text = wf_map_get(&sim->saves.slots, "save");
    size_t size = text ? strlen(text) : 0;
    double loading = timed_tick(engine, "right");
    printf("save=%.6f load=%.6f size=%zu\n", saving, loading, size);
    bool failed = !sim->times_loaded || report.errors;
    wf_engine_free(engine);
    return failed;
}
