// Sprite sheets, as Aseprite and TexturePacker describe them in JSON. They time animations, so a
// game with no window reads them too.
#pragma once

#include "base/report.h"
#include "model/clip.h"

typedef struct wf_sheet_frame {
    const char *name;
    wf_box part;         // Of the image, as it lies there.
    bool rotated;        // It lies a quarter turn clockwise.
    wf_xy size;          // Before it was trimmed.
    wf_xy trim;          // Where in that size the rest begins.
    wf_xy pivot;         // In pixels, from the top left of that size.
    double milliseconds; // 0: it has no time of its own.
} wf_sheet_frame;

typedef struct wf_sheet {
    const char *path, *image;        // From the game's folder.
    WF_ARRAY(wf_sheet_frame) frames; // At least one.
    wf_map named;                    // Those, with and without an ending such as ".png".
    wf_xy reach;                     // How far into the image they lie.
    wf_map clips;                    // Of wf_clip.
} wf_sheet;

// Takes `text`. The error of a refusal names the file, the place and the cause.
const wf_sheet *wf_sheet_read(wf_arena *arena, const char *path, wf_text *text, wf_error *error);
int wf_sheet_frame_number(const wf_sheet *sheet, const char *name); // -1 if it has none.
// A clip, or else a frame as a clip of one. False if it has neither.
bool wf_sheet_clip(const wf_sheet *sheet, const char *name, wf_clip *clip);
void wf_sheet_offer_names(const wf_sheet *sheet, wf_spelling *spelling);

// Numbers start again past the last.
static inline const wf_sheet_frame *wf_sheet_frame_at(const wf_sheet *sheet, int32_t number) {
    return &sheet->frames.items[number % sheet->frames.count];
}

// A game's sheets. Start with {.root = folder}.
typedef struct wf_sheets {
    const char *root;
    wf_map loaded; // By path. A failure is remembered too.
    wf_arena arena;
} wf_sheets;

const wf_sheet *wf_sheets_get(wf_sheets *sheets, const char *path, wf_error *error); // Or NULL.
// Reads a file again, if it has been asked for. What was given before stays readable, and on
// failure is given still.
bool wf_sheets_reload(wf_sheets *sheets, const char *path, wf_error *error);
void wf_sheets_free(wf_sheets *sheets);
