// The passages that were used last. They are content, and the same text always gives the same one,
// so no tick can tell what is kept here.
#include <string.h>

#include "base/list.h"
#include "media/text_passage.h"
#include "model/hash.h"
#include "model/text_tags.h"

enum { BUCKETS = 4096, MOST_BYTES = 8 << 20 };

typedef struct entry {
    struct entry *next; // In its bucket.
    wf_link use;
    uint64_t hash;
    const wf_font *font;
    double wrap;
    bool all_tags;
    size_t bytes;
    wf_passage passage;
    char text[];
} entry;

typedef struct wf_passages {
    entry *buckets[BUCKETS];
    wf_link uses; // The latest is last.
    size_t bytes;
    wf_typesetter typesetter;
    wf_text zeroed;
} wf_passages;

static void forget_oldest(wf_passages *all) {
    entry *oldest = WF_OWNER(all->uses.next, entry, use),
          **link = &all->buckets[oldest->hash % BUCKETS];
    while (*link != oldest) link = &(*link)->next;
    *link = oldest->next;
    wf_list_remove(&oldest->use);
    all->bytes -= oldest->bytes;
    wf_passage *passage = &oldest->passage;
    WF_EACH (icon, &passage->icons) wf_free(*icon);
    WF_FREE(&passage->icons);
    WF_FREE(&passage->clusters);
    WF_FREE(&passage->glyphs);
    WF_FREE(&passage->lines);
    wf_free(passage->fault);
    wf_free(oldest);
}

static void lay_out(wf_passages *all, entry *e, wf_font *font) {
    wf_typesetter *t = &all->typesetter;
    wf_passage *passage = t->passage = &e->passage;
    t->font = font;
    t->wrap = e->wrap;
    wf_read_letters(t, e->text, e->all_tags);
    wf_set_lines(t);
    e->bytes = sizeof *e + strlen(e->text) +
               (size_t)passage->clusters.capacity * sizeof(wf_cluster) +
               (size_t)passage->glyphs.capacity * sizeof(wf_placed_glyph) +
               (size_t)passage->lines.capacity * sizeof(wf_text_line);
    // Or else one huge text and the others would put each other out on every tick.
    if (e->bytes > MOST_BYTES / 4) e->bytes = MOST_BYTES / 4;
}

static wf_passages *passages_of(wf_fonts *fonts) {
    if (fonts->passages) return fonts->passages;
    wf_heap *outer = wf_heap_use(NULL);
    wf_passages *all = fonts->passages = wf_allocate(sizeof *all);
    wf_heap_use(outer);
    wf_list_init(&all->uses);
    all->typesetter.buffer = hb_buffer_create();
    return all;
}

// The built-in font's digits are all as wide, so a counter that changes on every tick is laid out
// once, with zeros, and wf_glyph_shown puts its digits back. Those in a tag are left as they are,
// and so are those that may share a cluster with another character.
static const char *with_zeros(wf_text *zeroed, const char *text) {
    if (!strpbrk(text, "123456789")) return text;
    wf_heap *outer = wf_heap_use(NULL);
    wf_text_clear(zeroed);
    wf_text_add(zeroed, text);
    wf_heap_use(outer);
    bool in_tag = false;
    for (char *at = zeroed->bytes, before = ' '; *at; before = *at++) {
        if (*at == '[' || *at == WF_TAG_MARK || *at == ']') in_tag = *at != ']';
        if (*at > '0' && *at <= '9' && !in_tag && !((before | at[1]) & 0x80)) *at = '0';
    }
    return zeroed->bytes;
}

const wf_passage *wf_passage_of(const wf_text_style *style, const char *text) {
    wf_passages *all = passages_of(style->font->owner);
    if (style->font->is_built_in) text = with_zeros(&all->zeroed, text);
    double wrap = style->wrap * style->font->units / wf_text_size(style);
    size_t length = strlen(text);
    wf_hash hash = {0};
    wf_hash_bytes(&hash, text, length);
    wf_hash_numbers(&hash, &wrap, 1);
    entry **bucket = &all->buckets[hash.bits % BUCKETS], *e = *bucket;
    while (e && (e->hash != hash.bits || e->font != style->font || e->wrap != wrap ||
                 e->all_tags != style->all_tags || strcmp(e->text, text) != 0))
        e = e->next;
    if (e) {
        wf_list_remove(&e->use);
    } else {
        wf_heap *outer = wf_heap_use(NULL);
        while (all->bytes > MOST_BYTES) forget_oldest(all);
        e = wf_allocate(sizeof *e + length + 1);
        *e = (entry){*bucket, .hash = hash.bits, style->font, wrap, style->all_tags};
        memcpy(e->text, text, length + 1);
        lay_out(all, e, style->font);
        all->bytes += e->bytes;
        *bucket = e;
        wf_heap_use(outer);
    }
    wf_list_append(&all->uses, &e->use);
    return &e->passage;
}

void wf_fonts_forget_layouts(wf_fonts *fonts) {
    wf_passages *all = fonts->passages;
    if (!all) return;
    while (!wf_list_empty(&all->uses)) forget_oldest(all);
    wf_typesetter *t = &all->typesetter;
    hb_buffer_destroy(t->buffer);
    WF_FREE(&t->letters);
    WF_FREE(&t->codes);
    WF_FREE(&t->levels);
    WF_FREE(&t->breaks);
    WF_FREE(&t->run_starts);
    WF_FREE(&t->run_order);
    WF_FREE(&t->run_levels);
    WF_FREE(&t->colors);
    wf_text_free(&all->zeroed);
    wf_free(all);
    fonts->passages = NULL;
}
