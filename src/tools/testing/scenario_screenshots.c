// Comparing the frame with a reference picture.
#include <inttypes.h>
#include <string.h>

#include "base/packages.h"
#include "base/platform.h"
#include "present/draw/drawing.h"
#include "tools/testing/scenario.h"

#define FOLDER "tests/screenshots"
#define FAILED_FOLDER FOLDER "/failed"

typedef struct comparison {
    wf_trial *trial;
    const char *name;
    int tolerance;       // By which a part of a color, from 0 to 255, may differ unnoticed.
    int64_t most_pixels; // That may differ by more.
    wf_text failure;
    const char *path; // Of the reference.
} comparison;

void wf_forget_failed_screenshots(const char *root) {
    static const char *const suffixes[] = {".actual.png", ".difference.png"};
    wf_arena arena = {0};
    for (int i = 0; i < WF_COUNT(suffixes); i++) {
        wf_strings files = wf_game_files(&arena, root, FAILED_FOLDER, suffixes[i]);
        WF_EACH (file, &files) remove(wf_arena_format(&arena, "%s/%s", root, *file));
    }
    wf_strings folders = wf_game_folders(&arena, root, FAILED_FOLDER);
    WF_EACH (folder, &folders)
        wf_folder_remove_if_empty(wf_arena_format(&arena, "%s/%s", root, *folder));
    wf_arena_free(&arena);
}

static wf_image *take_picture(wf_engine *engine) {
    const wf_game *game = wf_engine_game(engine);
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, game->window_width, game->window_height);
    wf_engine_draw(engine, &canvas, 1);
    wf_image *image = wf_image_new(canvas.width, canvas.height);
    wf_canvas_render(&canvas, image);
    wf_canvas_free(&canvas);
    return image;
}

static wf_image *read_picture(const char *root, const char *path, wf_error *error) {
    wf_text bytes = {0};
    wf_image *image =
        wf_file_read(root, path, &bytes, error) ? wf_image_decode(&bytes, path, error) : NULL;
    wf_text_free(&bytes);
    return image;
}

static int distance(wf_rgba a, wf_rgba b) {
    const int parts[] = {a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a};
    int most = 0;
    for (int i = 0; i < WF_COUNT(parts); i++) most = abs(parts[i]) > most ? abs(parts[i]) : most;
    return most;
}

// Turns the reference into a pale copy of itself, red where the other differs.
static void mark_differences(comparison *c, wf_image *reference, const wf_image *actual) {
    int64_t pixels = (int64_t)actual->width * actual->height, different = 0;
    int worst = 0;
    for (int64_t i = 0; i < pixels; i++) {
        wf_rgba *pixel = &reference->pixels[i];
        int by = distance(*pixel, actual->pixels[i]);
        uint8_t pale = (uint8_t)(170 + (pixel->r + pixel->g + pixel->b) / 9);
        *pixel = by > c->tolerance ? (wf_rgba){255, 0, 0, 255} : (wf_rgba){pale, pale, pale, 255};
        different += by > c->tolerance;
        worst = by > worst ? by : worst;
    }
    if (different > c->most_pixels)
        wf_text_format(&c->failure,
                       "%" PRId64 " of %" PRId64 " pixels differ from %s, by up to %d of 255",
                       different, pixels, c->path, worst);
}

static bool save(comparison *c, const wf_image *image, const char *path) {
    wf_trial *trial = c->trial;
    wf_error error;
    const char *file = wf_arena_format(&trial->arena, "%s/%s", trial->desc.project->root, path);
    if (wf_image_save(image, file, &error)) return true;
    wf_text_format(&c->failure, "%s%s", c->failure.length ? "\n" : "", error.text);
    return false;
}

// Its name tells the scenario and the seed, since others may fail on this reference meanwhile.
static void keep_evidence(comparison *c, const wf_image *image, const char *what) {
    wf_trial *trial = c->trial;
    const char *slash = strrchr(trial->desc.file, '/'),
               *stem = slash ? slash + 1 : trial->desc.file;
    char *path = wf_arena_format(&trial->arena, FAILED_FOLDER "/%s.%.*s-%d.seed-%" PRIu64 ".%s.png",
                                 c->name, (int)(strlen(stem) - strlen(".lua")), stem,
                                 trial->index + 1, trial->desc.seed, what);
    for (char *at = path + sizeof FAILED_FOLDER; (at = strchr(at, '/'));) *at = '-';
    const char *whole = wf_written_path(&trial->arena, trial->desc.file, path);
    if (save(c, image, whole)) wf_text_format(&c->failure, "\n%s: %s", what, whole);
}

static void compare(void *user) {
    comparison *c = user;
    wf_trial *trial = c->trial;
    const char *path = c->path = wf_written_path(
        &trial->arena, trial->desc.file, wf_arena_format(&trial->arena, FOLDER "/%s.png", c->name));
    wf_error error;
    wf_image *actual = take_picture(trial->engine),
             *reference = read_picture(trial->desc.project->root, path, &error);
    bool comparable =
        reference && reference->width == actual->width && reference->height == actual->height;
    if (comparable)
        mark_differences(c, reference, actual);
    else if (reference)
        wf_text_format(&c->failure, "the window is %d by %d pixels, but %s is %d by %d",
                       actual->width, actual->height, path, reference->width, reference->height);
    else
        wf_text_add(&c->failure, error.text);

    if (c->failure.length && trial->desc.screenshots == WF_UPDATE) {
        wf_text_clear(&c->failure);
        if (save(c, actual, path)) fprintf(stderr, "weft: note: wrote %s\n", path);
    } else if (c->failure.length) {
        keep_evidence(c, actual, "actual");
        if (comparable) keep_evidence(c, reference, "difference");
        wf_text_add(&c->failure, "\nif the picture is right, keep it with --update-screenshots");
    }
    if (reference) wf_image_free(reference);
    wf_image_free(actual);
}

// screenshot(name, tolerance, pixels) gives why it failed, or nil.
int wf_trial_screenshot(lua_State *L) {
    wf_trial *trial = lua_touserdata(L, lua_upvalueindex(1));
    wf_error error;
    comparison c = {trial,
                    wf_path_clean(&trial->arena, luaL_checkstring(L, 1), &error),
                    (int)luaL_checkinteger(L, 2),
                    luaL_checkinteger(L, 3),
                    {0},
                    NULL};
    if (!c.name || !*c.name)
        wf_text_add(&c.failure, "a screenshot's name must be that of a file in " FOLDER);
    else if (trial->ticking)
        wf_text_add(&c.failure, "a scenario cannot take a screenshot from inside a tick");
    else if (trial->desc.screenshots != WF_PASS_OVER)
        wf_sandbox_exempt(compare, &c);
    const char *failure = wf_text_finish(&c.failure, &trial->arena);
    lua_pushstring(L, *failure ? failure : NULL);
    return 1;
}
