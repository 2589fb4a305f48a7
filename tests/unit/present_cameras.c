// What cameras show, how little is done for what they do not, and the debug overlay.
#include "base/random.h"
#include "easel.h"
#include "present/draw/debug.h"
#include "world/scene/internal.h"

#define EYE(name, x, y, fields) THING(name, x, y, PART("camera", fields), "")

static void a_camera_centres_zooms_and_turns(void **state) {
    stage *s =
        play(state, ENTITIES(THING("a", 100, 100, FOUR(""), "") AND EYE("eye", 100, 101, "")));
    assert_frame("........ ...RG... ...BY... ");
    set(s, "eye", "camera.zoom", N(2));
    assert_frame("..RRGG.. ..BBYY.. ..BBYY.. ");
    set(s, "eye", "camera.zoom", N(1));
    set(s, "eye", "transform.angle", N(90));
    assert_frame("........ ........ ..GY.... ..RB.... ");
    wf_entity_enable(s->world, the(s, "eye"), false);
    set(s, "a", "transform.x", N(1));
    set(s, "a", "transform.y", N(1));
    assert_frame("RG...... BY...... ");
}

static void viewports_have_an_order_a_background_and_layers(void **state) {
    stage *s =
        play(state, ENTITIES(THING("a", 0, 0, FOUR(", 'layer': 1"), "") AND THING(
                        "b", 0, 0, BLOT("#ff00ff", ", 'layer': 2"), "") AND EYE("main", 0, 2, "")
                                 AND EYE("map", 0, 0,
                                         "'viewport_x': 4, 'viewport_height': 2, 'max_layer': 1, "
                                         "'background': '#00ffff'")));
    assert_frame("...MCRGC ...MCBYC ");
    set(s, "map", "camera.order", I(-1));
    assert_frame("...MMRGC ...MMBYC ");
    set(s, "main", "camera.min_layer", I(3));
    set(s, "map", "transform.x", N(2));
    assert_frame("....GCCC ....YCCC ");
    CALL("map", "transform.animate", TEXT("camera.viewport_y"), N(4), N(0));
    tick(s, 1);
    CALL("map", "transform.animate", TEXT("camera.viewport_y"), N(0), N(0));
    tick(s, 1);
    assert_string_equal(frame(s, 0.75), "........ ....GCCC ....YCCC ");
}

static void a_subject_holds_still_at_any_speed_and_moment(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 50, 50, FOUR("") BODY("'vx': 90, 'vy': -47"), "")
                                        AND EYE("eye", 0, 0, "'follow': 'a'")));
    for (int i = 0; i < 40; i++) {
        for (int quarter = 0; quarter <= 4; quarter++)
            assert_string_equal(frame(s, quarter / 4.0), "........ ........ ...RG... ...BY... ");
        if (i == 20) set(s, "a", "transform.x", N(-700));
        tick(s, 1);
    }
}

// Its width in the window is no whole number, so its pixels would change with the camera's
// snapping.
static void a_subject_holds_still_at_any_zoom_even_if_it_jumps(void **state) {
    for (int jumps = 0; jumps < 2; jumps++) {
        stage *s = play(state, ENTITIES(THING("a", 50, 50, FOUR("") BODY(""), "")
                                            AND EYE("eye", 0, 0, "'follow': 'a', 'zoom': 1.6")));
        if (!jumps) set(s, "a", "body.vx", N(37));
        tick(s, 1);
        for (int i = 0; i < 40; i++) {
            if (jumps) set(s, "a", "transform.x", N(51 + 0.37 * i));
            tick(s, 1);
            assert_string_equal(frame(s, 0.3), "........ ..RRGG.. ..RRGG.. ..BBYY.. ..BBYY.. ");
        }
    }
}

static void a_walker_that_is_followed_meets_the_floor(void **state) {
    stage *s = play(
        state, ENTITIES(THING("a", 0, 0, BLOT("#ff0000", "") BODY("'vx': 37"), "") AND THING(
                   "floor", 0, 0, PART("shape", "'width': 900, 'height': 20, 'color': '#00ff00'"),
                   "") AND EYE("eye", 0, 0, "'follow': 'a', 'zoom': 1.3")));
    for (int i = 0; i < 40; i++) {
        set(s, "a", "transform.y", N(0.13 * i));
        set(s, "floor", "transform.y", N(0.13 * i + 11));
        tick(s, 2);
        draw(s, 0.5);
        const wf_image *image = render(s);
        for (int y = 2; y < 6; y++) assert_int_not_equal(color_at(image, 4, y), 0);
    }
}

static void a_shake_moves_the_picture_and_dies_down(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 0, 0, FOUR(""), "") AND EYE("eye", 0, 0, "")));
    CALL("eye", "camera.shake", N(100), N(0.05));
    for (int i = 0; i < 3; i++) {
        tick(s, 1);
        assert_frame("");
    }
    tick(s, 1);
    assert_frame("........ ........ ...RG... ...BY... ");
    assert_exactly(at(s, "eye").x, 0);
}

typedef struct work {
    void *assets;
    int measured, sighted, vertices;
} work;

static bool count_measuring(void *user, wf_world *world, wf_figure *figure, wf_extent *extent) {
    work *done = user;
    done->measured++;
    return wf_measure_figure(done->assets, world, figure, extent);
}

// One sprite in view, and a crowd of them that walk about outside it, leaving trails.
static work work_of_a_frame(void **state, int crowd) {
    stage *s = play(state, ENTITIES(THING("a", 1, 1, FOUR(""), "") AND THING(
                               "far", 0, 900, FOUR("") PART("particles", "'rate': 60"), "")));
    work done = {.assets = wf_engine_assets(((easel *)s)->engine)};
    wf_scene_set_measurer(s->world, count_measuring, &done);
    for (int i = 0; i < crowd; i++) {
        wf_entity walker = wf_world_clone(s->world, the(s, "far"), (wf_entity){0}, &s->error);
        wf_value motion;
        assert_true(try_set(s, walker, "transform.x", N(i * 10)));
        assert_true(try_call(s, walker, "transform.move_by",
                             ARGUMENTS(WF_VECTOR_VALUE(0, 9000), N(3000)), &motion));
    }
    for (int i = 0; i < 3; i++) {
        tick(s, 1);
        done.measured = 0;
        done.vertices = draw(s, 0.5)->vertices.count;
    }
    done.sighted = wf_scene_look(s->world, (wf_box){0, 0, 8, 6}, (wf_xy){0, 0})->count;
    return done;
}

static void a_crowd_out_of_sight_costs_a_frame_nothing(void **state) {
    for (int crowd = 300; crowd <= 3000; crowd *= 10) {
        work done = work_of_a_frame(state, crowd);
        assert_int_equal(done.measured, 0);
        assert_int_equal(done.sighted, 1);
        assert_int_equal(done.vertices, 8);
    }
}

// Sprites jump in and out of a view of 8 by 6 and change, with frames at uneven intervals.
static void whatever_is_in_view_is_seen_once(void **state) {
    enum { CROWD = 40 };
    stage *s = play(state, ENTITIES(THING("a", 500, 500, FOUR(""), "")));
    wf_entity crowd[CROWD];
    bool is_in_view[CROWD] = {false};
    for (int i = 0; i < CROWD; i++)
        crowd[i] = wf_world_clone(s->world, the(s, "a"), (wf_entity){0}, &s->error);
    wf_random random = {1};
    for (int round = 0; round < 400; round++) {
        tick(s, (int)(wf_random_bits(&random) % 4));
        for (int i = 0; i < 12; i++) {
            uint64_t bits = wf_random_bits(&random), one = bits % CROWD;
            if (bits >> 8 & 1) try_set(s, crowd[one], "sprite.layer", I((int)(bits >> 9 & 3)));
            is_in_view[one] = bits >> 16 & 1;
            try_set(s, crowd[one], "transform.x", N(is_in_view[one] ? 4 : 500 + round));
            try_set(s, crowd[one], "transform.y", N(3));
        }
        int expected = 0;
        for (int i = 0; i < CROWD; i++) expected += is_in_view[i];
        assert_int_equal(draw(s, 1)->vertices.count, 4 + 4 * expected);
    }
    // Those that have left go back into the tree, where no frame visits them.
    const wf_link *roaming = &wf_scenery_of(s->world)->roaming;
    assert_false(wf_list_empty(roaming));
    for (int i = 0; i < CROWD; i++) try_set(s, crowd[i], "transform.x", N(900));
    tick(s, 10);
    draw(s, 1);
    assert_true(wf_list_empty(roaming));
}

static void more_parallaxes_than_planes_are_all_drawn(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 1, 1, FOUR(""), "")));
    for (int i = 0; i < 40; i++)
        assert_true(try_set(s, wf_world_clone(s->world, the(s, "a"), (wf_entity){0}, &s->error),
                            "sprite.parallax", N(i / 50.0)));
    assert_int_equal(draw(s, 1)->vertices.count, 4 + 41 * 4);
}

static void an_outline_frames_the_viewport_over_what_it_shows(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 0, 0, BLOT("#ff0000", ""), "") AND EYE(
                               "map", 0, 0,
                               "'viewport_x': 2, 'viewport_width': 5, 'viewport_height': 4, "
                               "'zoom': 10, 'outline_color': '#00ff00'")));
    assert_frame("..RRRRR. ..RRRRR. ..RRRRR. ..RRRRR. ");
    set(s, "map", "camera.outline_width", N(1));
    assert_frame("..GGGGG. ..GRRRG. ..GRRRG. ..GGGGG. ");
    set(s, "map", "camera.outline_width", N(50));
    assert_frame("..GGGGG. ..GGGGG. ..GGGGG. ..GGGGG. ");
}

static void a_whole_level_is_drawn_with_no_camera_and_no_background(void **state) {
    stage *s = play(state, "'settings': {'background': '#ffffff'}, " ENTITIES(
                               THING("a", -9, 20, FOUR(""), "") AND THING("b", -6, 20, FOUR(""), "")
                                   AND EYE("eye", 70, 0, "")));
    easel *e = *state;
    wf_box bounds = wf_engine_level_bounds(e->engine);
    assert_memory_equal(&bounds, (&(wf_box){-10, 19, -5, 21}), sizeof bounds);
    wf_canvas_begin(&e->canvas, 5, 2);
    wf_engine_draw_level(e->engine, &e->canvas, wf_affine_shift(10, -19));
    assert_string_equal(spelled(s), "RG?RG BY?BY ");
}

static const wf_image *with_overlay(stage *s) {
    easel *e = (easel *)s;
    wf_canvas_begin(&e->canvas, 400, 200);
    wf_engine_draw_debug(
        e->engine, &e->canvas, 1,
        &(wf_frame_times){.frame = 0.016, .ticks = 0.008, .physics = 0.004, .draw = 0.004});
    return render(s);
}

static void the_overlay_colors_each_kind_of_body(void **state) {
    write_file(*state, "game.json", "'window': {'width': 400, 'height': 200}");
    stage *s = play(
        state, ENTITIES(THING("a", -80, 30.25, BODY(STATIC BOX(20, 20)),
                              "") AND THING("b", -40, 30.25, BODY(KINEMATIC BOX(20, 20)), "")
                            AND THING("c", 0, 30.25, BODY(SENSOR BOX(20, 20)), "")
                                AND THING("d", 40, 30.25,
                                          BODY(BOX(20, 20))
                                              PART("joint", "'type': 'rope', 'to_anchor': [30, 0]"),
                                          "") AND EYE("eye", 0, 0, "'zoom': 2")));
    tick(s, 2);
    const wf_image *image = with_overlay(s);
    static const unsigned edges[] = {0x60e870, 0x50b0ff, 0xffe040, 0xff6060};
    for (int i = 0; i < 4; i++) assert_int_equal(color_at(image, 40 + 80 * i, 140), edges[i]);
    assert_int_equal(color_at(image, 320, 160), 0xf078ff);
    // The bar is 104 long from x = 6, and its quarters are scripts, physics, drawing and waiting.
    static const unsigned quarters[] = {0xffa040, 0xff6888, 0x40e0d0, 0x606070};
    for (int x = 0; x < 104; x++) assert_int_equal(color_at(image, 6 + x, 77), quarters[x / 26]);
}

static void the_overlay_does_not_grow_with_the_pixels_of_a_small_game(void **state) {
    write_file(*state, "game.json", "'window': {'width': 320, 'height': 180}");
    stage *s = play(state, "'settings': {'background': '#ffffff'}");
    easel *e = *state;
    wf_canvas_begin(&e->canvas, 320, 180);
    e->canvas.density = 3;
    wf_engine_draw_debug(e->engine, &e->canvas, 1, &(wf_frame_times){0});
    const wf_image *image = render(s);
    assert_int_not_equal(color_at(image, 62, 37), 0xffffff);
    assert_int_equal(color_at(image, 64, 37), 0xffffff);
    assert_int_equal(color_at(image, 62, 39), 0xffffff);
}

#define WALL THING("wall", 200, 160.25, BODY(STATIC BOX(360, 20)), "")

static void outlines_stay_behind_what_covers_their_view(void **state) {
    write_file(*state, "game.json", "'window': {'width': 400, 'height': 200}");
    stage *s = play(state, ENTITIES(WALL AND EYE("main", 200, 100, "") AND EYE(
                               "map", 9000, 0, "'viewport_x': 300, 'background': '#00ffff'")
                                        AND THING("menu", 100, 150,
                                                  PART("panel", "'width': 40, 'height': 40, "
                                                                "'background': '#ff00ff'"),
                                                  "")));
    tick(s, 1);
    const wf_image *image = with_overlay(s);
    assert_int_equal(color_at(image, 200, 150), 0x60e870);
    assert_int_equal(color_at(image, 340, 150), 0x00ffff);
    assert_int_equal(color_at(image, 100, 150), 0xff00ff);
}

static void outlines_are_a_real_pixel_wide_in_a_window_of_half_the_size(void **state) {
    write_file(*state, "game.json", "'window': {'width': 800, 'height': 200}");
    stage *s = play(state, ENTITIES(THING("wall", 600, 160, BODY(STATIC BOX(100, 20)), "")));
    easel *e = *state;
    tick(s, 1);
    wf_canvas_begin(&e->canvas, 800, 200);
    e->canvas.density = 0.5;
    wf_engine_draw_debug(e->engine, &e->canvas, 1, &(wf_frame_times){0});
    const wf_image *image = render(s);
    for (int y = 149; y <= 150; y++) assert_int_equal(color_at(image, 600, y), 0x60e870);
}

static void outlines_slide_with_their_screen(void **state) {
    write_file(*state, "game.json", "'window': {'width': 400, 'height': 200}");
    write_file(*state, "next.json", ENTITIES(WALL));
    stage *s = play(state, "'entities': [{'scripts': [{'on': ['spawn'], 'nodes': [{'id': 'go', "
                           "'type': 'change_level', 'settings': {'level': 'next.json', "
                           "'transition': 'slide_left', 'seconds': 1}}]}]}]");
    tick(s, 31);
    const wf_image *image = with_overlay(s);
    assert_int_equal(color_at(image, 210, 150), 0);
    assert_int_equal(color_at(image, 230, 150), 0x60e870);
}

static void a_scroll_bar_keeps_to_a_narrow_padding(void **state) {
    write_file(*state, "game.json", "'window': {'width': 100, 'height': 100}");
    stage *s = play(
        state,
        ENTITIES(THING(
            "list", 50, 50,
            PART("panel", "'layout': 'column', 'width': 100, 'padding': 6, 'background': '#000000'")
                PART("button", "'height': 200, 'background': '#000000'"),
            "")));
    draw(s, 1);
    const wf_image *image = render(s);
    assert_int_equal(color_at(image, 94, 30), 0);
    assert_int_equal(color_at(image, 97, 30), 0x4c4c4c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(a_camera_centres_zooms_and_turns),
        EASEL_TEST(viewports_have_an_order_a_background_and_layers),
        EASEL_TEST(a_subject_holds_still_at_any_speed_and_moment),
        EASEL_TEST(a_subject_holds_still_at_any_zoom_even_if_it_jumps),
        EASEL_TEST(a_walker_that_is_followed_meets_the_floor),
        EASEL_TEST(a_shake_moves_the_picture_and_dies_down),
        EASEL_TEST(a_crowd_out_of_sight_costs_a_frame_nothing),
        EASEL_TEST(whatever_is_in_view_is_seen_once),
        EASEL_TEST(more_parallaxes_than_planes_are_all_drawn),
        EASEL_TEST(an_outline_frames_the_viewport_over_what_it_shows),
        EASEL_TEST(a_whole_level_is_drawn_with_no_camera_and_no_background),
        EASEL_TEST(the_overlay_colors_each_kind_of_body),
        EASEL_TEST(the_overlay_does_not_grow_with_the_pixels_of_a_small_game),
        EASEL_TEST(outlines_stay_behind_what_covers_their_view),
        EASEL_TEST(outlines_are_a_real_pixel_wide_in_a_window_of_half_the_size),
        EASEL_TEST(outlines_slide_with_their_screen),
        EASEL_TEST(a_scroll_bar_keeps_to_a_narrow_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
