// Breaking paragraphs into lines, and putting each line's runs in order.
#include "base/unicode/bidi.h"
#include "base/unicode/line_breaks.h"
#include "media/text_passage.h"

enum { SOFT_HYPHEN = 0xAD, IDEOGRAPHIC_SPACE = 0x3000 };
#define HYPHEN_WIDTH 0.5 // The room that is kept for one, as a part of the size.

// Gives its width.
static double set_line(wf_typesetter *t, int first, int end, int base) {
    if (end > first)
        wf_bidi_end_line(&t->codes.items[first], end - first, base, &t->levels.items[first]);
    t->run_starts.count = t->run_levels.count = t->run_order.count = 0;
    for (int i = first; i < end; i = wf_run_end(t, i, end)) {
        WF_PUSH(&t->run_starts, i);
        WF_PUSH(&t->run_levels, t->levels.items[i]);
        WF_PUSH(&t->run_order, 0);
    }
    WF_PUSH(&t->run_starts, end);
    wf_bidi_order(t->run_levels.items, t->run_levels.count, t->run_order.items);
    wf_text_line line = {.first_glyph = t->passage->glyphs.count, .from_right = base};
    WF_EACH (run, &t->run_order)
        line.width =
            wf_shape_run(t, t->run_starts.items[*run], t->run_starts.items[*run + 1], line.width);
    line.end_glyph = t->passage->glyphs.count;
    WF_PUSH(&t->passage->lines, line);
    return line.width;
}

// At the end of a line, these take no room.
static bool hangs(uint32_t code) {
    return code == ' ' || code == '\t' || code == IDEOGRAPHIC_SPACE;
}

static bool fits(const wf_typesetter *t, double width) { return width <= t->wrap * (1 + 1e-9); }

// Where the next line begins. A word that is wider than a whole line is broken between clusters.
static int find_break(const wf_typesetter *t, int first, int end) {
    int allowed = 0, forced = 0;
    bool has_ink = false;
    double width = 0;
    for (int i = first; i < end; i++) {
        const wf_letter *letter = &t->letters.items[i];
        if (has_ink && letter->begins_cluster && !hangs(t->codes.items[i])) {
            double hyphen =
                t->codes.items[i - 1] == SOFT_HYPHEN ? HYPHEN_WIDTH * t->font->units : 0;
            forced = i;
            if (t->breaks.items[i] && (hyphen == 0 || fits(t, width + hyphen))) allowed = i;
        }
        width += letter->advance;
        if (hangs(t->codes.items[i])) continue;
        has_ink = true;
        if (forced && !fits(t, width)) return allowed ? allowed : forced;
    }
    return end;
}

// The paragraph has been set as one line, which gave each letter its advance. Each line is shaped
// afresh, since a ligature or kerning may have reached across its end.
static void wrap(wf_typesetter *t, int first, int end, int base) {
    wf_passage *passage = t->passage;
    passage->glyphs.count = passage->lines.items[--passage->lines.count].first_glyph;
    wf_find_line_breaks(&t->codes.items[first], end - first, &t->breaks.items[first]);
    for (int next = first; first < end; first = next) {
        int last = next = find_break(t, first, end);
        if (next < end && t->codes.items[last - 1] == SOFT_HYPHEN) t->codes.items[last - 1] = '-';
        while (last > first && hangs(t->codes.items[last - 1])) last--;
        set_line(t, first, last, base);
    }
}

static void set_paragraph(wf_typesetter *t, int first, int end) {
    int base = end > first ? wf_bidi_levels(&t->codes.items[first], end - first, WF_LEVEL_OF_TEXT,
                                            &t->levels.items[first])
                           : 0;
    double width = set_line(t, first, end, base);
    if (t->wrap > 0 && !fits(t, width)) wrap(t, first, end, base);
}

static bool ends_paragraph(uint32_t code) {
    return wf_is_control_character(code) && wf_ends_line(wf_kind_of_character(code).line);
}

void wf_set_lines(wf_typesetter *t) {
    int count = t->codes.count;
    for (int first = 0, end = 0; first <= count; first = ++end) {
        while (end < count && !ends_paragraph(t->codes.items[end])) end++;
        set_paragraph(t, first, end);
        end += end + 1 < count && t->codes.items[end] == '\r' && t->codes.items[end + 1] == '\n';
    }
    WF_EACH (line, &t->passage->lines) t->passage->width = fmax(t->passage->width, line->width);
}
