// A table as a JSON array of objects. Its columns are the keys that any of them has.
#include <math.h>

#include "model/json.h"
#include "model/table_rows.h"

// Gives `columns` by their names, too.
static wf_map find_columns(wf_table_reader *reader, const wf_document *document,
                           wf_columns *columns) {
    wf_map by_name = {.arena = &reader->scratch};
    const cJSON *row = NULL, *member = NULL;
    cJSON_ArrayForEach (row, document->root)
        cJSON_ArrayForEach (member, row) {
            if (wf_map_get(&by_name, member->string)) continue;
            wf_map_set(&by_name, member->string, member);
            WF_PUSH_IN(&reader->scratch, columns,
                       wf_table_column(reader, member->string,
                                       wf_document_key_position(document, member)));
        }
    WF_EACH (column, columns) wf_map_set(&by_name, column->name, column);
    return by_name;
}

// A string is read as a spreadsheet's cell is, since such files are often exported from one.
static void read_member(wf_table_reader *reader, const wf_document *document,
                        const wf_column *column, const cJSON *member) {
    wf_position position = wf_document_position(document, member);
    wf_type type = column->field < 0 ? wf_type_of(WF_STRING)
                                     : reader->record->fields.items[column->field].type;
    wf_value value;
    if (column->is_key || cJSON_IsString(member)) {
        if (wf_json_try_value(member, wf_type_of(WF_STRING), &reader->scratch, &value))
            wf_table_fault(reader, column, position, "a key must be a string or a number");
        else
            wf_table_set_text(reader, column, value.string, position);
    } else if (type.kind == WF_INTEGER && member->valuedouble != floor(member->valuedouble)) {
        wf_table_fault(reader, column, position, "expected an integer, not %.14g",
                       member->valuedouble);
    } else if (wf_json_value(&(wf_site){reader->report, document, wf_table_about(reader, column)},
                             member, type, reader->arena, &value)) {
        wf_table_set_value(reader, column, value, position);
    }
}

static void read_row(wf_table_reader *reader, const wf_document *document, const cJSON *row,
                     const wf_map *columns, int *last_rows) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, row) {
        const wf_column *column = wf_map_get(columns, member->string);
        if (!wf_column_is_used(column) || cJSON_IsNull(member)) continue;
        int *last = &last_rows[column->field + 1];
        if (*last == reader->number)
            wf_table_fault(reader, column, wf_document_key_position(document, member),
                           "duplicate column: this row has it twice");
        else
            read_member(reader, document, column, member);
        *last = reader->number;
    }
}

static bool rows_are_objects(wf_table_reader *reader, const wf_document *document) {
    int number = 1;
    const cJSON *row = document->root->child;
    for (; cJSON_IsObject(row); row = row->next) number++;
    if (!row) return true;
    reader->number = number;
    wf_table_fault(reader, NULL, wf_document_position(document, row),
                   "a row must be an object: {...}");
    return false;
}

static void read_rows(wf_table_reader *reader, const wf_document *document) {
    wf_columns columns = {0};
    wf_map by_name = find_columns(reader, document, &columns);
    const cJSON *row = document->root->child;
    if (row && !wf_table_check_columns(reader, &columns, wf_document_position(document, row)))
        return;
    // For a key that is no field, and then for each field, the last row that has given it.
    int *last_rows = WF_NEW(&reader->scratch, int, reader->record->fields.count + 1);
    for (; row; row = row->next) {
        wf_position position = wf_document_position(document, row);
        reader->number++;
        if (!wf_table_begin_row(reader, position)) return;
        read_row(reader, document, row, &by_name, last_rows);
        wf_table_end_row(reader, position);
    }
}

void wf_table_read_json(wf_table_reader *reader, wf_text *text) {
    wf_position place;
    wf_error error;
    wf_document *document = wf_document_parse_foreign(reader->table->file, text, &place, &error);
    reader->marks.usual = '.';
    if (!document)
        wf_table_fault(reader, NULL, place, "%s", error.text);
    else if (!cJSON_IsArray(document->root))
        wf_table_fault(reader, NULL, wf_document_position(document, NULL),
                       "the file must hold an array with an object for each row: [{...}, {...}]");
    else if (rows_are_objects(reader, document))
        read_rows(reader, document);
    wf_document_free(document);
}
