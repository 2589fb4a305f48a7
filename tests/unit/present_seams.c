// What touches in the world touches on the screen, in Weft's own drawing and on a GPU.
#include "dummy_display.h"
#include "easel.h"
#include "scribbles.h"

enum { WIDTH = 96, HEIGHT = 64, FRAME = 7, COLUMNS = 9, ROWS = 7 };

// Three frames by three, of which only the middle one is green, and a map of one such tile.
static void write_art(stage *s) {
    wf_image *sheet = wf_image_new(3 * FRAME, 3 * FRAME);
    for (int y = 0; y < 3 * FRAME; y++)
        for (int x = 0; x < 3 * FRAME; x++)
            sheet->pixels[y * 3 * FRAME + x] = palette[x / FRAME == 1 && y / FRAME == 1 ? 2 : 1];
    assert_true(wf_image_save(sheet, file_path(s, "four.png"), &s->error));
    wf_image_free(sheet);
    static const char map[] =
        "<map width='1' height='1' tilewidth='7' tileheight='7'><tileset firstgid='1' "
        "tilewidth='7' tileheight='7'><image source='four.png'/></tileset>"
        "<layer><data encoding='csv'>5</data></layer></map>";
    assert_true(wf_file_replace(file_path(s, "map.tmx"), map, sizeof map - 1, &s->error));
    write_file(s, "game.json", "'window': {'width': 96, 'height': 64}");
}

static const char *either(wf_random *random) { return below(random, 2) ? "true" : "false"; }

// Something half clear that fills the box, so that an overlap shows as a gap does.
static void add_filler(wf_text *level, wf_random *random, wf_box box) {
    wf_xy at = wf_box_centre(box), size = wf_box_size(box),
          scale = {size.x / FRAME, size.y / FRAME};
    int kind = below(random, 7);
    if (kind == 0) at = (wf_xy){box.left, box.top};
    if (kind >= 4) scale = (wf_xy){1, 1};
    bool is_turned = kind == 3;
    wf_text_format(level,
                   "{'components': {'transform': {'x': %.17g, 'y': %.17g, 'angle': %d, "
                   "'scale_x': %.17g, 'scale_y': %.17g}, ",
                   at.x, at.y, 90 * is_turned, is_turned ? scale.y : scale.x,
                   is_turned ? scale.x : scale.y);
    if (kind <= 1) {
        wf_text_format(level, "%s'file': 'map.tmx', 'tint': '#ffffff80'",
                       kind ? "'tile': {'tile': 5, " : "'tilemap': {");
    } else if (kind <= 4) {
        wf_text_format(level,
                       "'sprite': {'image': 'four.png', 'frame_width': 7, 'frame_height': 7, "
                       "'frame': 4, 'tint': '#ffffff80', 'smooth': %s",
                       either(random));
        wf_text_format(level, ", 'flip_x': %s", either(random));
        if (kind == 4)
            wf_text_format(level, ", 'width': %.17g, 'height': %.17g, 'border': 2, 'repeat_x': %s",
                           size.x, size.y, either(random));
    } else {
        wf_text_format(level,
                       "'shape': {'type': '%s', 'color': '#00ff0080', 'width': %.17g, 'height': "
                       "%.17g, 'points': [",
                       kind == 5 ? "box" : "polygon", size.x, size.y);
        for (int i = 0; i < 4; i++)
            wf_text_format(level, "[%.17g, %.17g]%s", size.x * ((i + 1) & 2 ? 0.5 : -0.5),
                           size.y * (i & 2 ? 0.5 : -0.5), i < 3 ? ", " : "]");
    }
    wf_text_add(level, "}}}, ");
}

// Whole numbers and halves as often as not, since they put edges through the centres of pixels.
static double any_number(wf_random *random, double low, double high) {
    double number = between(random, low, high);
    return below(random, 2) ? round(2 * number) / 2 : number;
}

// The outer cells are vast, so that the wall fills any view.
static void cut_axis(wf_random *random, double *cuts, int count) {
    cuts[0] = -500;
    cuts[1] = any_number(random, -40, -20);
    for (int i = 2; i < count; i++)
        cuts[i] = cuts[i - 1] + (below(random, 2) ? FRAME : any_number(random, 3, 16));
    cuts[count] = 500;
}

static stage *build_wall(void **state, wf_random *random) {
    double across[COLUMNS + 1], down[ROWS + 1];
    cut_axis(random, across, COLUMNS);
    cut_axis(random, down, ROWS);
    wf_text level = {0};
    wf_text_add(&level, "'entities': [");
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            add_filler(&level, random, (wf_box){across[x], down[y], across[x + 1], down[y + 1]});
    wf_text_add(&level, THING("eye", 0, 0, PART("camera", ""), "") "]");
    stage *s = play(state, wf_text_string(&level));
    wf_text_free(&level);
    return s;
}

static void assert_even(const wf_image *image, wf_box area, int trial) {
    for (int y = (int)area.top; y < area.bottom; y++)
        for (int x = (int)area.left; x < area.right; x++) {
            wf_rgba pixel = image->pixels[y * image->width + x];
            if (pixel.r > 0 || abs(pixel.g - 128) > 1)
                fail_msg("trial %d, pixel %d, %d is %06x", trial, x, y, color_at(image, x, y));
        }
}

static void a_wall_of_anything_has_no_seam(void **state) {
    easel *e = *state;
    wf_random random = {1};
    wf_error error;
    wf_window *window =
        wf_window_open(&(wf_window_desc){.title = "Test", .width = 300, .height = 200}, &error);
    assert_non_null(window);
    write_art(&e->s);
    for (int trial = 0; trial < 300; trial++) {
        stage *s = trial % 10 ? &e->s : build_wall(state, &random);
        set(s, "eye", "camera.zoom", N(trial % 4 ? any_number(&random, 0.3, 4) : 1));
        set(s, "eye", "transform.x", N(any_number(&random, -20, 20)));
        set(s, "eye", "transform.y", N(any_number(&random, -20, 20)));
        set(s, "eye", "transform.angle", N(below(&random, 4) ? 0 : 90 * below(&random, 4)));
        int width =
            below(&random, 2) ? WIDTH * (2 + below(&random, 5)) / 2 : 50 + below(&random, 250);
        wf_box area = wf_letterbox((wf_box){0, 0, width, 200}, WIDTH, HEIGHT, false);
        wf_canvas_begin(&e->canvas, WIDTH, HEIGHT);
        e->canvas.density = wf_box_size(area).x / WIDTH;
        wf_engine_draw(e->engine, &e->canvas, 1);
        wf_window_clear(window, palette[0]);
        assert_true(wf_window_draw(window, &e->canvas, area, &error));
        wf_image *image = wf_window_capture(window);
        assert_even(image, area, trial);
        wf_image_free(image);
    }
    unlink(file_path(&e->s, "map.tmx"));
    wf_window_close(window);
}

// Nothing is snapped, so each pixel of a picture must still get its share, wherever it lies.
static void pixel_art_is_whole_at_any_place(void **state) {
    wf_error error;
    wf_window *window =
        wf_window_open(&(wf_window_desc){.title = "Test", .width = 8, .height = 6}, &error);
    write_picture(*state, "four.png", "RGBY ");
    stage *s = play(state, ENTITIES(THING("it", 0, 0.5, FOUR(""), "")));
    for (int step = 0; step < 512; step++) {
        double x = 3 + floor(step / 2.0) / 256;
        set(s, "it", "transform.x", N(x));
        set(s, "it", "sprite.flip_x", step % 2 ? YES : NO);
        wf_window_clear(window, palette[0]);
        assert_true(wf_window_draw(window, draw(s, 1), wf_window_whole(window), &error));
        wf_image *image = wf_window_capture(window);
        for (int i = 0; i < 4; i++)
            assert_memory_equal(&image->pixels[(x <= 3.5 ? 1 : 2) + i],
                                &palette[step % 2 ? 4 - i : 1 + i], sizeof(wf_rgba));
        wf_image_free(image);
    }
    wf_window_close(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(a_wall_of_anything_has_no_seam),
        EASEL_TEST(pixel_art_is_whole_at_any_place),
    };
    int failed = cmocka_run_group_tests(tests, open_display, close_display);
    return failed + cmocka_run_group_tests(tests, open_opengl, close_display);
}
