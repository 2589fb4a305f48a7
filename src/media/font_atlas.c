// Rasterised glyphs, packed in rows on a bounded number of pages.
#include "media/font_face.h"

enum { PAGE_SIDE = 512, MOST_PAGES = 32, FIRST_CAPACITY = 256 };

typedef struct page {
    wf_image *image;
    int x, y, row_height; // Where the next glyph goes.
    int era;              // Advances when it is emptied.
    uint64_t last_use;
} page;

typedef struct entry {
    uint64_t key; // 0: the slot is free.
    wf_glyph glyph;
    page *page; // NULL for a glyph with no ink.
    int era;
} entry;

typedef struct wf_atlas {
    page pages[MOST_PAGES], *filling;
    entry *entries;
    size_t count, capacity;
    uint64_t uses;
} wf_atlas;

static entry *slot_for(const wf_atlas *atlas, uint64_t key) {
    size_t index = (size_t)(key * 0x9E3779B97F4A7C15U >> 32);
    for (;; index++) {
        entry *slot = &atlas->entries[index & (atlas->capacity - 1)];
        if (!slot->key || slot->key == key) return slot;
    }
}

static void grow(wf_atlas *atlas) {
    entry *old = atlas->entries;
    size_t old_capacity = atlas->capacity;
    atlas->capacity = old ? 2 * old_capacity : FIRST_CAPACITY;
    atlas->entries = wf_allocate(atlas->capacity * sizeof(entry));
    for (size_t i = 0; old && i < old_capacity; i++)
        if (old[i].key) *slot_for(atlas, old[i].key) = old[i];
    wf_free(old);
}

// The page unused for longest, since the frame being drawn may still need the others.
static page *empty_page(wf_atlas *atlas) {
    page *oldest = atlas->pages;
    for (int i = 1; i < MOST_PAGES; i++)
        if (atlas->pages[i].last_use < oldest->last_use) oldest = &atlas->pages[i];
    *oldest = (page){.image = oldest->image ? oldest->image : wf_image_new(PAGE_SIDE, PAGE_SIDE),
                     .era = oldest->era + 1};
    return oldest;
}

static page *page_with_room(wf_atlas *atlas, int width, int height) {
    page *p = atlas->filling;
    if (p && p->x + width > PAGE_SIDE) {
        p->y += p->row_height;
        p->x = p->row_height = 0;
    }
    if (!p || p->y + height > PAGE_SIDE) p = atlas->filling = empty_page(atlas);
    return p;
}

// A clear white border keeps smoothing from reaching a neighbour, or darkening the edge.
static void store(wf_atlas *atlas, const wf_glyph_coverage *coverage, entry *slot) {
    int width = coverage->width + 2, height = coverage->height + 2;
    if (!coverage->values || width > PAGE_SIDE || height > PAGE_SIDE) return;
    page *p = page_with_room(atlas, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            bool inside = x > 0 && y > 0 && x <= coverage->width && y <= coverage->height;
            p->image->pixels[(p->y + y) * PAGE_SIDE + p->x + x] = (wf_rgba){
                255, 255, 255, inside ? coverage->values[(y - 1) * coverage->width + x - 1] : 0};
        }
    p->image->revision++;
    slot->glyph = (wf_glyph){p->image,
                             {p->x + 1, p->y + 1, p->x + width - 1, p->y + height - 1},
                             {coverage->left, coverage->top}};
    slot->page = p;
    slot->era = p->era;
    p->x += width;
    if (height > p->row_height) p->row_height = height;
}

wf_glyph wf_atlas_glyph(wf_atlas **kept, wf_rasteriser *rasterise, wf_font *font,
                        wf_raster_request request) {
    if (!*kept) *kept = wf_allocate(sizeof **kept);
    wf_atlas *atlas = *kept;
    if (2 * atlas->count >= atlas->capacity) grow(atlas);
    uint64_t key = (uint64_t)(request.pixels * WF_PHASES + request.phase) << 32 | request.glyph;
    entry *slot = slot_for(atlas, key);
    if (!slot->key || (slot->page && slot->era != slot->page->era)) {
        atlas->count += !slot->key;
        *slot = (entry){.key = key};
        wf_glyph_coverage coverage = rasterise(font, request);
        store(atlas, &coverage, slot);
        wf_free(coverage.values);
    }
    if (slot->page) slot->page->last_use = ++atlas->uses;
    return slot->glyph;
}

void wf_atlas_free(wf_atlas *atlas) {
    if (!atlas) return;
    for (int i = 0; i < MOST_PAGES; i++) wf_image_free(atlas->pages[i].image);
    wf_free(atlas->entries);
    wf_free(atlas);
}
