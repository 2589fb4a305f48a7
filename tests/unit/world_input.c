#include "level_fixture.h"
#include "world/core/input.h"

// The events of one tick, as text.
static const char *tick(fixture *f, wf_input *input) {
    wf_events events = {0};
    wf_input_tick(input, &events);
    wf_text_clear(&f->text);
    WF_EACH (event, &events) wf_text_format(&f->text, "%s %s;", event->name, event->value.string);
    WF_FREE(&events);
    return wf_text_string(&f->text);
}

static void changes_wait_for_the_tick(void **state) {
    fixture *f = *state;
    wf_input input;
    wf_game_read(&f->game, &f->documents);
    wf_input_init(&input, &f->game, &f->names);
    wf_input_set(&input, "right", true);
    assert_false(wf_input_held(&input, "right"));
    assert_true(wf_input_pending(&input));
    assert_string_equal(tick(f, &input), "press right;");
    assert_true(wf_input_pressed(&input, "right") && wf_input_axis(&input, "x") == 1);
    assert_false(wf_input_pending(&input));
    assert_string_equal(tick(f, &input), "");
    assert_true(wf_input_held(&input, "right") && !wf_input_pressed(&input, "right"));
    wf_input_set(&input, "right", false);
    assert_string_equal(tick(f, &input), "release right;");

    wf_input_press(&input, "use");
    assert_string_equal(tick(f, &input), "press use;");
    wf_input_press(&input, "use");
    assert_string_equal(tick(f, &input), "release use;press use;");
    assert_true(wf_input_pending(&input));
    assert_string_equal(tick(f, &input), "release use;");

    wf_input_set(&input, "jump", true);
    wf_input_set(&input, "jump", false);
    assert_string_equal(tick(f, &input), "press jump;");
    wf_input_free(&input);
}

static void an_axis_drives_its_actions(void **state) {
    fixture *f = *state;
    wf_input input;
    read_game(f, "'actions': {'in': [], 'out': 'key:o'}, 'axes': {'zoom': ['out', 'in']}");
    wf_input_init(&input, &f->game, &f->names);
    wf_input_set_axis(&input, "zoom", -0.25);
    assert_string_equal(tick(f, &input), "");
    assert_true(wf_input_axis(&input, "zoom") == -0.25);
    wf_input_set_axis(&input, "zoom", 7);
    assert_string_equal(tick(f, &input), "press in;");
    assert_true(wf_input_axis(&input, "zoom") == 1);
    wf_spelling spelling = {.wanted = "jmup"};
    assert_false(wf_input_has(&input, "jmup", &spelling));
    assert_string_equal(spelling.best, "jump");
    wf_input_free(&input);
}

static void a_game_replaces_defaults(void **state) {
    fixture *f = *state;
    read_game(f, "'title': 'Yard', 'window': {'width': 320}, 'lua_memory_mb': 64,"
                 "'actions': {'use': ['key:u']}, 'groups': {'shot': {'hits': ['wall']}}");
    assert_int_equal(f->report.errors + f->report.warnings, 0);
    assert_string_equal(f->game.title, "Yard");
    assert_int_equal(f->game.window_width, 320);
    assert_int_equal(f->game.window_height, 540);
    assert_int_equal(f->game.lua_megabytes, 64);
    assert_int_equal(f->game.actions.count, 8);
    assert_string_equal(wf_game_action(&f->game, "use", NULL)->bindings.items[0]->name, "key:u");
    assert_false(wf_game_group(&f->game, "shot", NULL)->hits_all);
    assert_true(wf_game_group(&f->game, "wall", NULL)->hits_all);
}

static void a_game_reports_every_fault(void **state) {
    fixture *f = *state;
    read_game(f, "'level': 'gone.json', 'window': {'width': 0}, 'titel': 'x',"
                 "'axes': {'a': ['left'], 'b': ['left', 'rihgt']}, 'groups': {'shot': 3}");
    assert_reported(f, "game.json:2:10: error: there is no file \"gone.json\"");
    assert_reported(f, "\"width\" must be from 1 to 16384");
    assert_reported(f, "warning: unknown key \"titel\"; did you mean \"title\"?");
    assert_reported(f, "axis \"a\" must be two actions");
    assert_reported(f, "unknown action \"rihgt\"; did you mean \"right\"?");
    assert_int_equal(f->report.errors, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(changes_wait_for_the_tick),
        FIXTURE_TEST(an_axis_drives_its_actions),
        FIXTURE_TEST(a_game_replaces_defaults),
        FIXTURE_TEST(a_game_reports_every_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
