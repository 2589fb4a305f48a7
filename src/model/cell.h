// The text of a spreadsheet's cell, read as a value of some type. docs/tables.md has the forms.
#pragma once

#include "base/report.h"
#include "model/value.h"

// What tells whether the mark in "1,234" or "1.234" is for decimals. Each is '.', ',' or 0.
typedef struct wf_decimal_marks {
    char declared;
    char shown;    // By all of the table's other numbers.
    char usual;    // With the table's separator.
    bool is_mixed; // The other numbers disagree.
} wf_decimal_marks;

void wf_decimal_marks_learn(wf_decimal_marks *marks, const char *number);

// Whether it is UTF-8, and not what a spreadsheet shows for a formula that failed.
bool wf_cell_check(const char *text, wf_error *error);
// What the value holds goes to `arena`. An entity is its name, as a string.
bool wf_cell_read(const char *text, wf_type type, wf_decimal_marks marks, wf_arena *arena,
                  wf_value *value, wf_error *error);
