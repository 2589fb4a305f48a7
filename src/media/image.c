#include "media/image.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "media/texture.h"

wf_image *wf_image_new(int width, int height) {
    wf_image *image = wf_allocate(sizeof *image);
    *image = (wf_image){.width = width,
                        .height = height,
                        .pixels = wf_allocate(sizeof(wf_rgba) * (size_t)width * (size_t)height)};
    return image;
}

void wf_image_free(wf_image *image) {
    if (!image) return;
    wf_texture_drop(image);
    free(image->pixels);
    free(image);
}

// stb_image takes almost anything for a TGA, which has no signature.
static bool has_signature(const wf_text *bytes) {
    static const char *const signatures[] = {"\x89PNG", "\xFF\xD8\xFF", "BM", "GIF8"};
    for (int i = 0; i < WF_COUNT(signatures); i++)
        if (strncmp(wf_text_string(bytes), signatures[i], strlen(signatures[i])) == 0) return true;
    return false;
}

wf_image *wf_image_decode(const wf_text *bytes, const char *path, wf_error *error) {
    const stbi_uc *data = (const stbi_uc *)bytes->bytes;
    int length = (int)bytes->length, width = 0, height = 0;
    if (!has_signature(bytes)) {
        wf_fail(error, "\"%s\" is not a PNG, JPEG, BMP or GIF image", path);
        return NULL;
    }
    bool measured = stbi_info_from_memory(data, length, &width, &height, NULL);
    if (measured && (width > WF_MAX_IMAGE_SIDE || abs(height) > WF_MAX_IMAGE_SIDE)) {
        wf_fail(error, "\"%s\" is %d by %d, past the limit of %d pixels a side", path, width,
                height, WF_MAX_IMAGE_SIDE);
        return NULL;
    }
    stbi_uc *pixels =
        measured ? stbi_load_from_memory(data, length, &width, &height, NULL, 4) : NULL;
    if (!pixels) {
        wf_fail(error, "\"%s\" is truncated or damaged, or past the limit of %d pixels a side",
                path, WF_MAX_IMAGE_SIDE);
        return NULL;
    }
    wf_image *image = wf_allocate(sizeof *image);
    *image = (wf_image){.width = width, .height = height, .pixels = (wf_rgba *)pixels};
    return image;
}

static void append(void *text, void *bytes, int length) {
    wf_text_add_bytes(text, bytes, (size_t)length);
}

bool wf_image_save(const wf_image *image, const char *file, wf_error *error) {
    wf_text png = {0};
    bool saved =
        stbi_write_png_to_func(append, &png, image->width, image->height, 4, image->pixels, 0)
            ? wf_file_replace(file, png.bytes, png.length, error)
            : wf_fail(error, "cannot write \"%s\": out of memory", file);
    wf_text_free(&png);
    return saved;
}

typedef struct outcome {
    wf_image *image;
    const char *failure;
} outcome;

wf_image *wf_images_get(wf_images *images, const char *path, wf_error *error) {
    outcome *known = wf_map_get(&images->loaded, path);
    if (!known) {
        wf_text bytes = {0};
        known = WF_NEW(&images->arena, outcome, 1);
        if (wf_file_read(images->root, path, &bytes, error))
            known->image = wf_image_decode(&bytes, path, error);
        if (!known->image) known->failure = wf_arena_copy(&images->arena, error->text);
        wf_map_set(&images->loaded, wf_arena_copy(&images->arena, path), known);
        wf_text_free(&bytes);
    }
    if (!known->image) wf_fail(error, "%s", known->failure);
    return known->image;
}

void wf_images_free(wf_images *images) {
    WF_EACH (entry, &images->loaded.entries) wf_image_free(((outcome *)entry->value)->image);
    wf_map_free(&images->loaded);
    wf_arena_free(&images->arena);
}
