// A BMFont with its pages, ready to draw.
#include <string.h>

#include "base/files.h"
#include "media/font_bmfont.h"
#include "media/font_face.h"

enum { BLUE, GREEN, RED, ALPHA, CHANNELS }; // In the order of a character's bits.

typedef struct page {
    wf_image *image;
    int ink;                   // The one channel that holds its letters, or -1.
    wf_image *masks[CHANNELS]; // White, with one channel as alpha.
} page;

typedef struct bitmap_font {
    wf_font font;
    wf_bmfont file;
    page *pages;
} bitmap_font;

static int order(int a, int b) { return (a > b) - (a < b); }

static int compare_chars(const void *a, const void *b) {
    return order(((const wf_bmfont_char *)a)->id, ((const wf_bmfont_char *)b)->id);
}

static int compare_kernings(const void *left, const void *right) {
    const wf_bmfont_kerning *a = left, *b = right;
    return a->first != b->first ? order(a->first, b->first) : order(a->second, b->second);
}

// A glyph is its character's index plus one. NULL for any other.
static const wf_bmfont_char *char_of(const wf_bmfont *file, uint32_t glyph) {
    return glyph && glyph <= (uint32_t)file->chars.count ? &file->chars.items[glyph - 1] : NULL;
}

static hb_bool_t find_glyph(hb_font_t *shaper, void *data, hb_codepoint_t code,
                            hb_codepoint_t *glyph, void *user) {
    (void)shaper, (void)user;
    const wf_bmfont *file = data;
    const wf_bmfont_char *c =
        bsearch(&(wf_bmfont_char){.id = (int)code}, file->chars.items, (size_t)file->chars.count,
                sizeof(wf_bmfont_char), compare_chars);
    *glyph = c ? (hb_codepoint_t)(c - file->chars.items) + 1 : 0;
    return c != NULL;
}

static hb_position_t advance_of(hb_font_t *shaper, void *data, hb_codepoint_t glyph, void *user) {
    (void)shaper, (void)user;
    const wf_bmfont_char *c = char_of(data, glyph);
    return c ? c->advance : 0;
}

static hb_position_t kerning_of(hb_font_t *shaper, void *data, hb_codepoint_t left,
                                hb_codepoint_t right, void *user) {
    (void)shaper, (void)user;
    const wf_bmfont *file = data;
    const wf_bmfont_char *first = char_of(file, left), *second = char_of(file, right);
    if (!file->kernings.count || !first || !second) return 0;
    const wf_bmfont_kerning *pair =
        bsearch(&(wf_bmfont_kerning){first->id, second->id, 0}, file->kernings.items,
                (size_t)file->kernings.count, sizeof *pair, compare_kernings);
    return pair ? pair->amount : 0;
}

// Accents are placed by these.
static hb_bool_t extents_of(hb_font_t *shaper, void *data, hb_codepoint_t glyph,
                            hb_glyph_extents_t *extents, void *user) {
    (void)shaper, (void)user;
    const wf_bmfont *file = data;
    const wf_bmfont_char *c = char_of(file, glyph);
    if (c)
        *extents =
            (hb_glyph_extents_t){c->x_offset, file->base - c->y_offset, c->width, -c->height};
    return c != NULL;
}

// HarfBuzz takes it for a font with no tables. It still mirrors brackets, puts accents on their
// letters, and joins Arabic if the font has the presentation forms.
static hb_font_t *shaper_of(wf_bmfont *file, int size) {
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, find_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, advance_of, NULL, NULL);
    hb_font_funcs_set_glyph_h_kerning_func(functions, kerning_of, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(functions, extents_of, NULL, NULL);
    hb_face_t *face = hb_face_builder_create();
    hb_font_t *shaper = hb_font_create(face);
    hb_font_set_funcs(shaper, functions, file, NULL);
    hb_font_set_scale(shaper, size, size);
    hb_face_destroy(face);
    hb_font_funcs_destroy(functions);
    return shaper;
}

static size_t pixel_count(const wf_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static wf_image *mask_of(page *p, int channel) {
    if (p->masks[channel]) return p->masks[channel];
    wf_image *mask = p->masks[channel] = wf_image_new(p->image->width, p->image->height);
    for (size_t i = 0; i < pixel_count(mask); i++) {
        wf_rgba pixel = p->image->pixels[i];
        mask->pixels[i] =
            (wf_rgba){255, 255, 255, (uint8_t[]){pixel.b, pixel.g, pixel.r, pixel.a}[channel]};
    }
    return mask;
}

static bool has_ink(const wf_bmfont_char *c) { return c->width > 0 && c->height > 0; }

static wf_glyph picture_of(const wf_font *font, uint32_t glyph) {
    const bitmap_font *self = (const bitmap_font *)font;
    const wf_bmfont_char *c = char_of(&self->file, glyph);
    if (!c || !has_ink(c)) return (wf_glyph){0};
    page *p = &self->pages[c->page];
    int channel = p->ink;
    for (int i = 0; i < CHANNELS && self->file.packed; i++)
        if (c->channels == 1 << i) channel = i;
    return (wf_glyph){channel < 0 ? p->image : mask_of(p, channel),
                      {c->x, c->y, c->x + c->width, c->y + c->height},
                      {c->x_offset, c->y_offset - self->file.base}};
}

static void release(wf_font *font) {
    bitmap_font *self = (bitmap_font *)font;
    for (int i = 0; self->pages && i < self->file.pages.count; i++)
        for (int channel = 0; channel < CHANNELS; channel++)
            wf_image_free(self->pages[i].masks[channel]);
    wf_arena_free(&self->file.arena);
}

static bool is_white_on_black(const wf_image *image) {
    bool has_black = false;
    for (size_t i = 0; i < pixel_count(image); i++) {
        wf_rgba pixel = image->pixels[i];
        if (pixel.a < 255 || pixel.r != pixel.g || pixel.g != pixel.b) return false;
        has_black |= pixel.r == 0;
    }
    return has_black;
}

static bool is_black_on_clear(const wf_image *image) {
    for (size_t i = 0; i < pixel_count(image); i++) {
        wf_rgba pixel = image->pixels[i];
        if (pixel.a && (pixel.r || pixel.g || pixel.b)) return false;
    }
    return true;
}

// Multiplying would leave black letters black, whatever color is asked for.
static int ink_of(const wf_image *image) {
    return is_black_on_clear(image) ? ALPHA : is_white_on_black(image) ? RED : -1;
}

static bool load_pages(bitmap_font *self, const char *path, wf_images *images, wf_error *error) {
    wf_arena *arena = &self->file.arena;
    const char *clean = wf_path_clean(arena, path, error),
               *slash = clean ? strrchr(clean, '/') : NULL;
    const char *folder = slash ? wf_arena_slice(arena, clean, (size_t)(slash + 1 - clean)) : "";
    self->pages = WF_NEW(arena, page, self->file.pages.count + 1);
    for (int i = 0; i < self->file.pages.count; i++) {
        const char *name = self->file.pages.items[i];
        if (!name) continue;
        wf_error why;
        const char *file = wf_path_clean(
            arena, *name == '/' ? name : wf_arena_format(arena, "%s%s", folder, name), &why);
        wf_image *image = file ? wf_images_get(images, file, &why) : NULL;
        if (!image) return wf_fail(error, "font \"%s\", page %d: %s", path, i, why.text);
        self->pages[i] = (page){.image = image, .ink = ink_of(image)};
    }
    return true;
}

static bool check_chars(const bitmap_font *self, const char *path, wf_error *error) {
    WF_EACH (c, &self->file.chars) {
        if (!has_ink(c)) continue;
        const wf_image *image =
            c->page >= 0 && c->page < self->file.pages.count ? self->pages[c->page].image : NULL;
        if (!image)
            return wf_fail(error, "font \"%s\" has character %d on page %d, but names no such page",
                           path, c->id, c->page);
        if (c->x < 0 || c->y < 0 || c->x + c->width > image->width ||
            c->y + c->height > image->height)
            return wf_fail(error, "font \"%s\" has character %d outside \"%s\", which is %d by %d",
                           path, c->id, self->file.pages.items[c->page], image->width,
                           image->height);
    }
    return true;
}

wf_font *wf_bitmap_font_new(const wf_text *bytes, const char *path, wf_images *images,
                            wf_error *error) {
    static const wf_font_kind kind = {picture_of, NULL, release};
    bitmap_font *self = wf_allocate(sizeof *self);
    wf_bmfont *file = &self->file;
    if (!wf_bmfont_read(file, bytes, path, error) || !load_pages(self, path, images, error) ||
        !check_chars(self, path, error)) {
        release(&self->font);
        wf_free(self);
        return NULL;
    }
    qsort(file->chars.items, (size_t)file->chars.count, sizeof(wf_bmfont_char), compare_chars);
    if (file->kernings.count)
        qsort(file->kernings.items, (size_t)file->kernings.count, sizeof(wf_bmfont_kerning),
              compare_kernings);
    int size = file->size ? abs(file->size) : file->line_height;
    self->font = (wf_font){.kind = &kind,
                           .shaper = shaper_of(file, size),
                           .size = size,
                           .units = size,
                           .line_height = file->line_height,
                           .ascent = file->base,
                           .blocky = !file->smooth};
    return &self->font;
}
