// Frames of exported sheets, as pixels.
#include "easel.h"

// "plain" is 3 by 2, and "turned" is the same. "cut" is that with clear pixels around it.
static void write_sheet(stage *s) {
    write_picture(s, "atlas.png", "RGBWYR YMCWMG WWWWCB ");
    write_file(s, "atlas.json",
               "'meta': {'image': 'atlas.png'}, 'animations': {'spin': ['cut.png', 'plain.png']}, "
               "'frames': {'plain.png': {'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 2}},"
               "'turned.png': {'frame': {'x': 4, 'y': 0, 'w': 3, 'h': 2}, 'rotated': true},"
               "'cut.png': {'frame': {'x': 4, 'y': 0, 'w': 3, 'h': 2}, 'rotated': true,"
               "  'spriteSourceSize': {'x': 3, 'y': 1}, 'sourceSize': {'w': 6, 'h': 4}},"
               "'pinned.png': {'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 2}, "
               "  'pivot': {'x': 0, 'y': 1}}}");
}

#define SHOWN(name, x, y, fields)                                                                  \
    ENTITIES(THING("a", x, y, PART("sprite", "'image': 'atlas.json#" name "'" fields), ""))

static void a_frame_is_drawn_upright_and_untrimmed(void **state) {
    write_sheet(*state);
    stage *s = play(state, SHOWN("plain", 1.5, 1, ""));
    assert_frame("RGB..... YMC..... ");
    set(s, "a", "sprite.image", TEXT("atlas.json#turned.png"));
    assert_frame("RGB..... YMC..... ");
    s = play(state, SHOWN("spin", 3, 2, ""));
    assert_frame("........ ...RGB.. ...YMC.. ");
    set(s, "a", "sprite.flip_x", YES);
    assert_frame("........ BGR..... CMY..... ");
}

static void a_pivot_lies_on_the_entity(void **state) {
    write_sheet(*state);
    stage *s = play(state, SHOWN("pinned", 4, 2, ""));
    assert_frame("....RGB. ....YMC. ");
    set(s, "a", "sprite.flip_x", YES);
    assert_frame(".BGR.... .CMY.... ");
}

static void a_turned_frame_repeats_and_divides_into_a_grid(void **state) {
    write_sheet(*state);
    stage *s = play(state, SHOWN("turned", 4, 1, ", 'width': 8, 'repeat_x': true"));
    assert_frame("RGBRGBRG YMCYMCYM ");
    s = play(state, SHOWN("turned", 0.5, 1, ", 'frame_width': 1, 'frame': 2"));
    assert_frame("B....... C....... ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(a_frame_is_drawn_upright_and_untrimmed),
        EASEL_TEST(a_pivot_lies_on_the_entity),
        EASEL_TEST(a_turned_frame_repeats_and_divides_into_a_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
