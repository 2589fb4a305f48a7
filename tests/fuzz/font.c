// BMFont files, in text, XML and binary form. One that loads is measured and drawn.
#include <math.h>

#include "base/file_format.h"
#include "fuzz.h"
#include "media/font_face.h"
#include "media/text.h"

static void set_text(wf_font *font) {
    static const char text[] = "AéA B\n\t中\xFF AAAAAA \xF4\x8F\xBF\xBF";
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, 16, 16);
    for (int i = 0; i < 3; i++) {
        wf_text_style style = {font, 7.5 * i, WF_WHITE, (wf_align)i, .wrap = 6.0 * i};
        wf_xy size = wf_measure_text(&style, text);
        if (!isfinite(size.x + size.y)) fuzz_fail("text must have a finite size", "");
        if (wf_text_index(&style, "AéA", wf_text_offset(&style, "AéA", 1)) > 4)
            fuzz_fail("a caret must be inside its text", "");
        wf_canvas_text(&canvas, &style, (wf_xy){4, 1}, text);
    }
    fuzz_draw(&canvas);
}

static bool run(fuzzer *f, const wf_text *input) {
    wf_error ignored;
    // FreeType and HarfBuzz parse those.
    if (wf_file_format_of(input, "", WF_USE_FONT, &ignored) == WF_FORMAT_TRUETYPE) return false;
    fuzz_write(f, "fuzzed.fnt", input);
    wf_images images = {.root = f->root};
    wf_fonts fonts = {.images = &images};
    wf_error error = {0};
    wf_font *font = wf_fonts_get(&fonts, "fuzzed.fnt", &error);
    if (font) set_text(font);
    if (!font && !*error.text) fuzz_fail("a refusal must give its cause", "");
    wf_fonts_free(&fonts);
    wf_images_free(&images);
    return font != NULL;
}

const fuzz_target font_target = {
    .name = "font",
    .words = "info common page pages char chars kerning kernings count size smooth lineHeight base "
             "packed chnl id file art.png grey.png ink.png game.json ../art.png = \" < > /> nan "
             "inf 0x10 &amp; &#0; <![CDATA[ <!-- \xEF\xBB\xBF \r BMF\3 65 233 63 65533",
    .run = run};
