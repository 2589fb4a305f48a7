#include "media/texture.h"

#include <SDL.h>

typedef struct wf_texture {
    wf_textures *owner;
    int index; // Among the owner's.
    wf_image *image;
    SDL_Texture *handle; // NULL if it could not be made.
    int width, height;
    bool smooth;
} wf_texture;

void wf_texture_drop(wf_image *image) {
    wf_texture *texture = image->texture;
    if (!texture) return;
    wf_textures *owner = texture->owner;
    wf_texture *last = owner->all.items[--owner->all.count];
    last->index = texture->index;
    owner->all.items[last->index] = last;
    if (texture->handle) SDL_DestroyTexture(texture->handle);
    wf_free(texture);
    image->texture = NULL;
}

void wf_textures_clear(wf_textures *textures) {
    for (int i = textures->all.count - 1; i >= 0; i--)
        wf_texture_drop(textures->all.items[i]->image);
    WF_FREE(&textures->all);
}

static void upload(wf_texture *texture) {
    wf_image *image = texture->image;
    size_t count = (size_t)image->width * (size_t)image->height;
    wf_rgba *copy = wf_allocate(count * sizeof *copy);
    for (size_t i = 0; i < count; i++) copy[i] = wf_premultiplied(image->pixels[i]);
    SDL_UpdateTexture(texture->handle, NULL, copy, image->width * (int)sizeof *copy);
    wf_free(copy);
    image->texture_revision = image->revision;
}

static wf_texture *add_texture(wf_textures *textures, wf_image *image) {
    wf_texture *texture = image->texture = wf_allocate(sizeof *texture);
    *texture = (wf_texture){textures, textures->all.count, image, .width = image->width,
                            .height = image->height};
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
        texture = add_texture(textures, image);
    }
    if (!texture->handle) return NULL;
    if (image->texture_revision != image->revision) upload(texture);
    if (texture->smooth != smooth) {
        SDL_RenderFlush(textures->renderer); // The mode would also reach what waits to be drawn.
        SDL_SetTextureScaleMode(texture->handle,
                                smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        texture->smooth = smooth;
    }
    return texture->handle;
}
