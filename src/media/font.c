#include "media/font.h"

#include "base/file_format.h"
#include "base/files.h"
#include "media/font_face.h"

typedef struct outcome {
    wf_font *font;
    const char *failure;
} outcome;

wf_font *wf_fonts_built_in(wf_fonts *fonts) {
    wf_heap *outer = wf_heap_use(NULL);
    if (!fonts->built_in) fonts->built_in = wf_stroke_font_new();
    wf_heap_use(outer);
    return fonts->built_in;
}

static wf_font *load(wf_images *images, const char *path, wf_error *error) {
    wf_text bytes = {0};
    wf_font *font = NULL;
    if (wf_file_read(images->root, path, &bytes, error)) {
        wf_error misfit;
        wf_file_format format = wf_file_format_of(&bytes, path, WF_USE_FONT, &misfit);
        font = format == WF_FORMAT_TRUETYPE ? wf_truetype_font_new(&bytes, path, error)
                                            : wf_bitmap_font_new(&bytes, path, images, error);
        if (!font && format == WF_FORMAT_UNSUITABLE) *error = misfit;
    }
    wf_text_free(&bytes);
    return font;
}

wf_font *wf_fonts_get(wf_fonts *fonts, const char *path, wf_error *error) {
    outcome *known = wf_map_get(&fonts->loaded, path);
    if (!known) {
        wf_heap *outer = wf_heap_use(NULL); // Content is no part of a simulation.
        known = WF_NEW(&fonts->arena, outcome, 1);
        known->font = load(fonts->images, path, error);
        if (!known->font) known->failure = wf_arena_copy(&fonts->arena, error->text);
        wf_map_set(&fonts->loaded, wf_arena_copy(&fonts->arena, path), known);
        wf_heap_use(outer);
    }
    if (!known->font) wf_fail(error, "%s", known->failure);
    return known->font;
}

static void free_font(wf_font *font) {
    if (!font) return;
    if (font->kind->release) font->kind->release(font);
    wf_atlas_free(font->atlas);
    wf_free(font);
}

void wf_fonts_free(wf_fonts *fonts) {
    WF_EACH (entry, &fonts->loaded.entries) free_font(((outcome *)entry->value)->font);
    free_font(fonts->built_in);
    free_font(fonts->discs);
    wf_map_free(&fonts->loaded);
    wf_arena_free(&fonts->arena);
}
