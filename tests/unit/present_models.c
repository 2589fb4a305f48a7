// 3DS models, as pixels.
#include "easel.h"

typedef struct writer {
    wf_text bytes;
    size_t open[8];
    int depth;
} writer;

static void put(writer *w, const void *bytes, size_t size) {
    wf_text_add_bytes(&w->bytes, bytes, size);
}

#define PUT(w, type, ...) put(w, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

static void begin(writer *w, uint16_t id, const char *name) {
    w->open[w->depth++] = w->bytes.length;
    PUT(w, uint16_t, id, 0, 0);
    if (name) put(w, name, strlen(name) + 1);
}

static void end(writer *w) {
    size_t start = w->open[--w->depth];
    memcpy(w->bytes.bytes + start + 2, &(uint32_t){(uint32_t)(w->bytes.length - start)}, 4);
}

#define LEAF(w, id, name, type, ...) (begin(w, id, name), PUT(w, type, __VA_ARGS__), end(w))

// It is left open.
static void material(writer *w, const char *name, float red, float green, float blue) {
    begin(w, 0xAFFF, NULL);
    LEAF(w, 0xA000, name, uint8_t, 0);
    begin(w, 0xA020, NULL);
    LEAF(w, 0x0010, NULL, float, red, green, blue);
    end(w);
}

static writer start(void) {
    writer w = {0};
    begin(&w, 0x4D4D, NULL);
    begin(&w, 0x3D3D, NULL);
    material(&w, "red", 1, 0, 0);
    end(&w);
    material(&w, "green", 0, 1, 0);
    begin(&w, 0xA081, NULL);
    end(&w);
    end(&w);
    return w;
}

// A strip, 2 high and named as its material, through three places of x and z. Its own origin is
// at the first.
static void strip(writer *w, const char *name, const float at[6], uint32_t smoothing) {
    begin(w, 0x4000, name);
    begin(w, 0x4100, NULL);
    begin(w, 0x4110, NULL);
    PUT(w, uint16_t, 6);
    for (int i = 0; i < 6; i += 2) PUT(w, float, at[i], -1, at[i + 1], at[i], 1, at[i + 1]);
    end(w);
    begin(w, 0x4140, NULL);
    PUT(w, uint16_t, 6);
    PUT(w, float, 0, 0, 0, 1, 1, 0, 1, 1, 2, 0, 2, 1);
    end(w);
    LEAF(w, 0x4160, NULL, float, 1, 0, 0, 0, 1, 0, 0, 0, 1, at[0], 0, 0);
    begin(w, 0x4120, NULL);
    PUT(w, uint16_t, 4, 0, 2, 1, 0, 1, 2, 3, 0, 2, 4, 3, 0, 3, 4, 5, 0);
    LEAF(w, 0x4130, name, uint16_t, 4, 0, 1, 2, 3);
    LEAF(w, 0x4150, NULL, uint32_t, smoothing, smoothing, smoothing, smoothing);
    for (int i = 0; i < 3; i++) end(w);
}

#define STRIP(w, name, ...) strip(w, name, (const float[]){__VA_ARGS__}, 0)

static void finish(writer *w, stage *s) {
    while (w->depth) end(w);
    assert_true(wf_file_replace(file_path(s, "a.3ds"), w->bytes.bytes, w->bytes.length, &s->error));
    wf_text_free(&w->bytes);
}

#define LIT(light, model)                                                                          \
    ENTITIES(THING("a", 4, 1, PART("model", "'file': 'a.3ds'" model), "")                          \
                 AND THING("sun", 0, 0, PART("light", light), ""))
#define EVENLY(model) LIT("'strength': 0, 'ambient': 1", model)

static void faces_that_cross_hide_each_other_and_backs_are_not_drawn(void **state) {
    writer w = start();
    STRIP(&w, "red", 7, -1, 8, -0.5F, 13, 2);
    STRIP(&w, "green", 7, 0, 8, 0, 13, 0);
    finish(&w, *state);
    stage *s = play(state, EVENLY(""));
    assert_frame(".GGRRRR. .GGRRRR. ");
    set(s, "a", "model.roll", N(180));
    assert_frame(".GGGGGG. .GGGGGG. ");
    set(s, "a", "model.roll", N(0));
    set(s, "a", "model.yaw", N(180));
    set(s, "a", "model.tint", (wf_value){WF_COLOR, .parts = {1, 0, 0, 1}});
    assert_frame(".RRRR... .RRRR... ");
    set(s, "a", "model.scale", N(1e6)); // Only what is in view is drawn.
    assert_int_equal(color_at((draw(s, 1), render(s)), 7, 5), 0xff0000);
}

static void a_texture_repeats_and_glass_shows_what_is_behind(void **state) {
    writer w = start();
    material(&w, "picture", 1, 1, 1);
    begin(&w, 0xA200, NULL);
    LEAF(&w, 0xA300, "C:\\MAPS\\FOUR.PNG", uint8_t, 0);
    end(&w);
    end(&w);
    material(&w, "glass", 0, 0, 1);
    begin(&w, 0xA050, NULL);
    LEAF(&w, 0x0030, NULL, uint16_t, 60);
    end(&w);
    end(&w);
    STRIP(&w, "glass", 1, 1, 2, 1, 3, 1);
    STRIP(&w, "picture", -3, 0, -1, 0, 1, 0);
    STRIP(&w, "red", 1, 0, 2, 0, 3, 0);
    finish(&w, *state);
    stage *s = play(state, EVENLY(""));
    assert_frame(".RGRG??. .BYBY??. ");
    assert_int_equal(color_at(render(s), 6, 0), 0x990066);
}

static unsigned red_at(stage *s, int x) { return color_at((draw(s, 1), render(s)), x, 0) >> 16; }

static void the_light_turns_and_smoothing_groups_round_an_edge(void **state) {
    for (uint32_t groups = 0; groups < 2; groups++) {
        writer w = start();
        strip(&w, "red", (const float[]){-4, 0, 0, 4, 4, 0}, groups);
        finish(&w, *state);
        stage *s =
            play(state, LIT("'direction': 0, 'elevation': 45, 'strength': 1, 'ambient': 0", ""));
        if (groups) {
            assert_true(red_at(s, 0) < red_at(s, 3) && red_at(s, 3) < red_at(s, 4) &&
                        red_at(s, 4) < red_at(s, 7));
            continue;
        }
        assert_frame("....RRRR ....RRRR ");
        set(s, "a", "transform.angle", N(180));
        assert_frame("....RRRR ....RRRR ");
        set(s, "sun", "light.direction", N(180));
        assert_frame("RRRR.... RRRR.... ");
    }
}

static void node(writer *w, const char *name, uint16_t parent, float x, float radians,
                 float pivot) {
    static const uint16_t one_key[10] = {[5] = 1};
    begin(w, 0xB002, NULL);
    LEAF(w, 0xB010, name, uint16_t, 0, 0, parent);
    LEAF(w, 0xB013, NULL, float, pivot, 0, 0);
    begin(w, 0xB020, NULL);
    put(w, one_key, sizeof one_key);
    PUT(w, float, x, 0, 0);
    end(w);
    begin(w, 0xB021, NULL);
    put(w, one_key, sizeof one_key);
    PUT(w, float, radians, 0, 0, 1);
    end(w);
    end(w);
}

static void the_keyframer_places_objects_by_their_parents_and_pivots(void **state) {
    writer w = start();
    STRIP(&w, "red", 50, 0, 51, 0, 52, 0);
    end(&w);
    begin(&w, 0xB000, NULL);
    node(&w, "$$$DUMMY", 0xFFFF, -2, (float)WF_PI / 2, 0); // A quarter turn clockwise.
    node(&w, "red", 0, 3, 0, 1);
    node(&w, "red", 0xFFFF, 1, 0, 0);
    finish(&w, *state);
    stage *s = play(state, EVENLY(", 'centered': false"));
    assert_frame(".....RR. .....RR. ........ .RR..... .RR..... ");
}

static void a_model_that_only_travels_is_not_drawn_anew(void **state) {
    writer w = start();
    STRIP(&w, "red", 0, 0, 1, 0, 2, 0);
    finish(&w, *state);
    stage *s = play(state, EVENLY(""));
    const wf_canvas *canvas = draw(s, 1);
    set(s, "a", "transform.x", N(2));
    assert_frame(".RR..... .RR..... ");
    assert_int_equal(canvas->sketches.count, 1);
    assert_int_equal(canvas->sketches.items[0].image->revision, 1);
    for (int i = 1; i < 20; i++) set(s, "a", "model.roll", N(i)), draw(s, 1);
    assert_int_equal(canvas->sketches.count, 2);
}

static void every_part_of_a_file_that_is_cut_short_is_refused(void **state) {
    stage *s = *state;
    writer w = start();
    STRIP(&w, "red", 0, 0, 1, 0, NAN, 0);
    while (w.depth) end(&w);
    wf_mesh mesh = {0};
    assert_false(wf_mesh_read_3ds(&mesh, &w.bytes, "a.3ds", &s->error));
    assert_non_null(strstr(s->error.text, "\"a.3ds\": a vertex has no place"));
    while (w.bytes.length--) {
        assert_false(wf_mesh_read_3ds(&mesh, &w.bytes, "a.3ds", &s->error));
        assert_non_null(strstr(s->error.text, w.bytes.length < 6 ? "not a 3DS file" : "cut short"));
    }
    wf_text_free(&w.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(faces_that_cross_hide_each_other_and_backs_are_not_drawn),
        EASEL_TEST(a_texture_repeats_and_glass_shows_what_is_behind),
        EASEL_TEST(the_light_turns_and_smoothing_groups_round_an_edge),
        EASEL_TEST(the_keyframer_places_objects_by_their_parents_and_pivots),
        EASEL_TEST(a_model_that_only_travels_is_not_drawn_anew),
        EASEL_TEST(every_part_of_a_file_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
