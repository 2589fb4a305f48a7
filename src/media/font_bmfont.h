// What a BMFont file says, in whichever form: text, XML or binary.
#pragma once

#include "base/report.h"

typedef struct wf_bmfont_char {
    int id, x, y, width, height, x_offset, y_offset, advance, page, channels;
} wf_bmfont_char;

typedef struct wf_bmfont_kerning {
    int first, second, amount;
} wf_bmfont_kerning;

typedef struct wf_bmfont {
    wf_arena arena;
    int size, line_height, base;
    bool smooth;
    bool packed;      // Each channel of a page holds glyphs of its own.
    wf_strings pages; // By id. NULL where the file names none.
    WF_ARRAY(wf_bmfont_char) chars;
    WF_ARRAY(wf_bmfont_kerning) kernings;
} wf_bmfont;

// Fills a zeroed `font`. Free its arena even after a failure. `path` is for the message.
bool wf_bmfont_read(wf_bmfont *font, const wf_text *bytes, const char *path, wf_error *error);
