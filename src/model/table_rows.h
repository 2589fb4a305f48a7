// What the readers of a table's two forms share: matching columns to fields, and making the rows.
#pragma once

#include "model/cell.h"
#include "model/records.h"
#include "model/table.h"

typedef struct wf_column {
    const char *name; // As the file has it.
    wf_position position;
    int field; // Its index in the record, or -1.
    bool is_key;
} wf_column;

typedef WF_ARRAY(wf_column) wf_columns;

typedef struct wf_table_reader {
    wf_table *table;
    const wf_record_type *record;
    wf_report *report;
    wf_arena *arena, scratch;
    wf_map fields; // By the loose form of their names.
    const char *loose_key;
    const wf_column *key; // NULL in a list.
    wf_decimal_marks marks;
    WF_ARRAY(wf_value) rows;
    wf_map keys;                      // The number of the row that has each.
    wf_map named[WF_NAME_KIND_COUNT]; // What is in the table's `names`.

    // The row that is being read.
    int number;
    wf_collection *row;
    bool has_key;
} wf_table_reader;

// In lower case, and with no spaces, "_" or "-", so that "Max HP" matches "max_hp".
const char *wf_loose_name(wf_arena *arena, const char *name);
// What a header's cell stands for.
wf_column wf_table_column(wf_table_reader *reader, const char *name, wf_position position);
static inline bool wf_column_is_used(const wf_column *column) {
    return column->field >= 0 || column->is_key;
}
// Reports the fields and the key that have no column. False if the rows are not worth reading.
bool wf_table_check_columns(wf_table_reader *reader, const wf_columns *columns, wf_position header);

// `column` may be NULL.
const char *wf_table_about(wf_table_reader *reader, const wf_column *column);
void wf_table_fault(wf_table_reader *reader, const wf_column *column, wf_position position,
                    const char *format, ...) WF_PRINTF(4);

// False once the table is full, or has so many faults that no more would be shown.
bool wf_table_begin_row(wf_table_reader *reader, wf_position position);
// Sets the row's key or field or both, unless the text is empty.
void wf_table_set_text(wf_table_reader *reader, const wf_column *column, const char *text,
                       wf_position position);
void wf_table_set_value(wf_table_reader *reader, const wf_column *column, wf_value value,
                        wf_position position);
void wf_table_end_row(wf_table_reader *reader, wf_position key_position);

void wf_table_read_csv(wf_table_reader *reader, const char *text);
void wf_table_read_json(wf_table_reader *reader, wf_text *text); // Takes the text.
