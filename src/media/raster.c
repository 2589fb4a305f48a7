#include "media/raster.h"

#include <string.h>

#include "media/spans.h"

typedef struct pixel_box {
    int left, top, right, bottom;
} pixel_box;

// The drawing of one batch.
typedef struct pass {
    wf_image *target;
    wf_affine stretch; // From the canvas to the target.
    int top, bottom;
    const wf_batch *batch;
    pixel_box clip;
    wf_pixel_span sampled, tinted, tints;
} pass;

// A triangle, or an upright box of two, as the target has it.
typedef struct face {
    wf_xy corners[3];
    pixel_box bounds; // Within the clip.
    wf_rgba color;
    bool shaded; // Its corners differ in color, and so these count instead:
    double shade[4], shade_across[4], shade_down[4]; // At the bounds' first pixel, and from there.
    bool smooth;
    wf_sampler sampler; // It has no image if the face is plain.
    wf_texel texel, texel_down;
} face;

static const double CENTRE = 0.5 + WF_TIE_BREAK; // Of a pixel.

static double within(double value, double low, double high) {
    return wf_lesser(wf_greater(value, low), high);
}

static int rounded_up(double value, int low, int high) {
    value = within(value, low, high);
    return (int)value + ((int)value < value);
}

// The first pixel whose centre is not before this. Two faces never share a pixel.
static int first_centre(double coordinate, int low, int high) {
    return rounded_up(coordinate - CENTRE, low, high);
}

static pixel_box pixels_in(wf_box box, pixel_box clip) {
    return (pixel_box){first_centre(box.left, clip.left, clip.right),
                       first_centre(box.top, clip.top, clip.bottom),
                       first_centre(box.right, clip.left, clip.right),
                       first_centre(box.bottom, clip.top, clip.bottom)};
}

static wf_box bounds_of(const wf_xy p[3]) {
    return (wf_box){wf_lesser(wf_lesser(p[0].x, p[1].x), p[2].x),
                    wf_lesser(wf_lesser(p[0].y, p[1].y), p[2].y),
                    wf_greater(wf_greater(p[0].x, p[1].x), p[2].x),
                    wf_greater(wf_greater(p[0].y, p[1].y), p[2].y)};
}

static wf_affine spanned_by(const wf_xy p[3]) {
    return (wf_affine){
        {p[1].x - p[0].x, p[1].y - p[0].y}, {p[2].x - p[0].x, p[2].y - p[0].y}, p[0]};
}

static bool same_color(wf_rgba a, wf_rgba b) { return !memcmp(&a, &b, sizeof a); }

// `weights` goes from pixels past the bounds' first to the shares of the second and third corners.
static void set_shades(face *f, const wf_vertex *const vertices[3], wf_affine weights) {
    uint8_t levels[3][4];
    for (int i = 0; i < 3; i++) memcpy(levels[i], &vertices[i]->color, sizeof levels[i]);
    for (int part = 0; part < 4; part++) {
        int second = levels[1][part] - levels[0][part], third = levels[2][part] - levels[0][part];
        f->shade[part] = levels[0][part] + second * weights.origin.x + third * weights.origin.y;
        f->shade_across[part] = second * weights.across.x + third * weights.across.y;
        f->shade_down[part] = second * weights.down.x + third * weights.down.y;
    }
}

static wf_texel texel_of(wf_xy place, double most) {
    return (wf_texel){(int64_t)(within(place.x, -most, most) * (1 << WF_TEXEL_BITS)),
                      (int64_t)(within(place.y, -most, most) * (1 << WF_TEXEL_BITS))};
}

// Of a pixel of the image: more than a float's error, and too little to see.
static const double MARGIN = 0x1p-8;

// So that smoothing would change nothing.
static bool lies_pixel_on_pixel(const wf_xy corners[3], const wf_xy texels[3]) {
    wf_xy shift = {round(texels[0].x - corners[0].x), round(texels[0].y - corners[0].y)};
    for (int i = 0; i < 3; i++)
        if (!(fabs(texels[i].x - corners[i].x - shift.x) < MARGIN / 4 &&
              fabs(texels[i].y - corners[i].y - shift.y) < MARGIN / 4))
            return false;
    return true;
}

// Rounding must not show the next tile of a sheet along an edge.
static void keep_off_neighbours(wf_sampler *s, wf_box part) {
    s->left = (int)within(part.left + MARGIN, 0, s->right);
    s->top = (int)within(part.top + MARGIN, 0, s->bottom);
    s->right = rounded_up(part.right - MARGIN - 1, s->left, s->right);
    s->bottom = rounded_up(part.bottom - MARGIN - 1, s->top, s->bottom);
}

// A span of the face's picture, from so many pixels past its bounds' first.
static const wf_rgba *sample(wf_pixel_span *room, const face *f, int count, int across, int down) {
    wf_texel at = {f->texel.x + across * f->sampler.step.x + down * f->texel_down.x,
                   f->texel.y + across * f->sampler.step.y + down * f->texel_down.y};
    if (!f->smooth) return wf_span_sample(room, count, &f->sampler, at);
    wf_span_sample_smoothly(room, count, &f->sampler, at);
    return room->pixels;
}

// Whether it shows one white spot of its image, which is how ImGui draws what is plain.
static bool is_blank(const face *f) {
    if (f->sampler.step.x || f->sampler.step.y || f->texel_down.x || f->texel_down.y) return false;
    wf_pixel_span spot;
    return same_color(*sample(&spot, f, 1, 0, 0), WF_WHITE);
}

static void set_picture(face *f, const wf_batch *batch, const wf_vertex *const vertices[3],
                        wf_affine weights) {
    // Past what a face that can be seen needs, and safe to add up across the largest image.
    static const double LONGEST_STEP = 0x1p18, FURTHEST = 0x1p33;
    const wf_image *image = batch->image;
    wf_xy texels[3];
    for (int i = 0; i < 3; i++)
        texels[i] =
            (wf_xy){(double)vertices[i]->u * image->width, (double)vertices[i]->v * image->height};
    wf_affine to_image = wf_affine_compose(spanned_by(texels), weights);
    f->sampler = (wf_sampler){image, .right = image->width - 1, .bottom = image->height - 1,
                              .step = texel_of(to_image.across, LONGEST_STEP)};
    f->smooth = batch->smooth && !lies_pixel_on_pixel(f->corners, texels);
    if (!f->smooth) keep_off_neighbours(&f->sampler, bounds_of(texels));
    f->texel = texel_of(to_image.origin, FURTHEST);
    f->texel_down = texel_of(to_image.down, LONGEST_STEP);
    if (is_blank(f)) f->sampler.image = NULL;
}

// False if none of it is in the pass's rows.
static bool make_face(const pass *p, const wf_vertex *const vertices[3], face *f) {
    for (int i = 0; i < 3; i++)
        f->corners[i] = wf_affine_apply(p->stretch, (wf_xy){vertices[i]->x, vertices[i]->y});
    pixel_box bounds = f->bounds = pixels_in(bounds_of(f->corners), p->clip);
    wf_affine weights;
    if (bounds.left == bounds.right || bounds.top >= p->bottom || bounds.bottom <= p->top ||
        !wf_affine_invert(spanned_by(f->corners), &weights))
        return false;
    weights.origin = wf_affine_apply(weights, (wf_xy){bounds.left + CENTRE, bounds.top + CENTRE});
    f->color = vertices[0]->color;
    f->shaded =
        !same_color(f->color, vertices[1]->color) || !same_color(f->color, vertices[2]->color);
    if (f->shaded) set_shades(f, vertices, weights);
    f->sampler.image = NULL;
    if (p->batch->image) set_picture(f, p->batch, vertices, weights);
    return true;
}

// Unless the face is shaded, the pass's tints must hold its color.
static const wf_rgba *colors_at(pass *p, const face *f, int x, int y, int count) {
    int across = x - f->bounds.left, down = y - f->bounds.top;
    if (f->shaded) {
        double first[4];
        for (int i = 0; i < 4; i++)
            first[i] = f->shade[i] + across * f->shade_across[i] + down * f->shade_down[i];
        wf_span_shade(&p->tints, count, first, f->shade_across);
    }
    if (!f->sampler.image) return p->tints.pixels;
    const wf_rgba *pixels = sample(&p->sampled, f, count, across, down);
    if (!f->shaded && same_color(f->color, WF_WHITE)) return pixels;
    wf_span_tint(&p->tinted, count, pixels, &p->tints);
    return p->tinted.pixels;
}

static int span_length(int left, int right) {
    return right - left < WF_SPAN_LENGTH ? right - left : WF_SPAN_LENGTH;
}

static void put(const pass *p, int x, int y, const wf_rgba *colors, int count) {
    wf_span_blend(&p->target->pixels[(size_t)y * (size_t)p->target->width + (size_t)x], colors,
                  count, p->batch->blend);
}

// Whether a row of a box has the colors of the one above, as in pixel art that is enlarged.
static bool repeats_row(const face *f, int y) {
    if (!f->sampler.image) return true;
    int64_t texel_y = f->texel.y + (y - f->bounds.top) * f->texel_down.y;
    return !f->smooth && !f->texel_down.x && !f->sampler.step.y &&
           texel_y >> WF_TEXEL_BITS == (texel_y - f->texel_down.y) >> WF_TEXEL_BITS;
}

static void fill_box(pass *p, const face *f, int top, int bottom) {
    for (int x = f->bounds.left; x < f->bounds.right; x += WF_SPAN_LENGTH) {
        int count = span_length(x, f->bounds.right);
        const wf_rgba *colors = NULL;
        for (int y = top; y < bottom; y++) {
            if (!colors || !repeats_row(f, y)) colors = colors_at(p, f, x, y, count);
            put(p, x, y, colors, count);
        }
    }
}

static void fill_triangle_row(pass *p, const face *f, int y) {
    double centre = y + CENTRE, left = INFINITY, right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        wf_xy a = f->corners[i], b = f->corners[(i + 1) % 3], top = a.y < b.y ? a : b,
              bottom = a.y < b.y ? b : a;
        if (centre < top.y || centre >= bottom.y) continue;
        double x = top.x + (bottom.x - top.x) * (centre - top.y) / (bottom.y - top.y);
        left = wf_lesser(left, x);
        right = wf_greater(right, x);
    }
    int end = first_centre(right, f->bounds.left, f->bounds.right);
    for (int x = first_centre(left, f->bounds.left, f->bounds.right); x < end; x += WF_SPAN_LENGTH)
        put(p, x, y, colors_at(p, f, x, y, span_length(x, end)), span_length(x, end));
}

static void fill(pass *p, const wf_vertex *const vertices[3], bool is_box) {
    face f;
    if (!make_face(p, vertices, &f)) return;
    wf_span_fill(&p->tints, span_length(f.bounds.left, f.bounds.right), f.color);
    int top = f.bounds.top > p->top ? f.bounds.top : p->top,
        bottom = f.bounds.bottom < p->bottom ? f.bounds.bottom : p->bottom;
    if (is_box)
        fill_box(p, &f, top, bottom);
    else
        for (int y = top; y < bottom; y++) fill_triangle_row(p, &f, y);
}

static bool squares_off(float corner, float side, float other_side, float opposite) {
    return (corner == side && opposite == other_side) || (corner == other_side && opposite == side);
}

// Whether two triangles are an upright box of one color, in the canvas's order or in ImGui's.
static bool is_box(const wf_vertex *vertices, const int indices[6]) {
    int first = indices[3] == indices[0]; // The corner that the second triangle lacks.
    const int *shared = first ? (int[]){indices[0], indices[2]} : (int[]){indices[2], indices[1]};
    if (indices[3] != shared[0] || indices[4] != shared[1]) return false;
    const wf_vertex *a = &vertices[indices[first]], *b = &vertices[shared[0]],
                    *c = &vertices[shared[1]], *d = &vertices[indices[5]];
    return squares_off(a->x, b->x, c->x, d->x) && squares_off(a->y, b->y, c->y, d->y) &&
           squares_off(a->u, b->u, c->u, d->u) && squares_off(a->v, b->v, c->v, d->v) &&
           same_color(a->color, b->color) && same_color(a->color, c->color) &&
           same_color(a->color, d->color);
}

static void draw_batch(pass *p, const wf_vertex *vertices, const int *indices) {
    // The pass's rows, on the canvas.
    double top = (p->top - p->stretch.origin.y) / p->stretch.down.y,
           bottom = (p->bottom - p->stretch.origin.y) / p->stretch.down.y;
    for (int i = 0, count = p->batch->index_count; i + 2 < count; i += 3) {
        const wf_vertex *a = &vertices[indices[i]], *b = &vertices[indices[i + 1]],
                        *c = &vertices[indices[i + 2]];
        if (wf_greater(wf_greater(a->y, b->y), c->y) < top ||
            wf_lesser(wf_lesser(a->y, b->y), c->y) > bottom)
            continue;
        bool box = i + 5 < count && is_box(vertices, &indices[i]);
        fill(p, (const wf_vertex *[]){a, b, c}, box);
        if (box) i += 3;
    }
}

void wf_raster_draw(const wf_canvas *canvas, wf_box area, wf_image *target, int top, int bottom) {
    pass p = {target, wf_canvas_stretch(canvas, area), .top = top, .bottom = bottom};
    WF_EACH (batch, &canvas->batches) {
        wf_box clip = wf_box_intersection(batch->clip, wf_canvas_whole(canvas));
        if (!batch->index_count || wf_box_empty(clip)) continue;
        p.batch = batch;
        p.clip = pixels_in(wf_affine_bounds(p.stretch, clip),
                           (pixel_box){0, 0, target->width, target->height});
        if (p.clip.top < bottom && p.clip.bottom > top)
            draw_batch(&p, &canvas->vertices.items[batch->first_vertex],
                       &canvas->indices.items[batch->first_index]);
    }
}

void wf_canvas_render(const wf_canvas *canvas, wf_image *target) {
    wf_raster_draw(canvas, wf_canvas_whole(canvas), target, 0, target->height);
}

bool wf_canvas_save(const wf_canvas *canvas, const char *file, wf_error *error) {
    wf_image *image = wf_image_new(canvas->width, canvas->height);
    wf_canvas_render(canvas, image);
    bool saved = wf_image_save(image, file, error);
    wf_image_free(image);
    return saved;
}
