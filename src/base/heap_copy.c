// A copy is a tree: it lists groups, and a group lists pages. None of them ever changes, and each
// counts its users. A new copy is made against the last one that was taken or restored, and uses
// every page and group of it that is still the same. A page that is not is stored as a patch: the
// words in which it differs from an earlier, whole page. Pages that hold nothing are left out.
//
// Where the system can tell which pages have not been written, those are not even read, so the cost
// follows what changes and not the size of the heap.
//
// Under AddressSanitizer a stored page also has its shadow, so that a restore brings back what was
// poisoned. That changes with no write to the page, so there every page is read.
#include "base/heap_copy.h"

#include <sanitizer/asan_interface.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/platform.h"

enum { OWN_WORDS = WF_HEAP_PAGE / sizeof(uint64_t) };
#ifdef WF_SANITIZE
enum { SHADOW_WORDS = OWN_WORDS / 8 };
#else
enum { SHADOW_WORDS = 0 };
#endif

enum {
    WORDS = OWN_WORDS + SHADOW_WORDS,
    MOST_PATCHED = WORDS / 4,
    LINE = 8, // Words that are compared at once.
    GROUP_PAGES = 32,
    GROUP_BYTES = GROUP_PAGES * WF_HEAP_PAGE,
    MALLOC_OVERHEAD = 16,
    // The first write to a watched page costs several times what reading it does. So a page that is
    // written counts as written for this many takes and restores.
    WATCH_PERIOD = 16,
};

typedef uint32_t page_set; // A bit for each page of a group.

typedef struct page {
    int users, count;
    struct page *whole; // Of a patch. After its words, a patch has the place of each.
    uint64_t words[];
} page;

typedef struct group {
    int users;
    page_set used;
    page *pages[GROUP_PAGES];
} group;

// The groups are in the order of the regions' offsets. One that holds nothing is NULL.
struct wf_heap_copy {
    int users;
    size_t count;
    group *groups[];
};

// What is known of the heap's own memory, for each group.
typedef struct stretch {
    char *start;
    page_set used, unwritten;
} stretch;

struct wf_heap_copier {
    wf_heap *heap;
    wf_heap_copy *last;
    size_t size, count;
    stretch *stretches;
    wf_page_watch *watch;
    unsigned uses; // Takes and restores.
};

static void *take_memory(wf_heap_copier *copier, size_t size) {
    copier->size += size + MALLOC_OVERHEAD;
    return wf_or_exit(malloc(size));
}

static void give_memory(wf_heap_copier *copier, void *memory, size_t size) {
    copier->size -= size + MALLOC_OVERHEAD;
    free(memory);
}

#ifdef WF_SANITIZE
static volatile uint64_t *shadow_of(const void *start) {
    size_t scale = 0, offset = 0;
    __asan_get_shadow_mapping(&scale, &offset);
    return (uint64_t *)(((uintptr_t)start >> scale) + offset); // NOLINT(performance-no-int-to-ptr)
}

__attribute__((no_sanitize_address)) static void set_shadow(char *start, const uint64_t *words) {
    volatile uint64_t *shadow = shadow_of(start);
    for (int i = 0; i < SHADOW_WORDS; i++) shadow[i] = words[OWN_WORDS + i];
}

__attribute__((no_sanitize_address)) static const uint64_t *read_page(char *start, uint64_t *room) {
    volatile uint64_t *shadow = shadow_of(start);
    for (int i = 0; i < SHADOW_WORDS; i++) room[OWN_WORDS + i] = shadow[i];
    ASAN_UNPOISON_MEMORY_REGION(start, WF_HEAP_PAGE);
    memcpy(room, start, WF_HEAP_PAGE);
    set_shadow(start, room);
    return room;
}

#else
static const uint64_t *read_page(const char *start, const uint64_t *room) {
    (void)room;
    return (const uint64_t *)start;
}
#endif

static uint16_t *places_of(page *patch) { return (uint16_t *)(patch->words + patch->count); }

static size_t page_size(int count, bool is_patch) {
    return sizeof(page) + (size_t)count * (sizeof(uint64_t) + is_patch * sizeof(uint16_t));
}

static page *new_page(wf_heap_copier *copier, page *whole, const uint64_t *words, int count) {
    page *made = take_memory(copier, page_size(count, whole));
    *made = (page){0, count, whole};
    memcpy(made->words, words, (size_t)count * sizeof *words);
    if (whole) whole->users++;
    return made;
}

static void release_page(wf_heap_copier *copier, page *p) {
    for (page *whole; p && !--p->users; p = whole) {
        whole = p->whole;
        give_memory(copier, p, page_size(p->count, whole));
    }
}

static void unpack(page *p, uint64_t *restrict words) {
    memcpy(words, (p->whole ? p->whole : p)->words, WORDS * sizeof *words);
    const uint16_t *places = places_of(p);
    for (int i = 0, count = p->whole ? p->count : 0; i < count; i++) words[places[i]] = p->words[i];
}

static void write_page(char *start, page *p) {
#ifdef WF_SANITIZE
    uint64_t words[WORDS];
    unpack(p, words);
    ASAN_UNPOISON_MEMORY_REGION(start, WF_HEAP_PAGE);
    memcpy(start, words, WF_HEAP_PAGE);
    set_shadow(start, words);
#else
    unpack(p, (uint64_t *)start);
#endif
}

typedef struct difference {
    int count;
    uint64_t words[MOST_PATCHED + LINE];
    uint16_t places[MOST_PATCHED + LINE];
} difference;

// False if too much differs for a patch.
static bool find_difference(const uint64_t *now, const uint64_t *before, difference *restrict d) {
    int count = 0;
    for (int line = 0; line < WORDS && count <= MOST_PATCHED; line += LINE) {
        uint64_t differs = 0;
        for (int i = line; i < line + LINE; i++) differs |= now[i] ^ before[i];
        if (!differs) continue;
        for (int i = line; i < line + LINE; i++) {
            d->words[count] = now[i];
            d->places[count] = (uint16_t)i;
            count += now[i] != before[i];
        }
    }
    d->count = count;
    return count <= MOST_PATCHED;
}

static page *store_page(wf_heap_copier *copier, char *start, page *last) {
    uint64_t room[WORDS];
    const uint64_t *now = read_page(start, room);
    page *whole = last && last->whole ? last->whole : last;
    if (whole && !memcmp(now, whole->words, sizeof room)) return whole;
    difference d;
    if (!whole || !find_difference(now, whole->words, &d))
        return new_page(copier, NULL, now, WORDS);
    size_t count = (size_t)d.count;
    if (last->count == d.count && !memcmp(last->words, d.words, count * sizeof *d.words) &&
        !memcmp(places_of(last), d.places, count * sizeof *d.places))
        return last;
    page *patch = new_page(copier, whole, d.words, d.count);
    memcpy(places_of(patch), d.places, count * sizeof *d.places);
    return patch;
}

// The pages that are certainly still as in the last copy.
static page_set unchanged(const stretch *s, const group *last) {
    return last ? last->used & s->unwritten : 0;
}

static group *store_group(wf_heap_copier *copier, const stretch *s, group *last) {
    if (!s->used) return NULL;
    page_set same = unchanged(s, last);
    if (last && s->used == last->used && same == s->used) return last;
    group made = {.used = s->used};
    for (int i = 0; i < GROUP_PAGES; i++) {
        if (!(s->used >> i & 1)) continue;
        page *before = last ? last->pages[i] : NULL;
        made.pages[i] = same >> i & 1
                            ? before
                            : store_page(copier, s->start + (ptrdiff_t)i * WF_HEAP_PAGE, before);
    }
    if (last && !memcmp(made.pages, last->pages, sizeof made.pages)) return last;
    for (int i = 0; i < GROUP_PAGES; i++)
        if (made.pages[i]) made.pages[i]->users++;
    return memcpy(take_memory(copier, sizeof made), &made, sizeof made);
}

static void restore_group(const stretch *s, const group *wanted, const group *last) {
    page_set same = unchanged(s, last);
    if (!wanted || (wanted == last && same == wanted->used)) return;
    for (int i = 0; i < GROUP_PAGES; i++)
        if (wanted->pages[i] && !(last && same >> i & 1 && last->pages[i] == wanted->pages[i]))
            write_page(s->start + (ptrdiff_t)i * WF_HEAP_PAGE, wanted->pages[i]);
}

static void release_group(wf_heap_copier *copier, group *g) {
    if (!g || --g->users) return;
    for (int i = 0; i < GROUP_PAGES; i++) release_page(copier, g->pages[i]);
    give_memory(copier, g, sizeof *g);
}

static size_t copy_size(size_t count) { return sizeof(wf_heap_copy) + count * sizeof(group *); }

static group *group_of(const wf_heap_copy *copy, size_t index) {
    return copy && index < copy->count ? copy->groups[index] : NULL;
}

static void find_new_regions(wf_heap_copier *copier) {
    wf_heap_region *region = wf_heap_regions(copier->heap);
    size_t count = (region->offset + region->size) / GROUP_BYTES;
    if (count == copier->count) return;
    copier->stretches = wf_or_exit(realloc(copier->stretches, count * sizeof(stretch)));
    for (; region && region->offset / GROUP_BYTES >= copier->count; region = region->older)
        for (size_t at = 0; at < region->size; at += GROUP_BYTES)
            copier->stretches[(region->offset + at) / GROUP_BYTES] =
                (stretch){.start = (char *)region + at};
    copier->count = count;
}

// The index of the page that has this address, among those of all regions.
static size_t page_at(const wf_heap_copier *copier, const char *address) {
    const wf_heap_region *region = wf_heap_regions(copier->heap);
    while ((uintptr_t)address - (uintptr_t)region >= region->size) region = region->older;
    return (region->offset + ((uintptr_t)address - (uintptr_t)region)) / WF_HEAP_PAGE;
}

// Those of the pages from `first` up to `end` that are in the group with this index.
static page_set pages_between(size_t index, size_t first, size_t end) {
    size_t base = index * GROUP_PAGES;
    uint64_t below_end = end - base < GROUP_PAGES ? (UINT64_C(1) << (end - base)) - 1 : UINT64_MAX;
    return (page_set)(below_end & UINT64_MAX << (first > base ? first - base : 0));
}

static void leave_out(void *user, char *start, size_t size) {
    wf_heap_copier *copier = user;
    size_t skipped = -(uintptr_t)start % WF_HEAP_PAGE, first = page_at(copier, start + skipped);
    size_t end = first + (size - skipped) / WF_HEAP_PAGE;
    for (size_t i = first / GROUP_PAGES; i * GROUP_PAGES < end; i++)
        copier->stretches[i].used &= ~pages_between(i, first, end);
}

static void note_unwritten(void *user, char *start, size_t size) {
    wf_heap_copier *copier = user;
    size_t first = page_at(copier, start), end = first + size / WF_HEAP_PAGE;
    for (size_t i = first / GROUP_PAGES; i * GROUP_PAGES < end; i++)
        copier->stretches[i].unwritten |= pages_between(i, first, end);
}

static void find_unwritten(wf_heap_copier *copier) {
    find_new_regions(copier);
    for (size_t i = 0; i < copier->count; i++) copier->stretches[i].unwritten = 0;
    for (wf_heap_region *region = wf_heap_regions(copier->heap); region; region = region->older)
        wf_page_watch_each_unwritten(copier->watch, region, region->size, note_unwritten, copier);
}

static void poison(void *user, char *start, size_t size) {
    (void)user;
    ASAN_POISON_MEMORY_REGION(start, size);
}

// The heap is now just as the copy has it.
static void make_last(wf_heap_copier *copier, wf_heap_copy *copy) {
    copy->users++;
    if (copier->last) wf_heap_copy_free(copier, copier->last);
    copier->last = copy;
    if (SHADOW_WORDS > 0 || copier->uses++ % WATCH_PERIOD) return;
    for (wf_heap_region *region = wf_heap_regions(copier->heap); region; region = region->older)
        wf_page_watch_begin(copier->watch, region, region->size);
}

wf_heap_copier *wf_heap_copier_new(wf_heap *heap) {
    wf_heap_copier *copier = wf_or_exit(malloc(sizeof *copier));
    *copier = (wf_heap_copier){heap, .watch = wf_page_watch_new()};
    return copier;
}

void wf_heap_copier_free(wf_heap_copier *copier) {
    if (copier->last) wf_heap_copy_free(copier, copier->last);
    wf_page_watch_free(copier->watch);
    free(copier->stretches);
    free(copier);
}

size_t wf_heap_copier_size(const wf_heap_copier *copier) { return copier->size; }

wf_heap_copy *wf_heap_copy_take(wf_heap_copier *copier) {
    find_unwritten(copier);
    for (size_t i = 0; i < copier->count; i++) copier->stretches[i].used = UINT32_MAX;
    wf_heap_each_gap(copier->heap, leave_out, copier);
    wf_heap_copy *copy = take_memory(copier, copy_size(copier->count));
    *copy = (wf_heap_copy){1, copier->count};
    for (size_t i = 0; i < copy->count; i++) {
        copy->groups[i] = store_group(copier, &copier->stretches[i], group_of(copier->last, i));
        if (copy->groups[i]) copy->groups[i]->users++;
    }
    make_last(copier, copy);
    return copy;
}

void wf_heap_copy_restore(wf_heap_copier *copier, wf_heap_copy *copy) {
    wf_heap_region *newest = wf_heap_regions(copier->heap);
    find_unwritten(copier);
    for (size_t i = 0; i < copy->count; i++)
        restore_group(&copier->stretches[i], copy->groups[i], group_of(copier->last, i));
    wf_heap_keep_regions(copier->heap, newest);
    if (SHADOW_WORDS > 0) wf_heap_each_gap(copier->heap, poison, NULL);
    make_last(copier, copy);
}

void wf_heap_copy_free(wf_heap_copier *copier, wf_heap_copy *copy) {
    if (--copy->users) return;
    for (size_t i = 0; i < copy->count; i++) release_group(copier, copy->groups[i]);
    give_memory(copier, copy, copy_size(copy->count));
}
