#include "base/random.h"
#include "stage.h"

static void bodies_fall_unless_told_not_to(void **state) {
    stage *s =
        load(state, GRAVITY ENTITIES(THING("stone", 0, 0, BODY(""), "") "," THING(
                        "balloon", 100, 0, BODY("'gravity': false, 'vx': 60"),
                        "") "," THING("lift", 400, 0, BODY(KINEMATIC "'vy': -30, 'spin': 90"),
                                      "") "," THING("wall", 600, 0, BODY(STATIC "'vx': 50"), "")));
    step(s, 60);
    assert_near(number(s, "stone", "body.vy"), 900, 1e-9);
    assert_near(at(s, "stone").y, 442.5, 1e-9);
    assert_near(at(s, "balloon").x, 160, 1e-9);
    assert_exactly(at(s, "balloon").y, 0);
    assert_exactly(at(s, "lift").y, -30);
    assert_exactly(at(s, "lift").angle, 90);
    assert_exactly(at(s, "wall").x, 600);
}

static void contact_is_raised_once_on_both(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR "," THING(
                               "ball", 0, -40, BODY("'shape': 'circle', 'radius': 8"), "")));
    step(s, 120);
    assert_events("contact floor<ball, contact ball<floor");
    assert_near(at(s, "ball").y, -8, 0.11);
    set(s, "ball", "body.radius", N(9));
    set(s, "ball", "body.friction", N(0.1));
    step(s, 120);
    assert_events("");
    assert_near(at(s, "ball").y, -9, 0.11);
}

static void the_bouncier_body_decides(void **state) {
    stage *s =
        load(state, ENTITIES(FLOOR "," THING(
                        "ball", 0, -40, BODY("'shape': 'circle', 'bounce': 0.5, 'vy': 100"), "")));
    step(s, 30);
    assert_near(number(s, "ball", "body.vy"), -50, 1e-6);
}

static void impulses_depend_on_mass_and_drag_slows(void **state) {
    stage *s = load(state, ENTITIES(THING("crate", 0, 0, BODY("'mass': 4, 'drag': 1"), "")));
    CALL("crate", "body.set_velocity", WF_VECTOR_VALUE(10, 0));
    CALL("crate", "body.impulse", WF_VECTOR_VALUE(360, -40));
    assert_exactly(number(s, "crate", "body.vx"), 100);
    assert_exactly(number(s, "crate", "body.vy"), -10);
    step(s, 60);
    assert_near(number(s, "crate", "body.vx"), 100 / M_E, 1e-9);
}

static void a_velocity_set_every_tick_does_not_burrow(void **state) {
    stage *s = load(state, ENTITIES(FLOOR "," THING("mole", 0, -20, BODY(""), "")));
    for (int tick = 0; tick < 120; tick++) {
        set(s, "mole", "body.vy", N(300));
        step(s, 1);
    }
    assert_near(at(s, "mole").y, -16, 0.2);
}

static void groups_need_both_sides_to_agree(void **state) {
    wf_text game = {0};
    wf_text_add(&game, "'groups': {");
    for (int i = 0; i < 40; i++) wf_text_format(&game, "'g%d': {}, ", i);
    wf_text_add(&game, "'picky': {'hits': ['g1', 'g38']}, 'ghost': {'hits': []}}");
    write_file(*state, "game.json", wf_text_string(&game));
    wf_text_free(&game);
    stage *s = load(state, ENTITIES(FLOOR "," THING("shot", 0, 0, BODY(""), "")));
    static const struct {
        const char *floor, *shot;
        bool collide;
    } cases[] = {{"", "g3", true},       {"g1", "picky", true},   {"g38", "picky", true},
                 {"g2", "picky", false}, {"picky", "g39", false}, {"", "picky", false},
                 {"g37", "g39", true},   {"ghost", "g1", false}};
    for (int i = 0; i < WF_COUNT(cases); i++) {
        set(s, "floor", "body.group", TEXT(cases[i].floor));
        set(s, "shot", "body.group", TEXT(cases[i].shot));
        set(s, "shot", "transform.y", N(-30));
        set(s, "shot", "body.vy", N(120));
        step(s, 30);
        assert_int_equal(at(s, "shot").y < 0, cases[i].collide);
        assert_int_equal(*events(s, NULL) != 0, cases[i].collide);
    }
    wf_entities found = {0};
    wf_physics_overlap(wf_world_physics(s->world), (wf_xy){500, 10}, 1, &found);
    assert_int_equal(found.count, 1); // Queries find even what hits nothing.
    WF_FREE(&found);
}

static void one_way_bodies_catch_only_from_above(void **state) {
    stage *s = load(
        state, GRAVITY ENTITIES(THING("ledge", 0, 0, BODY(STATIC BOX(200, 8) ", 'one_way': true"),
                                      "") "," THING("crate", 0, 50, BODY("'vy': -450"), "")));
    step(s, 25);
    assert_events("");
    step(s, 120);
    assert_near(at(s, "crate").y, -20, 0.2);
}

static void scale_changes_the_shape(void **state) {
    stage *s =
        load(state, GRAVITY ENTITIES(FLOOR "," THING(
                        "wedge", 0, -40,
                        BODY("'shape': 'polygon', 'points': [[-9, 5], [9, 5], [0, -5]]"), "")));
    set(s, "wedge", "transform.scale_x", N(-2));
    set(s, "wedge", "transform.scale_y", N(3));
    step(s, 120);
    assert_near(at(s, "wedge").y, -15, 0.2);
    assert_near(at(s, "wedge").x, 0, 0.2);
}

static void bad_polygons_are_refused(void **state) {
    stage *s = load(state, ENTITIES(THING("a", 0, 0, BODY(""), "")));
    assert_false(try_set(s, the(s, "a"), "body.shape", TEXT("polygon")));
    assert_non_null(strstr(s->error.text, "from 3 to 1024"));
    static const wf_xy line[] = {{0, 0}, {5, 5}, {10, 10}};
    set(s, "a", "body.points", (wf_value){.kind = WF_POINTS, .points = {line, 3}});
    assert_false(try_set(s, the(s, "a"), "body.shape", TEXT("polygon")));
    assert_non_null(strstr(s->error.text, "enclose an area"));
}

static void parts_follow_a_falling_parent_and_wheels_fall_by_themselves(void **state) {
    stage *s =
        load(state,
             GRAVITY ENTITIES(THING("wheel", 100, 0, BODY(""), ", 'parent': 'car'") "," THING(
                 "car", 0, 0, BODY(""),
                 "") "," THING("bumper", 10, 0, BODY(KINEMATIC BOX(32, 32)),
                               ", 'parent': 'car'") "," THING("aura", 0, -5, BODY("'sensor': true"),
                                                              ", 'parent': 'bumper'")));
    step(s, 60);
    assert_exactly(at(s, "car").x, 0);
    assert_near(at(s, "wheel").y, 442.5, 1e-6);
    assert_near(at(s, "bumper").y, 442.5, 1e-6);
    assert_near(at(s, "aura").y, 437.5, 1e-6);
    assert_events("");
}

static void queries_see_bodies_where_they_are_now(void **state) {
    stage *s =
        load(state, ENTITIES(THING("zone", 50, 0, BODY(STATIC SENSOR BOX(20, 20)), "") "," THING(
                        "far", 200, 0, BODY(STATIC BOX(20, 20)),
                        "") "," THING("near", 100, 0, BODY(BOX(20, 20)), "")));
    wf_physics *physics = wf_world_physics(s->world);
    wf_xy from = {0, 0}, to = {400, 0};
    wf_entity none = {0};
    wf_ray_hit hit;
    assert_true(wf_physics_ray_cast(physics, from, to, none, none, &hit));
    assert_string_equal(label(s, hit.entity), "near");
    assert_near(hit.point.x, 90, 1e-9);
    assert_near(hit.normal.x, -1, 1e-9);
    assert_false(wf_physics_ray_cast(physics, from, to, the(s, "near"), the(s, "far"), &hit));
    set(s, "far", "transform.x", N(30));
    assert_true(wf_physics_ray_cast(physics, from, to, none, none, &hit));
    assert_near(hit.fraction, 0.05, 1e-9);

    destroy(s, "far");
    wf_entities found = {0};
    wf_physics_overlap(physics, (wf_xy){70, 0}, 35, &found);
    assert_int_equal(found.count, 2);
    assert_string_equal(label(s, found.items[0]), "zone");
    assert_string_equal(label(s, found.items[1]), "near");
    WF_FREE(&found);
}

static void still_bodies_cost_nothing(void **state) {
    stage *s =
        load(state, ENTITIES(FLOOR "," THING("door", 0, -90, BODY(KINEMATIC BOX(8, 8)), "")));
    step(s, 1);
    assert_true(wf_world_idle(s->world));
    set(s, "door", "body.vx", N(1));
    assert_false(wf_world_idle(s->world));
}

static void joints_hold_and_outlive_their_bodies(void **state) {
    stage *s = load(
        state,
        GRAVITY ENTITIES(THING("hook", 0, 0, BODY(STATIC BOX(4, 4)), "") "," THING(
            "lamp", 0, 20, BODY("") ", 'joint': {'type': 'rope', 'to': 'hook', 'length': 50}",
            "") "," THING("wheel", 200, 0, BODY("") ", 'joint': {'type': 'motor', 'speed': 120}",
                          "") "," THING("bob", 400, 0,
                                        BODY("") ", 'joint': {'type': 'spring', 'damping': 9, "
                                                 "'to_anchor': [0, -30]}",
                                        "") "," THING("flap", 600, 0,
                                                      BODY("'drag': 3") ", 'joint': {'anchor': "
                                                                        "[-40, 0]}",
                                                      "")));
    step(s, 600);
    assert_near(at(s, "lamp").y, 50, 0.1);
    assert_near(at(s, "wheel").y, 0, 0.1);
    assert_near(number(s, "wheel", "body.spin"), 120, 1e-6);
    assert_near(at(s, "bob").y, 900.0 / 50, 3);
    assert_near(at(s, "flap").x, 560, 0.1);
    assert_near(at(s, "flap").angle, 90, 0.1);

    set(s, "wheel", "body.fixed_rotation", YES);
    set(s, "flap", "body.type", TEXT("static"));
    destroy(s, "bob");
    destroy(s, "hook");
    step(s, 60);
    assert_true(at(s, "lamp").y > 400);
}

static double extreme(wf_random *random, const wf_field *field) {
    const double picks[] = {field->minimum, field->maximum, 0, 1, -1, 0.011, 25, 1e-200, 4e5};
    return picks[wf_random_bits(random) % (uint64_t)WF_COUNT(picks)];
}

static wf_value wild_value(wf_random *random, const wf_field *field, const wf_entities *all,
                           wf_xy *points) {
    uint64_t bits = wf_random_bits(random) >> 8;
    if (field->type.kind == WF_FLOAT) return N(extreme(random, field));
    if (field->type.kind == WF_BOOLEAN) return WF_BOOLEAN_VALUE(bits % 3 == 0);
    if (field->type.kind == WF_ENTITY)
        return WF_ENTITY_VALUE(all->items[bits % (uint64_t)all->count]);
    if (field->choices)
        return TEXT(field->choices[bits % 4 < 3 || field->choices[3] ? bits % 4 : 0]);
    for (int i = 0; i < 8; i++) points[i] = (wf_xy){extreme(random, field), extreme(random, field)};
    if (field->type.kind == WF_POINTS)
        return (wf_value){.kind = WF_POINTS, .points = {points, 3 + (int)(bits % 6)}};
    if (field->type.kind == WF_VECTOR) return WF_VECTOR_VALUE(points[0].x, points[0].y);
    return wf_value_zero(field->type);
}

// Chipmunk aborts on what it does not like, so this passes by coming to its end.
static void no_allowed_value_breaks_the_simulation(void **state) {
    stage *s = load(state, GRAVITY ENTITIES(FLOOR));
    const wf_component *components[] = {&wf_body_component, &wf_body_component,
                                        &wf_transform_component, &wf_joint_component};
    const char *seeds = getenv("WEFT_TEST_SEEDS");
    for (long seed = 0; seed < (seeds ? strtol(seeds, NULL, 10) : 60); seed++) {
        wf_random random = {(uint64_t)seed};
        wf_entities all = {0};
        for (int i = 0; i < 6; i++) {
            wf_spawn_desc desc = {.parent = i == 5 ? all.items[0] : (wf_entity){0}};
            WF_PUSH(&all, wf_world_spawn(s->world, &desc, &s->error));
            wf_entity_add(s->world, all.items[i], &wf_body_component, NULL, 0, &s->error);
        }
        wf_entity_add(s->world, all.items[1], &wf_character_component, NULL, 0, &s->error);
        for (int change = 0; change < 300; change++) {
            wf_entity entity = all.items[wf_random_bits(&random) % 6];
            const wf_component *component = components[wf_random_bits(&random) % 4];
            wf_fields fields = component->schema.fields;
            const wf_field *field = &fields.items[wf_random_bits(&random) % (uint64_t)fields.count];
            wf_xy points[8];
            wf_assignment assignment = {field, wild_value(&random, field, &all, points)};
            wf_entity_add(s->world, entity, component, &assignment, 1, &s->error);
            if (change % 7 == 0) wf_entity_enable(s->world, entity, change % 28 != 0);
            step(s, change % 2);
            const wf_body *body = wf_entity_data(s->world, entity, &wf_body_component);
            assert_true(isfinite(body->vx + body->vy + body->spin));
        }
        WF_FREE(&all);
        wf_world_clear(s->world);
        wf_physics_set_gravity(wf_world_physics(s->world), (wf_xy){0, seed % 2 ? 900 : 1e300});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(bodies_fall_unless_told_not_to),
        STAGE_TEST(contact_is_raised_once_on_both),
        STAGE_TEST(the_bouncier_body_decides),
        STAGE_TEST(impulses_depend_on_mass_and_drag_slows),
        STAGE_TEST(a_velocity_set_every_tick_does_not_burrow),
        STAGE_TEST(groups_need_both_sides_to_agree),
        STAGE_TEST(one_way_bodies_catch_only_from_above),
        STAGE_TEST(scale_changes_the_shape),
        STAGE_TEST(bad_polygons_are_refused),
        STAGE_TEST(parts_follow_a_falling_parent_and_wheels_fall_by_themselves),
        STAGE_TEST(queries_see_bodies_where_they_are_now),
        STAGE_TEST(still_bodies_cost_nothing),
        STAGE_TEST(joints_hold_and_outlive_their_bodies),
        STAGE_TEST(no_allowed_value_breaks_the_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
