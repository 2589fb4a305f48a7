// The tables of game.json's "data": what each declares, and the rows of its file.
#pragma once

#include "model/document.h"
#include "model/variable.h"

// Something that a cell names, such as an image, and the first cell that does.
typedef struct wf_cell_name {
    wf_name_kind kind;
    const char *name;
    wf_position position;
    const char *about; // `table "items", row 4, column "Icon"`
} wf_cell_name;

typedef struct wf_table {
    // Its type is a list or a map of records, or WF_ANY after a fault. Its `initial` has the rows.
    wf_variable variable;
    const char *file;  // Interned. NULL after a fault in the declaration.
    const char *key;   // The column that a map goes by. NULL in a list.
    char decimal_mark; // As declared, or 0.
    WF_ARRAY(wf_cell_name) names;
} wf_table;

typedef WF_ARRAY(wf_table) wf_tables;

// Reads "data", which may be NULL, and no other file. Each table starts empty.
wf_tables wf_tables_declare(const wf_site *site, const cJSON *data, const wf_documents *documents,
                            wf_arena *arena);
// Reads its file into `arena`. Faults go to the documents' report.
void wf_table_load(wf_table *table, const wf_documents *documents, wf_arena *arena);
