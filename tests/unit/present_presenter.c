#include <SDL.h>

#include "dummy_display.h"
#include "level_fixture.h"
#include "present/pace.h"
#include "present/presenter.h"
#include "world/core/bindings.h"

typedef struct seat {
    void *files; // The fixture.
    wf_presenter presenter;
    wf_input *input;
    int ticks_due; // Above 1, the frame was slow.
} seat;

// A game of 100 by 50, shown twice as large from y = 50.
static int sit_down(void **state) {
    seat *s = *state = wf_allocate(sizeof *s);
    if (set_up(&s->files)) return -1;
    fixture *f = s->files;
    write_json(f, "game.json",
               "'window': {'width': 100, 'height': 50}, 'dead_zone': 0.25, 'actions': {"
               "'dash': ['key:shift', 'mouse:right', 'pad:right_trigger'],"
               "'zoom': 'mouse:wheel_up', 'aim': 'pad:right_stick_up', 'go': 'key:enter'}");
    write_json(f, "level.json", "");
    wf_engine *engine = wf_engine_new(&(wf_engine_desc){.root = f->root, .report = &f->report});
    wf_window *window =
        wf_window_open(&(wf_window_desc){.title = "Test", .width = 200, .height = 200}, &f->error);
    if (!window || !wf_engine_load(engine, "level.json") || f->report.errors) return -1;
    wf_presenter_open(&s->presenter, engine, window);
    s->input = wf_engine_input(engine);
    return 0;
}

static int stand_up(void **state) {
    seat *s = *state;
    wf_presenter_close(&s->presenter);
    wf_window_close(s->presenter.window);
    wf_engine_free(s->presenter.engine);
    int result = tear_down(&s->files);
    wf_free(s);
    return result;
}

static void handle_events(seat *s) {
    assert_true(wf_presenter_poll(&s->presenter, s->ticks_due--));
}

// Runs a tick, and gives the events that actions raised on it: "+jump -use".
static const char *tick(seat *s) {
    wf_text *text = &((fixture *)s->files)->text;
    handle_events(s);
    assert_true(wf_presenter_tick(&s->presenter));
    wf_text_clear(text);
    WF_EACH (action, &s->input->actions) {
        if (action->released) wf_text_format(text, " -%s", action->name);
        if (action->pressed) wf_text_format(text, " +%s", action->name);
    }
    return wf_text_string(text) + (text->length > 0);
}

static void push(SDL_Event event) { assert_int_equal(SDL_PushEvent(&event), 1); }

static void key(SDL_Scancode code, bool down) {
    push((SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}});
}

static void the_presses_of_a_slow_frame_keep_their_order_and_number(void **state) {
    seat *s = *state;
    static const SDL_Scancode taps[] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN,
                                        SDL_SCANCODE_E, SDL_SCANCODE_F};
    for (int i = 0; i < 2 * WF_COUNT(taps); i++) key(taps[i / 2], i % 2 == 0);
    s->ticks_due = 4;
    assert_string_equal(tick(s), "+down");
    assert_string_equal(tick(s), "-down +down");
    assert_string_equal(tick(s), "+go -down");
    assert_string_equal(tick(s), "-go +use");
    assert_string_equal(tick(s), "-use +fire");
}

static void a_burst_of_taps_gets_a_tick_each_and_a_chord_shares_one(void **state) {
    seat *s = *state;
    for (int i = 0; i < 4; i++) key(SDL_SCANCODE_DOWN, i % 2 == 0);
    key(SDL_SCANCODE_E, true);
    key(SDL_SCANCODE_F, true);
    handle_events(s); // On a fast display, a frame may run no tick.
    assert_string_equal(tick(s), "+down");
    assert_string_equal(tick(s), "-down +down");
    assert_string_equal(tick(s), "-down +use +fire");
}

static void a_flood_of_taps_holds_input_up_for_half_a_second_at_most(void **state) {
    seat *s = *state;
    for (int i = 0; i < 1000; i++) key(SDL_SCANCODE_DOWN, i % 2 == 0);
    key(SDL_SCANCODE_E, true);
    for (int i = 0; i < 30; i++) assert_null(strstr(tick(s), "+use"));
    assert_string_equal(tick(s), "-down +down +use");
}

static void an_action_is_held_while_any_binding_is(void **state) {
    seat *s = *state;
    key(SDL_SCANCODE_RSHIFT, true);
    assert_string_equal(tick(s), "+dash");
    push((SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}});
    key(SDL_SCANCODE_RSHIFT, false);
    assert_string_equal(tick(s), "");
    push((SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_RIGHT}});
    key(SDL_SCANCODE_E, true);
    key(SDL_SCANCODE_E, false);
    key(SDL_SCANCODE_VOLUMEUP, true);
    key(SDL_SCANCODE_AUDIOPLAY, true);
    assert_string_equal(tick(s), "-dash +use");
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 1, .preciseY = 1}});
    assert_string_equal(tick(s), "+zoom -use");
    assert_string_equal(tick(s), "-zoom");
}

static void losing_focus_lets_go_of_everything(void **state) {
    seat *s = *state;
    key(SDL_SCANCODE_A, true);
    push((SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 30, .y = 70}});
    assert_string_equal(tick(s), "+left +fire");
    assert_true(wf_input_pointer(s->input).x == 15 && wf_input_pointer(s->input).y == 10);
    push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_string_equal(tick(s), "-left -fire");
}

static void typed_keys_are_not_actions(void **state) {
    seat *s = *state;
    s->input->typing = true;
    key(SDL_SCANCODE_E, true);
    push((SDL_Event){.text = {SDL_TEXTINPUT, .text = "\xC3\xA9"}});
    key(SDL_SCANCODE_BACKSPACE, true);
    key(SDL_SCANCODE_DOWN, true);
    assert_string_equal(tick(s), "+down");
    assert_int_equal(s->input->gestures.count, 3);
    assert_int_equal(s->input->gestures.items[0].character, 0xE9);
    assert_int_equal(s->input->gestures.items[1].edit, WF_EDIT_BACKSPACE);
    assert_string_equal(s->input->gestures.items[2].action->name, "down");
    s->input->typing = false;
    key(SDL_SCANCODE_DOWN, false);
    assert_string_equal(tick(s), "-down");
}

static void a_burst_of_clicks_gets_a_tick_each(void **state) {
    seat *s = *state;
    for (int i = 0; i < 8; i++)
        push((SDL_Event){.button = {i % 2 ? SDL_MOUSEBUTTONUP : SDL_MOUSEBUTTONDOWN,
                                    .button = i < 4 ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT,
                                    .x = i / 2 * 20}});
    static const char *const seen[] = {"+fire", "-fire +fire", "+dash -fire", "-dash +dash"};
    for (int i = 0; i < WF_COUNT(seen); i++) {
        assert_string_equal(tick(s), seen[i]);
        assert_true(wf_input_pointer(s->input).x == i * 10);
    }
}

static void text_input_is_on_only_while_a_field_has_the_focus(void **state) {
    seat *s = *state;
    assert_false(SDL_IsTextInputActive());
    write_json(s->files, "form.json",
               "'entities': [{'components': {'text_field': {'anchor': 'top_left', 'width': 40,"
               "'height': 20}}}, {'components': {'button': {'anchor': 'bottom'}}}]");
    assert_true(wf_engine_load(s->presenter.engine, "form.json"));
    for (int tabs = 0; tabs < 3; tabs++) {
        tick(s);
        assert_int_equal(SDL_IsTextInputActive(), tabs == 1);
        key(SDL_SCANCODE_TAB, true);
    }
    assert_true(s->input->typing_field.right == 40 && s->input->typing_field.bottom == 20);
}

static void the_players_own_keys_do_not_reach_the_game(void **state) {
    seat *s = *state;
    key(SDL_SCANCODE_F3, true);
    push((SDL_Event){.key = {SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_F3}});
    push((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_RETURN, .mod = KMOD_LALT}}});
    key(SDL_SCANCODE_E, true);
    assert_string_equal(tick(s), "+use");
    assert_true(s->presenter.debug && wf_window_fullscreen(s->presenter.window));
    key(SDL_SCANCODE_F11, true);
    handle_events(s);
    assert_false(wf_window_fullscreen(s->presenter.window));
    push((SDL_Event){.type = SDL_QUIT});
    assert_false(wf_presenter_poll(&s->presenter, 1));
}

static void tilt(SDL_Joystick *pad, SDL_GameControllerAxis axis, double share) {
    assert_int_equal(SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(share * SDL_JOYSTICK_AXIS_MAX)),
                     0);
}

static void a_gamepad_comes_and_goes_during_play(void **state) {
    seat *s = *state;
    assert_string_equal(tick(s), "");
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_string_equal(tick(s), "");
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.2);
    assert_string_equal(tick(s), "+use");
    assert_true(wf_input_axis(s->input, "x") == 0);

    // Half way out, which is a third of the way from the dead zone.
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.3);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.4);
    assert_string_equal(tick(s), "");
    assert_float_equal(wf_input_axis(s->input, "x"), 0.6 / 3, 0.001);
    assert_float_equal(wf_input_axis(s->input, "y"), -0.8 / 3, 0.001);
    tilt(pad, SDL_CONTROLLER_AXIS_RIGHTY, -1);
    tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    assert_string_equal(tick(s), "+aim +dash +left");

    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
    assert_string_equal(tick(s), "-aim -dash -left -use");
    assert_true(wf_input_axis(s->input, "y") == 0);
}

static void a_key_that_a_listener_takes_types_nothing(void **state) {
    seat *s = *state;
    s->input->typing = s->input->listening = true;
    key(SDL_SCANCODE_Q, true);
    push((SDL_Event){.text = {SDL_TEXTINPUT, .text = "q"}});
    key(SDL_SCANCODE_Z, true);
    push((SDL_Event){.text = {SDL_TEXTINPUT, .text = "z"}});
    tick(s);
    assert_int_equal(s->input->gestures.count, 1);
    assert_int_equal(s->input->gestures.items[0].character, 'z');
}

static void what_a_listener_takes_presses_nothing_until_it_comes_up(void **state) {
    seat *s = *state;
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_string_equal(tick(s), "");
    s->input->listening = true;
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
    handle_events(s);
    assert_string_equal(s->input->next_struck->name, "pad:left_stick_right");
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.9);
    assert_string_equal(tick(s), "");
    assert_int_equal(s->input->device, WF_GAMEPAD);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    assert_string_equal(tick(s), "");
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
    assert_string_equal(tick(s), "+right");

    s->input->listening = true;
    key(SDL_SCANCODE_SPACE, true);
    key(SDL_SCANCODE_E, true);
    assert_string_equal(tick(s), "+use");
    assert_int_equal(s->input->device, WF_KEYBOARD);
    wf_rebind(s->input, "jump", wf_binding_find("key:j", &(wf_error){0}));
    key(SDL_SCANCODE_SPACE, false);
    key(SDL_SCANCODE_SPACE, true);
    assert_string_equal(tick(s), "");
    key(SDL_SCANCODE_J, true);
    assert_string_equal(tick(s), "+jump");
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
}

static void ticks_keep_time_at_any_refresh_rate(void **state) {
    (void)state;
    static const int rates[] = {24, 50, 60, 75, 144, 360};
    for (int r = 0; r < WF_COUNT(rates); r++) {
        wf_pace pace = {0};
        double period = 1.0 / rates[r], shown = 0;
        for (int frame = 0, ticks = 0; frame < 10 * rates[r]; frame++) {
            // Each wakes a fifth of a period early or late, and still moves the game on evenly.
            ticks += wf_pace_advance(&pace, period * (frame % 2 ? 0.8 : 1.2), period);
            assert_true(fabs((ticks + pace.phase - shown) / (60 * period) - 1) < 0.02);
            shown = ticks + pace.phase;
        }
        assert_true(fabs(shown - 600) < 0.5);
    }
    assert_int_equal(wf_pace_advance(&(wf_pace){0}, 3600, 1.0 / 60), 15);
}

#define SEAT_TEST(name) cmocka_unit_test_setup_teardown(name, sit_down, stand_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        SEAT_TEST(an_action_is_held_while_any_binding_is),
        SEAT_TEST(the_presses_of_a_slow_frame_keep_their_order_and_number),
        SEAT_TEST(a_burst_of_taps_gets_a_tick_each_and_a_chord_shares_one),
        SEAT_TEST(a_flood_of_taps_holds_input_up_for_half_a_second_at_most),
        SEAT_TEST(losing_focus_lets_go_of_everything),
        SEAT_TEST(typed_keys_are_not_actions),
        SEAT_TEST(a_burst_of_clicks_gets_a_tick_each),
        SEAT_TEST(text_input_is_on_only_while_a_field_has_the_focus),
        SEAT_TEST(the_players_own_keys_do_not_reach_the_game),
        SEAT_TEST(a_gamepad_comes_and_goes_during_play),
        SEAT_TEST(a_key_that_a_listener_takes_types_nothing),
        SEAT_TEST(what_a_listener_takes_presses_nothing_until_it_comes_up),
        cmocka_unit_test(ticks_keep_time_at_any_refresh_rate),
    };
    return cmocka_run_group_tests(tests, open_display, close_display);
}
