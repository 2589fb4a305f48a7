// Sprites, shapes, lines and particles, as pixels.
#include "easel.h"

static void a_sprite_is_centred_flipped_and_offset(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 3, 1, FOUR(""), "")));
    assert_frame("..RG.... ..BY.... ");
    set(s, "a", "sprite.offset_x", N(2));
    assert_frame("....RG.. ....BY.. ");
    set(s, "a", "sprite.flip_x", YES);
    assert_frame("GR...... YB...... ");
    set(s, "a", "sprite.flip_y", YES);
    assert_frame("YB...... GR...... ");
}

static void transforms_cascade(void **state) {
    stage *s = play(state, ENTITIES(THING("top", 4, 0, "", "")
                                        AND THING("a", 1, 0, FOUR(""), ", 'parent': 'top'")));
    assert_frame("....BY.. ");
    set(s, "top", "transform.angle", N(90));
    set(s, "top", "transform.scale_x", N(2));
    assert_frame("...BR... ...BR... ...YG... ...YG... ");
}

static void a_sheet_counts_frames_along_rows(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 0.5, 0.5,
                                          PART("sprite", "'image': 'spaced.png', 'margin': 1, "
                                                         "'spacing': 1, 'frame_width': 1, "
                                                         "'frame_height': 1"),
                                          "")));
    static const char *const frames[] = {"R....... ", "G....... ", "B....... ", "Y....... "};
    for (int i = 0; i < 6; i++) {
        set(s, "a", "sprite.frame", I(i));
        assert_frame(frames[i % 4]);
    }
}

static void order_is_by_layer_and_then_by_spawning(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 1, 0, BLOT("#ff0000", ""), "")
                                        AND THING("b", 2, 0, BLOT("#00ff00", ""), "")
                                            AND THING("c", 3, 0, BLOT("#0000ff", ""), "")));
    assert_frame("RGBB.... ");
    assert_int_equal(draw(s, 1)->batches.count, 2); // The background, and all of them.
    set(s, "a", "sprite.layer", I(70000));
    set(s, "c", "sprite.layer", I(-1));
    assert_frame("RRGB.... ");
    // A newcomer in the slot of an elder is still in front.
    set(s, "c", "sprite.layer", I(0));
    destroy(s, "a");
    tick(s, 1);
    wf_world_clone(s->world, the(s, "b"), (wf_entity){0}, &s->error);
    assert_frame(".GGB.... ");
}

static void a_disabled_entity_is_drawn_and_a_hidden_one_is_not(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 1, 0, BLOT("#ff0000", ""), ", 'enabled': false")));
    assert_frame("RR...... ");
    set(s, "a", "sprite.image", TEXT("four.png"));
    set(s, "a", "transform.y", N(1));
    assert_frame("R....... .R...... ");
    set(s, "a", "sprite.visible", NO);
    assert_frame("");
    set(s, "a", "sprite.visible", YES);
    wf_entity_remove_component(s->world, the(s, "a"), &wf_sprite_component);
    assert_frame("");
}

static void blending_and_smoothing(void **state) {
    stage *s = play(state, "'settings': {'background': '#0000ff'}, " ENTITIES(
                               THING("a", 1, 1, BLOT("#ff0000", ", 'blend': 'add'"), "")
                                   AND THING("b", 6, 1, FOUR(", 'smooth': true"), "")));
    set(s, "b", "transform.scale_x", N(2));
    draw(s, 1);
    const wf_image *image = render(s);
    assert_int_equal(color_at(image, 0, 0), 0xff00ff);
    assert_int_equal(color_at(image, 0, 5), 0x0000ff);
    assert_int_equal(color_at(image, 5, 0), 0xbf4000); // A quarter of the way from red to green.
}

static void a_background_repeats_and_lags_behind(void **state) {
    stage *s = play(state, ENTITIES(THING("sky", 1, 1, FOUR(", 'repeat_x': true"), "")
                                        AND THING("hill", 3, 3, FOUR(", 'parallax': 0.5"), "")
                                            AND THING("eye", 4, 3, PART("camera", ""), "")));
    assert_frame("RGRGRGRG BYBYBYBY ..RG.... ..BY.... ");
    set(s, "eye", "transform.x", N(2));
    assert_frame("RGRGRGRG BYBYBYBY ...RG... ...BY... ");
    set(s, "eye", "transform.x", N(100005));
    set(s, "hill", "sprite.parallax_x", N(0));
    assert_frame("GRGRGRGR YBYBYBYB ..RG.... ..BY.... ");
}

static void a_sprite_stretches_or_repeats_to_its_size(void **state) {
    stage *s = play(state, ENTITIES(THING("it", 3, 2, FOUR(", 'width': 4"), "")));
    assert_frame("........ .RRGG... .BBYY... ");
    play(state, ENTITIES(THING("it", 3.5, 1.5,
                               FOUR(", 'width': 5, 'height': 3, 'repeat_x': true, "
                                    "'repeat_y': true"),
                               "")));
    assert_frame(".RGRGR.. .BYBYB.. .RGRGR.. ");
    set(s, "it", "sprite.width", N(0));
    set(s, "it", "transform.x", N(4));
    assert_frame("GRGRGRGR YBYBYBYB GRGRGRGR ");
}

static void a_long_sprite_costs_only_what_is_in_view(void **state) {
    stage *s = play(
        state, ENTITIES(THING("it", -49994, 1, FOUR(", 'width': 100000, 'repeat_x': true"), "")));
    assert_frame("RGRGRG.. BYBYBY.. ");
    assert_in_range(draw(s, 1)->vertices.count, 12, 20);
}

static void a_border_stays_at_the_edges(void **state) {
    write_picture(*state, "four.png", "MWWC WRGW WBYW CWWM ");
    stage *s = play(state, ENTITIES(THING("it", 3, 2, FOUR(", 'border': 1, 'width': 6"), "")));
    assert_frame("MWWWWC.. WRRGGW.. WBBYYW.. CWWWWM.. ");
    play(state, ENTITIES(THING("it", 3.5, 1.5,
                               FOUR(", 'border': 1, 'width': 7, 'height': 3, "
                                    "'repeat_x': true, 'repeat_y': true"),
                               "")));
    assert_frame("MWWWWWC. WRGRGRW. CWWWWWM. ");
    play(state, ENTITIES(THING("it", 1, 1, FOUR(", 'border': 9, 'width': 2, 'height': 2"), "")));
    assert_frame("MC...... CM...... ");
}

static void travel_is_blended_and_a_jump_is_not(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 1, 0, BLOT("#ff0000", "") BODY("'vx': 240"), "")));
    tick(s, 1);
    assert_string_equal(frame(s, 0), "RR...... ");
    assert_string_equal(frame(s, 0.5), "..RR.... ");
    assert_string_equal(frame(s, 1), "....RR.. ");
    set(s, "a", "transform.angle", N(90));
    assert_string_equal(frame(s, 0.5), "..RR.... ");
    set(s, "a", "transform.x", N(7));
    assert_string_equal(frame(s, 0), "......RR ");

    set(s, "a", "body.vx", N(-360));
    tick(s, 1);
    set(s, "a", "body.vx", N(0));
    tick(s, 1);
    assert_string_equal(frame(s, 0), "RR...... ");
}

static void what_crosses_the_view_within_a_tick_is_seen(void **state) {
    stage *s =
        play(state, ENTITIES(THING("a", -996, 0, BLOT("#ff0000", "") BODY("'vx': 120000"), "")));
    assert_frame("");
    tick(s, 1);
    assert_string_equal(frame(s, 0.5), "...RR... ");
}

static void shapes_are_filled_and_outlined(void **state) {
    stage *s = play(
        state, ENTITIES(THING("a", 4, 3,
                              PART("shape", "'width': 6, 'height': 4, 'radius': 3, 'color': "
                                            "'#ff0000', 'points': [[-4, -3], [-2, -3], [-2, 0], "
                                            "[2, 0], [2, -3], [4, -3], [4, 1], [-4, 1]]"),
                              "")));
    assert_frame("........ .RRRRRR. .RRRRRR. .RRRRRR. .RRRRRR. ");
    set(s, "a", "shape.outline_width", N(2));
    assert_frame("WWWWWWWW WWWWWWWW WWRRRRWW WWRRRRWW WWWWWWWW WWWWWWWW ");
    set(s, "a", "shape.outline_width", N(0));
    set(s, "a", "shape.type", TEXT("circle"));
    assert_frame("..RRRR.. .RRRRRR. .RRRRRR. .RRRRRR. .RRRRRR. ..RRRR.. ");
    set(s, "a", "shape.type", TEXT("polygon"));
    assert_frame("RR....RR RR....RR RR....RR RRRRRRRR ");
}

static void a_line_has_mitred_corners(void **state) {
    stage *s = play(
        state,
        ENTITIES(THING("a", 1, 1, PART("line", "'points': [[0, 0], [5, 0], [5, 0], [5, 3]]"), "")));
    assert_frame(".WWWWWW. .WWWWWW. .....WW. .....WW. ");
    wf_box bounds = wf_engine_level_bounds(((easel *)s)->engine);
    assert_memory_equal(&bounds, (&(wf_box){1, 0, 7, 4}), sizeof bounds);
}

#define SPARK(fields)                                                                              \
    PART("particles", "'burst': 1, 'variation': 0, 'spread': 0, 'shape': 'box', " fields)

static void a_particle_changes_over_its_life_and_outlives_its_emitter(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 1, 1,
                                          SPARK("'speed': 120, 'life': 0.0333, 'size': 2, "
                                                "'end_size': 6, 'color': '#ff0000', 'end_color': "
                                                "'#0000ff'"),
                                          "")));
    assert_frame("RR...... RR...... ");
    destroy(s, "a");
    tick(s, 1);
    assert_frame(".????... .????... .????... ");
    assert_int_equal(color_at(render(s), 2, 1), 0x800080);
    tick(s, 1);
    assert_frame("..BBBBBB ..BBBBBB ..BBBBBB ..BBBBBB ");
    tick(s, 1);
    assert_frame("");
}

static void a_particle_falls_and_wears_its_picture(void **state) {
    stage *s =
        play(state, ENTITIES(THING("a", 1, 1,
                                   SPARK("'speed': 0, 'direction': 90, 'size': 2, 'gravity': "
                                         "[3600, 0], 'end_color': '#ffffff', 'image': "
                                         "'four.png'"),
                                   "")));
    tick(s, 2); // It falls by 1, and then by 2.
    assert_frame("...BR... ...YG... ");
    set(s, "a", "particles.visible", NO);
    assert_frame("");
}

static void an_image_that_fails_is_reported_once(void **state) {
    stage *s = play(state, ENTITIES(THING("hero", 500, 0, FOUR(""), "")));
    set(s, "hero", "sprite.image", TEXT("gone.png"));
    for (int i = 0; i < 3; i++) {
        assert_frame("");
        tick(s, 1);
    }
    assert_int_equal(s->report.errors, 1);
    assert_non_null(strstr(s->report.kept.bytes, "entity \"hero\", component \"sprite\""));
    assert_non_null(strstr(s->report.kept.bytes, "gone.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(a_sprite_is_centred_flipped_and_offset),
        EASEL_TEST(transforms_cascade),
        EASEL_TEST(a_sheet_counts_frames_along_rows),
        EASEL_TEST(order_is_by_layer_and_then_by_spawning),
        EASEL_TEST(a_disabled_entity_is_drawn_and_a_hidden_one_is_not),
        EASEL_TEST(blending_and_smoothing),
        EASEL_TEST(a_background_repeats_and_lags_behind),
        EASEL_TEST(a_sprite_stretches_or_repeats_to_its_size),
        EASEL_TEST(a_long_sprite_costs_only_what_is_in_view),
        EASEL_TEST(a_border_stays_at_the_edges),
        EASEL_TEST(travel_is_blended_and_a_jump_is_not),
        EASEL_TEST(what_crosses_the_view_within_a_tick_is_seen),
        EASEL_TEST(shapes_are_filled_and_outlined),
        EASEL_TEST(a_line_has_mitred_corners),
        EASEL_TEST(a_particle_changes_over_its_life_and_outlives_its_emitter),
        EASEL_TEST(a_particle_falls_and_wears_its_picture),
        EASEL_TEST(an_image_that_fails_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
