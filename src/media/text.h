// Setting UTF-8 text in lines, and drawing it.
#pragma once

#include "media/canvas.h"
#include "media/font.h"

typedef enum wf_align { WF_ALIGN_START, WF_ALIGN_CENTER, WF_ALIGN_END } wf_align;

typedef struct wf_text_style {
    wf_font *font; // Such as wf_fonts_built_in(&assets->fonts).
    double size;   // Pixels. 0: the font's own.
    wf_rgba color;
    wf_align align; // Of each line, about the point where the text is drawn.
    double wrap;    // The width past which lines break. 0: only at "\n".
    double slant;   // How far letters lean to the right, for each pixel of their height.
    double hidden;  // The share of its characters, from the end, that is not drawn.
    bool underline, strikeout;
} wf_text_style;

double wf_text_size(const wf_text_style *style);                     // Its own, or else its font's.
wf_xy wf_measure_text(const wf_text_style *style, const char *text); // Its width and height.
// `at` is on the top edge of the first line.
void wf_canvas_text(wf_canvas *canvas, const wf_text_style *style, wf_xy at, const char *text);

// For a caret in one line: how far along a byte's index lies, and the index nearest to an offset.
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
