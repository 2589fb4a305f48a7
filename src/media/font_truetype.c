// TrueType and OpenType fonts. stb_truetype trusts every offset in a file, so they are checked
// here first.
#include <stb_truetype.h>
#include <string.h>

#include "media/font_face.h"

// What 16-bit counts and offsets can reach past a table that has been checked.
enum { SLACK_BYTES = 1 << 20 };
enum { MOST_GLYPH_PARTS = 64 };

typedef struct table {
    const uint8_t *bytes; // NULL if the font has none.
    uint32_t length, checksum;
} table;

typedef struct truetype_font {
    wf_font font;
    stbtt_fontinfo info;
    table file, outlines, locations;
} truetype_font;

static uint32_t u16(const uint8_t *at) { return (uint32_t)at[0] << 8 | at[1]; }

static uint32_t u32(const uint8_t *at) { return u16(at) << 16 | u16(at + 2); }

static bool holds(table whole, uint64_t offset, uint64_t length) {
    return offset + length <= whole.length;
}

static bool tables_fit(table file, uint32_t start) {
    if (!holds(file, start, 12)) return false;
    uint32_t count = u16(file.bytes + start + 4);
    if (!holds(file, start + 12, (uint64_t)count * 16)) return false;
    for (const uint8_t *record = file.bytes + start + 12; count; count--, record += 16)
        if (!holds(file, u32(record + 8), u32(record + 12))) return false;
    return true;
}

static table find_table(table file, uint32_t start, const char *tag) {
    const uint8_t *record = file.bytes + start + 12;
    for (uint32_t count = u16(file.bytes + start + 4); count; count--, record += 16)
        if (memcmp(record, tag, 4) == 0)
            return (table){file.bytes + u32(record + 8), u32(record + 12), u32(record + 4)};
    return (table){0};
}

static bool checksum_agrees(table t) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < t.length; i++) sum += (uint32_t)t.bytes[i] << (24 - 8 * (i % 4));
    return sum == t.checksum;
}

static bool character_map_is_sound(const truetype_font *self) {
    uint32_t start = (uint32_t)self->info.index_map;
    if (!holds(self->file, start, 16)) return false;
    const uint8_t *map = self->file.bytes + start;
    uint32_t format = u16(map);
    if (format == 12 || format == 13) return holds(self->file, start, 16 + 12ULL * u32(map + 12));
    return format == 0 || format == 4 || format == 6;
}

// NULL, or what is wrong.
static const char *open_tables(truetype_font *self) {
    static const struct {
        const char *tag;
        uint32_t least;
    } needed[] = {{"head", 54}, {"hhea", 36}, {"maxp", 6}, {"hmtx", 4}, {"cmap", 4}};
    table file = self->file;
    uint32_t start = memcmp(file.bytes, "ttcf", 4) == 0 ? u32(file.bytes + 12) : 0;
    if (!tables_fit(file, start)) return "its tables reach past its end";
    for (int i = 0; i < WF_COUNT(needed); i++)
        if (find_table(file, start, needed[i].tag).length < needed[i].least)
            return "a table that every font needs is missing";
    self->outlines = find_table(file, start, "glyf");
    self->locations = find_table(file, start, "loca");
    // These are too intricate to walk, and stb_truetype aborts on what it does not expect in them.
    if (!checksum_agrees(find_table(file, start, "cmap")) ||
        !checksum_agrees(find_table(file, start, "CFF ")))
        return "a table does not match its checksum";
    if (!stbtt_InitFont(&self->info, file.bytes, (int)start) || !character_map_is_sound(self))
        return "it has no outlines, or no map of Unicode characters";
    if (!checksum_agrees(find_table(file, start, "GPOS"))) self->info.gpos = 0;
    return NULL;
}

static bool outline_is_sound(const truetype_font *self, uint32_t index, int *parts_left);

// NOLINTNEXTLINE(misc-no-recursion): `parts_left` bounds it.
static bool parts_are_sound(const truetype_font *self, table outline, int *parts_left) {
    enum { WORDS = 1, OFFSETS = 2, SCALE = 8, MORE = 32, TWO_SCALES = 64, MATRIX = 128 };
    for (uint32_t at = 10, flags = MORE; flags & MORE;) {
        if (!holds(outline, at, 4)) return false;
        flags = u16(outline.bytes + at);
        if (!(flags & OFFSETS) || !outline_is_sound(self, u16(outline.bytes + at + 2), parts_left))
            return false;
        at += (flags & WORDS ? 8U : 6U) + (flags & SCALE        ? 2U
                                           : flags & TWO_SCALES ? 4U
                                           : flags & MATRIX     ? 8U
                                                                : 0U);
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool outline_is_sound(const truetype_font *self, uint32_t index, int *parts_left) {
    if (index >= (uint32_t)self->info.numGlyphs || --*parts_left < 0) return false;
    if (!self->outlines.bytes) return true;
    size_t step = self->info.indexToLocFormat ? 4 : 2;
    if (!holds(self->locations, index * step, 2 * step)) return false;
    const uint8_t *at = self->locations.bytes + index * step;
    uint32_t first = step == 4 ? u32(at) : 2 * u16(at),
             end = step == 4 ? u32(at + 4) : 2 * u16(at + 2);
    if (first == end) return true;
    if (end > self->outlines.length || first + 10ULL > end) return false;
    table outline = {self->outlines.bytes + first, end - first, 0};
    size_t contours = u16(outline.bytes);
    if (contours > INT16_MAX) return parts_are_sound(self, outline, parts_left);
    if (!holds(outline, 10, 2 * contours)) return false;
    for (size_t i = 1; i < contours; i++)
        if (u16(outline.bytes + 10 + 2 * i) <= u16(outline.bytes + 8 + 2 * i)) return false;
    return true;
}

// 0 for one that is missing or damaged.
static int glyph_index(const truetype_font *self, uint32_t code) {
    int index = stbtt_FindGlyphIndex(&self->info, (int)code), parts_left = MOST_GLYPH_PARTS;
    return outline_is_sound(self, (uint32_t)index, &parts_left) ? index : 0;
}

static bool advance_of(const wf_font *font, uint32_t code, double *advance) {
    const truetype_font *self = (const truetype_font *)font;
    int index = glyph_index(self, code), width = 0;
    if (index) stbtt_GetGlyphHMetrics(&self->info, index, &width, NULL);
    *advance = width;
    return index != 0;
}

static double kerning_of(const wf_font *font, uint32_t first, uint32_t second) {
    const truetype_font *self = (const truetype_font *)font;
    return stbtt_GetGlyphKernAdvance(&self->info, glyph_index(self, first),
                                     glyph_index(self, second));
}

static wf_glyph_coverage rasterise(const wf_font *font, wf_raster_request request) {
    const truetype_font *self = (const truetype_font *)font;
    float scale = (float)(request.pixels / font->units), shift = (float)request.phase / WF_PHASES;
    int index = glyph_index(self, request.code);
    stbtt_vertex *vertices = NULL;
    int count = stbtt_GetGlyphShape(&self->info, index, &vertices);
    // The bounds that a file states may be wrong.
    wf_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const stbtt_vertex *v = vertices; count && v < vertices + count; v++) {
        box = wf_box_union(box, (wf_box){v->x, v->y, v->x, v->y});
        if (v->type >= STBTT_vcurve) box = wf_box_union(box, (wf_box){v->cx, v->cy, v->cx, v->cy});
        if (v->type == STBTT_vcubic)
            box = wf_box_union(box, (wf_box){v->cx1, v->cy1, v->cx1, v->cy1});
    }
    wf_glyph_coverage c = {0};
    if (count && fmax(box.right - box.left, box.bottom - box.top) < 8 * font->units) {
        c.left = (int)floor(box.left * scale + shift);
        c.top = (int)floor(-box.bottom * scale);
        c.width = (int)floor(box.right * scale + shift) + 1 - c.left;
        c.height = (int)floor(-box.top * scale) + 1 - c.top;
        c.values = wf_allocate((size_t)c.width * (size_t)c.height);
        stbtt_Rasterize(&(stbtt__bitmap){c.width, c.height, c.width, c.values}, 0.35F, vertices,
                        count, scale, scale, shift, 0, c.left, c.top, 1, NULL);
    }
    stbtt_FreeShape(&self->info, vertices);
    return c;
}

static void release(wf_font *font) { wf_free((void *)((truetype_font *)font)->file.bytes); }

wf_font *wf_truetype_font_new(const wf_text *bytes, const char *path, wf_error *error) {
    static const wf_font_kind kind = {advance_of, kerning_of, NULL, rasterise, release};
    truetype_font *self = wf_allocate(sizeof *self);
    self->file.bytes =
        memcpy(wf_allocate(bytes->length + SLACK_BYTES), bytes->bytes, bytes->length);
    self->file.length = (uint32_t)bytes->length;
    const char *fault = open_tables(self);
    int ascent = 0, descent = 0, gap = 0;
    uint32_t units = fault ? 0 : u16(self->file.bytes + self->info.head + 18);
    if (!fault) stbtt_GetFontVMetrics(&self->info, &ascent, &descent, &gap);
    if (!fault && (units < 16 || ascent - descent + gap <= 0)) fault = "its size makes no sense";
    if (fault) {
        wf_fail(error, "font \"%s\" is truncated or damaged: %s", path, fault);
        release(&self->font);
        wf_free(self);
        return NULL;
    }
    self->font = (wf_font){.kind = &kind,
                           .size = WF_USUAL_FONT_SIZE,
                           .units = units,
                           .line_height = ascent - descent + gap,
                           .ascent = ascent + gap / 2.0};
    return &self->font;
}
