#include "base/random.h"
#include "stage.h"

#define SHAPED(id, shapes) "<tile id='" #id "'><objectgroup>" shapes "</objectgroup></tile>"
#define POLYGON(points) "<object x='0' y='0'><polygon points='" points "'/></object>"
#define MARK(name, value) "<properties><property name='" name "' value='" value "'/></properties>"

// Cells are 16 wide. "x" is a block drawn by a shaky hand as two triangles, so it never merges.
static const char legend[] = ".#/>=xab~";
// clang-format off
static const char tileset[] =
    "<tileset firstgid='1' tilewidth='16' tileheight='16'>"
    "<tile id='0'>" MARK("solid", "true") "</tile>"
    SHAPED(1, POLYGON("0,16 16,0 16,16"))
    SHAPED(2, POLYGON("0,0 16,16 0,16"))
    "<tile id='3'>" MARK("one_way", "true") "</tile>"
    SHAPED(4, POLYGON("0.2,0.3 15.8,-0.1 0,16") POLYGON("16,0 16.3,16 0,15.9"))
    SHAPED(5, POLYGON("0,16 16,8 16,16"))
    SHAPED(6, POLYGON("0,8 16,0 16,16 0,16"))
    "<tile id='7'/>"
    "</tileset>";
// clang-format on

#define MAP(x, y, fields) THING("map", x, y, ", 'tilemap': {'file': 'map.tmx'" fields "}", "")
#define CRATE THING("it", 0, -999, BODY(BOX(20, 20) ", 'friction': 0"), "")
#define BALL(radius)                                                                               \
    THING("it", 0, -999, BODY("'shape': 'circle', 'friction': 0, 'radius': " #radius), "")
#define HERO(body) THING("it", 0, -999, BODY(body) ", 'character': {'acceleration': 0}", "")

// Each row ends with a space, and is repeated `times` to the right.
static stage *load_map(void **state, const char *attributes, const char *rows, int times,
                       const char *more, const char *level) {
    stage *s = *state;
    int width = (int)strcspn(rows, " "), height = (int)strlen(rows) / (width + 1);
    wf_text map = {0};
    wf_text_format(&map, "<map width='%d' height='%d' tilewidth='16' tileheight='16' %s>%s",
                   width * times, height, attributes, tileset);
    wf_text_add(&map, "<layer name='ground'><data encoding='csv'>");
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width * times; x++)
            wf_text_format(&map, "%d,",
                           (int)(strchr(legend, rows[y * (width + 1) + x % width]) - legend));
    wf_text_format(&map, "</data></layer>%s</map>", more);
    assert_true(wf_file_replace(file_path(s, "map.tmx"), map.bytes, map.length, &s->error));
    wf_text_free(&map);
    wf_world_free(s->world);
    wf_level_free(s->level);
    wf_input_free(&s->input);
    wf_game_free(&s->game);
    wf_documents_close(&s->documents);
    load(state, level);
    unlink(file_path(s, "map.tmx"));
    return s;
}

static stage *on(void **state, const char *rows, int times, const char *level) {
    return load_map(state, "", rows, times, "", level);
}

static void put(stage *s, double x, double y, double vx, double vy) {
    set(s, "it", "transform.x", N(x));
    set(s, "it", "transform.y", N(y));
    set(s, "it", "transform.angle", N(0));
    set(s, "it", "body.spin", N(0));
    set(s, "it", "body.vx", N(vx));
    set(s, "it", "body.vy", N(vy));
}

static const double speeds[] = {3, 7, 13, 29, 45, 60, 97, 150, 233, 340, 480, 555, 720, 960, 1500};

static void glide_at_each_speed(stage *s, double resting_y) {
    for (int i = 0; i < 2 * WF_COUNT(speeds); i++) {
        double speed = i % 2 ? -speeds[i / 2] : speeds[i / 2];
        // A side of it is just short of the seam between two blocks of cells.
        put(s, 2560 - copysign(11, speed), resting_y - 1, 0, 0);
        step(s, 40);
        set(s, "it", "body.vx", N(speed));
        events(s, NULL);
        for (int tick = 0; tick < 90; tick++) {
            step(s, 1);
            assert_near(number(s, "it", "body.vx"), speed, 0.01);
            assert_near(number(s, "it", "body.vy"), 0, 1);
            assert_near(at(s, "it").y, resting_y, 0.15);
        }
        assert_events("");
    }
}

static void nothing_catches_or_hops_on_a_floor(void **state) {
    static const char *const floors[] = {"# ", "x ", "#x=# "};
    for (int i = 0; i < WF_COUNT(floors); i++) {
        int times = 320 / (int)strcspn(floors[i], " ");
        glide_at_each_speed(on(state, floors[i], times, GRAVITY ENTITIES(MAP(0, 0, "") "," CRATE)),
                            -10);
        glide_at_each_speed(
            on(state, floors[i], times, GRAVITY ENTITIES(MAP(0, 0, "") "," BALL(12))), -12);
    }
}

// The map is turned, so that its floor is a wall which faces right.
static void nothing_catches_on_a_wall(void **state) {
    stage *s = on(state, "x ", 200,
                  "'settings': {'gravity': [-900, 0]}, " ENTITIES(MAP(0, 0, "") "," CRATE));
    set(s, "map", "transform.angle", N(90));
    for (int i = 0; i < WF_COUNT(speeds); i++) {
        put(s, 11, 100, 0, 0);
        step(s, 40);
        set(s, "it", "body.vy", N(speeds[i]));
        step(s, 90);
        assert_near(number(s, "it", "body.vy"), speeds[i], 0.01);
        assert_near(at(s, "it").x, 10, 0.15);
    }
}

static void what_lands_hard_on_a_seam_comes_back_up(void **state) {
    static const char *const levels[] = {
        GRAVITY ENTITIES(MAP(0, 0, "") "," BALL(4)),
        GRAVITY ENTITIES(MAP(0, 0, "") "," THING("it", 0, 0, BODY(BOX(8, 8)), ""))};
    for (int level = 0; level < WF_COUNT(levels); level++) {
        stage *s = on(state, "# # # ", 32, levels[level]);
        for (int i = 0; i < 40; i++) {
            put(s, 252 + i * 0.2, -5 - i % 7, 0, 500 + 10 * i);
            step(s, 120);
            assert_near(at(s, "it").y, -4, 0.2);
            assert_near(at(s, "it").x, 252 + i * 0.2, 0.5);
        }
    }
}

// Crates and balls of many sizes are thrown into a pit, and each must end up on its surface.
static void a_heap_stays_out_of_the_ground(void **state) {
    wf_text level = {0};
    wf_random random = {7};
    wf_text_add(&level, GRAVITY "'entities': [" MAP(0, 0, ""));
    enum { BODIES = 120 };
    for (int i = 0; i < BODIES; i++) {
        int size = 8 + (int)(wf_random_bits(&random) % 16);
        wf_text_format(&level,
                       ", {'name': '%d', 'components': {'transform': {'x': %d, 'y': %d, 'angle': "
                       "%d}, 'body': {'shape': '%s', 'width': %d, 'height': 12, 'radius': %d}}}",
                       i, 40 + i * 25, -(int)(wf_random_bits(&random) % 80), i * 37 % 90,
                       i % 3 ? "box" : "circle", size, size / 2);
    }
    wf_text_add(&level, "]");
    stage *s = on(state,
                  "#..................# #..................# #>................/# "
                  "##>...ab#>......./## ###xxx####xx#xxx#### #################### ",
                  10, level.bytes);
    wf_text_free(&level);
    step(s, 400);
    for (int i = 0; i < BODIES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        assert_true(at(s, name).y < 61);
        assert_false(CALL("map", "tilemap.solid_at", WHO(name)).boolean);
    }
}

// With no friction, it gains g sin(45) each second, and stays on the line.
static void a_long_slope_is_one_surface(void **state) {
    static const char *const levels[] = {GRAVITY ENTITIES(MAP(0, 0, "") "," BALL(10)),
                                         GRAVITY ENTITIES(MAP(0, 0, "") "," CRATE)};
    for (int level = 0; level < WF_COUNT(levels); level++) {
        stage *s =
            on(state, ">....... #>...... ##>..... ###>.... ####>... #####>.. ######>. #######> ", 1,
               levels[level]);
        put(s, 20, 20 - 10 * M_SQRT2 + 0.05, 0, 0);
        set(s, "it", "transform.angle", N(45));
        for (int tick = 1; tick <= 36; tick++) {
            step(s, 1);
            assert_near(number(s, "it", "body.vx"), 7.5 * tick, 0.5);
            assert_near(number(s, "it", "body.vy"), 7.5 * tick, 0.5);
        }
        assert_events("contact map<it, contact it<map");
    }
}

static const char hills[] = "........./#>............ "
                            "......../###>.....ab>... "
                            "......./#####>..ab###>.. "
                            "#xx==################### ";

static void a_character_runs_over_hills_at_any_speed(void **state) {
    static const char *const levels[] = {
        GRAVITY ENTITIES(MAP(0, 0, "") "," HERO(BOX(12, 24))),
        GRAVITY ENTITIES(MAP(0, 0, "") "," HERO(KINEMATIC BOX(30, 24))),
        GRAVITY ENTITIES(MAP(0, 0, "") "," HERO("'shape': 'circle', 'radius': 12"))};
    for (int level = 0; level < WF_COUNT(levels); level++) {
        stage *s = on(state, hills, 2, levels[level]);
        for (int i = 6; i < 2 * WF_COUNT(speeds); i++) {
            double speed = speeds[i / 2], way = i % 2 ? -1 : 1, start = i % 2 ? 420 : 20;
            set(s, "it", "character.direction", N(0));
            put(s, start, 35, 0, 0);
            step(s, 10);
            set(s, "it", "character.speed", N(speed));
            set(s, "it", "character.direction", N(way));
            double top = INFINITY;
            for (int tick = 1; tick * speed / 60 < 380; tick++) {
                step(s, 1);
                assert_near(at(s, "it").x, start + way * speed * tick / 60, 0.01);
                assert_true(get(s, "it", "character.grounded").boolean);
                top = fmin(top, at(s, "it").y);
            }
            assert_near(top, -12, 0.1);
        }
    }
}

static void walls_stop_it_and_are_a_new_contact(void **state) {
    stage *s =
        on(state, "....# ....# ##### ", 1, GRAVITY ENTITIES(MAP(0, 0, "") "," HERO(BOX(12, 24))));
    put(s, 10, 10, 0, 0);
    step(s, 20);
    assert_events("contact map<it, contact it<map");
    assert_true(wf_same(get(s, "it", "character.ground").entity, the(s, "map")));
    set(s, "it", "character.direction", N(1));
    step(s, 60);
    assert_near(at(s, "it").x, 58, 0.1);
    assert_near(at(s, "it").y, 20, 0.1);
    assert_events("contact map<it, contact it<map");
}

static void a_crate_fits_a_shaft_of_its_own_width(void **state) {
    stage *s = on(state, "x.x x.x x.x xxx ", 1,
                  GRAVITY ENTITIES(MAP(0, 0, "") "," THING("it", 24, 8, BODY(BOX(16, 16)), "")));
    step(s, 120);
    assert_near(at(s, "it").y, 40, 0.15);
}

static void a_mover_slides_along_a_wall_of_diamonds(void **state) {
    stage *s =
        load_map(state, "orientation='isometric'", "# . ", 40, "",
                 ENTITIES(MAP(0, 0, "") "," THING(
                     "it", 16, 40,
                     BODY(BOX(6, 6)) ", 'mover': {'direction': [1, 0], 'acceleration': 0}", "")));
    // The wall's near side is the line y = x, and a push to the right is half along it.
    step(s, 30);
    wf_transform before = at(s, "it");
    step(s, 60);
    assert_near(at(s, "it").x - before.x, 75, 0.1);
    assert_near(at(s, "it").y - at(s, "it").x, 6, 0.1);
}

static void one_way_tiles_hold_only_what_lands(void **state) {
    static const char *const levels[] = {GRAVITY ENTITIES(MAP(0, 0, "") "," HERO(BOX(20, 20))),
                                         GRAVITY ENTITIES(MAP(0, 0, "") "," CRATE)};
    for (int level = 0; level < WF_COUNT(levels); level++) {
        stage *s = on(state, "= . . . # ", 32, levels[level]);
        put(s, 256, 50, 0, -260);
        step(s, 90);
        assert_near(at(s, "it").y, 54, 0.15);
        put(s, 256, 50, 0, -400);
        step(s, 90);
        assert_near(at(s, "it").y, -10, 0.15);
    }
}

static void rays_and_circles_find_it_once(void **state) {
    stage *s = on(state, "..../ xxxxx ", 1, ENTITIES(MAP(100, 0, "")));
    wf_physics *physics = wf_world_physics(s->world);
    wf_ray_hit hit;
    wf_entity none = {0};
    for (int way = -1; way <= 1; way++) {
        assert_true(wf_physics_ray_cast(physics, (wf_xy){132 - 16 * way, 0},
                                        (wf_xy){132 + 16 * way, 32}, none, none, &hit));
        assert_true(wf_same(hit.entity, the(s, "map")));
        assert_near(hit.point.x, 132, 1e-9);
        assert_near(hit.normal.y, -1, 1e-9);
    }
    assert_true(wf_physics_ray_cast(physics, (wf_xy){0, 8}, (wf_xy){200, 8}, none, none, &hit));
    assert_near(hit.point.x, 172, 1e-9);
    assert_false(
        wf_physics_ray_cast(physics, (wf_xy){0, 8}, (wf_xy){200, 8}, the(s, "map"), none, &hit));
    wf_entities found = {0};
    wf_physics_overlap(physics, (wf_xy){120, 4}, 10, &found);
    assert_int_equal(found.count, 0);
    wf_physics_overlap(physics, (wf_xy){132, 16}, 30, &found);
    assert_int_equal(found.count, 1);
    WF_FREE(&found);
}

#define PROBE(more) THING("it", -20, 8, BODY(KINEMATIC SENSOR BOX(4, 4)) more, "")

static void a_sensor_enters_it_once_and_a_shot_is_spent_on_it(void **state) {
    stage *s = on(state, "xxx..x ", 1, ENTITIES(MAP(0, 0, "") "," PROBE("")));
    put(s, -20, 8, 60, 0);
    step(s, 80);
    assert_events("enter it<map, exit it<map");
    put(s, 60, 8, 6000, 0);
    step(s, 2);
    assert_events("enter it<map, exit it<map");

    s = on(state, "xxx ", 1,
           ENTITIES(MAP(0, 0, "") "," PROBE(", 'damage': {'destroy_self': true}")));
    put(s, -20, 8, 60000, 0);
    step(s, 1);
    assert_false(lives(s, "it"));
}

static void its_group_and_solid_decide_what_it_stops(void **state) {
    write_file(*state, "game.json", "'groups': {'ghost': {'hits': ['ward']}, 'wall': {}}");
    stage *s = on(state, "# ", 4, GRAVITY ENTITIES(MAP(0, 0, ", 'group': 'wall'") "," CRATE));
    static const struct {
        const char *own, *map;
        bool solid, stops;
    } trials[] = {{"", "wall", true, true},
                  {"ghost", "wall", true, false},
                  {"ghost", "ward", true, true},
                  {"ghost", "ward", false, false}};
    for (int i = 0; i < WF_COUNT(trials); i++) {
        set(s, "it", "body.group", TEXT(trials[i].own));
        set(s, "map", "tilemap.group", TEXT(trials[i].map));
        set(s, "map", "tilemap.solid", WF_BOOLEAN_VALUE(trials[i].solid));
        put(s, 32, -12, 0, 0);
        step(s, 40);
        assert_int_equal(at(s, "it").y < 0, trials[i].stops);
    }
}

static void it_carries_riders_and_follows_its_scale(void **state) {
    stage *s = on(state, ". # ", 20, GRAVITY ENTITIES(MAP(0, 0, "") "," HERO(BOX(12, 24))));
    put(s, 50, 0, 0, 0);
    step(s, 20);
    CALL("map", "transform.move_by", WF_VECTOR_VALUE(30, -30), N(60));
    step(s, 60);
    assert_near(at(s, "it").x, 80, 0.1);
    assert_near(at(s, "it").y, -26, 0.1);
    set(s, "map", "transform.scale_y", N(3));
    step(s, 60);
    assert_near(at(s, "it").y, 6, 0.1);
    destroy(s, "map");
    step(s, 30);
    assert_true(at(s, "it").y > 100);
}

static bool solid_at(stage *s, double x, double y) {
    return CALL("map", "tilemap.solid_at", WF_POINT_VALUE(x, y)).boolean;
}

static void a_changed_tile_changes_what_is_solid(void **state) {
    stage *s =
        on(state, "#### ~~~~ #### ", 1,
           GRAVITY ENTITIES(MAP(0, 0, "") "," THING(
               "copy", 500, 0, ", 'tilemap': {'file': 'map.tmx'}", "") "," HERO(BOX(12, 12))));
    put(s, 24, -8, 0, 0);
    step(s, 20);
    events(s, NULL);
    CALL("map", "tilemap.set_tile", WF_POINT_VALUE(56, 8), WF_INTEGER_VALUE(0));
    step(s, 5);
    assert_events("");
    CALL("map", "tilemap.set_tile", WF_POINT_VALUE(24, 8), WF_INTEGER_VALUE(0));
    step(s, 40);
    assert_near(at(s, "it").y, 26, 0.1);
    assert_false(solid_at(s, 24, 8));
    assert_int_equal(CALL("copy", "tilemap.tile_at", WF_POINT_VALUE(524, 8)).integer, 1);
}

#define LAYER(attributes, marks, cells)                                                            \
    "<layer " attributes ">" marks "<data encoding='csv'>" cells "</data></layer>"

static void layers_objects_and_flips_say_what_is_solid(void **state) {
    // clang-format off
    stage *s = load_map(state, "", "~.. ", 1,
        LAYER("offsety='100' visible='0'", MARK("Collides", "true"), "8,0,2147483650")
        LAYER("offsety='200'", MARK("solid", "false"), "1,2,0")
        LAYER("offsety='300' parallaxx='0.5'", "", "1,0,0")
        "<group name='Collision' offsety='400'>" LAYER("", "", "8,0,0")
        "<objectgroup>"
        "<object x='100' y='0' width='40' height='10' rotation='90'/>"
        "<object x='200' y='0' width='40' height='20'><ellipse/></object>"
        "<object x='300' y='0'><polygon points='0,0 10,0 10,30 30,30 30,0 40,0 40,40 0,40'/></object>"
        "<object x='400' y='0'><polyline points='0,0 20,0 40,20'/></object>"
        "<object x='500' y='0' width='9' height='9'>" MARK("solid", "false") "</object>"
        "</objectgroup></group>"
        "<objectgroup offsety='500'><object width='9' height='9'/>"
        "<object gid='2' x='100' y='32' width='32' height='32'/></objectgroup>",
        ENTITIES(MAP(0, 0, "")));
    // clang-format on
    static const wf_xy solid[] = {{8, 108},   {34, 112},  {8, 408},   {95, 435}, {220, 401},
                                  {305, 405}, {320, 435}, {430, 410}, {128, 510}},
                       open[] = {{8, 8},     {46, 104},  {8, 208},   {30, 214},
                                 {8, 308},   {120, 405}, {202, 402}, {320, 410},
                                 {420, 405}, {504, 404}, {4, 504},   {110, 510}};
    for (int i = 0; i < WF_COUNT(solid); i++)
        if (!solid_at(s, solid[i].x, solid[i].y))
            fail_msg("%g, %g is open", solid[i].x, solid[i].y);
    for (int i = 0; i < WF_COUNT(open); i++)
        if (solid_at(s, open[i].x, open[i].y)) fail_msg("%g, %g is solid", open[i].x, open[i].y);
}

// Every point lies in exactly the cell that is solid there.
static void cells_are_found_in_each_orientation(void **state) {
    static const char *const kinds[] = {
        "",
        "orientation='isometric'",
        "orientation='oblique' skewx='6' skewy='-3'",
        "orientation='oblique' skewx='-20' skewy='5'",
        "orientation='staggered'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' hexsidelength='6' staggerindex='even'",
        "orientation='hexagonal' hexsidelength='8' staggeraxis='x'"};
    for (int kind = 0; kind < WF_COUNT(kinds); kind++) {
        stage *s = load_map(state, kinds[kind], "#.#. .##. #..# ", 1, "", ENTITIES(MAP(7, 9, "")));
        for (int i = 0; i < 49; i++) {
            int column = i % 7 - 3, row = i / 7 - 3;
            wf_value cell = WF_POINT_VALUE(column, row);
            wf_value centre = CALL("map", "tilemap.cell_position", cell);
            assert_true(wf_value_identical(CALL("map", "tilemap.cell_at", centre), cell));
        }
        int solids = 0;
        for (int i = 0; i < 10000; i++) {
            wf_value point = WF_POINT_VALUE(i % 100 + 0.31, (i - i % 100) / 100.0 + 0.17);
            bool solid = solid_at(s, point.parts[0], point.parts[1]);
            assert_int_equal(CALL("map", "tilemap.tile_at", point).integer, solid);
            solids += solid;
        }
        assert_true(solids >= 6 * 120);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(nothing_catches_or_hops_on_a_floor),
        STAGE_TEST(nothing_catches_on_a_wall),
        STAGE_TEST(what_lands_hard_on_a_seam_comes_back_up),
        STAGE_TEST(a_heap_stays_out_of_the_ground),
        STAGE_TEST(a_long_slope_is_one_surface),
        STAGE_TEST(a_character_runs_over_hills_at_any_speed),
        STAGE_TEST(walls_stop_it_and_are_a_new_contact),
        STAGE_TEST(a_crate_fits_a_shaft_of_its_own_width),
        STAGE_TEST(a_mover_slides_along_a_wall_of_diamonds),
        STAGE_TEST(one_way_tiles_hold_only_what_lands),
        STAGE_TEST(rays_and_circles_find_it_once),
        STAGE_TEST(a_sensor_enters_it_once_and_a_shot_is_spent_on_it),
        STAGE_TEST(its_group_and_solid_decide_what_it_stops),
        STAGE_TEST(it_carries_riders_and_follows_its_scale),
        STAGE_TEST(a_changed_tile_changes_what_is_solid),
        STAGE_TEST(layers_objects_and_flips_say_what_is_solid),
        STAGE_TEST(cells_are_found_in_each_orientation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
