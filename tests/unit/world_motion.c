#include "stage.h"

#define POINT(name, x, y, more) THING(name, x, y, "", more)
#define POINTS(array) ((wf_value){.kind = WF_POINTS, .points = {array, WF_COUNT(array)}})

static wf_motion_state status(stage *s, wf_value motion) {
    return wf_motion_status(wf_world_motions(s->world), motion.entity);
}

#define assert_at(name, expected_x, expected_y)                                                    \
    do {                                                                                           \
        assert_near(at(s, name).x, expected_x, 1e-9);                                              \
        assert_near(at(s, name).y, expected_y, 1e-9);                                              \
    } while (0)

static void a_move_lasts_whole_ticks_and_arrives_exactly(void **state) {
    stage *s = load(state, ENTITIES(POINT("door", 0.1, 0, "") "," POINT("mark", 30.1, 40, "")));
    wf_value motion = CALL("door", "transform.move_to", WHO("mark"));
    step(s, 29);
    assert_events("");
    assert_int_equal(status(s, motion), WF_MOTION_RUNNING);
    step(s, 1);
    assert_true(wf_same(wf_world_events(s->world)->items[0].trigger, motion.entity));
    assert_events("arrived door");
    assert_exactly(at(s, "door").x, 30.1);
    assert_exactly(at(s, "door").y, 40);
    step(s, 2);
    assert_true(wf_world_idle(s->world));
}

static void every_easing_starts_and_ends_in_place(void **state) {
    stage *s = load(state, ENTITIES(POINT("a", 0, 0, "")));
    const char *easings[] = {"linear", "ease_in", "ease_out", "ease_in_out",
                             "back",   "bounce",  "elastic"};
    const double halfway[] = {50, 25, 75, 50, 108.75, 76.5625, 102.2097};
    for (int i = 0; i < WF_COUNT(easings); i++) {
        set(s, "a", "transform.x", N(0));
        CALL("a", "transform.move_to", WF_POINT_VALUE(100, 0), N(1), N(10), TEXT(easings[i]));
        for (int tick = 1; tick <= 600; tick++) {
            double before = at(s, "a").x;
            step(s, 1);
            assert_near(at(s, "a").x, before, 2.6); // `elastic`, the steepest, reaches 2.51.
            if (tick == 300) assert_near(at(s, "a").x, halfway[i], 1e-3);
        }
        assert_exactly(at(s, "a").x, 100);
    }
}

static void a_motion_replaces_only_its_own_kind(void **state) {
    stage *s = load(state, ENTITIES(POINT("a", 0, 0, "")));
    wf_value first = CALL("a", "transform.move_to", WF_POINT_VALUE(100, 0));
    wf_value spin = CALL("a", "transform.spin", N(-60));
    CALL("a", "transform.move_by", WF_VECTOR_VALUE(0, 10));
    assert_events("stopped a");
    step(s, 1);
    assert_int_equal(status(s, first), WF_MOTION_STOPPED);
    step(s, 59);
    assert_events("arrived a");
    assert_at("a", 0, 10);
    assert_exactly(at(s, "a").angle, -60);
    CALL("a", "transform.move_by", WF_VECTOR_VALUE(0, 10));
    wf_motion_stop(wf_world_motions(s->world), first.entity); // Stale, with its slot reused.
    assert_events("");
    destroy(s, "a");
    assert_events("stopped a, stopped a, destroy a");
    assert_int_equal(status(s, spin), WF_MOTION_STOPPED);
}

static void a_disabled_entity_pauses(void **state) {
    stage *s = load(state, ENTITIES(POINT("a", 0, 0, "")));
    CALL("a", "transform.move_to", WF_POINT_VALUE(60, 0), N(60));
    step(s, 10);
    wf_entity_enable(s->world, the(s, "a"), false);
    step(s, 100);
    wf_entity_enable(s->world, the(s, "a"), true);
    step(s, 10);
    assert_exactly(at(s, "a").x, 20);
}

static void a_missing_place_fails_and_no_speed_is_an_error(void **state) {
    stage *s = load(state, ENTITIES(POINT("a", 0, 0, "")));
    wf_value motion = CALL("a", "transform.move_to", WF_ENTITY_VALUE((wf_entity){0}));
    assert_int_equal(status(s, motion), WF_MOTION_STOPPED);
    assert_false(try_call(s, the(s, "a"), "transform.move_to",
                          ARGUMENTS(WF_POINT_VALUE(1, 1), N(0)), &motion));
    assert_string_equal(s->error.text, "\"speed\" or \"seconds\" must be above 0");
}

static void a_platform_carries_and_pushes(void **state) {
    stage *s =
        load(state, GRAVITY ENTITIES(FLOOR "," POINT("rig", 0, -200, "") "," THING(
                        "deck", 0, 0, BODY(KINEMATIC BOX(200, 10)),
                        ", 'parent': 'rig'") "," THING("rider", 0, -221, BODY(""),
                                                       "") "," THING("ram", -40, -17,
                                                                     BODY(STATIC BOX(32, 32)),
                                                                     "") "," THING("crate", 0, -16,
                                                                                   BODY(""), "")));
    step(s, 10);
    CALL("rig", "transform.move_by", WF_VECTOR_VALUE(120, -60), USUAL, N(2));
    CALL("ram", "transform.move_by", WF_VECTOR_VALUE(100, 0), N(50));
    step(s, 120);
    assert_at("deck", 120, -260);
    assert_near(number(s, "rider", "body.vx"), 60, 1e-6);
    assert_near(at(s, "rider").x, 120, 3); // It slips until friction has brought it up to speed.
    assert_near(at(s, "rider").y, -281, 0.2);
    step(s, 60);
    assert_near(at(s, "crate").x, 93, 3);
}

static void a_dynamic_body_arrives_and_then_falls(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(THING("a", 0, 0, BODY("'vx': 500"),
                                                  "") "," THING("b", 500, 0, BODY(""), "")));
    CALL("a", "transform.move_to", WF_POINT_VALUE(50, -50), USUAL, N(1));
    CALL("b", "transform.spin", USUAL);
    step(s, 60);
    assert_at("a", 50, -50);
    assert_at("b", 500, 442.5);
    assert_exactly(at(s, "b").angle, 90);
    step(s, 60);
    assert_at("a", 50, 392.5);
}

static void places_are_in_the_world_across_parents(void **state) {
    stage *s = load(
        state,
        ENTITIES(POINT("tank", 100, 0, "") "," POINT("gun", 10, 0, ", 'parent': 'tank'") "," POINT(
            "ship", 0, 100, "") "," POINT("mast", 0, 10, ", 'parent': 'ship'")));
    set(s, "tank", "transform.angle", N(90));
    wf_value motion = CALL("gun", "transform.point_at", WHO("mast"));
    assert_int_equal(status(s, motion), WF_MOTION_ARRIVED);
    assert_near(at(s, "gun").angle, 135, 1e-9);
    assert_near(number(s, "gun", "transform.angle"), 45, 1e-9);
    assert_exactly(number(s, "gun", "transform.x"), 10);

    motion = CALL("gun", "transform.point_at", WF_POINT_VALUE(0, -90), N(60));
    step(s, 89); // Through 180, the short way.
    assert_near(at(s, "gun").angle, 224, 1e-9);
    step(s, 1);
    assert_int_equal(status(s, motion), WF_MOTION_ARRIVED);
    CALL("gun", "transform.move_to", WHO("mast"), USUAL, N(0.1));
    step(s, 6);
    assert_at("gun", 0, 110);
}

static void turns_go_the_way_asked(void **state) {
    stage *s = load(state, ENTITIES(POINT("a", 0, 0, "")));
    CALL("a", "transform.rotate_by", N(350), N(700));
    step(s, 30);
    assert_exactly(at(s, "a").angle, 350);
    CALL("a", "transform.rotate_to", N(10), N(20), USUAL, USUAL, YES);
    step(s, 30);
    assert_exactly(at(s, "a").angle, 0);
    step(s, 30);
    assert_events("arrived a, arrived a");
}

static void paths_end_loop_or_turn_back(void **state) {
    stage *s = load(state, ENTITIES(POINT("once", 0, 0, "") "," POINT("loop", 0, 0, "") "," POINT(
                               "shuttle", 0, 0, "")));
    static const wf_xy points[] = {{10, 0}, {40, 0}, {40, 0}, {40, 40}};
    CALL("once", "transform.follow_path", POINTS(points), N(60), USUAL, USUAL, YES);
    CALL("loop", "transform.follow_path", POINTS(points), N(60), TEXT("loop"));
    CALL("shuttle", "transform.follow_path", POINTS(points), N(60), TEXT("back_and_forth"));
    step(s, 80);
    assert_events("arrived once");
    assert_at("once", 40, 40);
    assert_near(at(s, "once").angle, 90, 1e-9);
    step(s, 25);
    assert_at("loop", 25, 20);
    assert_at("shuttle", 40, 15);
    step(s, 50);
    assert_at("loop", 35, 0);
    assert_at("shuttle", 15, 0);
    assert_events("");
}

static void a_path_component_is_measured_from_its_entity(void **state) {
    stage *s = load(state, ENTITIES(POINT("guest", 0, 0, "") "," THING(
                               "guard", 100, 0, ", 'path': {'points': [[0, 0], [0, 50]]}", "")));
    for (int round = 0; round < 2; round++) {
        CALL("guard", "transform.follow_path", USUAL);
        CALL("guest", "transform.follow_path", USUAL, USUAL, USUAL, WHO("guard"));
        step(s, 120);
        assert_at("guard", 100, 50);
        assert_at("guest", 100, 50);
    }
    wf_value motion;
    assert_false(try_call(s, the(s, "guest"), "transform.follow_path", ARGUMENTS(USUAL), &motion));
}

static void a_swing_comes_back_to_its_middle(void **state) {
    stage *s = load(state, ENTITIES(POINT("a", 0, 0.1, "")));
    CALL("a", "transform.oscillate", WF_VECTOR_VALUE(0, 10), N(1), N(5), WF_INTEGER_VALUE(2));
    CALL("a", "transform.animate", TEXT("transform.x"), WF_INTEGER_VALUE(60));
    step(s, 45);
    assert_at("a", 45, -9.9);
    assert_near(at(s, "a").angle, -5, 1e-9);
    step(s, 75);
    assert_exactly(at(s, "a").y, 0.1);
    assert_events("arrived a, arrived a");
}

static void a_chase_ends_near_or_when_the_quarry_vanishes(void **state) {
    stage *s = load(state, ENTITIES(POINT("dog", 0, 0, "") "," POINT("cat", 100, 0, "") "," THING(
                               "bear", 100, -200, BODY(""),
                               "") "," THING("wall", 100, -100, BODY(STATIC BOX(90, 8)), "")));
    CALL("dog", "transform.chase", WHO("cat"), N(60), N(20));
    CALL("bear", "transform.chase", WHO("cat"), N(120));
    step(s, 40);
    set(s, "cat", "transform.x", N(110));
    step(s, 50);
    assert_string_equal(events(s, "arrived stopped"), "arrived dog");
    assert_at("dog", 90, 0);
    assert_near(at(s, "bear").y, -120, 1);
    destroy(s, "cat");
    step(s, 1);
    assert_string_equal(events(s, "arrived stopped"), "stopped bear");
}

static void any_field_of_numbers_animates(void **state) {
    stage *s = load(state, ENTITIES(THING("a", 0, 0, ", 'sprite': {}" BODY(""), "")));
    CALL("a", "transform.animate", TEXT("sprite.tint"), TEXT("#ff000000"));
    CALL("a", "transform.animate", TEXT("sprite.layer"), N(10));
    CALL("a", "transform.animate", TEXT("body.friction"), N(0), N(1), TEXT("elastic"));
    step(s, 30);
    assert_exactly(get(s, "a", "sprite.tint").parts[0], 1);
    assert_exactly(get(s, "a", "sprite.tint").parts[3], 0.5);
    assert_exactly(number(s, "a", "sprite.layer"), 5);
    wf_entity_remove_component(s->world, the(s, "a"), &wf_sprite_component);
    step(s, 30);
    assert_events("stopped a, stopped a, arrived a");

    const char *refusals[][2] = {{"body.mas", "did you mean \"mass\""},
                                 {"x", "like \"transform.x\""},
                                 {"body.sensor", "only numbers"},
                                 {"body.mass", "must be from"}};
    for (int i = 0; i < WF_COUNT(refusals); i++) {
        wf_value motion;
        assert_false(try_call(s, the(s, "a"), "transform.animate",
                              ARGUMENTS(TEXT(refusals[i][0]), N(0)), &motion));
        assert_non_null(strstr(s->error.text, refusals[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_move_lasts_whole_ticks_and_arrives_exactly),
        STAGE_TEST(every_easing_starts_and_ends_in_place),
        STAGE_TEST(a_motion_replaces_only_its_own_kind),
        STAGE_TEST(a_disabled_entity_pauses),
        STAGE_TEST(a_missing_place_fails_and_no_speed_is_an_error),
        STAGE_TEST(a_platform_carries_and_pushes),
        STAGE_TEST(a_dynamic_body_arrives_and_then_falls),
        STAGE_TEST(places_are_in_the_world_across_parents),
        STAGE_TEST(turns_go_the_way_asked),
        STAGE_TEST(paths_end_loop_or_turn_back),
        STAGE_TEST(a_path_component_is_measured_from_its_entity),
        STAGE_TEST(a_swing_comes_back_to_its_middle),
        STAGE_TEST(a_chase_ends_near_or_when_the_quarry_vanishes),
        STAGE_TEST(any_field_of_numbers_animates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
