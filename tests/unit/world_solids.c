// Piles, sleep, concave bodies, seams, crushes, riders, and motions that meet walls.
#include "random_world.h"

#define NAMED(name, x, y, body, more) THING(name, x, y, BODY(body) more, "")
#define WALKER(name, x, y, fields) NAMED(name, x, y, BOX(16, 32), ", 'character': {" fields "}")
#define WALL NAMED("wall", 220, 0, STATIC BOX(40, 400), "")
#define CUP                                                                                        \
    "'shape': 'polygon', 'points': [[-60, -40], [-50, -40], [-50, 30], [50, 30], [50, -40], [60, " \
    "-40], [60, 40], [-60, 40]]"
#define BALL "'shape': 'circle', 'radius': 8"

static void a_crate_lands_on_a_thin_floor_from_any_height(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(NAMED("floor", 0, 8, STATIC BOX(400, 16),
                                                  "") "," NAMED("crate", 0, 0, BOX(16, 16), "")));
    for (int height = 20; height < 3000; height += 37) {
        set(s, "crate", "transform.y", N(-height));
        step(s, 200);
        assert_near(at(s, "crate").y, -8, 0.11);
    }
}

static solid stack(stage *s, double size, int height, double gap) {
    solid top = {0};
    for (int i = 0; i < height; i++)
        top = add_solid(s, box_of(size, size), "dynamic", (wf_xy){0, -size / 2 - i * (size + gap)},
                        0);
    return top;
}

// What touches a kinematic body never sleeps, so this is the solver's own doing.
static void ten_crates_stand_for_ten_minutes_awake(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(NAMED("floor", 0, 50, KINEMATIC BOX(400, 100), "")));
    solid top = stack(s, 16, 10, 0);
    step(s, 36000);
    assert_false(wf_world_idle(s->world));
    assert_near(place_of(s, &top).x, 0, 2);
    assert_near(place_of(s, &top).y, -152, 1.2);
}

static void ten_crates_of_any_size_stand_and_fall_asleep(void **state) {
    stage *s = load(state, ENTITIES(""));
    for (int size = 16; size <= 64; size += 4) {
        start_again(s, 900);
        add_solid(s, box_of(400, 100), "static", (wf_xy){0, 50}, 0);
        solid top = stack(s, size, 10, size % 3);
        for (int round = 0; round < 3; round++) {
            step(s, 1200);
            events(s, NULL);
            assert_true(wf_world_idle(s->world));
            assert_near(place_of(s, &top).x, 0, 2);
            assert_near(place_of(s, &top).y, -9.5 * size, 1.2);
            put(s, top.entity, "body.vy", N(1));
        }
    }
}

static void a_sleeper_wakes_for_whatever_changes_under_it(void **state) {
    static const struct {
        const char *field;
        wf_value value;
    } changes[] = {{"transform.x", {WF_FLOAT, .number = 5000}},
                   {"body.height", {WF_FLOAT, .number = 10}},
                   {"body.sensor", {WF_BOOLEAN, .boolean = true}},
                   {"transform.scale_y", {WF_FLOAT, .number = 0.5}},
                   {0}};
    stage *s = load(state, ENTITIES(""));
    for (int i = 0; i < WF_COUNT(changes); i++) {
        start_again(s, 900);
        solid ground = add_solid(s, box_of(100, 100), "static", (wf_xy){0, 50}, 0),
              top = stack(s, 32, 2, 0);
        put(s, ground.entity, "body.height", N(100));
        put(s, ground.entity, "body.shape", TEXT("box"));
        step(s, 200);
        events(s, NULL);
        assert_true(wf_world_idle(s->world));
        if (changes[i].field)
            put(s, ground.entity, changes[i].field, changes[i].value);
        else
            wf_entity_destroy(s->world, ground.entity, (wf_entity){0});
        step(s, 30);
        assert_true(place_of(s, &top).y > -30);
    }
}

static void waking_is_no_new_contact_and_a_slow_drift_never_sleeps(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(NAMED("cup", 0, 0, STATIC CUP, "") "," NAMED(
                               "ball", 0, -100, BALL,
                               "") "," NAMED("dust", 500, 0, "'gravity': false, 'vx': 0.1", "")));
    step(s, 600);
    assert_near(at(s, "ball").y, 22, 0.11);
    assert_events("contact cup<ball, contact ball<cup");
    set(s, "ball", "body.vx", N(5));
    step(s, 60);
    assert_events("");
    assert_near(at(s, "dust").x, 501.1, 1e-6);
}

static void a_pile_does_not_change_a_flight_elsewhere(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," NAMED("stone", 3000, 0, "", "")));
    stack(s, 32, 3, 0);
    step(s, 60);
    assert_near(at(s, "stone").y, 442.5, 1e-6);
}

static void a_concave_body_falls_holds_and_senses_as_drawn(void **state) {
    stage *s = load(
        state,
        GRAVITY ENTITIES(
            FLOOR "," NAMED("cup", 0, -100, CUP, "") "," NAMED("ball", 0, -200, BALL, "") "," NAMED(
                "zone", 500, -100, STATIC SENSOR CUP,
                "") "," NAMED("bee", 500, -200, BALL ", 'gravity': false, 'vy': 60", "")));
    step(s, 115);
    assert_string_equal(events(s, "enter"), "");
    assert_near(at(s, "cup").y, -40, 0.11);
    assert_near(at(s, "ball").y, -18, 0.3);
    step(s, 10);
    assert_string_equal(events(s, "enter"), "enter zone<bee");
    wf_ray_hit hit;
    assert_true(wf_physics_ray_cast(wf_world_physics(s->world), (wf_xy){30, -200}, (wf_xy){30, 0},
                                    (wf_entity){0}, (wf_entity){0}, &hit));
    assert_near(hit.point.y, -10, 0.2);
    set(s, "cup", "body.shape", TEXT("box"));
    set(s, "zone", "transform.scale_y", N(0.1));
    step(s, 1);
    assert_string_equal(events(s, "exit"), "exit zone<bee");
}

static void nothing_catches_between_static_bodies(void **state) {
    stage *s = load(state, ENTITIES(""));
    for (int seed = 0; seed < seeds(24); seed++) {
        wf_random random = {(uint64_t)seed};
        double size = between(&random, 8, 48), tile = between(&random, 8, 64),
               speed = sized(&random, 20, 3000);
        double angle = seed % 2 ? between(&random, -180, 180) : 0;
        start_again(s, 0);
        wf_physics_set_gravity(wf_world_physics(s->world), turned((wf_xy){0, 900}, angle));
        for (int i = -4; i * tile < 2 * speed + 100; i++) {
            // As if written down to three decimals.
            wf_xy at = turned((wf_xy){i * tile, 8}, angle);
            solid block =
                add_solid(s, box_of(tile, 16), "static",
                          (wf_xy){round(at.x * 1000) / 1000, round(at.y * 1000) / 1000}, angle);
            put(s, block.entity, "body.one_way", WF_BOOLEAN_VALUE(seed % 5 == 0));
        }
        solid body = add_solid(s, seed % 3 ? box_of(size, size) : (solid){.radius = size / 2},
                               "dynamic", turned((wf_xy){0, -size / 2}, angle), angle);
        put(s, body.entity, "body.friction", N(0));
        step(s, 20);
        put(s, body.entity, "body.vx", N(turned((wf_xy){speed, 0}, angle).x));
        put(s, body.entity, "body.vy", N(turned((wf_xy){speed, 0}, angle).y));
        for (int tick = 1; tick <= 120; tick++) {
            step(s, 1);
            wf_xy at = turned(place_of(s, &body), -angle);
            if (fabs(at.x - speed * tick / 60) > 1 || fabs(at.y + size / 2) > 0.4)
                fail_msg("seed %d, tick %d: it is at %g, %g", seed, tick, at.x - speed * tick / 60,
                         at.y + size / 2);
        }
    }
}

static void a_ramp_does_not_lead_through_a_roof(void **state) {
    stage *s = load(
        state,
        GRAVITY ENTITIES(FLOOR "," WALKER("hero", 0, -16, "'direction': 1") "," NAMED(
            "roof", 200, -98, STATIC BOX(800, 16),
            "") "," NAMED("ramp", 100, 0,
                          STATIC "'shape': 'polygon', 'points': [[0, 0], [200, 0], [200, -100]]",
                          "")));
    step(s, 150);
    assert_near(at(s, "hero").y, -74, 0.1);
    assert_near(at(s, "hero").x, 208, 0.5);
}

static void what_a_press_catches_stays_put_and_is_told_once(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," WALKER("hero", 0, -16, "") "," NAMED(
                               "crate", 40, -10, BOX(20, 20),
                               "") "," NAMED("press", 0, -100, KINEMATIC BOX(200, 40), "")));
    for (int speed = 10; speed <= 10000; speed *= 10)
        for (int way = 1; way >= -1; way -= 2) {
            CALL("press", "transform.move_by", WF_VECTOR_VALUE(0, way * 90), N(speed));
            for (int tick = 0; tick < 90 * 60 / speed + 20; tick++) {
                step(s, 1);
                assert_near(hypot(at(s, "hero").x, at(s, "hero").y + 16), 0, 0.1);
                assert_near(hypot(at(s, "crate").x - 40, at(s, "crate").y + 10), 0, 1.5);
            }
            assert_string_equal(events(s, "crushed"),
                                way > 0 ? "crushed hero<press, crushed crate<press" : "");
        }
}

static void a_lift_crushes_against_a_roof_and_a_one_way_lift_goes_by(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(WALKER("hero", 0, -24, "") "," NAMED(
                               "roof", 0, -104, STATIC BOX(400, 8),
                               "") "," NAMED("lift", 0, 0, KINEMATIC BOX(60, 16), "")));
    CALL("lift", "transform.move_by", WF_VECTOR_VALUE(0, -80));
    step(s, 60);
    assert_near(at(s, "hero").y, -84, 0.1);
    assert_string_equal(events(s, "crushed"), "crushed hero<lift");
    CALL("lift", "transform.move_by", WF_VECTOR_VALUE(0, 80));
    step(s, 90);
    assert_near(at(s, "hero").y, -24, 0.1);
    set(s, "lift", "body.one_way", YES);
    CALL("lift", "transform.move_by", WF_VECTOR_VALUE(0, -80));
    step(s, 90);
    assert_string_equal(events(s, "crushed"), "");
    assert_true(at(s, "hero").y > 0);
}

static void one_who_is_caught_can_walk_out_but_not_through(void **state) {
    stage *s =
        load(state, GRAVITY ENTITIES(FLOOR "," WALL "," WALKER("hero", 150, -16, "") "," NAMED(
                        "ram", 100, -20, KINEMATIC BOX(8, 40), "")));
    CALL("ram", "transform.move_by", WF_VECTOR_VALUE(92, 0));
    wf_input_set(&s->input, "left", true);
    step(s, 120);
    assert_near(at(s, "hero").x, 192, 0.1);
    assert_string_equal(events(s, "crushed"), "crushed hero<ram");
    wf_input_set(&s->input, "left", false);
    wf_input_set(&s->input, "jump", true);
    step(s, 120);
    assert_near(at(s, "hero").y, -56, 0.1);
}

// Along the x axis, or up the y axis: a ram, a row of 24-pixel crates with the hero somewhere in
// it, and a wall at 200.
static void squeeze_row(stage *s, bool upwards, int crates, int hero_place, int speed) {
    static const char *const names[] = {"a", "b", "c"};
    const char *row[4], *axis = upwards ? "transform.y" : "transform.x";
    double sign = upwards ? -1 : 1, hero_half = upwards ? 16 : 8, halves[4], end = 0;
    set(s, "ram", axis, N(sign * -20));
    for (int i = 0; i <= crates; i++) {
        row[i] = i == hero_place ? "hero" : names[i - (i > hero_place)];
        halves[i] = i == hero_place ? hero_half : 12;
        end += upwards ? 0 : 5;
        set(s, row[i], "transform.x", N(0));
        set(s, row[i], "transform.y", N(i == hero_place ? -16 : -12));
        set(s, row[i], "transform.angle", N(0));
        set(s, row[i], "body.vx", N(0));
        set(s, row[i], "body.vy", N(0));
        set(s, row[i], axis, N(sign * (end + halves[i])));
        end += 2 * halves[i];
    }
    step(s, 10);
    events(s, NULL);
    // It stops inside the first of the row.
    double travel = 200 - 24 * crates - 2 * hero_half + 10;
    CALL("ram", "transform.move_by", WF_VECTOR_VALUE(upwards ? 0 : travel, upwards ? -travel : 0),
         N(speed));
    for (int tick = 0; tick < travel * 60 / speed + 30; tick++) {
        step(s, 1);
        for (int i = 0; i <= crates; i++) {
            wf_transform hero = at(s, "hero"), crate = at(s, row[i]);
            double apart = upwards ? hero.y - crate.y : crate.x - hero.x;
            double depth = 12 + hero_half - (i < hero_place ? -apart : apart);
            if (i != hero_place && depth > 0.5)
                fail_msg("up %d, %d crates, place %d, speed %d, tick %d: %g deep in %s", upwards,
                         crates, hero_place, speed, tick, depth, row[i]);
        }
    }
    const char *told = strstr(events(s, "crushed"), "crushed hero<ram");
    if (!told || strstr(told + 1, "crushed hero"))
        fail_msg("up %d, %d crates, place %d, speed %d: %s", upwards, crates, hero_place, speed,
                 told ? told : "not crushed");
    assert_near(sign * get(s, row[crates], axis).number, 200 - halves[crates], 0.5);
}

#define ROW                                                                                        \
    WALKER("hero", -500, -16, "")                                                                  \
    "," NAMED("a", -600, -12, BOX(24, 24), "") "," NAMED(                                          \
        "b", -700, -12, BOX(24, 24), "") "," NAMED("c", -800, -12, BOX(24, 24), "")

static void squeeze_rows(stage *s, bool upwards) {
    for (int crates = 1; crates <= 3; crates++)
        for (int place = 0; place <= crates; place++)
            for (int speed = 16; speed <= 10000; speed *= 5)
                squeeze_row(s, upwards, crates, place, speed);
}

static void a_wall_crushes_a_character_through_a_row_of_crates(void **state) {
    squeeze_rows(load(state, GRAVITY ENTITIES(FLOOR "," WALL "," ROW "," NAMED(
                                 "ram", -20, -21, KINEMATIC BOX(40, 40), ""))),
                 false);
}

static void a_lift_crushes_a_character_through_a_stack_of_crates(void **state) {
    squeeze_rows(load(state, GRAVITY ENTITIES(
                                 NAMED("roof", 0, -220, STATIC BOX(400, 40), "") "," ROW "," NAMED(
                                     "ram", 0, 20, KINEMATIC BOX(100, 40), ""))),
                 true);
}

static void a_thin_ram_goes_through_a_crate_to_a_mover_and_back(void **state) {
    stage *s = load(
        state,
        ENTITIES(WALL "," NAMED("mover", 150, 0, KINEMATIC BOX(16, 16), ", 'mover': {}") "," NAMED(
            "crate", 100, 0, BOX(24, 24), "") "," NAMED("ram", 50, 0, KINEMATIC BOX(8, 40), "")));
    for (int way = 1; way >= -1; way -= 2) {
        CALL("ram", "transform.move_by", WF_VECTOR_VALUE(way * 140, 0), N(60));
        for (int tick = 0; tick < 160; tick++) {
            step(s, 1);
            assert_true(at(s, "mover").x - at(s, "crate").x > 19.5);
        }
        assert_near(at(s, "mover").x, 192, 0.2);
        assert_string_equal(events(s, "crushed"),
                            way > 0 ? "crushed mover<ram, crushed crate<ram" : "");
    }
}

static void a_one_way_lift_goes_by_a_crate_under_a_character(void **state) {
    stage *s = load(
        state, GRAVITY ENTITIES(
                   WALKER("hero", 0, -48, "") "," NAMED("crate", 0, -20, BOX(24, 24), "") "," NAMED(
                       "roof", 0, -104, STATIC BOX(400, 8),
                       "") "," NAMED("lift", 0, 0, KINEMATIC BOX(60, 16) ", 'one_way': true", "")));
    step(s, 10);
    CALL("lift", "transform.move_by", WF_VECTOR_VALUE(0, -80), N(60));
    for (int tick = 0; tick < 90; tick++) {
        step(s, 1);
        assert_true(at(s, "crate").y - at(s, "hero").y > 27.5);
    }
    assert_string_equal(events(s, "crushed"), "");
    assert_true(at(s, "crate").y > 0);
}

static void a_truck_that_pushes_one_rider_leaves_the_others_where_they_stand(void **state) {
    stage *s =
        load(state, GRAVITY ENTITIES(WALKER("hero", 23, -16, "") "," NAMED(
                        "crate", 0, -12, BOX(24, 24),
                        "") "," NAMED("bed", 0, 8, KINEMATIC BOX(400, 16),
                                      "") "," NAMED("back", -20, -21, KINEMATIC BOX(16, 40), "")));
    step(s, 10);
    set(s, "bed", "body.vx", N(600));
    set(s, "back", "body.vx", N(600));
    step(s, 60);
    assert_near(at(s, "hero").x, 623, 0.1);
    assert_near(at(s, "crate").x, 600, 0.5);
    assert_string_equal(events(s, "crushed"), "");
}

static void riders_are_carried_in_any_order_and_start_grounded(void **state) {
    stage *s = load(
        state,
        GRAVITY ENTITIES(
            WALKER("top", 0, -80, "'player': false") "," WALKER("hero", 0, -16, "") "," WALKER(
                "middle", 0, -48,
                "'player': false") "," WALKER("flier", 900, -17,
                                              "") "," FLOOR "," NAMED("roof", 400, -130,
                                                                      STATIC BOX(200, 20), "")));
    assert_string_equal(label(s, get(s, "top", "character.ground").entity), "middle");
    assert_true(get(s, "hero", "character.grounded").boolean);
    assert_false(get(s, "flier", "character.grounded").boolean);
    wf_input_set(&s->input, "right", true);
    double highest[2] = {0, 0};
    for (int tick = 0; tick < 150; tick++) {
        wf_input_set(&s->input, "jump", tick % 105 < 40);
        step(s, 1);
        assert_near(at(s, "top").x, at(s, "hero").x, 1e-6);
        assert_near(at(s, "top").y, at(s, "hero").y - 64, 0.3);
        highest[tick > 100] = fmin(highest[tick > 100], at(s, "hero").y);
    }
    assert_near(highest[0], -96, 0.3);
    assert_near(highest[1], -40, 0.3); // The top of the tower has met the roof.
}

static void a_wall_stops_a_motion_unless_it_is_told_to_pass(void **state) {
    stage *s =
        load(state, ENTITIES(WALL "," NAMED("crate", 0, -100, "", "") "," NAMED(
                        "mover", 0, 0, KINEMATIC BOX(32, 32),
                        ", 'mover': {}") "," NAMED("hero", 0, 100, "", ", 'character': {}")));
    static const char *const names[] = {"crate", "mover", "hero"};
    for (int speed = 100; speed <= 100000; speed *= 10)
        for (int i = 0; i < WF_COUNT(names); i++) {
            set(s, names[i], "transform.x", N(0));
            CALL(names[i], "transform.move_by", WF_VECTOR_VALUE(300, 0), N(speed));
            step(s, 18000 / speed + 2);
            assert_near(at(s, names[i]).x, 184, 0.31);
            assert_true(wf_starts_with(events(s, "stopped arrived"), "stopped"));
            CALL(names[i], "transform.move_by", WF_VECTOR_VALUE(0, 5), N(speed));
            step(s, 4);
            assert_true(wf_starts_with(events(s, "stopped arrived"), "arrived"));
            CALL(names[i], "transform.move_by", WF_VECTOR_VALUE(116, 0), N(speed), USUAL, USUAL,
                 YES);
            step(s, 7000 / speed + 2);
            assert_near(at(s, names[i]).x, 300, 0.31);
            assert_true(wf_starts_with(events(s, "stopped arrived"), "arrived"));
        }
}

static void a_plank_cannot_turn_in_a_shaft(void **state) {
    stage *s =
        load(state, ENTITIES(WALL "," NAMED("other", 160, 0, STATIC BOX(40, 400),
                                            "") "," NAMED("plank", 190, 0, BOX(4, 100), "")));
    CALL("plank", "transform.rotate_by", N(90));
    step(s, 70);
    assert_string_equal(events(s, "stopped arrived"), "stopped plank");
    assert_near(at(s, "plank").angle, 9, 1.6);
}

static void a_knockback_goes_its_distance_or_up_to_a_wall(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," WALL "," WALKER("hero", 0, -16, "") "," NAMED(
                               "crate", -300, -16, "'fixed_rotation': true",
                               "") "," NAMED("bat", 0, -100, KINEMATIC BOX(16, 16), "")));
    static const char *const names[] = {"hero", "crate", "bat"};
    wf_input_set(&s->input, "left", true);
    for (int i = 0; i < WF_COUNT(names); i++) {
        set(s, names[i], "transform.x", N(100));
        wf_value from = WF_POINT_VALUE(90, at(s, names[i]).y);
        CALL(names[i], "transform.knockback", from);
        step(s, 12);
        assert_near(at(s, names[i]).x, 148, 0.1);
        assert_true(wf_starts_with(events(s, "stopped arrived"), "arrived"));
        CALL(names[i], "transform.knockback", from, N(2000));
        step(s, 12);
        assert_near(at(s, names[i]).x, i == 1 ? 184 : 192, 0.5);
        assert_true(wf_starts_with(events(s, "stopped arrived"), "stopped"));
        destroy(s, names[i]);
    }
}

static void one_that_flees_runs_along_walls_until_it_is_safe_or_cornered(void **state) {
    stage *s =
        load(state, ENTITIES(WALL "," NAMED("top", 0, -210, STATIC BOX(800, 20), "") "," THING(
                        "wolf", 100, 0, "",
                        "") "," NAMED("sheep", 150, 0, BALL,
                                      "") "," NAMED("goat", 150, -20, KINEMATIC BOX(16, 16), "")));
    CALL("sheep", "transform.flee", WHO("wolf"), N(120), N(150));
    CALL("goat", "transform.flee", WHO("wolf"), N(120), N(900));
    step(s, 140);
    assert_string_equal(events(s, "stopped arrived"), "arrived sheep, stopped goat");
    assert_near(at(s, "sheep").x, 192, 0.4);
    assert_near(hypot(at(s, "sheep").x - 100, at(s, "sheep").y), 151, 1);
    assert_near(hypot(at(s, "goat").x - 192, at(s, "goat").y + 192), 0, 0.3);
}

static void a_motion_pushes_crates_up_to_a_wall_and_tips_no_character(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," WALL "," WALKER("hero", 0, -16, "") "," NAMED(
                               "near", 60, -16, "", "") "," NAMED("far", 120, -16, "", "")));
    step(s, 30);
    events(s, NULL);
    CALL("hero", "transform.move_by", WF_VECTOR_VALUE(400, 0), N(100));
    step(s, 300);
    assert_string_equal(events(s, "stopped arrived"), "stopped hero");
    assert_near(at(s, "hero").x, 128, 1);
    assert_near(at(s, "hero").y, -16, 0.11);
    assert_near(at(s, "far").x, 184, 1);
    set(s, "hero", "transform.x", N(-500));
    CALL("hero", "transform.move_by", WF_VECTOR_VALUE(300, 0.5), N(100));
    step(s, 200);
    assert_string_equal(events(s, "stopped arrived"), "arrived hero");
    assert_near(wf_entity_world_transform(s->world, WHO("hero").entity).angle, 0, 1e-9);
}

// The height of a ball's last hop in a minute.
static double last_hop(stage *s, double bounce) {
    set(s, "ball", "body.bounce", N(bounce));
    set(s, "ball", "body.vy", N(0));
    set(s, "ball", "transform.y", N(-308));
    step(s, 3400);
    double height = 0;
    for (int tick = 0; tick < 200; tick++) {
        step(s, 1);
        height = fmax(height, -8 - at(s, "ball").y);
    }
    return height;
}

static void a_ball_gains_no_height_and_comes_to_rest(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(NAMED("floor", 0, 50, KINEMATIC BOX(900, 100),
                                                  "") "," NAMED("ball", 300, 0, BALL, "")));
    for (int piled = 0; piled < 2; piled++) {
        assert_near(last_hop(s, 1), 299, 1.5);
        assert_near(last_hop(s, 0.9), 0, 0.01);
        stack(s, 16, 2, 0);
    }
}

static void every_sleeper_wakes_for_new_gravity_or_a_wall_that_sets_off(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," NAMED("knob", 0, -100, STATIC BALL, "")));
    solid crates[6] = {add_solid(s, box_of(16, 16), "dynamic", (wf_xy){0, -116}, 0)};
    for (int i = 1; i < WF_COUNT(crates); i++)
        crates[i] = add_solid(s, box_of(16, 16), "dynamic", (wf_xy){i * 30, -8}, 0);
    step(s, 200);
    events(s, NULL);
    assert_true(wf_world_idle(s->world));
    CALL("knob", "transform.move_by", WF_VECTOR_VALUE(0, -10), N(20));
    step(s, 20);
    assert_string_equal(events(s, "contact"), "");
    step(s, 40);
    assert_near(place_of(s, &crates[0]).y, -126, 0.2);
    wf_physics_set_gravity(wf_world_physics(s->world), (wf_xy){0, -900});
    step(s, 60);
    for (int i = 0; i < WF_COUNT(crates); i++) assert_true(place_of(s, &crates[i]).y < -400);
}

static void a_sleeper_that_is_made_kinematic_carries_its_pile(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," NAMED("base", 0, -16, "",
                                                            "") "," NAMED("top", 0, -48, "", "")));
    step(s, 200);
    set(s, "base", "body.type", TEXT("kinematic"));
    set(s, "base", "body.vy", N(-30));
    step(s, 60);
    assert_near(at(s, "top").y, -78, 0.5);
}

static void swings_keep_time(void **state) {
    stage *s = load(state, ENTITIES(THING("bob", 0, 0, "", "")));
    CALL("bob", "transform.oscillate", WF_VECTOR_VALUE(10, 0), N(0.125), USUAL,
         WF_INTEGER_VALUE(480));
    step(s, 3599);
    assert_events("");
    step(s, 1);
    assert_events("arrived bob");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_crate_lands_on_a_thin_floor_from_any_height),
        STAGE_TEST(ten_crates_stand_for_ten_minutes_awake),
        STAGE_TEST(ten_crates_of_any_size_stand_and_fall_asleep),
        STAGE_TEST(a_sleeper_wakes_for_whatever_changes_under_it),
        STAGE_TEST(waking_is_no_new_contact_and_a_slow_drift_never_sleeps),
        STAGE_TEST(a_pile_does_not_change_a_flight_elsewhere),
        STAGE_TEST(a_concave_body_falls_holds_and_senses_as_drawn),
        STAGE_TEST(nothing_catches_between_static_bodies),
        STAGE_TEST(a_ramp_does_not_lead_through_a_roof),
        STAGE_TEST(what_a_press_catches_stays_put_and_is_told_once),
        STAGE_TEST(a_lift_crushes_against_a_roof_and_a_one_way_lift_goes_by),
        STAGE_TEST(one_who_is_caught_can_walk_out_but_not_through),
        STAGE_TEST(a_wall_crushes_a_character_through_a_row_of_crates),
        STAGE_TEST(a_lift_crushes_a_character_through_a_stack_of_crates),
        STAGE_TEST(a_thin_ram_goes_through_a_crate_to_a_mover_and_back),
        STAGE_TEST(a_one_way_lift_goes_by_a_crate_under_a_character),
        STAGE_TEST(a_truck_that_pushes_one_rider_leaves_the_others_where_they_stand),
        STAGE_TEST(riders_are_carried_in_any_order_and_start_grounded),
        STAGE_TEST(a_wall_stops_a_motion_unless_it_is_told_to_pass),
        STAGE_TEST(a_plank_cannot_turn_in_a_shaft),
        STAGE_TEST(a_knockback_goes_its_distance_or_up_to_a_wall),
        STAGE_TEST(one_that_flees_runs_along_walls_until_it_is_safe_or_cornered),
        STAGE_TEST(a_motion_pushes_crates_up_to_a_wall_and_tips_no_character),
        STAGE_TEST(a_ball_gains_no_height_and_comes_to_rest),
        STAGE_TEST(every_sleeper_wakes_for_new_gravity_or_a_wall_that_sets_off),
        STAGE_TEST(a_sleeper_that_is_made_kinematic_carries_its_pile),
        STAGE_TEST(swings_keep_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
