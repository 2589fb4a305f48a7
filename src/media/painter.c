#include "media/painter.h"

#include <SDL.h>

// A pixel's centre that lies on a line between two pixels of an image takes the later one, as in
// wf_canvas_render, once everything is this much further up and left.
static const float NUDGE = 1.0F / 32;
// Of a pixel of the image: more than a float's error, and too little to see.
static const float MARGIN = 1.0F / 128;

// What lies on the window's edge stays there, or the driver would have to clip it.
static double nudged(double coordinate) { return coordinate == 0 ? 0 : coordinate - NUDGE; }

static float toward_middle(float own, float other, float another, float margin) {
    if (own < other || own < another) return own > other || own > another ? own : own + margin;
    return own > other || own > another ? own - margin : own;
}

// At an odd scale, rounding would now and then show the next tile of a sheet along an edge.
static void keep_off_neighbours(const wf_batch *batch, const wf_vertex *from, const int *indices,
                                wf_vertex *to) {
    float across = MARGIN / (float)batch->image->width, down = MARGIN / (float)batch->image->height;
    for (int i = 0; i + 2 < batch->index_count; i += 3) {
        for (int corner = 0; corner < 3; corner++) {
            int own = indices[i + corner];
            const wf_vertex *other = &from[indices[i + (corner + 1) % 3]],
                            *another = &from[indices[i + (corner + 2) % 3]];
            to[own].u = toward_middle(from[own].u, other->u, another->u, across);
            to[own].v = toward_middle(from[own].v, other->v, another->v, down);
        }
    }
}

static const wf_vertex *place_vertices(wf_painter *painter, const wf_canvas *canvas,
                                       const wf_batch *batch, wf_affine map) {
    const wf_vertex *from = &canvas->vertices.items[batch->first_vertex];
    painter->vertices.count = 0;
    for (int i = 0; i < batch->vertex_count; i++) {
        wf_xy at = wf_affine_apply(map, (wf_xy){from[i].x, from[i].y});
        if (!batch->smooth) at = (wf_xy){nudged(at.x), nudged(at.y)};
        // The software renderer would cut the fractions off.
        if (painter->is_software) at = (wf_xy){round(at.x), round(at.y)};
        WF_PUSH(&painter->vertices,
                (wf_vertex){(float)at.x, (float)at.y, from[i].color, from[i].u, from[i].v});
    }
    if (batch->image && !painter->is_software)
        keep_off_neighbours(batch, from, &canvas->indices.items[batch->first_index],
                            painter->vertices.items);
    return painter->vertices.items;
}

typedef struct mesh {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    const wf_batch *batch;
    const wf_vertex *vertices;
} mesh;

static bool draw_triangles(const mesh *m, const int *indices, int index_count) {
    const wf_vertex *first = m->vertices;
    int stride = sizeof *first;
    return SDL_RenderGeometryRaw(m->renderer, m->texture, &first->x, stride,
                                 (const SDL_Color *)&first->color, stride, &first->u, stride,
                                 m->batch->vertex_count, indices, index_count, sizeof(int)) == 0;
}

static SDL_Rect rect_between(float x, float y, float other_x, float other_y) {
    int left = (int)lroundf(fminf(x, other_x)), top = (int)lroundf(fminf(y, other_y));
    return (SDL_Rect){left, top, (int)lroundf(fmaxf(x, other_x)) - left,
                      (int)lroundf(fmaxf(y, other_y)) - top};
}

// False unless these six indices are an upright picture, as wf_canvas_picture makes them.
static bool copy_picture(const mesh *m, const int *indices) {
    const wf_vertex *a = &m->vertices[indices[0]], *b = &m->vertices[indices[1]],
                    *c = &m->vertices[indices[2]], *d = &m->vertices[indices[5]];
    if (indices[3] != indices[2] || indices[4] != indices[1] || a->y != b->y || a->x != c->x ||
        d->x != b->x || d->y != c->y || a->v != b->v || a->u != c->u)
        return false;
    float width = (float)m->batch->image->width, height = (float)m->batch->image->height;
    SDL_Rect from = rect_between(a->u * width, a->v * height, d->u * width, d->v * height),
             to = rect_between(a->x, a->y, d->x, d->y);
    int flips = ((a->x > d->x) != (a->u > d->u) ? SDL_FLIP_HORIZONTAL : 0) |
                ((a->y > d->y) != (a->v > d->v) ? SDL_FLIP_VERTICAL : 0);
    SDL_Rect clip, shown = {0};
    SDL_RenderGetClipRect(m->renderer, &clip);
    SDL_IntersectRect(&to, &clip, &shown);
    // SDL clips a scaled copy to whole pixels of the picture, which leaves gaps.
    bool is_scaled = from.w != to.w || from.h != to.h;
    if (SDL_RectEmpty(&from) || (is_scaled && !SDL_RectEquals(&to, &shown))) return false;
    SDL_SetTextureColorMod(m->texture, a->color.r, a->color.g, a->color.b);
    SDL_SetTextureAlphaMod(m->texture, a->color.a);
    return SDL_RenderCopyEx(m->renderer, m->texture, &from, &to, 0, NULL,
                            (SDL_RendererFlip)flips) == 0;
}

// SDL's software triangles are slow, and lose a picture's last row and column.
static bool draw_in_software(const mesh *m, const int *indices) {
    bool whole = true;
    for (int i = 0, count = m->batch->index_count; i < count; i += 6) {
        int some = SDL_min(6, count - i);
        if (some == 6 && copy_picture(m, &indices[i])) continue;
        // SDL checks each vertex that it is given, so it gets only these.
        wf_vertex corners[6];
        for (int corner = 0; corner < some; corner++)
            corners[corner] = m->vertices[indices[i + corner]];
        whole &= draw_triangles(
            &(mesh){m->renderer, m->texture, &(wf_batch){.vertex_count = some}, corners}, NULL, 0);
    }
    return whole;
}

// False if it holds no pixel.
static bool set_clip(SDL_Renderer *renderer, wf_box box) {
    int left = (int)ceil(box.left - 0.5), top = (int)ceil(box.top - 0.5);
    SDL_Rect clip = {left, top, (int)ceil(box.right - 0.5) - left,
                     (int)ceil(box.bottom - 0.5) - top};
    return !SDL_RectEmpty(&clip) && SDL_RenderSetClipRect(renderer, &clip) == 0;
}

static bool draw_batch(wf_painter *painter, const wf_canvas *canvas, const wf_batch *batch,
                       wf_affine map, wf_error *error) {
    wf_box clip = wf_box_intersection(batch->clip, wf_canvas_whole(canvas));
    if (!batch->index_count || wf_box_empty(clip) ||
        !set_clip(painter->textures.renderer, wf_affine_bounds(map, clip)))
        return true;
    SDL_BlendMode blend = batch->blend == WF_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    SDL_Texture *texture = NULL;
    if (batch->image) {
        texture = wf_textures_get(&painter->textures, batch->image, batch->smooth);
        if (!texture)
            return wf_fail(error, "an image of %d by %d pixels is too large for this display",
                           batch->image->width, batch->image->height);
        SDL_SetTextureBlendMode(texture, blend);
    } else {
        SDL_SetRenderDrawBlendMode(painter->textures.renderer, blend);
    }
    mesh m = {painter->textures.renderer, texture, batch,
              place_vertices(painter, canvas, batch, map)};
    const int *indices = &canvas->indices.items[batch->first_index];
    bool drawn = texture && painter->is_software ? draw_in_software(&m, indices)
                                                 : draw_triangles(&m, indices, batch->index_count);
    return drawn || wf_fail(error, "cannot draw: %s", SDL_GetError());
}

bool wf_painter_draw(wf_painter *painter, const wf_canvas *canvas, wf_box area, wf_error *error) {
    wf_affine map = {{(area.right - area.left) / canvas->width, 0},
                     {0, (area.bottom - area.top) / canvas->height},
                     {area.left, area.top}};
    bool whole = true;
    WF_EACH (batch, &canvas->batches) whole &= draw_batch(painter, canvas, batch, map, error);
    SDL_RenderSetClipRect(painter->textures.renderer, NULL);
    return whole;
}

void wf_painter_free(wf_painter *painter) {
    wf_textures_clear(&painter->textures);
    WF_FREE(&painter->vertices);
}
