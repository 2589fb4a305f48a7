#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "media/raster.h"
#include "media/spans.h"
#include "scribbles.h"

enum { WIDTH = WF_SPAN_LENGTH + 45, HEIGHT = 24 };

// The rules of drawing, a pixel at a time and in real numbers, with each channel from 0 to 1.
typedef struct color {
    double parts[4];
} color;

static color color_of(wf_rgba pixel) {
    return (color){{pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0, pixel.a / 255.0}};
}

static color texel_at(const wf_image *image, double x, double y) {
    int column = (int)fmin(fmax(x, 0), image->width - 1),
        row = (int)fmin(fmax(y, 0), image->height - 1);
    return color_of(image->pixels[row * image->width + column]);
}

static color smooth_texel_at(const wf_image *image, wf_xy at) {
    color sum = {0};
    for (int i = 0; i < 4; i++) {
        double x = floor(at.x - 0.5) + (i & 1), y = floor(at.y - 0.5) + (i >> 1);
        color texel = texel_at(image, x, y);
        double weight = (1 - fabs(at.x - 0.5 - x)) * (1 - fabs(at.y - 0.5 - y)) * texel.parts[3];
        for (int part = 0; part < 3; part++) sum.parts[part] += texel.parts[part] * weight;
        sum.parts[3] += weight;
    }
    for (int part = 0; part < 3 && sum.parts[3] > 0; part++) sum.parts[part] /= sum.parts[3];
    return sum;
}

static color laid_on(color under, color over, wf_blend blend) {
    double shown = over.parts[3], kept = under.parts[3] * (1 - shown);
    if (shown == 0 || under.parts[3] == 0) return shown == 0 ? under : over;
    color result = {{[3] = shown + kept}};
    for (int i = 0; i < 3; i++)
        result.parts[i] = blend == WF_BLEND_ADD
                              ? fmin(1, under.parts[i] + over.parts[i] * shown)
                              : (over.parts[i] * shown + under.parts[i] * kept) / (shown + kept);
    return result;
}

static bool is_near_whole(double value) { return fabs(value - round(value)) < 0.01; }

// Lays one triangle on a pixel. False if its centre is so near an edge that either would be right.
static bool lay_triangle(const wf_canvas *canvas, const int *indices, wf_xy centre, color *pixel) {
    const wf_batch *batch = canvas->batches.items;
    const wf_vertex *v[3];
    for (int i = 0; i < 3; i++) v[i] = &canvas->vertices.items[indices[i]];
    double weights[3], total = 0;
    for (int i = 0; i < 3; i++) {
        const wf_vertex *a = v[(i + 1) % 3], *b = v[(i + 2) % 3];
        total += weights[i] =
            (a->x - centre.x) * (b->y - centre.y) - (a->y - centre.y) * (b->x - centre.x);
    }
    double least = fmin(fmin(weights[0] / total, weights[1] / total), weights[2] / total);
    if (least < 1e-5) return least < -1e-5;
    color over = {0};
    wf_xy at = {0};
    for (int i = 0; i < 3; i++) {
        for (int part = 0; part < 4; part++)
            over.parts[part] += color_of(v[i]->color).parts[part] * weights[i] / total;
        at = (wf_xy){at.x + v[i]->u * 16.0 * weights[i] / total,
                     at.y + v[i]->v * 16.0 * weights[i] / total};
    }
    if (batch->image) {
        if (!batch->smooth && (is_near_whole(at.x) || is_near_whole(at.y))) return false;
        color texel =
            batch->smooth ? smooth_texel_at(batch->image, at) : texel_at(batch->image, at.x, at.y);
        for (int part = 0; part < 4; part++) over.parts[part] *= texel.parts[part];
    }
    *pixel = laid_on(*pixel, over, batch->blend);
    return true;
}

// By what would be seen of them. Each of sampling, shading, tinting and blending rounds once.
static bool look_alike(color a, color b) {
    for (int i = 0; i < 4; i++) {
        double seen_a = i < 3 ? a.parts[3] : 1, seen_b = i < 3 ? b.parts[3] : 1;
        if (fabs(a.parts[i] * seen_a - b.parts[i] * seen_b) > 3 / 255.0) return false;
    }
    return true;
}

static wf_image *copy_of(const wf_image *image) {
    wf_image *copy = wf_image_new(image->width, image->height);
    memcpy(copy->pixels, image->pixels, sizeof(wf_rgba) * (size_t)(image->width * image->height));
    return copy;
}

static void any_box_is_drawn_by_the_rules(void **state) {
    (void)state;
    wf_random random = {1};
    wf_image *sheet = any_image(&random, 16, 16), *ground = any_image(&random, WIDTH, HEIGHT);
    wf_canvas canvas = {0};
    int changed = 0;
    for (int trial = 0; trial < 400; trial++) {
        wf_canvas_begin(&canvas, WIDTH, HEIGHT);
        add_any_box(&random, &canvas, sheet);
        wf_image *drawn = copy_of(ground);
        wf_canvas_render(&canvas, drawn);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            wf_xy centre = {x + 0.5 + WF_TIE_BREAK, y + 0.5 + WF_TIE_BREAK};
            color expected = color_of(ground->pixels[i]);
            if (lay_triangle(&canvas, canvas.indices.items, centre, &expected) &&
                lay_triangle(&canvas, canvas.indices.items + 3, centre, &expected) &&
                !look_alike(color_of(drawn->pixels[i]), expected))
                fail_msg("trial %d, pixel %d, %d", trial, x, y);
            changed += memcmp(&drawn->pixels[i], &ground->pixels[i], sizeof(wf_rgba)) != 0;
        }
        wf_image_free(drawn);
    }
    assert_true(changed > 20000);
    wf_canvas_free(&canvas);
    wf_image_free(sheet);
    wf_image_free(ground);
}

static void blending_on_what_is_opaque_rounds_to_the_nearest(void **state) {
    (void)state;
    for (int alpha = 0; alpha < 256; alpha++) {
        for (int under = 0; under < 256; under += 3) {
            wf_pixel_span above, over, added;
            for (int i = 0; i < 256; i++) {
                above.pixels[i] = (wf_rgba){(uint8_t)i, (uint8_t)i, 0, (uint8_t)alpha};
                over.pixels[i] = added.pixels[i] =
                    (wf_rgba){(uint8_t)under, (uint8_t)under, 0, 255};
            }
            wf_span_blend(over.pixels, above.pixels, 256, WF_BLEND_OVER);
            wf_span_blend(added.pixels, above.pixels, 256, WF_BLEND_ADD);
            for (int i = 0; i < 256; i++) {
                int sum = under + (i * alpha + 127) / 255;
                uint8_t mixed = (uint8_t)((i * alpha + under * (255 - alpha) + 127) / 255),
                        lit = (uint8_t)(sum < 255 ? sum : 255);
                if (memcmp(&over.pixels[i], &(wf_rgba){mixed, mixed, 0, 255}, 4) != 0 ||
                    memcmp(&added.pixels[i], &(wf_rgba){lit, lit, 0, 255}, 4) != 0)
                    fail_msg("%d with alpha %d on %d", i, alpha, under);
            }
        }
    }
}

static void rows_can_be_shared_out_in_any_way(void **state) {
    (void)state;
    wf_random random = {2};
    wf_image *sheet = any_image(&random, 16, 16);
    wf_canvas canvas = {0};
    for (int trial = 0; trial < 20; trial++) {
        wf_canvas_begin(&canvas, 100, 40);
        scribble(&random, &canvas, sheet);
        wf_box area = {3, 5, between(&random, 50, 320), between(&random, 20, 110)};
        wf_image *whole = any_image(&random, 300, 100), *banded = copy_of(whole);
        wf_raster_draw(&canvas, area, whole, 0, 100);
        for (int bottom = 100, top = 0; bottom > 0; bottom = top) {
            top = (int)fmax(0, bottom - below(&random, 9));
            wf_raster_draw(&canvas, area, banded, top, bottom);
        }
        assert_memory_equal(whole->pixels, banded->pixels, sizeof(wf_rgba) * 300 * 100);
        wf_image_free(whole);
        wf_image_free(banded);
    }
    wf_canvas_free(&canvas);
    wf_image_free(sheet);
}

// A turned box is two triangles, and an upright one is not.
static void boxes_side_by_side_cover_each_pixel_once(void **state) {
    (void)state;
    wf_random random = {3};
    wf_canvas canvas = {0};
    for (int trial = 0; trial < 40; trial++) {
        wf_canvas_begin(&canvas, 20, 20);
        double side = trial % 4 < 2 ? 5.5 : between(&random, 5, 9);
        canvas.transform =
            wf_affine_place((wf_xy){10, 10},
                            trial % 2 ? 45 * (trial % 3) : between(&random, 0, 360), (wf_xy){1, 1});
        for (int x = -3; x < 3; x++)
            for (int y = -3; y < 3; y++)
                wf_canvas_box(&canvas, &(wf_paint){.color = {9, 9, 9, 100}},
                              (wf_box){x * side, y * side, (x + 1) * side, (y + 1) * side});
        wf_image *image = wf_image_new(20, 20);
        wf_canvas_render(&canvas, image);
        for (int i = 0; i < 20 * 20; i++) assert_int_equal(image->pixels[i].a, 100);
        wf_image_free(image);
    }
    wf_canvas_free(&canvas);
}

static void wild_numbers_stay_inside_the_clip(void **state) {
    (void)state;
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -1e8F, 1e-30F, 4.5F, 4.5001F};
    wf_random random = {4};
    wf_image *sheet = any_image(&random, 16, 16), *image = wf_image_new(12, 12);
    wf_canvas canvas = {0};
    for (int trial = 0; trial < 3000; trial++) {
        wf_canvas_begin(&canvas, 12, 12);
        canvas.clip = (wf_box){1, 1, 11, 11};
        add_any_box(&random, &canvas, sheet);
        for (int i = below(&random, 4); i >= 0; i--) {
            wf_vertex *vertex = &canvas.vertices.items[below(&random, 4)];
            float *numbers[] = {&vertex->x, &vertex->y, &vertex->u, &vertex->v};
            *numbers[below(&random, 4)] = wild[below(&random, WF_COUNT(wild))];
        }
        wf_canvas_render(&canvas, image);
    }
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 12; x++)
            assert_int_equal(image->pixels[y * 12 + x].a != 0, x % 11 && y % 11);
    wf_canvas_free(&canvas);
    wf_image_free(sheet);
    wf_image_free(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_box_is_drawn_by_the_rules),
        cmocka_unit_test(blending_on_what_is_opaque_rounds_to_the_nearest),
        cmocka_unit_test(rows_can_be_shared_out_in_any_way),
        cmocka_unit_test(boxes_side_by_side_cover_each_pixel_once),
        cmocka_unit_test(wild_numbers_stay_inside_the_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
