// A passage is a text that has been laid out. Private to the font and text files of this folder.
//
// text_letters.c reads it into letters and chooses their fonts, text_shaping.c turns runs of those
// into glyphs, text_lines.c breaks and orders the lines, and text_cache.c keeps the result.
// Lengths are in the units of the text's first font, so a passage serves for any size.
#pragma once

#include "media/font_face.h"
#include "media/text.h"

#define WF_STAND_IN_WIDTH 0.6 // Of the box for a missing character, as a part of the size.

// What a reader takes for one character.
typedef struct wf_cluster {
    uint32_t byte;
    bool colored;
    wf_rgba color;
    const wf_picture *icon;
    double start, end; // From the left of its line, in the order of reading.
} wf_cluster;

typedef struct wf_placed_glyph {
    wf_font *font; // NULL for an icon, or a stand-in.
    uint32_t id;
    int cluster;
    wf_xy at; // From the left of its line's baseline.
} wf_placed_glyph;

typedef struct wf_text_line {
    int first_glyph, end_glyph;
    double width;
    bool from_right;
} wf_text_line;

typedef struct wf_passage {
    WF_ARRAY(wf_cluster) clusters;    // In the order of the text.
    WF_ARRAY(wf_placed_glyph) glyphs; // From left to right in each line.
    WF_ARRAY(wf_text_line) lines;     // At least one.
    WF_ARRAY(wf_picture *) icons;
    double width, line_height, ascent, icon_height;
    char *fault;
} wf_passage;

// One character of Unicode.
typedef struct wf_letter {
    wf_font *font; // NULL for an icon, and for a control character.
    hb_script_t script;
    int cluster;
    bool begins_cluster, has_glyph;
    bool is_alphabetic; // Or an ideograph: its script is its own.
    double advance;
} wf_letter;

// The work of laying one out. Its arrays are used again for the next.
typedef struct wf_typesetter {
    wf_passage *passage;
    wf_font *font;
    double wrap;
    // Each of these has an item for each letter.
    WF_ARRAY(wf_letter) letters;
    WF_ARRAY(uint32_t) codes;
    WF_ARRAY(uint8_t) levels, breaks;
    // And these for each run of a line.
    wf_integers run_starts, run_order;
    WF_ARRAY(uint8_t) run_levels;
    WF_ARRAY(wf_rgba) colors; // Of the tags that are open.
    hb_buffer_t *buffer;
} wf_typesetter;

static inline bool wf_is_control_character(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
}

const wf_passage *wf_passage_of(const wf_text_style *style, const char *text); // Until the next.

// The id to draw, where `written` is the text at its cluster. See text_cache.c.
uint32_t wf_glyph_shown(const wf_placed_glyph *glyph, const char *written);

void wf_read_letters(wf_typesetter *t, const char *text, bool all_tags);
void wf_set_lines(wf_typesetter *t);

// A run is letters that have one font, script and direction.
int wf_run_end(const wf_typesetter *t, int first, int limit);
// Adds its glyphs from `x` on, places its clusters, and gives each letter its advance. Gives the
// `x` of its right end.
double wf_shape_run(wf_typesetter *t, int first, int end, double x);
