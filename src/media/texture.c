#include "media/texture.h"

#include <SDL.h>

typedef struct wf_texture {
    wf_textures *owner;
    int index; // Among the owner's.
    wf_image *image;
    SDL_Texture *handle; // NULL if it could not be made.
    int width, height;
    bool smooth;
    bool fringed; // Its transparent pixels have the colors of their neighbours.
} wf_texture;

void wf_texture_drop(wf_image *image) {
    wf_texture *texture = image->texture;
    if (!texture) return;
    wf_textures *owner = texture->owner;
    wf_texture *last = owner->all.items[--owner->all.count];
    last->index = texture->index;
    owner->all.items[last->index] = last;
    if (texture->handle) SDL_DestroyTexture(texture->handle);
    free(texture);
    image->texture = NULL;
}

void wf_textures_clear(wf_textures *textures) {
    for (int i = textures->all.count - 1; i >= 0; i--)
        wf_texture_drop(textures->all.items[i]->image);
    WF_FREE(&textures->all);
}

static void spread_color(const wf_image *image, int x, int y, wf_rgba *copy) {
    wf_rgba color = image->pixels[y * image->width + x];
    if (!color.a) return;
    color.a = 0;
    for (int row = SDL_max(y - 1, 0); row <= SDL_min(y + 1, image->height - 1); row++)
        for (int column = SDL_max(x - 1, 0); column <= SDL_min(x + 1, image->width - 1); column++)
            if (!copy[row * image->width + column].a) copy[row * image->width + column] = color;
}

// Smoothing mixes in the colors of transparent pixels, which would give a shape a dark rim.
static wf_rgba *fringed_copy(const wf_image *image) {
    size_t size = sizeof(wf_rgba) * (size_t)image->width * (size_t)image->height;
    wf_rgba *copy = memcpy(wf_allocate(size), image->pixels, size);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) spread_color(image, x, y, copy);
    return copy;
}

static void upload(wf_texture *texture) {
    wf_image *image = texture->image;
    wf_rgba *copy = texture->fringed ? fringed_copy(image) : NULL;
    SDL_UpdateTexture(texture->handle, NULL, copy ? copy : image->pixels,
                      image->width * (int)sizeof(wf_rgba));
    free(copy);
    image->texture_revision = image->revision;
}

static wf_texture *add_texture(wf_textures *textures, wf_image *image, bool smooth) {
    wf_texture *texture = image->texture = wf_allocate(sizeof *texture);
    *texture = (wf_texture){textures,
                            textures->all.count,
                            image,
                            .width = image->width,
                            .height = image->height,
                            .fringed = smooth};
    WF_PUSH(&textures->all, texture);
    texture->handle = SDL_CreateTexture(textures->renderer, SDL_PIXELFORMAT_RGBA32,
                                        SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    if (!texture->handle) return texture;
    SDL_SetTextureScaleMode(texture->handle, SDL_ScaleModeNearest);
    upload(texture);
    return texture;
}

SDL_Texture *wf_textures_get(wf_textures *textures, wf_image *image, bool smooth) {
    wf_texture *texture = image->texture;
    if (!texture || texture->owner != textures || texture->width != image->width ||
        texture->height != image->height) {
        wf_texture_drop(image);
        texture = add_texture(textures, image, smooth);
    }
    if (!texture->handle) return NULL;
    if (image->texture_revision != image->revision || (smooth && !texture->fringed)) {
        texture->fringed |= smooth;
        upload(texture);
    }
    if (texture->smooth != smooth) {
        SDL_RenderFlush(textures->renderer); // The mode would also reach what waits to be drawn.
        SDL_SetTextureScaleMode(texture->handle,
                                smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        texture->smooth = smooth;
    }
    return texture->handle;
}
