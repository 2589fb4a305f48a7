// Fonts: the built-in one, and a game's BMFont and TrueType files.
#pragma once

#include "media/image.h"

typedef struct wf_font wf_font;

enum { WF_USUAL_FONT_SIZE = 20 }; // Pixels, for a font that scales.

// Start with {.images = those of the game}, which hold the pages of BMFonts.
typedef struct wf_fonts {
    wf_images *images;
    wf_font *built_in;
    wf_font *discs; // The corners of plates.
    wf_map loaded;  // By path. A failure is remembered too.
    wf_arena arena;
} wf_fonts;

wf_font *wf_fonts_built_in(wf_fonts *fonts) __attribute__((returns_nonnull));
wf_font *wf_fonts_get(wf_fonts *fonts, const char *path, wf_error *error); // NULL on failure.
void wf_fonts_free(wf_fonts *fonts);
