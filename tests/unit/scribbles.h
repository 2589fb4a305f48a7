// Random pictures and draw lists, from a seed.
#pragma once

#include "base/random.h"
#include "media/shapes.h"

static inline int below(wf_random *random, int limit) {
    return (int)(wf_random_bits(random) % (uint64_t)limit);
}

static inline double between(wf_random *random, double low, double high) {
    return wf_mix(low, high, wf_random_unit(random));
}

// Often opaque or clear, which have short ways of their own.
static inline wf_rgba any_color(wf_random *random) {
    int kind = below(random, 4), alpha = kind == 0 ? 0 : kind == 1 ? below(random, 256) : 255;
    return (wf_rgba){(uint8_t)below(random, 256), (uint8_t)below(random, 256),
                     (uint8_t)below(random, 256), (uint8_t)alpha};
}

// Its alpha comes in runs.
static inline wf_image *any_image(wf_random *random, int width, int height) {
    wf_image *image = wf_image_new(width, height);
    for (int i = 0; i < width * height; i++) {
        image->pixels[i] = any_color(random);
        if (i && below(random, 5)) image->pixels[i].a = image->pixels[i - 1].a;
    }
    return image;
}

// Upright and on whole pixels as often as not, as in a game.
static inline wf_affine any_placement(wf_random *random, const wf_canvas *canvas) {
    static const double scales[] = {1, 1, 1, -1, 3, 30};
    wf_xy at = {between(random, -8, canvas->width), between(random, -8, canvas->height)};
    if (below(random, 2))
        return wf_affine_place(
            (wf_xy){floor(at.x), floor(at.y)}, below(random, 3) ? 0 : 90,
            (wf_xy){scales[below(random, WF_COUNT(scales))], scales[below(random, 5)]});
    return wf_affine_place(at, below(random, 2) ? 0 : between(random, 0, 360),
                           (wf_xy){between(random, -4, 4), between(random, 0.3, 4)});
}

// A part of the sheet, which is 16 pixels a side or more, or a plain box: two triangles.
static inline void add_any_box(wf_random *random, wf_canvas *canvas, wf_image *sheet) {
    wf_paint paint = {below(random, 4) ? sheet : NULL,
                      below(random, 2) ? WF_WHITE : any_color(random),
                      below(random, 4) ? WF_BLEND_OVER : WF_BLEND_ADD, !below(random, 3)};
    wf_box part = {below(random, 4), below(random, 4), 16 - below(random, 12),
                   16 - below(random, 12)};
    canvas->transform = any_placement(random, canvas);
    if (paint.image)
        wf_canvas_picture(canvas, &paint, part, wf_affine_shift(0, 0));
    else
        wf_canvas_box(canvas, &paint, part);
    if (below(random, 5)) return;
    for (int i = 1; i <= 4; i++)
        canvas->vertices.items[canvas->vertices.count - i].color = any_color(random);
}

static inline void scribble(wf_random *random, wf_canvas *canvas, wf_image *sheet) {
    for (int i = 0; i < 60; i++) {
        if (i % 20 == 19) canvas->clip = wf_box_grown(canvas->clip, -between(random, 0, 9));
        add_any_box(random, canvas, sheet);
        if (i % 6 == 0)
            wf_canvas_circle(canvas, &(wf_paint){.color = any_color(random)}, (wf_xy){0, 0}, 3);
    }
}
