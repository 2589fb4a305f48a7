// Setting UTF-8 text in lines, and drawing it.
#pragma once

#include "media/canvas.h"
#include "media/font.h"

// A paragraph that runs from the right starts there.
typedef enum wf_align {
    WF_ALIGN_LEFT,
    WF_ALIGN_CENTER,
    WF_ALIGN_RIGHT,
    WF_ALIGN_START,
    WF_ALIGN_END
} wf_align;

typedef struct wf_text_style {
    wf_font *font; // The first to try, such as wf_fonts_default(&assets->fonts).
    double size;   // Pixels. 0: the font's own.
    wf_rgba color;
    wf_align align; // Of each line, within `room`.
    double room;    // A width, to the right of the point where the text is drawn.
    double wrap;    // The width past which lines break. 0: only at "\n".
    double slant;   // How far letters lean to the right, for each pixel of their height.
    double hidden;  // The share of its characters, from the end, that is not drawn.
    bool underline, strikeout;
    bool all_tags;   // The game wrote it all, so a tag counts without a mark. See text_tags.h.
    bool silhouette; // Icons and colored words take `color` too.
} wf_text_style;

typedef struct wf_text_measure {
    wf_xy size;
    int lines;
    bool from_right;   // Its first paragraph runs so.
    const char *fault; // Why an icon does not load, or NULL. Good until the next call here.
} wf_text_measure;

// Measures are the same at any zoom, and on any machine. Recent texts are not laid out again.
wf_text_measure wf_text_measure_of(const wf_text_style *style, const char *text);
wf_xy wf_measure_text(const wf_text_style *style, const char *text); // Its width and height.
double wf_text_size(const wf_text_style *style);                     // Its own, or else its font's.
// How much of the room to spare lies left of a line: 0, a half or 1.
double wf_align_share(wf_align align, bool from_right);
// `at` is on the top edge of the first line.
void wf_canvas_text(wf_canvas *canvas, const wf_text_style *style, wf_xy at, const char *text);

// For a caret in one line: how far from the left a byte's index lies, and the index nearest to an
// offset.
double wf_text_offset(const wf_text_style *style, const char *text, size_t index);
size_t wf_text_index(const wf_text_style *style, const char *text, double offset);

// A box to set text on. Unlike a shape's, its corners are smooth and its sides on whole pixels.
typedef struct wf_plate {
    wf_box box;
    double radius;
    double edge; // The width of a border just inside the box. 0: the box is filled.
    wf_rgba color;
} wf_plate;

void wf_canvas_plate(wf_canvas *canvas, wf_fonts *fonts, const wf_plate *plate);
