#include "media/window.h"

#include "media/sdl.h"
#include "media/texture.h"

struct wf_window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    uint32_t renderer_flags;
    wf_textures textures;
    SDL_Event event;
    WF_ARRAY(wf_vertex) vertices; // Of the batch being drawn, in the window's pixels.
};

bool wf_display_open(wf_error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const char *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    if (!wf_sdl_start(SDL_INIT_VIDEO)) {
        wf_fail(error, "there is no display (%s)", SDL_GetError());
    } else {
        // With no display, SDL falls back on a driver that shows nothing.
        const char *driver = SDL_GetCurrentVideoDriver();
        if ((asked && *asked) || !(wf_equal(driver, "offscreen") || wf_equal(driver, "dummy")))
            return true;
        wf_fail(error, "there is no display");
    }
    SDL_Quit();
    return false;
}

void wf_display_close(void) { SDL_Quit(); }

static SDL_Window *create_handle(const wf_window_desc *desc) {
    SDL_Rect room;
    double scale = 1;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0 && room.w > 0 && room.h > 0)
        scale = fmin(1, fmin((double)room.w / desc->width, (double)room.h / desc->height));
    // Hidden, because a renderer may have to make the window again.
    return SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            (int)lround(desc->width * scale), (int)lround(desc->height * scale),
                            SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

wf_window *wf_window_open(const wf_window_desc *desc, wf_error *error) {
    // Naming a renderer in the environment would otherwise turn batching off.
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    sigset_t before = wf_hold_timer_signal();
    SDL_Window *handle = create_handle(desc);
    SDL_Renderer *renderer =
        handle ? SDL_CreateRenderer(handle, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    wf_window *window = NULL;
    if (renderer) {
        SDL_RendererInfo info = {0};
        SDL_GetRendererInfo(renderer, &info);
        window = wf_allocate(sizeof *window);
        *window = (wf_window){handle, renderer, info.flags, .textures.renderer = renderer};
        SDL_ShowWindow(handle);
        if (desc->fullscreen) wf_window_set_fullscreen(window, true);
    } else {
        wf_fail(error, "cannot open a window: %s", SDL_GetError());
        if (handle) SDL_DestroyWindow(handle);
    }
    wf_restore_signals(&before);
    return window;
}

void wf_window_close(wf_window *window) {
    wf_textures_clear(&window->textures);
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->handle);
    WF_FREE(&window->vertices);
    free(window);
}

SDL_Window *wf_window_handle(const wf_window *window) { return window->handle; }

SDL_Renderer *wf_window_renderer(const wf_window *window) { return window->renderer; }

SDL_Texture *wf_window_texture(wf_window *window, wf_image *image, bool smooth) {
    return wf_textures_get(&window->textures, image, smooth);
}

const wf_raw_event *wf_window_poll(wf_window *window) {
    if (!SDL_PollEvent(&window->event)) return NULL;
    if (window->event.type == SDL_RENDER_DEVICE_RESET) wf_textures_clear(&window->textures);
    return &window->event;
}

wf_box wf_window_whole(const wf_window *window) {
    int width = 1, height = 1;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    return (wf_box){0, 0, width, height};
}

double wf_window_density(const wf_window *window) {
    int width = 1;
    SDL_GetWindowSize(window->handle, &width, NULL);
    return wf_window_whole(window).right / width;
}

double wf_window_frame_seconds(const wf_window *window) {
    SDL_DisplayMode mode;
    int display = SDL_GetWindowDisplayIndex(window->handle);
    bool known = SDL_GetDesktopDisplayMode(display, &mode) == 0 && mode.refresh_rate > 0;
    return 1.0 / (known ? mode.refresh_rate : 60);
}

bool wf_window_has_vsync(const wf_window *window) {
    return window->renderer_flags & SDL_RENDERER_PRESENTVSYNC;
}

bool wf_window_visible(const wf_window *window) {
    return !(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

bool wf_window_fullscreen(const wf_window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

void wf_window_set_fullscreen(wf_window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void wf_window_set_title(wf_window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

wf_box wf_letterbox(wf_box room, int width, int height, bool integer_scale) {
    wf_xy space = {room.right - room.left, room.bottom - room.top};
    double scale = fmin(space.x / width, space.y / height);
    if (integer_scale && scale >= 1) scale = floor(scale);
    wf_xy size = {fmax(1, round(width * scale)), fmax(1, round(height * scale))};
    double left = floor(room.left + (space.x - size.x) / 2),
           top = floor(room.top + (space.y - size.y) / 2);
    return (wf_box){left, top, left + size.x, top + size.y};
}

void wf_window_clear(wf_window *window, wf_rgba color) {
    SDL_SetRenderDrawColor(window->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderClear(window->renderer);
}

// A pixel's centre that lies on a line between two pixels of an image takes the later one, as in
// wf_canvas_render, once everything is this much further up and left.
static const float NUDGE = 1.0F / 32;
// Of a pixel of the image: more than a float's error, and too little to see.
static const float MARGIN = 1.0F / 128;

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

// SDL's software renderer cuts the fractions off both kinds of coordinate.
static void round_for_software(const wf_batch *batch, wf_vertex *vertices) {
    for (wf_vertex *vertex = vertices; vertex < vertices + batch->vertex_count; vertex++) {
        vertex->x = roundf(vertex->x);
        vertex->y = roundf(vertex->y);
        if (!batch->image) continue;
        vertex->u = fminf(1, vertex->u + MARGIN / (float)batch->image->width);
        vertex->v = fminf(1, vertex->v + MARGIN / (float)batch->image->height);
    }
}

static const wf_vertex *place_vertices(wf_window *window, const wf_canvas *canvas,
                                       const wf_batch *batch, wf_affine map) {
    const wf_vertex *from = &canvas->vertices.items[batch->first_vertex];
    if (!batch->smooth) map.origin = (wf_xy){map.origin.x - NUDGE, map.origin.y - NUDGE};
    window->vertices.count = 0;
    for (int i = 0; i < batch->vertex_count; i++) {
        wf_xy at = wf_affine_apply(map, (wf_xy){from[i].x, from[i].y});
        WF_PUSH(&window->vertices,
                (wf_vertex){(float)at.x, (float)at.y, from[i].color, from[i].u, from[i].v});
    }
    if (window->renderer_flags & SDL_RENDERER_SOFTWARE)
        round_for_software(batch, window->vertices.items);
    else if (batch->image)
        keep_off_neighbours(batch, from, &canvas->indices.items[batch->first_index],
                            window->vertices.items);
    return window->vertices.items;
}

// False if it holds no pixel.
static bool set_clip(SDL_Renderer *renderer, wf_box box) {
    int left = (int)ceil(box.left - 0.5), top = (int)ceil(box.top - 0.5);
    SDL_Rect clip = {left, top, (int)ceil(box.right - 0.5) - left,
                     (int)ceil(box.bottom - 0.5) - top};
    return !SDL_RectEmpty(&clip) && SDL_RenderSetClipRect(renderer, &clip) == 0;
}

static bool draw_batch(wf_window *window, const wf_canvas *canvas, const wf_batch *batch,
                       wf_affine map, wf_error *error) {
    wf_box clip = wf_box_intersection(batch->clip, wf_canvas_whole(canvas));
    if (!batch->index_count || wf_box_empty(clip) ||
        !set_clip(window->renderer, wf_affine_bounds(map, clip)))
        return true;
    SDL_BlendMode blend = batch->blend == WF_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    SDL_Texture *texture = NULL;
    if (batch->image) {
        texture = wf_window_texture(window, batch->image, batch->smooth);
        if (!texture)
            return wf_fail(error, "an image of %d by %d pixels is too large for this display",
                           batch->image->width, batch->image->height);
        SDL_SetTextureBlendMode(texture, blend);
    } else {
        SDL_SetRenderDrawBlendMode(window->renderer, blend);
    }
    const wf_vertex *first = place_vertices(window, canvas, batch, map);
    int stride = sizeof *first;
    return SDL_RenderGeometryRaw(window->renderer, texture, &first->x, stride,
                                 (const SDL_Color *)&first->color, stride, &first->u, stride,
                                 batch->vertex_count, &canvas->indices.items[batch->first_index],
                                 batch->index_count, sizeof(int)) == 0 ||
           wf_fail(error, "cannot draw: %s", SDL_GetError());
}

bool wf_window_draw(wf_window *window, const wf_canvas *canvas, wf_box area, wf_error *error) {
    wf_affine map = {{(area.right - area.left) / canvas->width, 0},
                     {0, (area.bottom - area.top) / canvas->height},
                     {area.left, area.top}};
    bool whole = true;
    WF_EACH (batch, &canvas->batches) whole &= draw_batch(window, canvas, batch, map, error);
    SDL_RenderSetClipRect(window->renderer, NULL);
    return whole;
}

wf_image *wf_window_capture(wf_window *window) {
    wf_box whole = wf_window_whole(window);
    wf_image *image = wf_image_new((int)whole.right, (int)whole.bottom);
    SDL_RenderReadPixels(window->renderer, NULL, SDL_PIXELFORMAT_RGBA32, image->pixels,
                         image->width * (int)sizeof(wf_rgba));
    return image;
}

void wf_window_present(wf_window *window) { SDL_RenderPresent(window->renderer); }
