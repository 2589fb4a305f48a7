// Fonts: the built-in one, and a game's BMFont and TrueType files.
#pragma once

#include "media/picture.h"

typedef struct wf_font wf_font;

enum { WF_USUAL_FONT_SIZE = 20 }; // Pixels, for a font that scales.

// Start with {.images = those of the game}, which hold the pages of BMFonts.
typedef struct wf_fonts {
    wf_images *images;
    const wf_strings *listed; // The paths of the game's fonts. May be NULL.
    // Finds what an icon in a text names. May be NULL.
    bool (*find_icon)(void *user, const char *name, wf_picture *picture, wf_error *error);
    void *user;

    WF_ARRAY(wf_font *) fallbacks; // Those of them that load, and then the built-in ones.
    wf_font *built_in;
    wf_map loaded; // By path. A failure is remembered too.
    wf_arena arena;
    struct wf_passages *passages; // Texts that have been laid out.
    struct wf_atlas *discs;       // The corners of plates.
} wf_fonts;

// A character that a font lacks is taken from the game's, and then from the built-in one.
wf_font *wf_fonts_default(wf_fonts *fonts) __attribute__((returns_nonnull)); // The first of those.
wf_font *wf_fonts_built_in(wf_fonts *fonts) __attribute__((returns_nonnull));
wf_font *wf_fonts_get(wf_fonts *fonts, const char *path, wf_error *error); // NULL on failure.
// The default font stands in for "", and for one that does not load. The latter leaves an error.
wf_font *wf_fonts_get_or_default(wf_fonts *fonts, const char *path, wf_error *error)
    __attribute__((returns_nonnull));
void wf_fonts_forget_layouts(wf_fonts *fonts); // Icons have changed.
void wf_fonts_free(wf_fonts *fonts);

// Whether any font that has been loaded, or the built-in one, has all of a cluster.
bool wf_fonts_show(wf_fonts *fonts, const uint32_t *codes, int count);
