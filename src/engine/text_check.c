#include "engine/text_check.h"

#include <string.h>

#include "base/files.h"
#include "base/packages.h"
#include "base/unicode/graphemes.h"
#include "base/utf8.h"
#include "engine/pictures.h"
#include "model/text_tags.h"

enum { LONGEST_CLUSTER = 8 }; // Of those that are looked at whole.
enum { LONGEST_LIST = 400 };  // Bytes, past which another warning begins.

typedef struct reader {
    wf_assets *assets;
    wf_report *report;
    wf_arena arena;
    wf_map named; // Each character is reported once for each file.
    wf_text_place place;
    wf_position use; // For a table's cell, which has no place of its own here.
} reader;

static bool is_new(reader *r, const char *cluster, size_t length) {
    const char *key =
        wf_arena_format(&r->arena, "%.*s %s", (int)length, cluster, r->place.position.file);
    bool was_named = wf_map_get(&r->named, key);
    wf_map_set(&r->named, key, r);
    return !was_named;
}

static void warn_of(const reader *r, wf_text *missing) {
    if (missing->length)
        wf_report_add(r->report, WF_WARNING, r->place.position, r->place.about,
                      "no font has %s; add one that does to \"fonts\" in game.json",
                      missing->bytes);
    wf_text_clear(missing);
}

static void check_characters(reader *r, const char *text) {
    wf_text missing = {0};
    for (size_t length = 0; *text; text += length) {
        uint32_t codes[LONGEST_CLUSTER];
        int count = 0;
        length = wf_grapheme_after(text, 0);
        for (const char *at = text; at < text + length && count < LONGEST_CLUSTER;)
            codes[count++] = wf_utf8_next(&at);
        if (wf_fonts_show(&r->assets->fonts, codes, count) || !is_new(r, text, length)) continue;
        wf_text_format(&missing, "%s%.*s (", missing.length ? ", " : "", (int)length, text);
        for (int i = 0; i < count; i++)
            wf_text_format(&missing, "U+%04X%s", codes[i], i + 1 < count ? " " : ")");
        if (missing.length > LONGEST_LIST) warn_of(r, &missing);
    }
    warn_of(r, &missing);
    wf_text_free(&missing);
}

// An expression, or format(), may fill in the rest of a tag.
static void check_tag(reader *r, const char *at) {
    wf_text_tag tag = {0};
    wf_error error;
    bool is_good = wf_tag_read(at, &tag, &error);
    if (tag.length ? memchr(at, '{', tag.length) != NULL : r->place.formula != NULL) return;
    if (!is_good)
        wf_report_add(r->report, WF_WARNING, r->place.position, r->place.about,
                      "%s; as it is, it is shown as text", error.text);
    else if (tag.kind == WF_TAG_ICON &&
             !wf_picture_named(r->assets, tag.icon, &(wf_picture){0}, &error))
        wf_report_add(r->report, WF_ERROR, r->place.position, r->place.about, "[icon=%s]: %s",
                      tag.icon, error.text);
}

static void check_text(reader *r, const char *text) {
    for (const char *at = text; (at = strchr(at, '[')); at++)
        if (wf_tag_begins(at)) check_tag(r, at);
    wf_text words = {0};
    wf_text_add_untagged(&words, text, true);
    check_characters(r, wf_text_string(&words));
    wf_text_free(&words);
}

static void take_text(void *user, const wf_holder *holder, const wf_written_text *text) {
    (void)holder;
    reader *r = user;
    r->place = text->place.position.file ? text->place : (wf_text_place){.position = r->use};
    if (text->part == WF_WHOLE_TEXT) check_text(r, text->text);
}

static void check_use(reader *r, const wf_name_use *use, const wf_flow_walk *walk) {
    r->use = use->position;
    wf_flow_visit(use->holder, walk);
    if (use->plural) wf_flow_visit(use->plural, walk);
}

static void check_maps(reader *r) {
    WF_EACH (object, &r->assets->gallery.texts) {
        r->place = (wf_text_place){.position = (*object)->position};
        check_characters(r, (*object)->text->words);
    }
}

// The faults of the file itself are reported with the translations.
static void check_translation(reader *r, const char *path) {
    wf_text bytes = {0};
    wf_report unheard = {0};
    wf_file_read(r->assets->images.root, path, &bytes, &(wf_error){0});
    wf_po_entries entries = wf_po_read(&r->arena, path, &bytes, &unheard);
    WF_EACH (entry, &entries) {
        if (entry->context || entry->is_fuzzy || !*entry->text) continue;
        r->place = (wf_text_place){.position = entry->position};
        WF_EACH (form, &entry->forms) check_text(r, *form);
    }
    wf_report_free(&unheard);
    wf_text_free(&bytes);
}

void wf_report_text_faults(wf_game_names *game, wf_assets *assets, bool with_translations,
                           wf_report *report) {
    reader r = {assets, report, .named.arena = &r.arena};
    wf_flow_walk walk = {++game->walks, true, take_text, &r};
    WF_EACH (use, &game->flow.uses)
        if (use->kind == WF_NAME_MESSAGE) check_use(&r, use, &walk);
    WF_EACH (use, &game->flow.shown) check_use(&r, use, &walk);
    check_maps(&r);
    if (with_translations) {
        wf_strings paths = wf_game_files(&r.arena, assets->images.root, "locale", ".po");
        WF_EACH (path, &paths) check_translation(&r, *path);
    }
    wf_arena_free(&r.arena);
}
