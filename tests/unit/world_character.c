#include "stage.h"

#define HERO(x, y, fields) THING("hero", x, y, BODY(BOX(16, 32)) ", 'character': {" fields "}", "")
#define RAMP(height)                                                                               \
    THING("ramp", 100, 0,                                                                          \
          BODY(STATIC "'shape': 'polygon', 'points': [[0, 0], [200, 0], [200, -" #height "]]"),    \
          "")

static void hold(stage *s, const char *action, bool down) { wf_input_set(&s->input, action, down); }

static bool grounded(stage *s) { return get(s, "hero", "character.grounded").boolean; }

static double height_reached(stage *s, int ticks) {
    double start = at(s, "hero").y, top = start;
    for (int i = 0; i < ticks; i++) {
        step(s, 1);
        top = fmin(top, at(s, "hero").y);
    }
    return start - top;
}

static void it_lands_without_sinking_and_stops_at_walls(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," HERO(0, -500, "") "," THING(
                               "wall", 105, -51, BODY(STATIC BOX(10, 100)), "")));
    for (int tick = 0; tick < 90; tick++) {
        step(s, 1);
        assert_true(at(s, "hero").y < -15.9);
    }
    assert_true(grounded(s));
    assert_events("contact floor<hero, contact hero<floor");
    hold(s, "right", true);
    step(s, 10);
    assert_exactly(number(s, "hero", "body.vx"), 200);
    step(s, 60);
    assert_near(at(s, "hero").x, 92, 0.1);
    assert_exactly(at(s, "hero").angle, 0);
    assert_events("contact hero<wall, contact wall<hero");
}

static void seams_do_not_catch_it(void **state) {
    stage *s =
        load(state, GRAVITY
             "'templates': {'tile': {'components': {'body': {" STATIC BOX(16, 16) "}}}}, " ENTITIES(
                 HERO(0, -16, "'acceleration': 0, 'air_acceleration': 0")));
    for (int i = -1; i < 100; i++)
        wf_world_spawn(s->world,
                       &(wf_spawn_desc){.template = wf_world_template(s->world, (wf_entity){0},
                                                                      "tile", &s->error),
                                        .position = &(wf_xy){i * 16, 8}},
                       &s->error);
    hold(s, "right", true);
    for (int speed = 7; speed < 400; speed += 23) {
        set(s, "hero", "transform.x", N(0));
        set(s, "hero", "character.speed", N(speed));
        step(s, 120);
        assert_near(at(s, "hero").x, 2 * speed, 1e-6);
        assert_near(at(s, "hero").y, -16, 0.1);
    }
}

static void a_held_jump_is_full_and_a_tap_is_short(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," HERO(0, -16, "")));
    step(s, 5);
    hold(s, "jump", true);
    assert_near(height_reached(s, 90), 80, 0.2);
    assert_true(grounded(s));
    hold(s, "jump", false);
    step(s, 1);
    wf_input_press(&s->input, "jump");
    assert_near(height_reached(s, 90), 24, 2);
}

static void coyote_time_and_the_jump_buffer_forgive(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," HERO(0, -16, "")));
    for (int late = 6; late <= 7; late++) {
        step(s, 90);
        set(s, "hero", "transform.y", N(-100));
        step(s, late);
        wf_input_press(&s->input, "jump");
        step(s, 1);
        assert_int_equal(number(s, "hero", "body.vy") < 0, late == 6);
    }
    while (at(s, "hero").y < -30) step(s, 1);
    hold(s, "jump", true);
    step(s, 20);
    assert_true(at(s, "hero").y < -70);
}

static void it_walks_up_and_down_slopes_and_stands_on_them(void **state) {
    stage *s =
        load(state, GRAVITY ENTITIES(FLOOR "," RAMP(150) "," HERO(0, -16, "'acceleration': 0")));
    step(s, 5);
    hold(s, "right", true);
    step(s, 60);
    hold(s, "right", false);
    step(s, 60);
    assert_near(at(s, "hero").x, 200, 1e-6);
    assert_near(at(s, "hero").y, -16 - 108 * 0.75, 0.1);
    hold(s, "left", true);
    for (int tick = 0; tick < 60; tick++) {
        step(s, 1);
        assert_true(grounded(s));
    }
    assert_near(at(s, "hero").x, 0, 1e-6);
    assert_exactly(number(s, "hero", "character.facing"), -1);
}

static void a_steep_slope_is_a_wall(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," RAMP(400) "," HERO(0, -16, "")));
    hold(s, "right", true);
    step(s, 120);
    assert_near(at(s, "hero").x, 92, 1);
    assert_true(grounded(s));
    set(s, "hero", "transform.y", N(-400));
    set(s, "hero", "transform.x", N(200));
    step(s, 240); // Pressing against it does not hold it up.
    assert_near(at(s, "hero").y, -16, 1);
}

static void it_jumps_through_a_one_way_platform_and_rides_it(void **state) {
    stage *s =
        load(state, GRAVITY ENTITIES(FLOOR "," HERO(0, -16, "'player': false") "," THING(
                        "lift", 0, -50, BODY(KINEMATIC BOX(60, 4) ", 'one_way': true"), "")));
    step(s, 5);
    CALL("hero", "character.jump", USUAL);
    step(s, 60);
    assert_string_equal(label(s, get(s, "hero", "character.ground").entity), "lift");
    static const wf_xy route[] = {{200, -400}, {300, -60}};
    CALL("lift", "transform.follow_path", (wf_value){.kind = WF_POINTS, .points = {route, 2}},
         N(500));
    for (int tick = 0; tick < 120; tick++) {
        step(s, 1);
        assert_near(at(s, "hero").x, at(s, "lift").x, 1e-6);
        assert_near(at(s, "hero").y, at(s, "lift").y - 18, 0.1);
    }
}

static void a_script_steers_it_and_it_pushes_crates(void **state) {
    stage *s =
        load(state,
             GRAVITY ENTITIES(FLOOR "," HERO(0, -16, "'player': false, 'direction': 0.5") "," THING(
                 "crate", 50, -16, BODY(""), "") "," THING("wall", 305, -51,
                                                           BODY(STATIC BOX(10, 100)), "")));
    hold(s, "left", true);
    step(s, 400);
    assert_near(at(s, "crate").x, 284, 0.5);
    assert_near(at(s, "hero").x, 260, 0.5);
}

static void jumping_against_a_crate_leaves_it_standing(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," HERO(0, -16, "") "," THING(
                               "crate", 50, -16, BODY(""),
                               "") "," THING("wall", 105, -16, BODY(STATIC BOX(10, 32)), "")));
    hold(s, "right", true);
    step(s, 60);
    hold(s, "jump", true);
    for (int tick = 0; tick < 40; tick++) {
        step(s, 1);
        assert_near(at(s, "crate").x, 84, 1);
        assert_near(at(s, "crate").y, -16, 0.5);
    }
    assert_true(at(s, "hero").x > 100);
}

static void its_feet_keep_their_place_on_ground_that_tilts(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(HERO(0, -17, "") "," THING(
                               "plank", 0, 0, BODY(KINEMATIC BOX(200, 2)), "")));
    step(s, 10);
    set(s, "plank", "body.spin", N(30));
    step(s, 60);
    assert_true(grounded(s));
    assert_near(at(s, "hero").x, 0, 2);
}

static void a_character_can_chase(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," HERO(0, -16, "'player': false") "," THING(
                               "bait", 200, -10, "", "")));
    CALL("hero", "transform.chase", WHO("bait"), N(120), N(20));
    step(s, 95);
    assert_string_equal(events(s, "arrived"), "arrived hero");
    assert_near(at(s, "hero").x, 181, 2);
}

static void a_mover_is_no_faster_diagonally_and_slides_along_walls(void **state) {
    stage *s = load(state, ENTITIES(FLOOR "," THING(
                               "hero", 0, -50, BODY(KINEMATIC BOX(16, 16)) ", 'mover': {}",
                               "") "," THING("ghost", 0, -50, ", 'mover': {'face': true}", "")));
    hold(s, "right", true);
    hold(s, "down", true);
    step(s, 60);
    assert_near(at(s, "ghost").x, 150 / M_SQRT2, 1e-6);
    assert_near(at(s, "ghost").y, 150 / M_SQRT2 - 50, 1e-6);
    assert_near(at(s, "ghost").angle, 45, 1e-6);
    assert_near(at(s, "hero").x, 150 / M_SQRT2, 1e-6);
    assert_near(at(s, "hero").y, -8, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(it_lands_without_sinking_and_stops_at_walls),
        STAGE_TEST(seams_do_not_catch_it),
        STAGE_TEST(a_held_jump_is_full_and_a_tap_is_short),
        STAGE_TEST(coyote_time_and_the_jump_buffer_forgive),
        STAGE_TEST(it_walks_up_and_down_slopes_and_stands_on_them),
        STAGE_TEST(a_steep_slope_is_a_wall),
        STAGE_TEST(it_jumps_through_a_one_way_platform_and_rides_it),
        STAGE_TEST(a_script_steers_it_and_it_pushes_crates),
        STAGE_TEST(jumping_against_a_crate_leaves_it_standing),
        STAGE_TEST(its_feet_keep_their_place_on_ground_that_tilts),
        STAGE_TEST(a_character_can_chase),
        STAGE_TEST(a_mover_is_no_faster_diagonally_and_slides_along_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
