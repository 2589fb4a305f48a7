// What the kinds of font have in common. Private to the font and text files of this folder.
#pragma once

#include <hb.h>

#include "base/geometry.h"
#include "media/font.h"

// A glyph's picture.
typedef struct wf_glyph {
    wf_image *image; // NULL if it has no ink.
    wf_box part;
    wf_xy offset; // Of its top left, from the pen on the baseline.
} wf_glyph;

enum { WF_PHASES = 4 }; // Places between two pixels at which a small glyph is rasterised.
enum { WF_LARGEST_RASTER = 256 };

typedef struct wf_raster_request {
    uint32_t glyph;
    int pixels; // The font's size.
    int phase;
} wf_raster_request;

// How much of each pixel a glyph covers.
typedef struct wf_glyph_coverage {
    int left, top, width, height; // From the pen on the baseline.
    uint8_t *values;              // The caller frees them.
} wf_glyph_coverage;

typedef wf_glyph_coverage wf_rasteriser(wf_font *font, wf_raster_request request);

typedef struct wf_font_kind {
    // A font has either pictures, in its own units, or outlines.
    wf_glyph (*picture)(const wf_font *font, uint32_t glyph);
    wf_rasteriser *rasterise;
    void (*release)(wf_font *font);
} wf_font_kind;

// The first member of each kind's own struct. Lengths are in its own units.
struct wf_font {
    const wf_font_kind *kind;
    hb_font_t *shaper;
    double size;  // In pixels, when none is asked for.
    double units; // To a size.
    double line_height, ascent;
    bool blocky; // Its pictures are pixel art.
    bool is_built_in;
    uint32_t digits[10]; // The glyphs of the built-in font's, once one has been drawn.
    wf_fonts *owner;
    struct wf_atlas *atlas;
};

// These give NULL on failure. The first takes the bytes.
wf_font *wf_truetype_font_new(wf_text *bytes, const char *path, wf_error *error);
wf_font *wf_bitmap_font_new(const wf_text *bytes, const char *path, wf_images *images,
                            wf_error *error);
// From bytes that are sound, and outlast it.
wf_font *wf_truetype_font_of(const char *bytes, size_t length) __attribute__((returns_nonnull));

// The first that has all of a cluster, of this font and its fallbacks. NULL if none has.
wf_font *wf_font_for_cluster(wf_font *font, const uint32_t *codes, int count);
bool wf_font_has_cluster(const wf_font *font, const uint32_t *codes, int count);

// A glyph that is rasterised the first time that it is asked for. An atlas starts as NULL.
wf_glyph wf_atlas_glyph(struct wf_atlas **atlas, wf_rasteriser *rasterise, wf_font *font,
                        wf_raster_request request);
void wf_atlas_free(struct wf_atlas *atlas);

// It only shifts and evenly enlarges, so that pictures can be put on whole pixels.
static inline bool wf_is_upright(wf_affine map) {
    return map.across.y == 0 && map.down.x == 0 && map.across.x == map.down.y && map.across.x > 0;
}
