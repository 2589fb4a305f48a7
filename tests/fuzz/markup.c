// A label's text, with its tags, through ordering, shaping and line breaking.
#include <math.h>
#include <string.h>

#include "base/unicode/graphemes.h"
#include "engine/assets.h"
#include "fuzz.h"
#include "media/text.h"
#include "model/text_tags.h"

static bool same(wf_xy a, wf_xy b) { return a.x == b.x && a.y == b.y; }

static void check_marks(fuzzer *f, wf_text_style style, const char *text) {
    char *marked = wf_arena_copy(&f->scratch, text), *typed = wf_arena_copy(&f->scratch, text);
    wf_mark_tags(marked);
    wf_unmark_tags(typed);
    style.all_tags = true;
    wf_xy written = wf_measure_text(&style, typed);
    style.all_tags = false;
    if (!same(written, wf_measure_text(&style, marked)))
        fuzz_fail("a marked text must show as its constant does", text);
    wf_text words = {0};
    wf_text_add_untagged(&words, typed, false);
    if (!wf_equal(wf_text_string(&words), typed) || wf_text_measure_of(&style, typed).fault)
        fuzz_fail("a tag with no mark must stay text", text);
    wf_text_free(&words);
}

static void check_caret(wf_text_style style, const char *text) {
    size_t index = wf_text_index(&style, text, wf_measure_text(&style, text).x / 3);
    bool is_between = !text[index] || wf_grapheme_before(text, index + 1) == index;
    if (!strchr(text, WF_TAG_MARK) && !is_between)
        fuzz_fail("a caret must be between characters", text);
}

static bool run(fuzzer *f, const wf_text *input) {
    const char *text = wf_text_string(input);
    wf_assets assets;
    wf_assets_init(&assets, f->root);
    assets.fonts.listed = &(wf_strings){(const char *[]){"font.fnt"}, (int)input->length % 2, 1};
    wf_text_style style = {wf_fonts_default(&assets.fonts), 6, WF_WHITE, WF_ALIGN_START,
                           .wrap = (double)(input->length % 5) * 7};
    check_marks(f, style, text);
    check_caret(style, text);
    style.all_tags = true;
    style.hidden = (double)(input->length % 3) / 4;
    wf_text_measure measure = wf_text_measure_of(&style, text);
    if (!isfinite(measure.size.x + measure.size.y)) fuzz_fail("text must have a finite size", text);
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, 24, 16);
    wf_canvas_text(&canvas, &style, (wf_xy){1, 1}, text);
    fuzz_draw(&canvas);
    wf_assets_free(&assets);
    return wf_has_tags(text);
}

const fuzz_target markup_target = {
    .name = "markup",
    .words =
        "[color= [/color] [icon= ] [ \1 #ffcc00 #ffcc0080 (1,0,nan,1) art.png game.json#x "
        "../art.png ( ) "
        "\u05D0 \u0644\u0627 \u0661 \u0301 \u00AD \u200D \u200B \xE2\x80\xAB \xE2\x80\xAC "
        "\xE2\x80\xAE \xE2\x81\xA6 \xE2\x81\xA8 \xE2\x81\xA9 \u2029 \u3002 \u0915\u094D \t \r \xFF",
    .run = run};
