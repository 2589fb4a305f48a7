#include "media/sketches.h"

#include "base/limits.h"

enum { FRAME_PIXELS = 1 << 24, LEAST_PIXELS = 1 << 12, KEPT_FRAMES = 2 };
// Sizes are rounded up to this, so that what turns can go on using its images and their textures.
enum { GRAIN = 32 };

double wf_sketch_allowance(const wf_canvas *canvas, wf_xy size) {
    double wanted = size.x * size.y * canvas->density * canvas->density,
           longest = fmax(size.x, size.y) * canvas->density,
           left = fmax(FRAME_PIXELS - canvas->sketched_pixels, LEAST_PIXELS);
    return fmin(fmin(sqrt(left / wanted), WF_MAX_IMAGE_SIDE / 2.0 / longest), 1);
}

wf_image *wf_canvas_sketch(wf_canvas *canvas, uint64_t key, wf_xy size, bool *is_drawn) {
    if (!(size.x >= 1 && size.x <= WF_MAX_IMAGE_SIDE && size.y >= 1 && size.y <= WF_MAX_IMAGE_SIDE))
        return NULL;
    int width = (int)ceil(size.x / GRAIN) * GRAIN, height = (int)ceil(size.y / GRAIN) * GRAIN;
    wf_sketch *chosen = NULL;
    WF_EACH (sketch, &canvas->sketches) {
        bool fits = sketch->image->width == width && sketch->image->height == height;
        if (fits && (sketch->key == key || sketch->age == KEPT_FRAMES)) chosen = sketch;
        if (fits && sketch->key == key) break;
    }
    *is_drawn = chosen && chosen->key == key;
    if (!chosen) {
        WF_PUSH(&canvas->sketches, (wf_sketch){wf_image_new(width, height), key, KEPT_FRAMES});
        chosen = &canvas->sketches.items[canvas->sketches.count - 1];
    }
    if (chosen->age) canvas->sketched_pixels += (double)width * height;
    chosen->image->revision += !*is_drawn;
    chosen->key = key;
    chosen->age = 0;
    return chosen->image;
}

void wf_sketches_age(wf_canvas *canvas) {
    canvas->sketched_pixels = 0;
    for (int i = canvas->sketches.count - 1; i >= 0; i--) {
        wf_sketch *sketch = &canvas->sketches.items[i];
        if (sketch->age++ < KEPT_FRAMES) continue;
        wf_image_free(sketch->image);
        *sketch = canvas->sketches.items[--canvas->sketches.count];
    }
}
