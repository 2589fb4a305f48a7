// TrueType and OpenType fonts. HarfBuzz reads their measures, as whole units, and FreeType draws
// their outlines. Nothing is hinted, so text has the same shape at every size.
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include "base/bytes.h"
#include "media/font_face.h"

enum { FIXED_ONE = 64, LARGEST_GLYPH = 8 }; // In FreeType's pixels; in sizes of the font.

typedef struct truetype_font {
    wf_font font;
    const char *bytes;
    size_t length;
    wf_text owned; // The same bytes, unless they are built in.
    FT_Library library;
    FT_Face face; // Both NULL until they are needed.
} truetype_font;

// Both libraries would go on without a table that is cut short.
static bool tables_fit(wf_bytes file) {
    enum { HEAD = 12, RECORD = 16 };
    wf_bytes font =
        wf_bytes_after(file, wf_bytes_hold(file, 0, "ttcf") ? wf_big_endian(file, HEAD, 4) : 0);
    size_t end = HEAD + RECORD * (size_t)wf_big_endian(font, 4, 2);
    for (size_t at = HEAD; at < end; at += RECORD)
        if (wf_big_endian(font, at + 8, 4) + wf_big_endian(font, at + 12, 4) > file.length)
            return false;
    return end <= font.length;
}

static bool open_outlines(truetype_font *self) {
    if (!self->library && !FT_Init_FreeType(&self->library))
        FT_New_Memory_Face(self->library, (const FT_Byte *)self->bytes, (FT_Long)self->length, 0,
                           &self->face);
    return self->face && FT_IS_SCALABLE(self->face);
}

static bool has_sane_size(const FT_Outline *outline, int pixels) {
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    FT_Pos most = (FT_Pos)LARGEST_GLYPH * FIXED_ONE * pixels;
    return box.xMax - box.xMin < most && box.yMax - box.yMin < most;
}

// A glyph that is damaged has no ink.
static wf_glyph_coverage rasterise(wf_font *font, wf_raster_request request) {
    truetype_font *self = (truetype_font *)font;
    if (!open_outlines(self) || FT_Set_Pixel_Sizes(self->face, 0, (FT_UInt)request.pixels) ||
        FT_Load_Glyph(self->face, request.glyph,
                      FT_LOAD_NO_HINTING | FT_LOAD_NO_AUTOHINT | FT_LOAD_NO_BITMAP))
        return (wf_glyph_coverage){0};
    FT_GlyphSlot slot = self->face->glyph;
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE || !slot->outline.n_points ||
        !has_sane_size(&slot->outline, request.pixels))
        return (wf_glyph_coverage){0};
    FT_Outline_Translate(&slot->outline, request.phase * FIXED_ONE / WF_PHASES, 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) || !slot->bitmap.buffer)
        return (wf_glyph_coverage){0};
    const FT_Bitmap *bitmap = &slot->bitmap;
    uint8_t *values = wf_allocate((size_t)bitmap->width * bitmap->rows);
    for (size_t y = 0; y < bitmap->rows; y++)
        memcpy(values + y * bitmap->width, bitmap->buffer + y * (size_t)bitmap->pitch,
               bitmap->width);
    return (wf_glyph_coverage){slot->bitmap_left, -slot->bitmap_top, (int)bitmap->width,
                               (int)bitmap->rows, values};
}

static void release(wf_font *font) {
    truetype_font *self = (truetype_font *)font;
    if (self->library) FT_Done_FreeType(self->library);
    wf_text_free(&self->owned);
}

wf_font *wf_truetype_font_of(const char *bytes, size_t length) {
    static const wf_font_kind kind = {NULL, rasterise, release};
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)length, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *shaper = hb_font_create(face);
    hb_font_extents_t lines = {0};
    hb_font_get_h_extents(shaper, &lines);
    truetype_font *self = wf_allocate(sizeof *self);
    *self = (truetype_font){{.kind = &kind,
                             .shaper = shaper,
                             .size = WF_USUAL_FONT_SIZE,
                             .units = hb_face_get_upem(face),
                             .line_height = lines.ascender - lines.descender + lines.line_gap,
                             .ascent = lines.ascender + lines.line_gap / 2.0},
                            .bytes = bytes,
                            .length = length};
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return &self->font;
}

static bool maps_characters(const wf_font *font) {
    hb_set_t *characters = hb_set_create();
    hb_face_collect_unicodes(hb_font_get_face(font->shaper), characters);
    bool any = !hb_set_is_empty(characters);
    hb_set_destroy(characters);
    return any;
}

// NULL if it has none.
static const char *fault_of(truetype_font *self) {
    if (!tables_fit(wf_bytes_of(&self->owned))) return "its tables reach past its end";
    if (!open_outlines(self))
        return self->face ? "it has no outlines"
                          : "a table that every font needs is missing or makes no sense";
    if (!maps_characters(&self->font)) return "it has no map of Unicode characters";
    return self->font.line_height > 0 ? NULL : "its lines have no height";
}

wf_font *wf_truetype_font_new(wf_text *bytes, const char *path, wf_error *error) {
    truetype_font *self = (truetype_font *)wf_truetype_font_of(bytes->bytes, bytes->length);
    self->owned = *bytes;
    *bytes = (wf_text){0};
    const char *fault = fault_of(self);
    if (!fault) return &self->font;
    wf_fail(error, "font \"%s\" is truncated or damaged: %s", path, fault);
    hb_font_destroy(self->font.shaper);
    release(&self->font);
    wf_free(self);
    return NULL;
}
