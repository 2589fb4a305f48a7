// What the kinds of font have in common. Private to the font and text files of this folder.
#pragma once

#include "base/geometry.h"
#include "media/font.h"

// A character's picture.
typedef struct wf_glyph {
    wf_image *image; // NULL if it has no ink.
    wf_box part;
    wf_xy offset; // Of its top left, from the pen on the baseline.
} wf_glyph;

enum { WF_PHASES = 4 }; // Places between two pixels at which a small glyph is rasterised.
enum { WF_LARGEST_RASTER = 256 };

typedef struct wf_raster_request {
    uint32_t code;
    int pixels; // The font's size.
    int phase;
} wf_raster_request;

// How much of each pixel a glyph covers.
typedef struct wf_glyph_coverage {
    int left, top, width, height; // From the pen on the baseline.
    uint8_t *values;              // The caller frees them.
} wf_glyph_coverage;

// Lengths are in the font's own units.
typedef struct wf_font_kind {
    bool (*advance)(const wf_font *font, uint32_t code, double *advance); // False if it is missing.
    double (*kerning)(const wf_font *font, uint32_t first, uint32_t second);
    // A font has either pictures, in its own units, or outlines.
    wf_glyph (*picture)(const wf_font *font, uint32_t code);
    wf_glyph_coverage (*rasterise)(const wf_font *font, wf_raster_request request);
    void (*release)(wf_font *font);
} wf_font_kind;

// The first member of each kind's own struct.
struct wf_font {
    const wf_font_kind *kind;
    double size;  // In pixels, when none is asked for.
    double units; // To a size.
    double line_height, ascent;
    bool blocky; // Its pictures are pixel art.
    struct wf_atlas *atlas;
};

wf_font *wf_stroke_font_new(void) __attribute__((returns_nonnull));
// These give NULL on failure.
wf_font *wf_truetype_font_new(const wf_text *bytes, const char *path, wf_error *error);
wf_font *wf_bitmap_font_new(const wf_text *bytes, const char *path, wf_images *images,
                            wf_error *error);

// A glyph of a font that has outlines, rasterised the first time that it is asked for.
wf_glyph wf_atlas_glyph(wf_font *font, wf_raster_request request);
void wf_atlas_free(struct wf_atlas *atlas);

// It only shifts and evenly enlarges, so that pictures can be put on whole pixels.
static inline bool wf_is_upright(wf_affine map) {
    return map.across.y == 0 && map.down.x == 0 && map.across.x == map.down.y && map.across.x > 0;
}
