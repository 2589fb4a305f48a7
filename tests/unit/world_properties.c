// Random shapes at random speeds, with nothing ever inside or past a wall. WEFT_TEST_SEEDS=N runs
// more.
#include "random_world.h"

// The most that a dynamic body sinks into a wall: a move too small to sweep, from the depth at
// which it would have been swept.
#define SINKING 1.5

static void throw(stage * s, wf_random *random, const solid *body) {
    wf_xy velocity = turned((wf_xy){sized(random, 30, 10000), 0}, between(random, 0, 360));
    put(s, body->entity, "body.vx", N(velocity.x));
    put(s, body->entity, "body.vy", N(velocity.y));
    if (chance(random, 0.3)) put(s, body->entity, "body.spin", N(between(random, -3000, 3000)));
}

static room random_room(wf_random *random) {
    return (room){(int)between(random, 3, 9), between(random, 200, 400), between(random, 0, 360)};
}

static void thrown_shapes_stay_in_a_room_of_thin_walls(void **state) {
    stage *s = load(state, ENTITIES(""));
    for (int seed = 0; seed < seeds(40); seed++) {
        wf_random random = {(uint64_t)seed};
        start_again(s, chance(&random, 0.6) ? 900 : 0);
        room walls = random_room(&random);
        add_room(s, &random, walls, chance(&random, 0.7) ? "static" : "kinematic");
        solid bodies[4];
        int count = (int)between(&random, 1, 5);
        for (int i = 0; i < count; i++) {
            bodies[i] = add_solid(s, random_solid(&random, sized(&random, 0.5, 60)), "dynamic",
                                  turned((wf_xy){100, 0}, 90 * i), between(&random, 0, 360));
            put(s, bodies[i].entity, "body.mass", N(sized(&random, 0.01, 100)));
            put(s, bodies[i].entity, "body.bounce",
                N(chance(&random, 0.5) ? between(&random, 0, 0.9) : 0));
        }
        for (int tick = 0; tick < 240; tick++) {
            for (int i = 0; i < count; i++)
                if (tick % 60 == 0) throw(s, &random, &bodies[i]);
            step(s, 1);
            for (int i = 0; i < count; i++)
                if (escape_from(s, walls, &bodies[i]) > SINKING)
                    fail_msg("seed %d, tick %d: body %d is %g past", seed, tick, i,
                             escape_from(s, walls, &bodies[i]));
        }
    }
}

static void a_shape_thrown_at_another_hits_it(void **state) {
    static const char *const types[] = {"static", "kinematic", "dynamic"};
    stage *s = load(state, ENTITIES(""));
    for (int seed = 0; seed < seeds(300); seed++) {
        wf_random random = {(uint64_t)seed};
        start_again(s, 0);
        double speed = sized(&random, 300, 10000), heading = between(&random, 0, 360);
        solid target = add_solid(s, random_solid(&random, sized(&random, 0.5, 60)), types[seed % 3],
                                 (wf_xy){0}, between(&random, 0, 360));
        solid shot = add_solid(s, random_solid(&random, sized(&random, 0.5, 60)), "dynamic",
                               turned((wf_xy){-between(&random, 130, 300), 0}, heading),
                               between(&random, 0, 360));
        // A kinematic one does the moving itself.
        wf_entity moving = seed % 3 == 1 ? target.entity : shot.entity;
        wf_xy velocity = turned((wf_xy){seed % 3 == 1 ? -speed : speed, 0}, heading);
        put(s, moving, "body.vx", N(velocity.x));
        put(s, moving, "body.vy", N(velocity.y));
        for (int tick = 0; tick < 300 / speed * 60 + 3; tick++) {
            step(s, 1);
            if (seed % 3 < 2 && overlap_of(s, &shot, &target) > SINKING)
                fail_msg("seed %d, tick %d: it is %g inside", seed, tick,
                         overlap_of(s, &shot, &target));
        }
        const wf_body *body = wf_entity_body(s->world, shot.entity);
        wf_xy before = seed % 3 == 1 ? (wf_xy){0} : velocity;
        if (!*events(s, "contact") || hypot(body->vx - before.x, body->vy - before.y) < speed / 100)
            fail_msg("seed %d: it went by untouched", seed);
    }
}

static void a_fast_wall_drives_shapes_before_it(void **state) {
    stage *s = load(state, ENTITIES(""));
    for (int seed = 0; seed < seeds(60); seed++) {
        wf_random random = {(uint64_t)seed};
        start_again(s, 0);
        double speed = sized(&random, 100, 10000), heading = between(&random, 0, 360),
               thickness = sized(&random, 0.1, 30);
        solid wall = add_solid(s, box_of(thickness, 1e5), "kinematic",
                               turned((wf_xy){-100, 0}, heading), heading);
        solid body =
            add_solid(s, random_solid(&random, sized(&random, 0.5, 60)), "dynamic", (wf_xy){0}, 0);
        if (seed % 3 == 0) put(s, body.entity, "mover.player", NO);
        step(s, seed % 2 ? 70 : 0); // It may be asleep.
        wf_xy velocity = turned((wf_xy){speed, 0}, heading);
        put(s, wall.entity, "body.vx", N(velocity.x));
        put(s, wall.entity, "body.vy", N(velocity.y));
        for (int tick = 0; tick < 70; tick++) {
            step(s, 1);
            double ahead =
                turned(place_of(s, &body), -heading).x - turned(place_of(s, &wall), -heading).x;
            if (ahead < thickness / 2 || overlap_of(s, &body, &wall) > SINKING)
                fail_msg("seed %d, tick %d: it is %g ahead", seed, tick, ahead);
        }
        assert_false(was_crushed(s, body.entity));
    }
}

static void a_turning_box_keeps_what_is_in_it(void **state) {
    stage *s = load(state, ENTITIES(""));
    for (int seed = 0; seed < seeds(12); seed++) {
        wf_random random = {(uint64_t)seed};
        start_again(s, 900);
        // A square frame, as one polygon that goes round the outside and back round the inside.
        double in = 100, out = in + sized(&random, 0.5, 20);
        solid frame = {.points = {{-out, -out},
                                  {out, -out},
                                  {out, out},
                                  {-out, out},
                                  {-out, -out},
                                  {-in, -in},
                                  {-in, in},
                                  {in, in},
                                  {in, -in},
                                  {-in, -in}},
                       .count = 10};
        frame = add_solid(s, frame, "kinematic", (wf_xy){0}, 0);
        put(s, frame.entity, "body.spin", N(sized(&random, 20, 3000)));
        solid body = add_solid(s, random_solid(&random, sized(&random, 2, 40)), "dynamic",
                               (wf_xy){20, 0}, 0);
        for (int tick = 0; tick < 180; tick++) {
            step(s, 1);
            room inside = {4, in, wf_entity_world_transform(s->world, frame.entity).angle};
            if (escape_from(s, inside, &body) > SINKING)
                fail_msg("seed %d, tick %d: it is %g past", seed, tick,
                         escape_from(s, inside, &body));
        }
    }
}

typedef struct course {
    solid hero, walls[MOST_SOLIDS];
    int count, first_lift;
} course;

static void add_wall(stage *s, course *c, solid shape, const char *type, wf_xy at, double angle) {
    solid *wall = &c->walls[c->count];
    *wall = add_solid(s, shape, type, at, angle);
    wf_xy start = place_of(s, &c->hero);
    bool crowds = false;
    for (int x = -40; x <= 40; x += 2)
        for (int y = -40; y <= 40; y += 2)
            crowds |= depth_of_point(s, wall, (wf_xy){start.x + x, start.y + y}) > -2;
    if (crowds) wf_entity_destroy(s->world, wall->entity, (wf_entity){0});
    c->count += !crowds;
}

// The floor is at y = 300, with ramps on it, roofs over them, and rubble.
static void build_course(stage *s, wf_random *random, course *c, int lifts) {
    for (int i = 0; i < 3; i++) {
        wf_xy at = {between(random, -300, 300), 300};
        double length = between(random, 30, 250) * (chance(random, 0.5) ? 1 : -1),
               height = between(random, 5, 150);
        add_wall(s, c, (solid){.points = {{0, 0}, {length, 0}, {length, -height}}, .count = 3},
                 "static", at, 0);
        add_wall(s, c, box_of(200, sized(random, 0.2, 20)), "static",
                 (wf_xy){at.x + length, at.y - height - between(random, 0, 60)},
                 chance(random, 0.5) ? 0 : between(random, -30, 30));
        add_wall(s, c, random_solid(random, sized(random, 2, 40)), "static",
                 (wf_xy){between(random, -300, 300), between(random, 100, 300)}, 0);
    }
    c->first_lift = c->count;
    for (int i = 0; i < lifts; i++)
        add_wall(s, c, box_of(between(random, 20, 150), sized(random, 1, 60)), "kinematic",
                 (wf_xy){between(random, -250, 250), between(random, 150, 280)}, 0);
    for (int i = c->first_lift; i < c->count; i++) {
        wf_xy swing =
            turned((wf_xy){between(random, 30, 200), 0}, 45 * floor(between(random, 0, 4)));
        assert_true(try_call(s, c->walls[i].entity, "transform.oscillate",
                             ARGUMENTS(WF_VECTOR_VALUE(swing.x, swing.y), N(sized(random, 0.3, 6)),
                                       N(chance(random, 0.3) ? 20 : 0)),
                             &(wf_value){0}));
    }
}

static void steer_at_random(stage *s, wf_random *random) {
    static const char *const actions[] = {"left", "right", "up", "down", "jump"};
    for (int i = 0; i < WF_COUNT(actions); i++)
        if (chance(random, 0.04)) wf_input_set(&s->input, actions[i], chance(random, 0.5));
}

static void walk_courses(stage *s, const char *speed, int lifts, int count) {
    int crushes = 0;
    for (int seed = 0; seed < count; seed++) {
        wf_random random = {(uint64_t)seed};
        start_again(s, 900);
        room walls = {4, 300, 0};
        add_room(s, &random, walls, "static");
        solid shape = chance(&random, 0.7) ? box_of(sized(&random, 1, 40), sized(&random, 1, 50))
                                           : (solid){.radius = sized(&random, 1, 25)};
        course c = {
            add_solid(s, shape, chance(&random, 0.7) ? "dynamic" : "kinematic", (wf_xy){0, 100}, 0),
            .count = 0};
        put(s, c.hero.entity, speed, N(sized(&random, 100, 10000)));
        build_course(s, &random, &c, lifts);
        bool caught = false;
        for (int tick = 0; tick < 600; tick++) {
            steer_at_random(s, &random);
            step(s, 1);
            crushes += was_crushed(s, c.hero.entity);
            caught |= was_crushed(s, c.hero.entity);
            wf_world_events(s->world)->count = 0;
            double in_walls = escape_from(s, walls, &c.hero), in_lifts = 0;
            for (int i = 0; i < c.count; i++) {
                double *deepest = i < c.first_lift ? &in_walls : &in_lifts;
                *deepest =
                    fmax(*deepest, fmax(overlap_of(s, &c.hero, &c.walls[i]),
                                        depth_of_point(s, &c.walls[i], place_of(s, &c.hero))));
            }
            // A lift may go on through one that it has crushed, and through no other.
            if (in_walls > 0.15 || (in_lifts > 0.15 && !caught))
                fail_msg("seed %d, tick %d: %g in a wall, %g in a lift", seed, tick, in_walls,
                         in_lifts);
        }
    }
    assert_int_equal(crushes > 0, lifts > 0);
}

static void characters_keep_out_of_ramps_and_roofs(void **state) {
    walk_courses(load(state, ENTITIES("")), "character.speed", 0, seeds(20));
}

static void characters_keep_out_of_lifts_or_are_crushed(void **state) {
    walk_courses(load(state, ENTITIES("")), "character.speed", 3, seeds(20));
}

static void movers_keep_out_of_lifts_or_are_crushed(void **state) {
    walk_courses(load(state, ENTITIES("")), "mover.speed", 3, seeds(20));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(thrown_shapes_stay_in_a_room_of_thin_walls),
        STAGE_TEST(a_shape_thrown_at_another_hits_it),
        STAGE_TEST(a_fast_wall_drives_shapes_before_it),
        STAGE_TEST(a_turning_box_keeps_what_is_in_it),
        STAGE_TEST(characters_keep_out_of_ramps_and_roofs),
        STAGE_TEST(characters_keep_out_of_lifts_or_are_crushed),
        STAGE_TEST(movers_keep_out_of_lifts_or_are_crushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
