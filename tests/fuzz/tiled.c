// Tiled maps, as TMX and as JSON. One that loads is drawn whole, and then played in a level, where
// it has solids and its objects become entities.
#include <string.h>

#include "fuzz.h"
#include "present/draw/tiles.h"

enum { SIDE = 32 };

static void draw(fuzzer *f, const wf_tiled_map *map) {
    wf_images images = {.root = f->root};
    wf_fonts fonts = {.images = &images};
    wf_map_gallery gallery = {.images = &images, .fonts = &fonts};
    wf_tiled_fault fault;
    wf_map_art *art = wf_map_art_get(&gallery, map, &fault);
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, SIDE, SIDE);
    canvas.transform = wf_affine_shift(-map->bounds.left, -map->bounds.top);
    if (art) wf_draw_map(&(wf_map_drawing){.art = art, .canvas = &canvas, .milliseconds = 150});
    fuzz_draw(&canvas);
    wf_map_gallery_free(&gallery);
    wf_fonts_free(&fonts);
    wf_images_free(&images);
}

static const char level_form[] =
    "{'format': 1, 'settings': {'gravity': [0, 900]},"
    " 'templates': {'route': {'components': {'path': {}, 'line': {}}}}, 'entities': ["
    "  {'components': {'tilemap': {'file': '%s', 'front': 'top'}}},"
    "  {'components': {'transform': {'x': 6, 'y': 2}, 'camera': {},"
    "    'body': {'type': 'dynamic', 'shape': 'circle', 'radius': 2, 'vx': 60}}},"
    "  {'components': {'transform': {'x': 2, 'y': -2}, 'character': {},"
    "    'body': {'type': 'kinematic', 'width': 3, 'height': 4}}}]}";

static void play(fuzzer *f, const wf_text *map) {
    // An engine remembers each map by its name.
    const char *name = wf_arena_format(&f->scratch, "played-%d.map", f->engine_uses);
    char *level = wf_arena_format(&f->scratch, level_form, name);
    for (char *quote = level; (quote = strchr(quote, '\''));) *quote = '"';
    fuzz_write(f, name, map);
    wf_map_set(&f->unsaved, "levels/fuzzed.json", level);
    fuzz_play(f, "levels/fuzzed.json", wf_text_string(map));
}

static bool run(fuzzer *f, const wf_text *input) {
    fuzz_write(f, "fuzzed.map", input);
    wf_tiled_maps maps = {0};
    wf_tiled_fault fault = {0};
    const wf_tiled_map *map = wf_tiled_get(&maps, f->root, "fuzzed.map", &fault);
    bool accepted = map != NULL;
    if (!map && !*fault.error.text) fuzz_fail("a refusal must give its cause", "");
    if (map) draw(f, map);
    wf_tiled_maps_free(&maps);
    if (accepted) play(f, input);
    return accepted;
}

static bool mutate(fuzzer *f, wf_text *input) {
    return fuzz_mutate_json(f, input, fuzz_json_change);
}

const fuzz_target tiled_target = {
    .name = "tiled",
    .words =
        "orthogonal oblique isometric staggered hexagonal left-up even x y infinite csv base64 "
        "zlib "
        "gzip zstd tilelayer objectgroup imagelayer group object ellipse capsule point polygon "
        "polyline text class type thing solid oneway bool int float color file list string "
        "body body.mass tags enabled own friend gid template rotation offsetx parallaxx "
        "repeatx tintcolor trans #ff00ff width height margin spacing center grid art.png "
        "grey.png set.tsx thing.tx fuzzed.map game.json .. nan inf = \" < > /> &amp; ,",
    .run = run,
    .mutate = mutate};
