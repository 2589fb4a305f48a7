#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dummy_display.h"
#include "scribbles.h"

static const wf_rgba BLACK = {0, 0, 0, 255}, RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255};

static void assert_box(wf_box box, int left, int top, int right, int bottom) {
    assert_true(box.left == left && box.top == top && box.right == right && box.bottom == bottom);
}

static void a_letterbox_keeps_the_shape(void **state) {
    (void)state;
    assert_box(wf_letterbox((wf_box){0, 0, 1000, 300}, 320, 200, false), 260, 0, 740, 300);
    assert_box(wf_letterbox((wf_box){0, 0, 1000, 300}, 320, 200, true), 340, 50, 660, 250);
    assert_box(wf_letterbox((wf_box){10, 20, 170, 320}, 320, 200, true), 10, 120, 170, 220);
    assert_box(wf_letterbox((wf_box){0, 0, 1, 1}, 320, 20, false), 0, 0, 1, 1);
}

static wf_window *open_window(void) {
    wf_error error;
    wf_window *window =
        wf_window_open(&(wf_window_desc){.title = "Test", .width = 200, .height = 120}, &error);
    assert_non_null(window);
    return window;
}

static wf_image *shown(wf_window *window, const wf_canvas *canvas, wf_box area) {
    wf_error error;
    wf_window_clear(window, BLACK);
    assert_true(wf_window_draw(window, canvas, area, &error));
    return wf_window_capture(window);
}

static void assert_pixel(const wf_image *image, int x, int y, wf_rgba expected) {
    wf_rgba got = image->pixels[y * image->width + x];
    if (got.r != expected.r || got.g != expected.g || got.b != expected.b)
        fail_msg("pixel %d, %d is %d %d %d", x, y, got.r, got.g, got.b);
}

// Three tiles by three, of 7 pixels a side. Only the middle one is green.
static wf_image *new_sheet(void) {
    wf_image *sheet = wf_image_new(21, 21);
    for (int i = 0; i < 21 * 21; i++)
        sheet->pixels[i] = i % 21 / 7 == 1 && i / 21 / 7 == 1 ? GREEN : RED;
    return sheet;
}

static void tiles_have_no_seams_at_any_scale(void **state) {
    (void)state;
    wf_window *window = open_window();
    wf_image *sheet = new_sheet();
    wf_canvas canvas = {0};
    for (int step = 0; step < 64; step++) {
        wf_canvas_begin(&canvas, 28, 28);
        for (int i = 0; i < 25; i++) {
            int column = i % 5, row = i / 5;
            wf_canvas_picture(&canvas, &(wf_paint){sheet, WF_WHITE, WF_BLEND_OVER, false},
                              (wf_box){7, 7, 14, 14},
                              wf_affine_shift(column * 7 - step / 64.0, row * 7 - step / 32.0));
        }
        int end = 10 + 28 + step % 4 * 14 + step / 8;
        wf_image *image = shown(window, &canvas, (wf_box){10, 10, end, end});
        for (int y = 9; y <= end; y++)
            for (int x = 9; x <= end; x++)
                assert_pixel(image, x, y, x >= 10 && x < end && y >= 10 && y < end ? GREEN : BLACK);
        wf_image_free(image);
    }
    wf_canvas_free(&canvas);
    wf_window_close(window);
    wf_image_free(sheet);
}

static void at_its_own_size_it_shows_what_a_screenshot_does(void **state) {
    (void)state;
    wf_window *window = open_window();
    wf_image *sheet = new_sheet(), *expected = wf_image_new(200, 120);
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, 200, 120);
    wf_canvas_box(&canvas, &(wf_paint){.color = BLACK}, wf_canvas_whole(&canvas));
    wf_paint paint = {.image = sheet, .color = WF_WHITE};
    wf_canvas_picture(&canvas, &paint, (wf_box){0, 0, 21, 21}, wf_affine_shift(3.5, 4.5));
    wf_canvas_picture(&canvas, &paint, (wf_box){0, 0, 14, 21},
                      wf_affine_place((wf_xy){90, 9}, 0, (wf_xy){-2, 2}));
    canvas.clip = (wf_box){0, 10, 80, 30};
    wf_canvas_box(&canvas, &(wf_paint){.color = {0, 0, 255, 255}, .blend = WF_BLEND_ADD},
                  (wf_box){12, 0, 100, 100});
    wf_canvas_render(&canvas, expected);
    wf_image *image = shown(window, &canvas, wf_window_whole(window));
    for (int i = 0; i < 200 * 120; i++) assert_pixel(image, i % 200, i / 200, expected->pixels[i]);
    wf_image_free(image);
    wf_image_free(expected);
    wf_canvas_free(&canvas);
    wf_image_free(sheet); // Before the window, which must not mind.
    wf_window_close(window);
}

static void an_image_is_copied_again_only_for_a_new_revision(void **state) {
    (void)state;
    wf_window *window = open_window();
    wf_image *dot = wf_image_new(1, 1);
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, 1, 1);
    wf_canvas_picture(&canvas, &(wf_paint){.image = dot, .color = WF_WHITE}, (wf_box){0, 0, 1, 1},
                      wf_affine_shift(0, 0));
    for (int frame = 0; frame < 3; frame++) {
        dot->pixels[0] = frame ? GREEN : RED;
        dot->revision += frame == 2;
        wf_image *image = shown(window, &canvas, (wf_box){0, 0, 8, 8});
        assert_pixel(image, 4, 4, frame == 2 ? GREEN : RED);
        wf_image_free(image);
    }
    wf_canvas_free(&canvas);
    wf_window_close(window);
    wf_image_free(dot);
}

static void with_no_gpu_any_list_shows_as_in_a_screenshot(void **state) {
    (void)state;
    wf_random random = {1};
    wf_window *window = open_window();
    wf_image *sheet = any_image(&random, 16, 16), *expected = wf_image_new(200, 120);
    wf_canvas canvas = {0};
    for (int frame = 0; frame < 20; frame++) {
        wf_canvas_begin(&canvas, 200, 120);
        wf_canvas_box(&canvas, &(wf_paint){.color = BLACK}, wf_canvas_whole(&canvas));
        scribble(&random, &canvas, sheet);
        wf_canvas_render(&canvas, expected);
        wf_image *image = shown(window, &canvas, wf_window_whole(window));
        assert_memory_equal(image->pixels, expected->pixels, sizeof(wf_rgba) * 200 * 120);
        wf_window_present(window);
        wf_image_free(image);
    }
    wf_canvas_free(&canvas);
    wf_image_free(expected);
    wf_image_free(sheet);
    wf_window_close(window);
}

static void a_gpu_smooths_tints_and_blends_much_as_a_screenshot_does(void **state) {
    (void)state;
    wf_random random = {2};
    wf_window *window = open_window();
    wf_image *sheet = any_image(&random, 16, 16), *expected = wf_image_new(200, 120);
    wf_canvas canvas = {0};
    for (int trial = 0; trial < 16; trial++) {
        wf_canvas_begin(&canvas, 200, 120);
        wf_canvas_box(&canvas, &(wf_paint){.color = {90, 140, 40, 255}}, wf_canvas_whole(&canvas));
        wf_paint paint = {trial & 8 ? NULL : sheet,
                          trial & 1 ? WF_WHITE : (wf_rgba){250, 99, 180, 150},
                          trial & 2 ? WF_BLEND_ADD : WF_BLEND_OVER, trial & 4};
        if (paint.image)
            wf_canvas_picture(&canvas, &paint, (wf_box){0, 0, 16, 16},
                              wf_affine_place((wf_xy){4, 4}, 0, (wf_xy){12, 7}));
        else
            wf_canvas_box(&canvas, &paint, (wf_box){4, 4, 50, 50});
        wf_canvas_render(&canvas, expected);
        wf_image *image = shown(window, &canvas, wf_window_whole(window));
        for (int i = 0; i < 200 * 120; i++) {
            wf_rgba a = image->pixels[i], b = expected->pixels[i];
            if (abs(a.r - b.r) > 4 || abs(a.g - b.g) > 4 || abs(a.b - b.b) > 4)
                fail_msg("trial %d, pixel %d, %d", trial, i % 200, i / 200);
        }
        wf_image_free(image);
    }
    wf_canvas_free(&canvas);
    wf_image_free(expected);
    wf_image_free(sheet);
    wf_window_close(window);
}

static void assert_driver(const char *asked, const char *expected) {
    if (asked)
        setenv("SDL_RENDER_DRIVER", asked, true);
    else
        unsetenv("SDL_RENDER_DRIVER");
    wf_window *window = open_window();
    assert_string_equal(wf_window_driver(window), expected);
    wf_window_close(window);
}

static void an_imitated_gpu_is_used_only_when_asked_for(void **state) {
    (void)state;
    assert_driver(NULL, "software");
    assert_driver("software", "software");
    assert_driver("opengl", "opengl");
}

int main(void) {
    const struct CMUnitTest own[] = {
        cmocka_unit_test(a_letterbox_keeps_the_shape),
        cmocka_unit_test(tiles_have_no_seams_at_any_scale),
        cmocka_unit_test(at_its_own_size_it_shows_what_a_screenshot_does),
        cmocka_unit_test(with_no_gpu_any_list_shows_as_in_a_screenshot),
    };
    const struct CMUnitTest opengl[] = {
        cmocka_unit_test(tiles_have_no_seams_at_any_scale),
        cmocka_unit_test(at_its_own_size_it_shows_what_a_screenshot_does),
        cmocka_unit_test(an_image_is_copied_again_only_for_a_new_revision),
        cmocka_unit_test(a_gpu_smooths_tints_and_blends_much_as_a_screenshot_does),
        cmocka_unit_test(an_imitated_gpu_is_used_only_when_asked_for),
    };
    int failed = cmocka_run_group_tests(own, open_display, close_display);
    return failed + cmocka_run_group_tests(opengl, open_opengl, close_display);
}
