#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/utf8.h"
#include "media/text.h"

#define DEJAVU_FOLDER "/usr/share/fonts/truetype/dejavu"

typedef struct shop {
    char root[32];
    wf_arena arena;
    wf_strings files;
    wf_images images;
    wf_fonts fonts;
    wf_canvas canvas;
    wf_error error;
} shop;

// "A" is a red column of 1 by 2, and "é" a green pixel on another page.
static const char text_form[] =
    "info face=\"A \"B\" size=-3 smooth=0\r\n"
    "common lineHeight=3 base=2 pages=2\r\n"
    "page id=0 file=\"red page.png\"\r\npage id=1 file=\"../green.png\"\r\n"
    "chars count=3\r\n"
    "char id=233 x=1 y=1 width=1 height=1 xoffset=1 yoffset=1 xadvance=2 page=1 letter=\"\"\"\r\n"
    "char id=65 x=0 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\r\n"
    "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1 page=0\r\n"
    "kernings count=1\r\nkerning first=65 second=233 amount=-1";

static const char xml_form[] =
    "<?xml version='1.0'?><font><info size='3'/><common lineHeight='3' base='2'/><pages>"
    "<page id='0' file='red page.png'/><page id='1' file='../green.png'/></pages><chars>"
    "<char id='65' x='0' y='0' width='1' height='2' xoffset='0' yoffset='0' xadvance='2'/>"
    "<char id='32' x='0' y='0' width='0' height='0' xoffset='0' yoffset='0' xadvance='1'/>"
    "<char id='233' x='1' y='1' width='1' height='1' xoffset='1' yoffset='1' xadvance='2' "
    "page='1'/></chars><kernings><kerning first='65' second='233' amount='-1'/></kernings></font>";

static const char binary_form[] = "BMF\3"
                                  "\1\3\0\0\0\3\0\0"
                                  "\2\17\0\0\0\3\0\2\0\2\0\2\0\2\0\0\0\0\0\0"
                                  "\3\32\0\0\0red page.png\0../green.png\0"
                                  "\4\74\0\0\0"
                                  "A\0\0\0\0\0\0\0\1\0\2\0\0\0\0\0\2\0\0\17"
                                  " \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\17"
                                  "\351\0\0\0\1\0\1\0\1\0\1\0\1\0\1\0\2\0\1\17"
                                  "\5\12\0\0\0A\0\0\0\351\0\0\0\377\377";

static const char *new_file(shop *s, const char *name) {
    WF_PUSH_IN(&s->arena, &s->files, wf_arena_format(&s->arena, "%s/%s", s->root, name));
    return s->files.items[s->files.count - 1];
}

static void write_page(shop *s, const char *name, wf_rgba top_left, wf_rgba rest) {
    wf_image page = {.width = 2, .height = 2, .pixels = (wf_rgba[]){top_left, rest, rest, rest}};
    assert_true(wf_image_save(&page, new_file(s, name), &s->error));
}

static wf_font *load(shop *s, const char *bytes, size_t length) {
    const char *name = wf_arena_format(&s->arena, "fonts/%d.fnt", s->files.count);
    assert_true(wf_file_replace(new_file(s, name), bytes, length, &s->error));
    return wf_fonts_get(&s->fonts, name, &s->error);
}

static int open_shop(void **state) {
    shop *s = *state = wf_allocate(sizeof *s);
    *s =
        (shop){.root = "/tmp/weft-text-XXXXXX", .images.root = s->root, .fonts.images = &s->images};
    if (!mkdtemp(s->root)) return 1;
    write_page(s, "fonts/red page.png", (wf_rgba){255, 0, 0, 255}, (wf_rgba){255, 0, 0, 255});
    write_page(s, "green.png", (wf_rgba){0}, (wf_rgba){0, 255, 0, 255});
    return 0;
}

static int close_shop(void **state) {
    shop *s = *state;
    WF_EACH (file, &s->files) unlink(*file);
    rmdir(new_file(s, "fonts"));
    rmdir(s->root);
    wf_fonts_free(&s->fonts);
    wf_images_free(&s->images);
    wf_canvas_free(&s->canvas);
    wf_arena_free(&s->arena);
    wf_free(s);
    return 0;
}

// Rows of letters, each followed by a space. "+" is partly covered.
static const char *picture(shop *s, wf_text_style style, double x, const char *text, wf_xy size) {
    wf_image *image = wf_image_new((int)size.x, (int)size.y);
    style.color = WF_WHITE;
    wf_canvas_begin(&s->canvas, image->width, image->height);
    wf_canvas_text(&s->canvas, &style, (wf_xy){x, 0}, text);
    wf_canvas_render(&s->canvas, image);
    wf_text rows = {0};
    for (int i = 0; i < image->width * image->height; i++) {
        wf_rgba p = image->pixels[i];
        wf_text_add(&rows, !p.a ? "." : p.a < 255 ? "+" : p.b ? "W" : p.r ? "R" : "G");
        if ((i + 1) % image->width == 0) wf_text_add(&rows, " ");
    }
    wf_image_free(image);
    return wf_text_finish(&rows, &s->arena);
}

static void three_forms_draw_alike(void **state) {
    shop *s = *state;
    wf_font *fonts[] = {load(s, text_form, sizeof text_form - 1),
                        load(s, xml_form, sizeof xml_form - 1),
                        load(s, binary_form, sizeof binary_form - 1)};
    for (int i = 0; i < WF_COUNT(fonts); i++) {
        assert_non_null(fonts[i]);
        assert_string_equal(
            picture(s, (wf_text_style){.font = fonts[i]}, 0, "Aéé A", (wf_xy){8, 3}),
            "R.....R. R.G.G.R. ........ ");
    }
    assert_string_equal(
        picture(s, (wf_text_style){.font = fonts[0], .size = 6}, 0, "Aé", (wf_xy){6, 4}),
        "RR.... RR.... RR..GG RR..GG ");
}

static void lines_wrap_and_align(void **state) {
    shop *s = *state;
    wf_text_style style = {load(s, text_form, sizeof text_form - 1), .wrap = 6};
    assert_string_equal(picture(s, style, 0, "AA  A", (wf_xy){6, 4}),
                        "R.R... R.R... ...... R..... ");
    style.align = WF_ALIGN_RIGHT;
    assert_string_equal(picture(s, style, 6, "AAAA", (wf_xy){6, 4}),
                        "R.R.R. R.R.R. ...... ....R. ");
    style.align = WF_ALIGN_CENTER;
    assert_string_equal(picture(s, style, 3, "A\r\nAA", (wf_xy){6, 4}),
                        "..R... ..R... ...... .R.R.. ");
    assert_true(wf_measure_text(&style, "AA  A\n").x == 4);
    assert_true(wf_measure_text(&style, "AA  A\n").y == 9);
}

static void hidden_characters_keep_their_room(void **state) {
    shop *s = *state;
    wf_text_style style = {load(s, text_form, sizeof text_form - 1), .align = WF_ALIGN_RIGHT,
                           .hidden = 1 / 3.0};
    assert_string_equal(picture(s, style, 6, "AAA", (wf_xy){6, 1}), "R.R... ");
    style.hidden = 1;
    assert_string_equal(picture(s, style, 6, "AAA", (wf_xy){6, 1}), "...... ");
}

static void a_missing_glyph_is_a_box(void **state) {
    shop *s = *state;
    wf_text_style style = {load(s, text_form, sizeof text_form - 1), .size = 12};
    const char *box = ".WWWWW.. .W...W.. .W...W.. .W...W.. .W...W.. .W...W.. .W...W.. .WWWWW.. ";
    assert_string_equal(picture(s, style, 0, "中", (wf_xy){8, 8}), box);
}

static void ink_may_be_a_channel(void **state) {
    shop *s = *state;
    write_page(s, "fonts/grey.png", WF_WHITE, (wf_rgba){0, 0, 0, 255});
    for (int packed = 0; packed < 2; packed++) {
        const char *file = wf_arena_format(
            &s->arena,
            "common lineHeight=1 packed=%d\npage id=0 file=%s\n"
            "char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2 chnl=2",
            packed, packed ? "../green.png" : "grey.png");
        assert_string_equal(
            picture(s, (wf_text_style){.font = load(s, file, strlen(file))}, 0, "A", (wf_xy){2, 1}),
            packed ? ".W " : "W. ");
    }
}

static void black_letters_take_the_color_asked_for(void **state) {
    shop *s = *state;
    const char *file = "common lineHeight=1\npage id=0 file=black.png\n"
                       "char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2";
    write_page(s, "fonts/black.png", (wf_rgba){0, 0, 0, 255}, (wf_rgba){255, 0, 0, 0});
    assert_string_equal(
        picture(s, (wf_text_style){.font = load(s, file, strlen(file))}, 0, "A", (wf_xy){2, 1}),
        "W. ");
}

static void a_stale_count_is_no_fault_in_a_whole_file(void **state) {
    static const char *const files[] = {
        "common lineHeight=1\nchars count=9\n"
        "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2\nkernings count=-1",
        "<font><common lineHeight='1'/><chars count='9'><char id='32' x='0' y='0' width='0' "
        "height='0' xoffset='0' yoffset='0' xadvance='2'/></chars><kernings count='9'/></font>"};
    for (int i = 0; i < WF_COUNT(files); i++)
        assert_non_null(load(*state, files[i], strlen(files[i])));
}

static void truncated_bitmap_fonts_are_refused(void **state) {
    shop *s = *state;
    // The binary form is whole without its last block, and the text form without its kernings.
    size_t whole = sizeof binary_form - 16;
    for (size_t length = 0; length < sizeof binary_form - 1; length += 2)
        if (length != whole) assert_null(load(s, binary_form, length));
    assert_null(load(s, xml_form, sizeof xml_form - 9));
    assert_null(load(s, text_form, sizeof text_form - 12));
    assert_non_null(strstr(s->error.text, "at line 10: \"kerning\" has no \"amount\""));
    assert_null(load(s, text_form, (size_t)(strstr(text_form, "char id=32") - text_form)));
    assert_non_null(strstr(s->error.text, "it counts 3 characters, but has 2"));
}

static void the_built_in_font_covers_latin_1(void **state) {
    shop *s = *state;
    wf_text_style style = {wf_fonts_built_in(&s->fonts), .size = 24};
    wf_map seen = {.arena = &s->arena};
    wf_map_set(&seen, picture(s, style, 4, "中", (wf_xy){32, 32}), s);
    wf_map_set(&seen, picture(s, style, 4, " ", (wf_xy){32, 32}), s);
    for (uint32_t code = '!'; code <= 0xFF; code = code == '~' ? 0xA1 : code + 1 + (code == 0xAC)) {
        char text[5] = {0};
        wf_utf8_write(code, text);
        const char *drawn = picture(s, style, 4, text, (wf_xy){32, 32});
        if (wf_map_get(&seen, drawn)) fail_msg("%s looks like another character", text);
        wf_map_set(&seen, drawn, s);
    }
}

static double glyph_height(shop *s, wf_text_style style, double density, const char *text) {
    wf_canvas_begin(&s->canvas, 1000, 1000);
    s->canvas.density = density;
    wf_canvas_text(&s->canvas, &style, (wf_xy){0, 0}, text);
    const wf_vertex *corners = s->canvas.vertices.items;
    return (corners[2].v - corners[0].v) * (double)s->canvas.batches.items[0].image->height;
}

static void truetype_is_kerned_and_follows_the_density(void **state) {
    shop *s = *state;
    wf_text bytes = {0};
    assert_true(wf_file_read(DEJAVU_FOLDER, "DejaVuSans.ttf", &bytes, &s->error));
    // With 2048 units to its size, "A" is 1401 wide, "H" is 1493 high, and a line is 2384.
    wf_text_style style = {load(s, bytes.bytes, bytes.length), .size = 2048};
    assert_true(wf_measure_text(&style, "A").x == 1401 && wf_measure_text(&style, "A").y == 2384);
    assert_true(wf_measure_text(&style, "AV").x < 2 * 1401 - 100);
    style.size = 20;
    assert_in_range(glyph_height(s, style, 1, "H"), 15, 16);
    assert_in_range(glyph_height(s, style, 3, "H"), 44, 45);
    for (size_t length = 4; length < bytes.length - 4; length = 3 * length + 1)
        assert_null(load(s, bytes.bytes, length));
    assert_non_null(strstr(s->error.text, "is truncated or damaged"));
    wf_text_free(&bytes);
}

static wf_font *load_dejavu(shop *s) {
    wf_text bytes = {0};
    assert_true(wf_file_read(DEJAVU_FOLDER, "DejaVuSans.ttf", &bytes, &s->error));
    wf_font *font = load(s, bytes.bytes, bytes.length);
    wf_text_free(&bytes);
    return font;
}

static void assert_alike(shop *s, wf_text_style style, const char *text, const char *other) {
    wf_xy size = {96, 48};
    assert_string_equal(picture(s, style, 0, text, size), picture(s, style, 0, other, size));
}

#define LEFT_TO_RIGHT(text) "\xE2\x80\xAD" text "\xE2\x80\xAC"

static void letters_are_joined_ordered_and_given_their_accents(void **state) {
    shop *s = *state;
    wf_text_style style = {load_dejavu(s), .size = 16};
    assert_alike(s, style, "fi", "\uFB01");
    assert_alike(s, style, "e\u0301", "é");
    assert_true(wf_measure_text(&style, "q\u0307").x == wf_measure_text(&style, "q").x);
    // The initial, medial and final forms of one letter.
    assert_alike(s, style, "\u0628\u0628\u0628", "\uFE91\uFE92\uFE90");
    assert_alike(s, style, "\u05D0(\u05D1)12", LEFT_TO_RIGHT("12(\u05D1)\u05D0"));
    style.font = load(s, text_form, sizeof text_form - 1);
    assert_alike(s, style, "Ae\u0301", "Aé");
    style.font = wf_fonts_built_in(&s->fonts);
    assert_true(wf_measure_text(&style, "To").x <
                wf_measure_text(&style, "T").x + wf_measure_text(&style, "o").x - 1);
    assert_true(wf_measure_text(&style, "11").x == wf_measure_text(&style, "80").x);
}

static void each_counter_shows_its_own_digits(void **state) {
    shop *s = *state;
    wf_text_style style = {wf_fonts_built_in(&s->fonts), .size = 12};
    // Between brackets, digits are laid out as themselves. The spaces put the bracket out of sight.
    assert_alike(s, style, "\n12345\nx 6789:0", "                              [\n12345\nx 6789:0");
    assert_alike(s, style, "\u200F\n17", "\n17\u200B");
}

static void a_paragraph_starts_on_its_own_side(void **state) {
    shop *s = *state;
    wf_text_style style = {load(s, text_form, sizeof text_form - 1), .align = WF_ALIGN_START,
                           .room = 6};
    assert_string_equal(picture(s, style, 0, "A\n\u200FA", (wf_xy){6, 4}),
                        "R..... R..... ...... ....R. ");
}

static void lines_break_where_unicode_allows(void **state) {
    shop *s = *state;
    // No font here has Japanese, so each of its characters is a box 6 wide.
    wf_text_style style = {wf_fonts_built_in(&s->fonts), .size = 10, .wrap = 19};
    assert_alike(s, style, "日本語。", "日本\n語。");
    style.wrap = 33;
    assert_alike(s, style, "win\u00ADdows", "win-\ndows");
    assert_alike(s, style, "o\u00ADn it", "on it");
    assert_alike(s, style, "to a\u00A0tree", "to\na\u00A0tree");
    style.wrap = 1;
    assert_alike(s, style, "q\u0307e\u0301", "q\u0307\né");
}

static bool find_page(void *user, const char *name, wf_picture *found, wf_error *error) {
    wf_image *image = wf_images_get(user, name, error);
    if (image) *found = wf_picture_of_image(image);
    return image;
}

static void tags_give_colors_and_icons(void **state) {
    shop *s = *state;
    const char *file = "common lineHeight=2 base=2\npage id=0 file=white.png\n"
                       "char id=65 x=0 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=1";
    write_page(s, "fonts/white.png", WF_WHITE, WF_WHITE);
    s->fonts.find_icon = find_page;
    s->fonts.user = &s->images;
    wf_text_style style = {load(s, file, strlen(file)), .all_tags = true};
    const char *text = "[color=#ff0000]A[color=#00ff00]A[/color]A[/color]A[icon=green.png]A";
    assert_string_equal(picture(s, style, 0, text, (wf_xy){8, 2}), "RGRW.GW. RGRWGGW. ");
    style.hidden = 2 / 6.0;
    assert_string_equal(picture(s, style, 0, text, (wf_xy){8, 1}), "RGRW.... ");
    assert_non_null(strstr(wf_text_measure_of(&style, "[icon=no.png]").fault, "no.png"));
}

static void old_layouts_make_room(void **state) {
    shop *s = *state;
    wf_text_style style = {load(s, text_form, sizeof text_form - 1), .size = 3};
    char text[12001] = {0};
    memset(text, 'A', sizeof text - 1);
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < 10; i++)
            assert_true(wf_measure_text(&style, text + i).x == 2 * (12000 - i));
}

static void a_full_atlas_makes_room(void **state) {
    shop *s = *state;
    wf_text_style style = {wf_fonts_built_in(&s->fonts), .size = 20};
    const char *before = picture(s, style, 0, "Hi", (wf_xy){24, 24});
    const wf_image *first = s->canvas.batches.items[0].image;
    bool left = false, reused = false;
    for (int i = 0; i < 4000 && !reused; i++) {
        wf_text_style large = {style.font, .size = 256 - 4 * floor(i / 94.0)};
        glyph_height(s, large, 1, (char[]){(char)('!' + i % 94), 0});
        reused = left && s->canvas.batches.items[0].image == first;
        left = s->canvas.batches.items[0].image != first;
    }
    assert_true(reused);
    assert_string_equal(picture(s, style, 0, "Hi", (wf_xy){24, 24}), before);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_shop, close_shop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(three_forms_draw_alike),
        TEST(lines_wrap_and_align),
        TEST(hidden_characters_keep_their_room),
        TEST(a_missing_glyph_is_a_box),
        TEST(ink_may_be_a_channel),
        TEST(a_stale_count_is_no_fault_in_a_whole_file),
        TEST(black_letters_take_the_color_asked_for),
        TEST(truncated_bitmap_fonts_are_refused),
        TEST(the_built_in_font_covers_latin_1),
        TEST(truetype_is_kerned_and_follows_the_density),
        TEST(letters_are_joined_ordered_and_given_their_accents),
        TEST(each_counter_shows_its_own_digits),
        TEST(a_paragraph_starts_on_its_own_side),
        TEST(lines_break_where_unicode_allows),
        TEST(tags_give_colors_and_icons),
        TEST(old_layouts_make_room),
        TEST(a_full_atlas_makes_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
