// A running game to draw, in a window of 8 by 6. Its JSON is written with ' for ".
#pragma once

#include "present/draw/view.h"
#include "stage.h"

// The stage's world is the engine's, so that its helpers reach it.
typedef struct easel {
    stage s;
    wf_engine *engine;
    wf_canvas canvas;
    wf_image *picture;
} easel;

#define EASEL_TEST(test) cmocka_unit_test_setup_teardown(test, make_easel, free_easel)

// Pictures are rows of letters, each followed by a space. Any other color is "?".
static const char letters[] = ".RGBYMCW";
static const wf_rgba palette[] = {{0, 0, 0, 255},     {255, 0, 0, 255},    {0, 255, 0, 255},
                                  {0, 0, 255, 255},   {255, 255, 0, 255},  {255, 0, 255, 255},
                                  {0, 255, 255, 255}, {255, 255, 255, 255}};

static inline void write_picture(stage *s, const char *name, const char *rows) {
    int width = (int)strcspn(rows, " "), count = 0;
    wf_image *image = wf_image_new(width, (int)strlen(rows) / (width + 1));
    for (; *rows; rows++)
        if (*rows != ' ') image->pixels[count++] = palette[strchr(letters, *rows) - letters];
    assert_true(wf_image_save(image, file_path(s, name), &s->error));
    wf_image_free(image);
}

static inline int make_easel(void **state) {
    easel *e = *state = wf_allocate(sizeof *e);
    e->s = (stage){.root = "/tmp/weft-easel-XXXXXX"};
    if (!mkdtemp(e->s.root)) return 1;
    write_file(&e->s, "game.json", "'window': {'width': 8, 'height': 6}");
    write_picture(&e->s, "four.png", "RG BY ");
    write_picture(&e->s, "white.png", "WW WW ");
    write_picture(&e->s, "spaced.png", "WWWWW WRWGW WWWWW WBWYW WWWWW ");
    return 0;
}

static inline int free_easel(void **state) {
    easel *e = *state;
    wf_arena arena = {0};
    wf_strings files = wf_folder_tree(&arena, e->s.root, "");
    WF_EACH (file, &files) unlink(file_path(&e->s, *file));
    wf_arena_free(&arena);
    rmdir(e->s.root);
    if (e->engine) wf_engine_free(e->engine);
    wf_canvas_free(&e->canvas);
    wf_image_free(e->picture);
    wf_report_free(&e->s.report);
    wf_text_free(&e->s.log);
    wf_free(e);
    return 0;
}

static inline stage *play(void **state, const char *level) {
    easel *e = *state;
    write_file(&e->s, "level.json", level);
    if (e->engine) wf_engine_free(e->engine);
    e->engine = wf_engine_new(
        &(wf_engine_desc){.root = e->s.root, .report = &e->s.report, .uses_assets = true});
    wf_engine_load(e->engine, "level.json");
    assert_string_equal(wf_text_string(&e->s.report.kept), "");
    e->s.world = wf_engine_simulation(e->engine)->world;
    return &e->s;
}

static inline void tick(stage *s, int ticks) {
    while (ticks--) assert_true(wf_engine_tick(((easel *)s)->engine));
}

static inline wf_canvas *draw(stage *s, double blend) {
    easel *e = (easel *)s;
    const wf_game *game = wf_world_game(s->world);
    wf_canvas_begin(&e->canvas, game->window_width, game->window_height);
    wf_engine_draw(e->engine, &e->canvas, blend);
    return &e->canvas;
}

static inline const wf_image *render(stage *s) {
    easel *e = (easel *)s;
    wf_image_free(e->picture);
    e->picture = wf_image_new(e->canvas.width, e->canvas.height);
    wf_canvas_render(&e->canvas, e->picture);
    return e->picture;
}

static inline const char *spelled(stage *s) {
    const wf_image *image = render(s);
    wf_text_clear(&s->log);
    for (int i = 0; i < image->width * image->height; i++) {
        char letter = '?';
        for (int j = 0; j < WF_COUNT(palette); j++)
            if (!memcmp(&image->pixels[i], &palette[j], sizeof(wf_rgba))) letter = letters[j];
        wf_text_format(&s->log, "%c%s", letter, (i + 1) % image->width ? "" : " ");
    }
    return wf_text_string(&s->log);
}

// The rows left out must be black.
static inline const char *frame(stage *s, double blend) {
    draw(s, blend);
    spelled(s);
    while (s->log.length >= 9 && !strcmp(s->log.bytes + s->log.length - 9, "........ "))
        s->log.bytes[s->log.length -= 9] = '\0';
    return wf_text_string(&s->log);
}

#define assert_frame(expected) assert_string_equal(frame(s, 1), expected)

// As 0xrrggbb.
static inline unsigned color_at(const wf_image *image, int x, int y) {
    wf_rgba pixel = image->pixels[y * image->width + x];
    return (unsigned)(pixel.r << 16 | pixel.g << 8 | pixel.b);
}

#define I(value) WF_INTEGER_VALUE(value)
#define PART(component, fields) ", '" component "': {" fields "}"
#define FOUR(fields) PART("sprite", "'image': 'four.png'" fields)
#define BLOT(color, fields) PART("sprite", "'image': 'white.png', 'tint': '" color "'" fields)
#define AND ", "
