// 3DS models. One that loads is drawn with its textures, turned and at two sizes.
#include <string.h>

#include "fuzz.h"
#include "media/mesh.h"

enum { SIDE = 24 };

static void draw(const wf_mesh *mesh) {
    static const wf_lighting lighting = {{0, 0.6, 0.8}, {1, 1, 1}, {0.3, 0.3, 0.3}};
    wf_mesh_pose pose = {1, 10, 50, 20, true};
    wf_xy size = wf_box_size(wf_mesh_bounds(mesh, pose));
    if (!isfinite(size.x + size.y)) fuzz_fail("a model's bounds must be finite", "");
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, SIDE, SIDE);
    canvas.transform = wf_affine_shift(SIDE / 2.0, SIDE / 2.0);
    wf_canvas_mesh(&canvas, (wf_paint){.color = WF_WHITE}, mesh, pose, &lighting);
    pose.scale = SIDE / fmax(size.x + size.y, 1e-3);
    wf_canvas_mesh(&canvas, (wf_paint){.color = WF_WHITE}, mesh, pose, &lighting);
    fuzz_draw(&canvas);
}

static bool run(fuzzer *f, const wf_text *input) {
    fuzz_write(f, "fuzzed.3ds", input);
    wf_images images = {.root = f->root};
    wf_meshes meshes = {.images = &images};
    wf_error error;
    const wf_mesh *mesh = wf_meshes_get(&meshes, "fuzzed.3ds", &error);
    if (!mesh && !strstr(error.text, "fuzzed.3ds"))
        fuzz_fail("a refusal must name the file", error.text);
    if (mesh) draw(mesh);
    wf_meshes_free(&meshes);
    wf_images_free(&images);
    return mesh != NULL;
}

// Overwriting keeps the chunks' lengths right, so that a change reaches what is inside them.
static bool mutate(fuzzer *f, wf_text *input) {
    static const uint32_t numbers[] = {0,          1,          2,          0xFFFF,
                                       0xFFFFFFFF, 0x7F800000, 0x7F7FFFFF, 0xBF800000,
                                       0x56000000, 0x4010,     0xB002};
    if (input->length < 8) return false;
    uint32_t number = fuzz_one_in(f, 3) ? (uint32_t)fuzz_below(f, 256)
                                        : numbers[fuzz_below(f, WF_COUNT(numbers))];
    memcpy(input->bytes + fuzz_below(f, (int)input->length - 4), &number,
           (size_t)1 << fuzz_below(f, 3));
    return true;
}

const fuzz_target model_target = {
    .name = "model", .words = "top a b ART.PNG grey.png ../art.png", .run = run, .mutate = mutate};
