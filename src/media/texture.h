// A renderer's copies of images. Each lives until its image is freed or its renderer closes.
#pragma once

#include "media/image.h"

struct SDL_Renderer;
struct SDL_Texture;

typedef struct wf_textures {
    struct SDL_Renderer *renderer;
    WF_ARRAY(struct wf_texture *) all;
} wf_textures;

// As a copy has its pixels, so that smoothing does not mix in the color of transparent ones.
static inline wf_rgba wf_premultiplied(wf_rgba c) {
    if (c.a == 255) return c;
    return (wf_rgba){(uint8_t)((c.r * c.a + 127) / 255), (uint8_t)((c.g * c.a + 127) / 255),
                     (uint8_t)((c.b * c.a + 127) / 255), c.a};
}

// Makes the copy, or brings it up to date. NULL if the renderer cannot hold it.
struct SDL_Texture *wf_textures_get(wf_textures *textures, wf_image *image, bool smooth);
void wf_textures_clear(wf_textures *textures);
void wf_texture_drop(wf_image *image); // Ignores an image that has none.
