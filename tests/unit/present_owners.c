// The simulation, the content and the frontend each keep to their own memory.
#include "base/platform.h"
#include "easel.h"
#include "engine/replay/state_hash.h"
#include "engine/snapshot.h"

// Holds and lets go of actions at random, draws now and then, and hashes all the ticks.
static uint64_t play_at_random(wf_engine *engine, uint64_t seed, wf_canvas *canvas) {
    wf_random random = {seed};
    wf_input *input = wf_engine_input(engine);
    const wf_game *game = wf_engine_game(engine);
    uint64_t all = 0;
    for (int i = 0; i < 150 && wf_engine_tick(engine); i++) {
        uint64_t bits = wf_random_bits(&random);
        const char *action =
            input->actions.items[(bits >> 8) % (unsigned)input->actions.count].name;
        if (bits % 4 == 0) wf_input_set_strength(input, action, (double)(bits >> 2 & 1));
        if (i % 10) continue;
        wf_canvas_begin(canvas, game->window_width, game->window_height);
        wf_engine_draw(engine, canvas, 1);
        wf_state_hash hash = wf_engine_hash(engine);
        for (int part = 0; part < WF_STATE_PARTS; part++) all = wf_hash_pair(all, hash.parts[part]);
    }
    return all;
}

static void go_back_in(const char *root, const char *level) {
    wf_report report = {0};
    wf_canvas canvas = {0};
    wf_engine *engine = wf_engine_new(&(wf_engine_desc){root, &report, .trace = WF_DEBUGGABLE,
                                                        .uses_assets = true, .silent = true});
    if (!wf_engine_load(engine, level)) fail_msg("%s", wf_text_string(&report.kept));
    wf_snapshot *snapshots[2];
    uint64_t courses[2];
    for (int i = 0; i < 2; i++) {
        snapshots[i] = wf_snapshot_take(engine);
        courses[i] = play_at_random(engine, (uint64_t)i, &canvas);
    }
    for (int i = 1; i >= 0; i--) {
        wf_snapshot_restore(engine, snapshots[i]);
        wf_snapshot_free(snapshots[i]);
        if (play_at_random(engine, (uint64_t)i, &canvas) != courses[i])
            fail_msg("%s/%s differs", root, level);
    }
    wf_engine_free(engine);
    wf_canvas_free(&canvas);
    wf_report_free(&report);
}

static void a_snapshot_is_the_whole_simulation(void **state) {
    (void)state;
    static const char *const games[] = {"games/door",   "games/gallery",  "games/recipes",
                                        "games/shmup",  "games/starmaze", "games/adventure",
                                        "games/starter"};
    wf_arena arena = {0};
    for (int i = 0; i < WF_COUNT(games); i++) {
        const char *root = wf_path_real(&arena, games[i]);
        wf_strings levels = wf_folder_list(&arena, root, "levels", ".json");
        wf_names names = {0};
        wf_report report = {0};
        levels =
            wf_outermost_levels(&(wf_documents){root, &names, .report = &report}, &levels, NULL);
        assert_true(levels.count > 0);
        for (int n = 0; n < levels.count && n < 4; n++) go_back_in(root, levels.items[n]);
        WF_FREE(&levels);
        wf_names_free(&names);
    }
    wf_arena_free(&arena);
}

static void note_record(void *user, const wf_record *record) {
    static const char *const kinds[] = {"log", "print", "sound", "line", "save", "diagnostic"};
    wf_text_format(user, "%d %s, ", (int)record->tick, kinds[record->kind]);
}

static void nothing_leaves_a_tick_until_it_is_delivered(void **state) {
    stage *s = *state;
    write_file(s, "game.json", "'id': 'records', 'variables': [{'name': 'n', 'type': 'integer'}]");
    write_file(
        s, "level.json",
        "'entities': [{'name': 'a', 'scripts': [{'on': ['spawn'], 'nodes': ["
        "{'id': 'save', 'type': 'save_game'}, {'id': 'load', 'type': 'load_game'},"
        "{'id': 'say', 'type': 'log', 'settings': {'message': 'loaded'}},"
        "{'id': 'hush', 'type': 'stop_music'},"
        "{'id': 'bad', 'type': 'load_game', 'settings': {'slot': 'bad'}}],"
        "'fibers': [{'from': 'save', 'to': 'load'}, {'from': 'load', 'to': 'say', 'when': 'true'},"
        "{'from': 'say', 'to': 'hush'}, {'from': 'hush', 'to': 'bad'}]}]}]");
    wf_file_replace(file_path(s, "weft/records/bad.json"), "{", 1, &s->error);
    setenv("XDG_DATA_HOME", s->root, true);
    wf_engine *engine =
        wf_engine_new(&(wf_engine_desc){s->root, &s->report, .saves_on_disk = true});
    wf_engine_load(engine, "level.json");
    assert_string_equal(wf_text_string(&s->report.kept), "");
    wf_text heard = {0};
    wf_engine_listen(engine, (wf_record_listener){note_record, &heard});

    assert_true(wf_engine_simulate(engine, NULL));
    assert_string_equal(wf_text_string(&heard), "");
    assert_int_equal(s->report.errors + s->report.warnings, 0);
    assert_int_equal(wf_path_kind_of(file_path(s, "weft/records/save.json")), WF_PATH_NONE);

    wf_engine_deliver(engine);
    assert_string_equal(wf_text_string(&heard), "0 save, 0 log, 0 sound, 0 diagnostic, ");
    assert_int_equal(s->report.errors + s->report.warnings, 1);
    assert_int_equal(wf_path_kind_of(file_path(s, "weft/records/save.json")), WF_PATH_FILE);
    wf_engine_free(engine);
    wf_text_free(&heard);
    wf_folder_remove(file_path(s, "weft"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_is_the_whole_simulation),
        EASEL_TEST(nothing_leaves_a_tick_until_it_is_delivered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
