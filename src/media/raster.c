// A draw list into pixels. SDL's software renderer would not do: it rounds corners to whole
// pixels, and darkens what it blends onto a transparent target.
#include <string.h>

#include "media/canvas.h"

typedef struct triangle {
    const wf_batch *batch;
    wf_rgba colors[3];
    bool shaded;          // Its corners differ in color.
    wf_affine to_weights; // From the target's pixels to those of its second and third corners.
    wf_affine to_image;
} triangle;

static int clamp_index(double index, int count) {
    return index > 0 ? index < count ? (int)index : count - 1 : 0;
}

static wf_rgba pixel_at(const wf_image *image, double x, double y) {
    return image->pixels[(size_t)clamp_index(y, image->height) * (size_t)image->width +
                         (size_t)clamp_index(x, image->width)];
}

// Weighted by alpha, so that the color of a transparent neighbour does not bleed in.
static wf_rgba smooth_pixel_at(const wf_image *image, wf_xy at) {
    double left = floor(at.x - 0.5), top = floor(at.y - 0.5), sum[4] = {0};
    for (int i = 0; i < 4; i++) {
        double x = left + (i & 1), y = top + (i >> 1);
        wf_rgba pixel = pixel_at(image, x, y);
        double weight = (1 - fabs(at.x - 0.5 - x)) * (1 - fabs(at.y - 0.5 - y)) * pixel.a / 255;
        sum[0] += pixel.r * weight;
        sum[1] += pixel.g * weight;
        sum[2] += pixel.b * weight;
        sum[3] += weight;
    }
    for (int i = 0; i < 3; i++) sum[i] /= 255 * sum[3];
    return wf_rgba_of(sum);
}

static uint8_t times(int a, int b) { return (uint8_t)((a * b + 127) / 255); }

static uint8_t added(int below, int above, int alpha) {
    int sum = below + times(above, alpha);
    return (uint8_t)(sum < 255 ? sum : 255);
}

static wf_rgba blended(wf_rgba below, wf_rgba above, wf_blend blend) {
    if (!above.a) return below;
    if (!below.a || (above.a == 255 && blend == WF_BLEND_OVER)) return above;
    int shown = above.a * 255, kept = below.a * (255 - above.a), all = shown + kept;
    uint8_t alpha = (uint8_t)((all + 127) / 255);
    if (blend == WF_BLEND_ADD)
        return (wf_rgba){added(below.r, above.r, above.a), added(below.g, above.g, above.a),
                         added(below.b, above.b, above.a), alpha};
    return (wf_rgba){(uint8_t)((above.r * shown + below.r * kept + all / 2) / all),
                     (uint8_t)((above.g * shown + below.g * kept + all / 2) / all),
                     (uint8_t)((above.b * shown + below.b * kept + all / 2) / all), alpha};
}

static wf_rgba tint_at(const triangle *t, int x, int y) {
    if (!t->shaded) return t->colors[0];
    wf_xy later = wf_affine_apply(t->to_weights, (wf_xy){x + 0.5, y + 0.5});
    double weights[] = {1 - later.x - later.y, later.x, later.y}, sum[4] = {0};
    for (int i = 0; i < 3; i++) {
        const uint8_t parts[] = {t->colors[i].r, t->colors[i].g, t->colors[i].b, t->colors[i].a};
        for (int part = 0; part < 4; part++) sum[part] += parts[part] * weights[i] / 255;
    }
    return wf_rgba_of(sum);
}

static wf_rgba color_at(const triangle *t, int x, int y) {
    const wf_image *image = t->batch->image;
    wf_rgba tint = tint_at(t, x, y);
    if (!image) return tint;
    wf_xy at = wf_affine_apply(t->to_image, (wf_xy){x + 0.5, y + 0.5});
    // A centre that falls on the line between two pixels takes the later, whatever the rounding.
    wf_rgba pixel = t->batch->smooth ? smooth_pixel_at(image, at)
                                     : pixel_at(image, at.x + 0x1p-8, at.y + 0x1p-8);
    return (wf_rgba){times(pixel.r, tint.r), times(pixel.g, tint.g), times(pixel.b, tint.b),
                     times(pixel.a, tint.a)};
}

static wf_affine spanned_by(wf_xy a, wf_xy b, wf_xy c) {
    return (wf_affine){{b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y}, a};
}

// The first pixel whose centre is not before this. Two triangles never share a pixel.
static int first_centre(double coordinate) { return (int)ceil(coordinate - 0.5); }

static void fill_row(const triangle *t, const wf_xy corners[3], int y, wf_box clip,
                     wf_image *target) {
    double centre = y + 0.5, left = clip.right, right = clip.left;
    for (int i = 0; i < 3; i++) {
        wf_xy a = corners[i], b = corners[(i + 1) % 3], top = a.y < b.y ? a : b,
              bottom = a.y < b.y ? b : a;
        if (centre < top.y || centre >= bottom.y) continue;
        double x = top.x + (bottom.x - top.x) * (centre - top.y) / (bottom.y - top.y);
        left = fmin(left, x);
        right = fmax(right, x);
    }
    wf_rgba *row = &target->pixels[(size_t)y * (size_t)target->width];
    for (int x = first_centre(fmax(left, clip.left)), end = first_centre(fmin(right, clip.right));
         x < end; x++)
        row[x] = blended(row[x], color_at(t, x, y), t->batch->blend);
}

static void fill(const wf_batch *batch, const wf_vertex *vertices, const int *indices, wf_box clip,
                 wf_image *target) {
    wf_xy corners[3], texels[3] = {0};
    triangle t = {.batch = batch};
    for (int i = 0; i < 3; i++) {
        const wf_vertex *vertex = &vertices[indices[i]];
        corners[i] = (wf_xy){vertex->x, vertex->y};
        t.colors[i] = vertex->color;
        t.shaded |= memcmp(&t.colors[i], &t.colors[0], sizeof(wf_rgba)) != 0;
        if (batch->image)
            texels[i] = (wf_xy){(double)vertex->u * batch->image->width,
                                (double)vertex->v * batch->image->height};
    }
    if (!wf_affine_invert(spanned_by(corners[0], corners[1], corners[2]), &t.to_weights)) return;
    t.to_image = wf_affine_compose(spanned_by(texels[0], texels[1], texels[2]), t.to_weights);
    double top = fmin(fmin(corners[0].y, corners[1].y), corners[2].y),
           bottom = fmax(fmax(corners[0].y, corners[1].y), corners[2].y);
    for (int y = first_centre(fmax(top, clip.top)), end = first_centre(fmin(bottom, clip.bottom));
         y < end; y++)
        fill_row(&t, corners, y, clip, target);
}

void wf_canvas_render(const wf_canvas *canvas, wf_image *target) {
    WF_EACH (batch, &canvas->batches) {
        wf_box clip =
            wf_box_intersection(batch->clip, (wf_box){0, 0, target->width, target->height});
        for (int i = 0; i + 2 < batch->index_count && !wf_box_empty(clip); i += 3)
            fill(batch, &canvas->vertices.items[batch->first_vertex],
                 &canvas->indices.items[batch->first_index + i], clip, target);
    }
}

bool wf_canvas_save(const wf_canvas *canvas, const char *file, wf_error *error) {
    wf_image *image = wf_image_new(canvas->width, canvas->height);
    wf_canvas_render(canvas, image);
    bool saved = wf_image_save(image, file, error);
    wf_image_free(image);
    return saved;
}
