// Reading a text into letters and clusters, each with its font, its script and what its tags say.
#include "base/unicode/graphemes.h"
#include "base/utf8.h"
#include "media/text_passage.h"
#include "model/text_tags.h"

// An icon is ordered and kept with its word as this black square is.
enum { ICON_CHARACTER = 0x25A0, NO_CHARACTER = 0x10FFFF };
#define TALLEST_ICON 1.25 // As a part of the size. Some scripts have far higher lines.

// NULL after noting why.
static const wf_picture *load_icon(wf_typesetter *t, const char *name) {
    const wf_fonts *fonts = t->font->owner;
    wf_error error = {"there is no game for an icon to come from"};
    wf_picture found;
    if (!fonts->find_icon || !fonts->find_icon(fonts->user, name, &found, &error)) {
        if (!t->passage->fault) t->passage->fault = wf_duplicate(error.text);
        return NULL;
    }
    wf_picture *icon = wf_allocate(sizeof *icon);
    *icon = found;
    icon->size.y = fmax(icon->size.y, 1); // A sheet may have an empty frame.
    WF_PUSH(&t->passage->icons, icon);
    return icon;
}

static void add_letter(wf_typesetter *t, uint32_t code, bool begins_cluster, wf_cluster cluster) {
    cluster.colored = t->colors.count > 0;
    if (cluster.colored) cluster.color = t->colors.items[t->colors.count - 1];
    if (begins_cluster) WF_PUSH(&t->passage->clusters, cluster);
    WF_PUSH(&t->letters, (wf_letter){.cluster = t->passage->clusters.count - 1,
                                     .begins_cluster = begins_cluster});
    WF_PUSH(&t->codes, code);
    WF_PUSH(&t->levels, 0);
    WF_PUSH(&t->breaks, 0);
}

static void decode(wf_typesetter *t, const char *text, bool all_tags) {
    wf_grapheme_walk walk = {0};
    t->letters.count = t->codes.count = t->levels.count = t->breaks.count = t->colors.count = 0;
    for (const char *at = text; *at;) {
        wf_cluster cluster = {.byte = (uint32_t)(at - text)};
        wf_text_tag tag;
        wf_error reported_by_check;
        bool counts = (all_tags || *at == WF_TAG_MARK) && wf_tag_begins(at);
        if (!counts || !wf_tag_read(at, &tag, &reported_by_check)) {
            uint32_t code = wf_utf8_next(&at);
            if (counts) code = '[';
            add_letter(t, code, wf_grapheme_begins(&walk, wf_kind_of_character(code).grapheme),
                       cluster);
            continue;
        }
        at += tag.length;
        if (tag.kind == WF_TAG_COLOR) WF_PUSH(&t->colors, wf_rgba_of(tag.color));
        if (tag.kind == WF_TAG_END_OF_COLOR && t->colors.count) t->colors.count--;
        if (tag.kind != WF_TAG_ICON) continue;
        cluster.icon = load_icon(t, tag.icon);
        add_letter(t, cluster.icon ? ICON_CHARACTER : NO_CHARACTER, true, cluster);
        walk = (wf_grapheme_walk){0};
    }
}

static bool is_of_a_script(hb_script_t script) {
    return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED &&
           script != HB_SCRIPT_UNKNOWN;
}

// Spaces, digits and punctuation go with the letters before them, or else those after.
static void choose_scripts(wf_typesetter *t) {
    hb_script_t script = HB_SCRIPT_COMMON;
    for (int i = 0, chosen = 0; i < t->letters.count; i++) {
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), t->codes.items[i]);
        t->letters.items[i].is_alphabetic =
            t->letters.items[i].begins_cluster && is_of_a_script(own);
        if (t->letters.items[i].is_alphabetic) script = own;
        t->letters.items[i].script = script;
        if (script != HB_SCRIPT_COMMON)
            while (chosen <= i) t->letters.items[chosen++].script = script;
    }
}

static bool is_blank(uint32_t code) { return code == ' ' || wf_kind_of_character(code).ignorable; }

// A space keeps to the font of the word before it.
static wf_font *choose_font(const wf_typesetter *t, wf_font *before, const uint32_t *codes,
                            int count) {
    if (before && is_blank(codes[0]) && wf_font_has_cluster(before, codes, count)) return before;
    wf_font *font = wf_font_for_cluster(t->font, codes, count);
    if (!font && count > 1) font = wf_font_for_cluster(t->font, codes, 1);
    return font ? font : t->font;
}

static void choose_fonts(wf_typesetter *t) {
    wf_font *font = NULL;
    for (int first = 0, end = 0; first < t->letters.count; first = end) {
        wf_letter *letters = t->letters.items;
        for (end = first + 1; end < t->letters.count && !letters[end].begins_cluster;) end++;
        const uint32_t *codes = &t->codes.items[first];
        if (t->passage->clusters.items[letters[first].cluster].icon ||
            wf_is_control_character(codes[0]))
            continue;
        font = choose_font(t, font, codes, end - first);
        for (int i = first; i < end; i++) letters[i].font = font;
    }
}

// False if no letter counts.
static bool fit_lines_to(wf_typesetter *t, bool only_alphabetic) {
    double ascent = -INFINITY, descent = -INFINITY;
    WF_EACH (letter, &t->letters) {
        const wf_font *font = letter->font;
        if (!font || (only_alphabetic && !letter->is_alphabetic)) continue;
        double scale = t->font->units / font->units;
        ascent = fmax(ascent, font->ascent * scale);
        descent = fmax(descent, (font->line_height - font->ascent) * scale);
    }
    t->passage->ascent = ascent;
    t->passage->line_height = ascent + descent;
    return isfinite(ascent);
}

// Lines are high enough for each font in the text. But a full stop that happens to come from an
// Arabic font must not space out an English text.
static void fit_lines(wf_typesetter *t) {
    if (!fit_lines_to(t, true) && !fit_lines_to(t, false)) {
        t->passage->ascent = t->font->ascent;
        t->passage->line_height = t->font->line_height;
    }
    t->passage->icon_height = fmin(t->passage->line_height, TALLEST_ICON * t->font->units);
}

void wf_read_letters(wf_typesetter *t, const char *text, bool all_tags) {
    decode(t, text, all_tags);
    choose_scripts(t);
    choose_fonts(t);
    fit_lines(t);
}
