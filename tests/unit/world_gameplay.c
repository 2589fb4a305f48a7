#include "stage.h"

#define HEALTH(name, fields) THING(name, 0, 0, ", 'health': {" fields "}", "")
#define VICTIM(name, x) THING(name, x, 0, BODY(KINEMATIC BOX(10, 10)) ", 'health': {'max': 10}", "")

static void health_fills_in_what_is_left_out(void **state) {
    stage *s = load(state, ENTITIES(HEALTH("a", "") "," HEALTH("b", "'max': 3") "," HEALTH(
                               "c", "'current': 500") "," HEALTH("d", "'current': 0, 'max': 5")));
    const char *names[] = {"a", "b", "c", "d"};
    const double current[] = {100, 3, 500, 0}, max[] = {100, 3, 500, 5};
    for (int i = 0; i < WF_COUNT(names); i++) {
        assert_exactly(number(s, names[i], "health.current"), current[i]);
        assert_exactly(number(s, names[i], "health.max"), max[i]);
    }
}

static void death_is_raised_once_for_each_life(void **state) {
    stage *s = load(state, ENTITIES(HEALTH("orc", "'max': 5") ", {'name': 'hero'}"));
    assert_exactly(CALL("orc", "health.damage", N(2)).number, 3);
    CALL("orc", "health.damage", N(9), WHO("hero"));
    CALL("orc", "health.damage", N(1));
    set(s, "orc", "health.current", N(-4));
    assert_events("damaged orc, damaged orc<hero, death orc<hero");
    assert_exactly(CALL("orc", "health.heal", N(50)).number, 5);
    set(s, "orc", "health.current", N(0));
    assert_events("death orc");
}

static void the_dead_can_be_healed_and_teleported_to_start_afresh(void **state) {
    stage *s = load(
        state, ENTITIES(THING("orc", 0, 0, BODY("'vx': 50, 'spin': 90") ", 'health': {'max': 5}",
                              "") ", {'name': 'home'}"));
    step(s, 1);
    CALL("orc", "transform.teleport", WHO("home"));
    step(s, 10);
    assert_exactly(at(s, "orc").x, 0);
    assert_near(at(s, "orc").angle, 1.5, 1e-6);
    CALL("orc", "health.damage", N(5));
    wf_entity_enable(s->world, the(s, "orc"), false);
    CALL("orc", "health.heal", N(2));
    assert_exactly(CALL("orc", "health.damage", N(1)).number, 2);
    wf_entity_enable(s->world, the(s, "orc"), true);
    CALL("orc", "health.damage", N(2));
    assert_events("damaged orc, death orc, damaged orc, death orc");
}

static void a_shot_is_spent_on_the_first_thing_in_its_way(void **state) {
    stage *s = load(
        state,
        ENTITIES(VICTIM("far", 300) "," VICTIM("near", 200) "," VICTIM("gunner", 0) "," THING(
            "zone", 100, 0, BODY(STATIC SENSOR BOX(9, 9)),
            "") "," THING("shot", 0, 0,
                          BODY(SENSOR BOX(
                              2, 2) ", 'vx': 60000") ", 'damage': {'amount': 10, 'destroy_self': "
                                                     "true, 'owner': 'gunner'}",
                          "")));
    step(s, 2);
    assert_string_equal(events(s, "damaged death destroy"),
                        "damaged near<gunner, death near<gunner, destroy shot<near");
}

static void lava_hurts_again_and_spikes_hurt_on_contact(void **state) {
    stage *s =
        load(state, ENTITIES(VICTIM("hero", 0) "," THING(
                        "lava", 0, 0, BODY(STATIC SENSOR BOX(9, 9)) ", 'damage': {'interval': 0.5}",
                        "") "," THING("spikes", 100, 0,
                                      BODY(STATIC BOX(9, 9)) ", 'damage': {'amount': 4}", "")));
    step(s, 60);
    assert_exactly(number(s, "hero", "health.current"), 8);
    step(s, 1);
    assert_exactly(number(s, "hero", "health.current"), 7);
    set(s, "hero", "transform.x", N(95));
    step(s, 60);
    assert_exactly(number(s, "hero", "health.current"), 3);
}

static void a_lifetime_runs_out(void **state) {
    stage *s = load(state, ENTITIES(THING("spark", 0, 0, ", 'lifetime': {'seconds': 0.5}", "")));
    step(s, 29);
    assert_true(lives(s, "spark"));
    step(s, 1);
    assert_false(lives(s, "spark"));
}

static void a_spawner_keeps_to_its_times_and_limits(void **state) {
    stage *s = load(
        state, "'templates': {'bat': {'tags': ['bat'], 'components': {'body': {}}}}, " ENTITIES(
                   THING("cave", 7, 0,
                         ", 'spawner': {'template': 'bat', 'delay': 0.5, 'count': 3, "
                         "'max_alive': 2, 'speed': 60}",
                         "")));
    step(s, 30);
    assert_int_equal(wf_world_count(s->world, "bat"), 0);
    step(s, 60);
    assert_int_equal(wf_world_count(s->world, "bat"), 1);
    step(s, 1);
    assert_int_equal(wf_world_count(s->world, "bat"), 2);
    wf_entities bats = {0};
    wf_world_tagged(s->world, "bat", &bats);
    assert_near(wf_entity_world_transform(s->world, bats.items[0]).x, 68, 1e-9);
    wf_entity_enable(s->world, the(s, "cave"), false);
    wf_entity_enable(s->world, the(s, "cave"), true);
    step(s, 200);
    assert_exactly(number(s, "cave", "spawner.spawned"), 2);
    WF_EACH (bat, &bats) wf_entity_destroy(s->world, *bat, (wf_entity){0});
    WF_FREE(&bats);
    step(s, 200);
    assert_exactly(number(s, "cave", "spawner.spawned"), 3);
    assert_exactly(number(s, "cave", "spawner.alive"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(health_fills_in_what_is_left_out),
        STAGE_TEST(death_is_raised_once_for_each_life),
        STAGE_TEST(the_dead_can_be_healed_and_teleported_to_start_afresh),
        STAGE_TEST(a_shot_is_spent_on_the_first_thing_in_its_way),
        STAGE_TEST(lava_hurts_again_and_spikes_hurt_on_contact),
        STAGE_TEST(a_lifetime_runs_out),
        STAGE_TEST(a_spawner_keeps_to_its_times_and_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
