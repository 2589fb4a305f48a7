// The editor's snapshots keep within their memory, and stay spread over the whole game.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "editor/checkpoints.h"

enum { SECONDS = 40 };

static void past_their_cap_they_are_thinned_out_evenly(void **state) {
    (void)state;
    wf_report report = {0};
    wf_recording played = {0};
    wf_engine *engine = wf_engine_new(&(wf_engine_desc){"games/starter", .report = &report});
    wf_recorder recorder = {.engine = engine, .sink = &played, .hurry_until = INT64_MAX};
    wf_recorder_start(&recorder);
    assert_true(wf_engine_load(engine, "levels/main.json"));
    wf_checkpoints checkpoints = {.most_bytes = SIZE_MAX};
    wf_checkpoints_update(&checkpoints, &recorder);
    wf_state_hash hashes[SECONDS + 1] = {wf_engine_hash(engine)};
    for (int second = 1; second <= SECONDS; second++) {
        wf_input_set_strength(wf_engine_input(engine), "left", second % 2);
        wf_input_set_strength(wf_engine_input(engine), "right", 1 - second % 2);
        for (int i = 0; i < WF_TICKS_PER_SECOND; i++) {
            wf_recorder_begin_tick(&recorder);
            assert_true(wf_engine_tick(engine));
            wf_recorder_end_tick(&recorder);
            wf_checkpoints_update(&checkpoints, &recorder);
        }
        hashes[second] = wf_engine_hash(engine);
        if (second == SECONDS / 2) checkpoints.most_bytes = wf_snapshots_size(engine);
        assert_true(wf_snapshots_size(engine) <= checkpoints.most_bytes);
    }

    int count = checkpoints.all.count;
    const wf_checkpoint *all = checkpoints.all.items;
    assert_in_range(count, 3, SECONDS - 1);
    assert_int_equal(all[count - 1].tick, SECONDS * WF_TICKS_PER_SECOND);
    for (int i = 1; i < count; i++) {
        assert_in_range(all[i].tick - all[i - 1].tick, 1, 3 * all[count - 1].tick / (count - 1));
        wf_recording past = {0};
        recorder.source = &played;
        recorder.sink = &past;
        wf_checkpoints_restore(&checkpoints, &recorder, all[i].tick - 1);
        assert_int_equal(wf_engine_ticks(engine), all[i - 1].tick);
        assert_int_equal(past.entries.count, wf_recording_count_before(&played, all[i - 1].tick));
        wf_state_hash hash = wf_engine_hash(engine);
        assert_memory_equal(hash.parts, hashes[all[i - 1].tick / WF_TICKS_PER_SECOND].parts,
                            sizeof hash.parts);
        wf_recording_free(&past);
    }
    wf_checkpoints_clear(&checkpoints);
    wf_recorder_free(&recorder);
    wf_recording_free(&played);
    wf_engine_free(engine);
    wf_report_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(past_their_cap_they_are_thinned_out_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
