// Turning a run of letters into glyphs, with HarfBuzz.
#include "media/text_passage.h"

enum { SPACES_IN_TAB = 4, MOST_FEATURES = 32 };
#define EVEN_DIGITS HB_TAG('t', 'n', 'u', 'm')

static const char *const shapers[] = {"ot", NULL};

int wf_run_end(const wf_typesetter *t, int first, int limit) {
    const wf_letter *letters = t->letters.items;
    int end = first + 1;
    while (end < limit && letters[first].font && letters[end].font == letters[first].font &&
           letters[end].script == letters[first].script &&
           t->levels.items[end] == t->levels.items[first])
        end++;
    return end;
}

static double tab_width(const wf_typesetter *t) {
    wf_font *font = wf_font_for_cluster(t->font, (uint32_t[]){' '}, 1);
    hb_codepoint_t space = 0;
    hb_font_get_nominal_glyph(font->shaper, ' ', &space);
    return SPACES_IN_TAB * t->font->units / font->units *
           hb_font_get_glyph_h_advance(font->shaper, space);
}

static void set_fontless(wf_typesetter *t, int index, double x) {
    wf_passage *passage = t->passage;
    wf_letter *letter = &t->letters.items[index];
    const wf_picture *icon = passage->clusters.items[letter->cluster].icon;
    letter->has_glyph = true;
    if (t->codes.items[index] == '\t') letter->advance = tab_width(t);
    if (!icon) return;
    double top = (passage->line_height - passage->icon_height) / 2 - passage->ascent;
    letter->advance = passage->icon_height * icon->size.x / icon->size.y;
    WF_PUSH(&passage->glyphs, (wf_placed_glyph){.cluster = letter->cluster, .at = {x, top}});
}

// The built-in font is asked for an "l" that differs from "I", and for digits of one width, so that
// a counter stands still. The latter would widen its punctuation too. Gives how many features.
static unsigned choose_features(const wf_typesetter *t, int first, int end,
                                hb_feature_t features[MOST_FEATURES]) {
    unsigned count = 0;
    features[count++] = (hb_feature_t){HB_TAG('c', 'v', '0', '5'), 1, 0, HB_FEATURE_GLOBAL_END};
    for (unsigned i = (unsigned)first; i < (unsigned)end; i++) {
        if (t->codes.items[i] < '0' || t->codes.items[i] > '9') continue;
        if (count == 1 || (features[count - 1].end < i && count < MOST_FEATURES))
            features[count++] = (hb_feature_t){EVEN_DIGITS, 1, i, i};
        features[count - 1].end = i + 1;
    }
    return count;
}

// Nothing is left for HarfBuzz to take from the machine: its locale, or the shapers that it has.
static void shape(wf_typesetter *t, int first, int end) {
    const wf_letter *letter = &t->letters.items[first];
    hb_buffer_clear_contents(t->buffer);
    hb_buffer_set_flags(t->buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(t->buffer,
                            t->levels.items[first] & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(t->buffer, letter->script);
    hb_buffer_add_codepoints(t->buffer, t->codes.items, t->codes.count, (unsigned)first,
                             end - first);
    hb_feature_t features[MOST_FEATURES];
    unsigned count = letter->font->is_built_in ? choose_features(t, first, end, features) : 0;
    hb_shape_full(letter->font->shaper, t->buffer, features, count, shapers);
}

static void find_digits(wf_font *font) {
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, "0123456789", -1, 0, -1);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_shape_full(font->shaper, buffer, &(hb_feature_t){EVEN_DIGITS, 1, 0, HB_FEATURE_GLOBAL_END},
                  1, shapers);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 0; i < count; i++) font->digits[glyphs[i].cluster] = glyphs[i].codepoint;
    hb_buffer_destroy(buffer);
}

uint32_t wf_glyph_shown(const wf_placed_glyph *glyph, const char *written) {
    wf_font *font = glyph->font;
    if (!font->is_built_in || *written <= '0' || *written > '9') return glyph->id;
    if (!font->digits[0]) find_digits(font);
    return glyph->id == font->digits[0] ? font->digits[*written - '0'] : glyph->id;
}

static void set_glyphs(wf_typesetter *t, int first, int end, double x) {
    wf_font *font = t->letters.items[first].font;
    double scale = t->font->units / font->units;
    shape(t, first, end);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(t->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(t->buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        wf_letter *letter = &t->letters.items[glyphs[i].cluster];
        wf_placed_glyph glyph = {font,
                                 glyphs[i].codepoint,
                                 letter->cluster,
                                 {x + places[i].x_offset * scale, -places[i].y_offset * scale}};
        double advance = places[i].x_advance * scale;
        if (!glyph.id) {
            glyph = (wf_placed_glyph){.cluster = letter->cluster, .at.x = x};
            advance = WF_STAND_IN_WIDTH * t->font->units;
        }
        WF_PUSH(&t->passage->glyphs, glyph);
        letter->has_glyph = true;
        letter->advance += advance;
        x += advance;
    }
}

// The clusters of a ligature share its width, so that a caret or a break can come between them.
static void share_ligatures(wf_letter *letters, int first, int end) {
    for (int next = first; first < end; first = next) {
        int sharers = 1;
        for (next++; next < end && !letters[next].has_glyph; next++)
            sharers += letters[next].begins_cluster;
        letters[first].advance /= sharers;
        for (int i = first + 1; i < next; i++)
            if (letters[i].begins_cluster) letters[i].advance = letters[first].advance;
    }
}

double wf_shape_run(wf_typesetter *t, int first, int end, double x) {
    wf_letter *letters = t->letters.items;
    for (int i = first; i < end; i++) {
        letters[i].advance = 0;
        letters[i].has_glyph = false;
    }
    if (letters[first].font)
        set_glyphs(t, first, end, x);
    else
        set_fontless(t, first, x);
    double width = 0;
    for (int i = first; i < end; i++) width += letters[i].advance;
    share_ligatures(letters, first, end);
    bool from_right = t->levels.items[first] & 1;
    double along = from_right ? x + width : x;
    for (int i = first; i < end; i++) {
        wf_cluster *cluster = &t->passage->clusters.items[letters[i].cluster];
        if (letters[i].begins_cluster) cluster->start = along;
        cluster->end = along += from_right ? -letters[i].advance : letters[i].advance;
    }
    return x + width;
}
