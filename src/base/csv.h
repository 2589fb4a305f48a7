// The syntax of CSV, as spreadsheets write it and as people type it.
#pragma once

#include "base/report.h"

typedef struct wf_csv_cell {
    const char *text; // Without its quotes, or else without the spaces around it.
    int line, column;
} wf_csv_cell;

// Start with wf_csv_start. A copy goes on from the same place.
typedef struct wf_csv {
    const char *at;
    char separator; // 0: each row is one cell.
    int line, column;
    int row; // The last one read, from 1, as a spreadsheet numbers it.
} wf_csv;

typedef WF_ARRAY(wf_csv_cell) wf_csv_row;

// Turns UTF-16 into UTF-8, and drops a byte order mark. False if the file is not text at all.
bool wf_csv_decode(wf_text *text);
// Its separator is the one that Excel's "sep=;" line names, if the text starts with that.
wf_csv wf_csv_start(const char *text);
// Fills `row` again, with texts in `arena`. False at the end, and at a fault, which fills `error`
// and is where `csv` then stands.
bool wf_csv_next(wf_csv *csv, wf_arena *arena, wf_csv_row *row, wf_error *error);

// The bytes that a space of any kind takes at the start of `text`, or 0.
int wf_space_length(const char *text);
bool wf_is_blank(const char *text); // It has nothing but spaces.
// A copy of `length` bytes, without the spaces at either end.
char *wf_trimmed(wf_arena *arena, const char *text, size_t length);
