#include "base/random.h"
#include "stage.h"

#define ZONE(components, more) THING("zone", 0, 0, BODY(STATIC SENSOR BOX(40, 40)) components, more)
#define WALKER(name, x, more) THING(name, x, 0, BODY(KINEMATIC BOX(10, 10)), more)
#define LAMP "{'name': 'lamp'}"
#define LINKED ", 'links': {'target': 'lamp'}"

static void put(stage *s, const char *name, double x) {
    set(s, name, "transform.x", N(x));
    step(s, 1);
}

static void a_walker_enters_and_leaves_on_the_right_ticks(void **state) {
    stage *s = load(state, ENTITIES(ZONE("", "") "," WALKER("hero", -35, "") "," FLOOR));
    set(s, "hero", "transform.y", N(-10));
    set(s, "hero", "body.vx", N(60));
    step(s, 10); // Edge to edge.
    assert_events("");
    step(s, 1);
    assert_true(wf_same(wf_world_events(s->world)->items[0].trigger, the(s, "zone")));
    assert_events("enter zone<hero");
    assert_exactly(number(s, "zone", "body.occupants"), 1);
    assert_string_equal(label(s, get(s, "zone", "body.occupant").entity), "hero");
    step(s, 48);
    assert_events("");
    step(s, 1);
    assert_events("exit zone<hero");
    assert_exactly(number(s, "zone", "body.occupants"), 0);
}

static void nothing_is_too_fast(void **state) {
    stage *s =
        load(state, ENTITIES(ZONE("", "") "," THING(
                        "graze", -500, 23, BODY("'shape': 'circle', 'radius': 4, 'vx': 1e7"),
                        "") "," THING("miss", -900, -25,
                                      BODY("'shape': 'circle', 'radius': 4, 'vx': 1e7"), "")));
    step(s, 3);
    assert_events("enter zone<graze, exit zone<graze");
}

static void a_fast_sensor_notices_walls_and_is_noticed(void **state) {
    stage *s = load(
        state,
        ENTITIES(ZONE("", "") "," THING("wall", 100, 0, BODY(STATIC BOX(1, 100)), "") "," THING(
            "shot", -500, 0, BODY(SENSOR BOX(2, 2) ", 'vx': 60000"), "")));
    step(s, 2);
    assert_events("enter zone<shot, exit zone<shot, enter shot<zone, exit shot<zone, "
                  "enter shot<wall, exit shot<wall");
}

static void crossing_paths_meet_only_at_the_same_moment(void **state) {
    stage *s =
        load(state,
             ENTITIES(THING("shot", -500, 0, BODY(SENSOR BOX(2, 2) ", 'vx': 60000"), "") "," THING(
                 "hit", 0, -500, BODY(BOX(2, 2) ", 'vy': 60000"),
                 "") "," THING("late", -300, -800, BODY(BOX(2, 2) ", 'vy': 60000"), "")));
    step(s, 2);
    assert_events("enter shot<hit, exit shot<hit");
}

static void a_turning_blade_is_swept(void **state) {
    stage *s = load(
        state,
        ENTITIES(THING("blade", 0, 0, BODY(KINEMATIC SENSOR BOX(200, 2) ", 'spin': 5400"),
                       "") "," THING("post", 50, 50, BODY(STATIC BOX(2, 2)),
                                     "") "," THING("safe", 50, -50, BODY(STATIC BOX(2, 2)), "")));
    step(s, 1);
    assert_events("enter blade<post, exit blade<post");
}

static void a_teleport_does_not_sweep(void **state) {
    stage *s = load(state, ENTITIES(ZONE("", "") "," WALKER("hero", -100, "")));
    step(s, 1);
    put(s, "hero", 100);
    assert_events("");
    put(s, "hero", 0);
    assert_events("enter zone<hero");
    CALL("hero", "transform.teleport", WF_POINT_VALUE(-100, 0));
    step(s, 1);
    assert_events("exit zone<hero");
}

static void exit_comes_at_once_when_either_goes(void **state) {
    stage *s = load(state, ENTITIES(ZONE("", "") "," WALKER("a", -12, "") "," WALKER(
                               "b", 0, "") "," WALKER("c", 12, "") "," WALKER("d", 24, "")));
    step(s, 1);
    assert_events("enter zone<a, enter zone<b, enter zone<c, enter zone<d");
    destroy(s, "a");
    assert_events("exit zone<a, destroy a");
    assert_string_equal(label(s, get(s, "zone", "body.occupant").entity), "b");
    wf_entity_enable(s->world, the(s, "b"), false);
    wf_entity_remove_component(s->world, the(s, "c"), &wf_body_component);
    assert_events("exit zone<b, exit zone<c");
    wf_entity_enable(s->world, the(s, "b"), true);
    step(s, 1);
    assert_events("enter zone<b");
    destroy(s, "zone");
    assert_events("exit zone<b, exit zone<d, destroy zone");
}

static void changing_fields_inside_raises_nothing(void **state) {
    stage *s = load(state, ENTITIES(ZONE("", "") "," WALKER("hero", 0, "")));
    step(s, 1);
    assert_events("enter zone<hero");
    const char *types[] = {"dynamic", "static", "kinematic"};
    for (int i = 0; i < WF_COUNT(types); i++) {
        set(s, "hero", "body.type", TEXT(types[i]));
        set(s, "hero", "body.shape", TEXT(i % 2 ? "box" : "circle"));
        set(s, "zone", "body.width", N(50 + i));
        step(s, 1);
    }
    assert_events("");
}

static void groups_hold_for_sensors(void **state) {
    write_file(*state, "game.json", "'groups': {'plate': {'hits': ['player']}}");
    stage *s =
        load(state, ENTITIES(ZONE("", "") "," WALKER("hero", -12, "") "," WALKER("rat", 12, "")));
    set(s, "zone", "body.group", TEXT("plate"));
    set(s, "hero", "body.group", TEXT("player"));
    step(s, 1);
    assert_events("enter zone<hero");
    set(s, "hero", "body.group", TEXT(""));
    step(s, 1);
    assert_events("exit zone<hero");
}

static void a_trigger_tells_its_links_of_each_visitor(void **state) {
    stage *s = load(state, ENTITIES(ZONE(", 'trigger': {}", LINKED) "," LAMP "," WALKER(
                               "a", -12, "") "," WALKER("b", 12, "")));
    step(s, 1);
    assert_true(wf_same(wf_world_events(s->world)->items[1].trigger, the(s, "zone")));
    assert_events("enter zone<a, activate lamp<a, enter zone<b, activate lamp<b");
    put(s, "a", -100);
    assert_events("exit zone<a, deactivate lamp<a");
    set(s, "zone", "trigger.enabled", NO);
    set(s, "zone", "trigger.enabled", YES);
    assert_events("deactivate lamp<b, activate lamp<b");
    destroy(s, "zone");
    assert_events("exit zone<b, deactivate lamp<b, destroy zone");
}

static void a_plate_is_held_by_any_tagged_visitor(void **state) {
    stage *s = load(
        state,
        ENTITIES(
            ZONE(", 'trigger': {'mode': 'occupied', 'tag': 'heavy'}", LINKED) "," LAMP "," WALKER(
                "rat", 0, "") "," WALKER("a", -12,
                                         ", 'tags': ['heavy']") "," WALKER("b", 12,
                                                                           ", 'tags': ['heavy']")));
    step(s, 1);
    put(s, "a", -100);
    assert_string_equal(events(s, "deactivate"), "activate lamp<a");
    put(s, "b", 100);
    assert_events("exit zone<b, deactivate lamp<b");
}

static void a_once_trigger_fires_once(void **state) {
    stage *s = load(state, ENTITIES(ZONE(", 'trigger': {'once': true}",
                                         LINKED) "," LAMP "," WALKER("hero", 0, "")));
    for (int i = 0; i < 4; i++) put(s, "hero", i % 2 * 100);
    assert_string_equal(events(s, "deactivate"), "activate lamp<hero");
}

enum { CROWD = 40 };

typedef struct ledger {
    wf_entity crowd[CROWD];
    bool inside[CROWD][CROWD];
    int entered[CROWD][CROWD]; // The count of `enters` at the time.
    int enters;
} ledger;

static void audit(stage *s, ledger *book) {
    WF_EACH (event, wf_world_events(s->world)) {
        bool enters = wf_equal(event->name, "enter");
        if (!enters && !wf_equal(event->name, "exit")) continue;
        bool *inside = &book->inside[event->target.index][event->initiator.index];
        assert_int_not_equal(*inside, enters);
        *inside = enters;
        book->enters += enters;
        book->entered[event->target.index][event->initiator.index] = book->enters;
    }
    wf_world_events(s->world)->count = 0;
}

// Balls that keep their size overlap by a rule that is simple enough to check.
static void compare_with_geometry(stage *s, const ledger *book) {
    for (int i = 0; i < CROWD * CROWD; i++) {
        wf_entity sensor = book->crowd[i / CROWD], visitor = book->crowd[i % CROWD];
        const wf_body *a = wf_entity_body(s->world, sensor), *b = wf_entity_body(s->world, visitor);
        wf_transform p = wf_entity_world_transform(s->world, sensor);
        wf_transform q = wf_entity_world_transform(s->world, visitor);
        bool overlap =
            a && b && a != b && a->sensor && hypot(p.x - q.x, p.y - q.y) < a->radius + b->radius;
        assert_int_equal(book->inside[sensor.index][visitor.index], overlap);
    }
}

static void compare_occupants(stage *s, const ledger *book) {
    for (int i = 0; i < CROWD; i++) {
        const wf_body *body = wf_entity_body(s->world, book->crowd[i]);
        int count = 0, oldest = -1;
        for (int j = 0; j < CROWD; j++) {
            if (!book->inside[i][j]) continue;
            if (!count++ || book->entered[i][j] < book->entered[i][oldest]) oldest = j;
        }
        assert_int_equal(body ? body->occupants : 0, count);
        if (body)
            assert_true(wf_same(body->occupant, count ? book->crowd[oldest] : (wf_entity){0}));
    }
}

static void edit_variable(stage *s, wf_entity entity, wf_random *random, double room) {
    double x = wf_random_unit(random) * 300, y = wf_random_unit(random) * 300;
    wf_value place = WF_POINT_VALUE(x * room, y * room);
    wf_value ignored;
    switch (wf_random_bits(random) % 7) {
    case 0: wf_entity_enable(s->world, entity, x > 60); break;
    case 1: try_set(s, entity, "body.sensor", WF_BOOLEAN_VALUE(x > 150)); break;
    case 2: try_set(s, entity, "body.radius", N(2 + x / 10)); break;
    case 3: try_set(s, entity, "body.type", TEXT(x > 150 ? "kinematic" : "dynamic")); break;
    case 4: try_set(s, entity, "body.vx", N(x - 150)); break;
    case 5: try_call(s, entity, "transform.teleport", ARGUMENTS(place), &ignored); break;
    default: try_call(s, entity, "transform.move_to", ARGUMENTS(place, N(1 + x * y)), &ignored);
    }
}

static void audit_crowd(void **state, double room) {
    stage *s = load(state, ENTITIES(""));
    ledger book = {0};
    wf_random random = {7};
    wf_assignment round = {field_of(s, "body.shape"), TEXT("circle")};
    for (int i = 0; i < CROWD; i++) {
        book.crowd[i] =
            wf_world_spawn(s->world, &(wf_spawn_desc){.position = &(wf_xy){i * 7.1, i}}, &s->error);
        wf_entity_add(s->world, book.crowd[i], &wf_body_component, &round, 1, &s->error);
    }
    for (int tick = 0; tick < 1000; tick++) {
        for (int i = 0; i < 4; i++)
            edit_variable(s, book.crowd[wf_random_bits(&random) % CROWD], &random, room);
        if (tick >= 1000 - CROWD)
            wf_entity_destroy(s->world, book.crowd[999 - tick], (wf_entity){0});
        step(s, 1);
        audit(s, &book);
        compare_with_geometry(s, &book);
        compare_occupants(s, &book);
    }
    assert_true(book.enters > 1000);
}

static void every_enter_gets_exactly_one_exit(void **state) { audit_crowd(state, 1); }

static void and_so_it_does_in_a_pile(void **state) { audit_crowd(state, 0.1); }

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_walker_enters_and_leaves_on_the_right_ticks),
        STAGE_TEST(nothing_is_too_fast),
        STAGE_TEST(a_fast_sensor_notices_walls_and_is_noticed),
        STAGE_TEST(crossing_paths_meet_only_at_the_same_moment),
        STAGE_TEST(a_turning_blade_is_swept),
        STAGE_TEST(a_teleport_does_not_sweep),
        STAGE_TEST(exit_comes_at_once_when_either_goes),
        STAGE_TEST(changing_fields_inside_raises_nothing),
        STAGE_TEST(groups_hold_for_sensors),
        STAGE_TEST(a_trigger_tells_its_links_of_each_visitor),
        STAGE_TEST(a_plate_is_held_by_any_tagged_visitor),
        STAGE_TEST(a_once_trigger_fires_once),
        STAGE_TEST(every_enter_gets_exactly_one_exit),
        STAGE_TEST(and_so_it_does_in_a_pile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
