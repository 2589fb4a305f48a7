// bench_snapshots FOLDER LEVEL SECONDS: plays with random input, and keeps a snapshot of each
// second. Then it restores them in a random order, with a second of play after each. It prints the
// mean CPU time of each, the size of the first, and the mean size of the others.
#include <time.h>

#include "base/limits.h"
#include "base/random.h"
#include "engine/snapshot.h"

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void play_a_second(wf_engine *engine, wf_random *random) {
    wf_input *input = wf_engine_input(engine);
    for (int i = 0; i < WF_TICKS_PER_SECOND && wf_engine_tick(engine); i++) {
        uint64_t bits = wf_random_bits(random);
        if (bits % 8 || !input->actions.count) continue;
        const char *name = input->actions.items[(bits >> 8) % (unsigned)input->actions.count].name;
        if (!wf_equal(name, "pause")) wf_input_set_strength(input, name, (double)(bits >> 3 & 1));
    }
}

int main(int count, char **arguments) {
    if (count != 4) return 2;
    wf_report report = {.stream = stderr};
    wf_engine *engine = wf_engine_new(&(wf_engine_desc){arguments[1], &report, .trace = WF_TRACED,
                                                        .uses_assets = true, .silent = true});
    if (!wf_engine_load(engine, arguments[2])) return 1;
    int seconds = (int)strtol(arguments[3], NULL, 10);
    wf_random random = {1};
    wf_engine_tick(engine); // It finishes the loading.
    WF_ARRAY(wf_snapshot *) kept = {0};
    WF_PUSH(&kept, wf_snapshot_take(engine));
    size_t first = wf_snapshots_size(engine);
    double taking = 0, restoring = 0;
    for (int i = 0; i < seconds; i++) {
        // Random play soon loses, and a screen that only says so would be too easy.
        if (i % 20 == 0) wf_snapshot_restore(engine, kept.items[0]);
        play_a_second(engine, &random);
        double start = cpu_seconds();
        WF_PUSH(&kept, wf_snapshot_take(engine));
        taking += cpu_seconds() - start;
    }
    size_t all = wf_snapshots_size(engine);
    for (int i = 0; i < seconds; i++) {
        double start = cpu_seconds();
        wf_snapshot_restore(engine, kept.items[wf_random_bits(&random) % (unsigned)kept.count]);
        restoring += cpu_seconds() - start;
        play_a_second(engine, &random);
    }
    printf("take=%.6f restore=%.6f first=%zu each=%zu\n", taking / seconds, restoring / seconds,
           first, (all - first) / (size_t)seconds);
    WF_EACH (snapshot, &kept) wf_snapshot_free(*snapshot);
    WF_FREE(&kept);
    wf_engine_free(engine);
    return report.errors != 0;
}
