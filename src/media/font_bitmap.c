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

static const wf_bmfont_char *find_char(const wf_font *font, uint32_t code) {
    const wf_bmfont *file = &((const bitmap_font *)font)->file;
    return bsearch(&(wf_bmfont_char){.id = (int)code}, file->chars.items, (size_t)file->chars.count,
                   sizeof(wf_bmfont_char), compare_chars);
}

static bool advance_of(const wf_font *font, uint32_t code, double *advance) {
    const wf_bmfont_char *c = find_char(font, code);
    *advance = c ? c->advance : 0;
    return c != NULL;
}

static double kerning_of(const wf_font *font, uint32_t first, uint32_t second) {
    const wf_bmfont *file = &((const bitmap_font *)font)->file;
    if (!file->kernings.count) return 0;
    const wf_bmfont_kerning *pair =
        bsearch(&(wf_bmfont_kerning){(int)first, (int)second, 0}, file->kernings.items,
                (size_t)file->kernings.count, sizeof *pair, compare_kernings);
    return pair ? pair->amount : 0;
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

static wf_glyph picture_of(const wf_font *font, uint32_t code) {
    const bitmap_font *self = (const bitmap_font *)font;
    const wf_bmfont_char *c = find_char(font, code);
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
    static const wf_font_kind kind = {advance_of, kerning_of, picture_of, NULL, release};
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
                           .size = size,
                           .units = size,
                           .line_height = file->line_height,
                           .ascent = file->base,
                           .blocky = !file->smooth};
    return &self->font;
}
