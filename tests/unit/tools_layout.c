// The geometry of diagrams, on graphs made as plain data.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "tools/diagram/layout.h"

enum { SAMPLES = 16, SEEDS = 150, LARGE = 10000 };

typedef struct sketch {
    wf_arena arena;
    wf_diagram diagram;
    wf_random random;
} sketch;

static int below(sketch *s, int limit) {
    return (int)(wf_random_bits(&s->random) % (uint64_t)limit);
}

static void add_boxes(sketch *s, int count) {
    for (int i = 0; i < count; i++) {
        wf_node_box box = {0};
        box.frame.width = 80 + below(s, 200);
        box.frame.height = 26 + below(s, 60);
        WF_PUSH_IN(&s->arena, &s->diagram.boxes, box);
    }
}

static wf_drawn_fiber *add_fiber(sketch *s, int from, int to) {
    WF_PUSH_IN(&s->arena, &s->diagram.fibers,
               (wf_drawn_fiber){.from.box = from, .to.box = to, .looping = to <= from});
    return &s->diagram.fibers.items[s->diagram.fibers.count - 1];
}

static void pin(sketch *s, int number, double x, double y) {
    wf_node_box *box = &s->diagram.boxes.items[number];
    box->pinned = true;
    box->frame.x = x;
    box->frame.y = y;
}

// Some of its cycles are not marked as looping, as in dead code.
static void add_tangle(sketch *s, int boxes) {
    add_boxes(s, boxes);
    for (int i = below(s, 2 * boxes); i > 0; i--) {
        int from = below(s, boxes);
        wf_drawn_fiber *fiber = add_fiber(s, from, below(s, boxes));
        fiber->looping = fiber->looping && below(s, 4);
        fiber->enters_input = !below(s, 6);
        if (below(s, 2)) continue;
        fiber->label = "label";
        fiber->label_frame = (wf_rectangle){.width = 18 + below(s, 80), .height = WF_LABEL_HEIGHT};
    }
}

static wf_rectangle frame_of(const sketch *s, int box) { return s->diagram.boxes.items[box].frame; }

static wf_xy point_on(const wf_drawn_fiber *fiber, int sample) {
    int piece = sample ? (sample - 1) / SAMPLES : 0;
    const wf_xy *p = &fiber->curve.items[3 * piece];
    double t = (double)(sample - piece * SAMPLES) / SAMPLES, u = 1 - t;
    double weights[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
    wf_xy point = {0};
    for (int i = 0; i < 4; i++)
        point = (wf_xy){point.x + weights[i] * p[i].x, point.y + weights[i] * p[i].y};
    return point;
}

static int last_sample(const wf_drawn_fiber *fiber) { return fiber->curve.count / 3 * SAMPLES; }

static bool holds(wf_rectangle frame, wf_xy point) {
    return point.x >= frame.x && point.x <= frame.x + frame.width && point.y >= frame.y &&
           point.y <= frame.y + frame.height;
}

static void assert_on_edge(const sketch *s, wf_port port) {
    assert_true(holds(wf_rectangle_grown(frame_of(s, port.box), 0.01), port.at));
    assert_false(holds(wf_rectangle_grown(frame_of(s, port.box), -0.01), port.at));
}

// Checks what every layout promises, and gives the insides of the boxes.
static wf_box_grid lay_out(sketch *s) {
    wf_diagram_lay_out(&s->diagram, &s->arena);
    wf_box_grid grid = wf_box_grid_new(&s->arena, s->diagram.boxes.count);
    WF_EACH (box, &s->diagram.boxes) {
        assert_true(holds(s->diagram.bounds, wf_rectangle_middle(box->frame)));
        assert_null(wf_box_grid_find(&grid, box->frame));
        wf_box_grid_add(&grid, wf_rectangle_grown(box->frame, -0.01));
    }
    WF_EACH (fiber, &s->diagram.fibers) {
        assert_true(fiber->curve.count >= 4 && fiber->curve.count % 3 == 1);
        assert_on_edge(s, fiber->from);
        assert_on_edge(s, fiber->to);
        wf_xy start = point_on(fiber, 0), end = point_on(fiber, last_sample(fiber));
        assert_true(start.x == fiber->from.at.x && start.y == fiber->from.at.y);
        assert_float_equal(hypot(end.x - fiber->to.at.x, end.y - fiber->to.at.y), WF_ARROW_LENGTH,
                           0.01);
    }
    return grid;
}

static void assert_fibers_avoid(const sketch *s, const wf_box_grid *grid) {
    WF_EACH (fiber, &s->diagram.fibers)
        for (int i = 0; i <= last_sample(fiber); i++) {
            wf_xy at = point_on(fiber, i);
            assert_null(wf_box_grid_find(grid, (wf_rectangle){.x = at.x, .y = at.y}));
        }
}

static bool straddles(wf_xy a, wf_xy b, wf_xy c, wf_xy d) {
    return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0) !=
           ((b.x - a.x) * (d.y - a.y) - (b.y - a.y) * (d.x - a.x) > 0);
}

static bool cross(const wf_drawn_fiber *one, const wf_drawn_fiber *other) {
    for (int i = 0; i < last_sample(one); i += 2) {
        wf_xy a = point_on(one, i), b = point_on(one, i + 2);
        for (int j = 0; j < last_sample(other); j += 2) {
            wf_xy c = point_on(other, j), d = point_on(other, j + 2);
            if (straddles(a, b, c, d) && straddles(c, d, a, b)) return true;
        }
    }
    return false;
}

static int crossings(const sketch *s) {
    int count = 0;
    WF_EACH (fiber, &s->diagram.fibers)
        for (const wf_drawn_fiber *other = s->diagram.fibers.items; other < fiber; other++)
            count += cross(fiber, other);
    return count;
}

static void nothing_overlaps_in_a_tangle(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        sketch s = {.random = {(uint64_t)seed}};
        add_tangle(&s, 1 + seed % 30);
        wf_box_grid grid = lay_out(&s);
        assert_fibers_avoid(&s, &grid);
        WF_EACH (fiber, &s.diagram.fibers) {
            if (!fiber->label) continue;
            assert_null(wf_box_grid_find(&grid, fiber->label_frame));
            wf_box_grid_add(&grid, fiber->label_frame);
        }
        wf_arena_free(&s.arena);
    }
}

static void pinned_boxes_never_overlap(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        sketch s = {.random = {(uint64_t)seed}};
        add_tangle(&s, 1 + seed % 30);
        for (int i = 0; i < s.diagram.boxes.count; i++) {
            int place = below(&s, 64), row = place / 8;
            if (below(&s, 3)) pin(&s, i, place % 8 * seed * 3, row * seed - 200);
        }
        lay_out(&s);
        wf_arena_free(&s.arena);
    }
}

static void pinned_boxes_stay_and_are_gone_around(void **state) {
    (void)state;
    sketch s = {0};
    add_boxes(&s, 5);
    for (int i = 0; i < 4; i++) {
        pin(&s, i, 400 * i, -50);
        add_fiber(&s, i, i + 1);
    }
    add_fiber(&s, 0, 3);
    add_fiber(&s, 2, 0);
    wf_box_grid grid = lay_out(&s);
    assert_fibers_avoid(&s, &grid);
    for (int i = 0; i < 4; i++)
        assert_true(frame_of(&s, i).x == 400 * i && frame_of(&s, i).y == -50);
    assert_float_equal(wf_rectangle_middle(frame_of(&s, 4)).x,
                       wf_rectangle_middle(frame_of(&s, 3)).x, 0.01);
    wf_arena_free(&s.arena);
}

static void a_chain_is_straight_and_a_tree_has_no_crossing(void **state) {
    (void)state;
    sketch s = {0};
    add_boxes(&s, 40);
    for (int i = 1; i < 40; i++) add_fiber(&s, i < 6 ? i - 1 : 5 + below(&s, i - 5), i);
    lay_out(&s);
    assert_int_equal(crossings(&s), 0);
    WF_EACH (fiber, &s.diagram.fibers) {
        assert_true(fiber->from.at.y < fiber->to.at.y);
        if (fiber->to.box < 6) assert_float_equal(fiber->from.at.x, fiber->to.at.x, 0.01);
    }
    wf_arena_free(&s.arena);
}

static void only_crossings_that_must_be_remain(void **state) {
    (void)state;
    // Two joins whose branches are interleaved, and a loop with an exit in its middle.
    static const int ends[][2] = {{0, 1},  {0, 2},   {0, 3},   {0, 4},   {1, 5},  {3, 5}, {2, 6},
                                  {4, 6},  {5, 7},   {6, 7},   {7, 8},   {7, 9},  {8, 7}, {9, 10},
                                  {9, 11}, {10, 12}, {10, 13}, {11, 12}, {11, 13}};
    enum { PLANAR = 15 };
    for (int count = PLANAR; count <= WF_COUNT(ends); count += WF_COUNT(ends) - PLANAR) {
        sketch s = {0};
        add_boxes(&s, 14);
        for (int i = 0; i < count; i++) add_fiber(&s, ends[i][0], ends[i][1]);
        lay_out(&s);
        assert_int_equal(crossings(&s), count > PLANAR);
        wf_arena_free(&s.arena);
    }
}

// With a vertex in every layer that each passes, these fibers would need 200 million.
static void long_fibers_take_linear_room(void **state) {
    (void)state;
    sketch s = {0};
    add_boxes(&s, LARGE);
    for (int i = 1; i < LARGE - 1; i++) {
        add_fiber(&s, i - 1, i);
        add_fiber(&s, i, LARGE - 1);
        add_fiber(&s, i, 0);
    }
    wf_box_grid grid = lay_out(&s);
    assert_fibers_avoid(&s, &grid);
    int points = 0;
    WF_EACH (fiber, &s.diagram.fibers) points += fiber->curve.count;
    assert_in_range(points, 1, 60 * s.diagram.fibers.count);
    wf_arena_free(&s.arena);
}

static void loose_boxes_are_shelved(void **state) {
    (void)state;
    sketch s = {0};
    add_boxes(&s, LARGE);
    lay_out(&s);
    assert_true(s.diagram.bounds.width < 2 * s.diagram.bounds.height);
    assert_true(s.diagram.bounds.height < 2 * s.diagram.bounds.width);
    wf_arena_free(&s.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_overlaps_in_a_tangle),
        cmocka_unit_test(pinned_boxes_never_overlap),
        cmocka_unit_test(pinned_boxes_stay_and_are_gone_around),
        cmocka_unit_test(a_chain_is_straight_and_a_tree_has_no_crossing),
        cmocka_unit_test(only_crossings_that_must_be_remain),
        cmocka_unit_test(long_fibers_take_linear_room),
        cmocka_unit_test(loose_boxes_are_shelved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
