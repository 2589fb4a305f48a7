#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "media/shapes.h"

static double twice_area(wf_xy a, wf_xy b, wf_xy c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Triangles that overlapped, or strayed outside, would add up to more.
static void assert_covered_exactly(wf_points polygon, wf_integers *indices) {
    const wf_xy *p = polygon.items;
    double whole = 0, parts = 0;
    for (int i = 2; i < polygon.count; i++) whole += twice_area(p[0], p[i - 1], p[i]);
    wf_triangulate(polygon, indices);
    for (const int *t = indices->items; t < indices->items + indices->count; t += 3)
        parts += fabs(twice_area(p[t[0]], p[t[1]], p[t[2]]));
    assert_true(fabs(parts - fabs(whole)) < 1e-6);
}

// Skylines on a small grid are full of corners that are in line, or the same.
static void random_stars_and_skylines_are_covered_exactly(void **state) {
    (void)state;
    wf_random random = {1};
    wf_integers indices = {0};
    for (int round = 0; round < 400; round++) {
        wf_xy star[40], skyline[42];
        int count = 4 + 2 * (round % 19), way = round % 2 ? 1 : -1;
        double height = 0;
        for (int i = 0; i < count; i++) {
            double reach = 1 + 50 * wf_random_unit(&random), angle = way * 2 * M_PI * i / count;
            star[i] = (wf_xy){reach * cos(angle), reach * sin(angle)};
            if (i % 2 == 0) height = 1 + floor(3 * wf_random_unit(&random));
            skyline[i] = (wf_xy){way * ceil(i / 2.0), height};
        }
        skyline[count] = (wf_xy){skyline[count - 1].x, 0};
        skyline[count + 1] = (wf_xy){0, 0};
        assert_covered_exactly((wf_points){star, count}, &indices);
        assert_covered_exactly((wf_points){skyline, count + 2}, &indices);
    }
    WF_FREE(&indices);
}

static void a_scribble_gives_only_its_own_corners(void **state) {
    (void)state;
    wf_random random = {2};
    wf_integers indices = {0};
    for (int count = 0; count < 60; count++) {
        wf_xy scribble[60];
        for (int i = 0; i < count; i++) {
            uint64_t bits = wf_random_bits(&random);
            scribble[i] = (wf_xy){(double)(bits & 3), (double)(bits >> 2 & 3)};
        }
        wf_triangulate((wf_points){scribble, count}, &indices);
        WF_EACH (index, &indices) assert_in_range(*index, 0, count - 1);
        wf_box bounds = wf_stroke_bounds((wf_points){scribble, count}, 1, count % 2);
        assert_true(bounds.left >= -2 && bounds.top >= -2 && bounds.right <= 5 &&
                    bounds.bottom <= 5);
    }
    WF_FREE(&indices);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_stars_and_skylines_are_covered_exactly),
        cmocka_unit_test(a_scribble_gives_only_its_own_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
