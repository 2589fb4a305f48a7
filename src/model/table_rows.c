#include "model/table_rows.h"

#include <ctype.h>
#include <string.h>

#include "base/csv.h"
#include "base/limits.h"
#include "base/utf8.h"

const char *wf_loose_name(wf_arena *arena, const char *name) {
    char *loose = wf_arena_allocate(arena, strlen(name) + 1), *end = loose;
    while (*name) {
        // A lone A0 is the no-break space of Windows-1252.
        int gap = *name == '_' || *name == '-' || *name == '\xA0' ? 1 : wf_space_length(name);
        int length = gap ? gap : wf_utf8_sequence_length(name);
        for (int i = 0; i < (length ? length : 1); i++, name++)
            if (!gap) *end++ = (char)tolower((unsigned char)*name);
    }
    return loose;
}

wf_column wf_table_column(wf_table_reader *reader, const char *name, wf_position position) {
    wf_fields fields = reader->record->fields;
    const char *loose = wf_loose_name(&reader->scratch, name);
    // Two fields may have one loose name, as "hp" and "HP" do.
    const wf_field *field = wf_map_get(&reader->fields, loose);
    if (field && wf_fields_find(fields, name, NULL)) field = wf_fields_find(fields, name, NULL);
    return (wf_column){name, position, field ? (int)(field - fields.items) : -1,
                       *loose && wf_equal(loose, reader->loose_key)};
}

const char *wf_table_about(wf_table_reader *reader, const wf_column *column) {
    wf_text about = {0};
    wf_text_format(&about, "table \"%s\"", reader->table->variable.name);
    if (reader->number) wf_text_format(&about, ", row %d", reader->number);
    if (column) wf_text_format(&about, ", column \"%s\"", column->name);
    return wf_text_finish(&about, &reader->scratch);
}

void wf_table_fault(wf_table_reader *reader, const wf_column *column, wf_position position,
                    const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wf_report_vadd(reader->report, WF_ERROR, position, wf_table_about(reader, column), format,
                   arguments);
    va_end(arguments);
}

// An unused column such as "prise", "prices" or "Price (gold)", for "price". Or NULL.
static const wf_column *near_miss(wf_table_reader *reader, const wf_columns *columns,
                                  const char *name) {
    const char *wanted = wf_loose_name(&reader->scratch, name);
    wf_spelling spelling = {.wanted = wanted};
    const wf_column *nearest = NULL;
    WF_EACH (column, columns) {
        if (wf_column_is_used(column)) continue;
        const char *loose = wf_loose_name(&reader->scratch, column->name);
        const char *word = loose + strspn(loose, "#*'\"");
        if (wf_starts_with(word, wanted) && !isalnum((unsigned char)word[strlen(wanted)]))
            return column;
        wf_spelling_offer(&spelling, loose);
        if (spelling.best == loose) nearest = column;
    }
    return nearest;
}

// `field` is NULL for the key. False if that is an error.
static bool report_missing(wf_table_reader *reader, const wf_columns *columns,
                           const wf_field *field, wf_position header) {
    enum { SHORTEST_TELLING_NAME = 4 }; // "mp" is no misspelling of "hp".
    const char *name = field ? field->name : reader->table->key, *role = field ? "field" : "key";
    const wf_column *near = near_miss(reader, columns, name);
    bool is_optional = field && (field->initial.kind != WF_NONE || field->type.kind == WF_ENTITY);
    bool is_error = !is_optional || (near && strlen(name) >= SHORTEST_TELLING_NAME);
    if (near)
        wf_report_add(reader->report, is_error ? WF_ERROR : WF_WARNING, near->position,
                      wf_table_about(reader, near),
                      "this column is not used, and the %s \"%s\" has none; did you mean \"%s\"?",
                      role, name, name);
    else if (is_error)
        wf_table_fault(reader, NULL, header, "there is no column for the %s \"%s\"; add one%s",
                       role, name, field ? ", or give the field a \"value\" in game.json" : "");
    return !is_error;
}

bool wf_table_check_columns(wf_table_reader *reader, const wf_columns *columns,
                            wf_position header) {
    wf_fields fields = reader->record->fields;
    bool *has_column = WF_NEW(&reader->scratch, bool, fields.count);
    const wf_field *key = reader->loose_key ? wf_map_get(&reader->fields, reader->loose_key) : NULL;
    WF_EACH (column, columns) {
        if (column->is_key) reader->key = column;
        if (column->field >= 0) has_column[column->field] = true;
    }
    bool usable =
        !reader->table->key || reader->key || report_missing(reader, columns, NULL, header);
    for (int i = 0; i < fields.count; i++)
        if (!has_column[i] && &fields.items[i] != key)
            report_missing(reader, columns, &fields.items[i], header);
    return usable;
}

bool wf_table_begin_row(wf_table_reader *reader, wf_position position) {
    int rows = reader->rows.count + 1;
    if (rows > WF_MAX_ITEMS || rows * reader->record->fields.count > WF_MAX_TABLE_CELLS) {
        wf_table_fault(reader, NULL, position,
                       "the table is beyond the limit of %d rows, or of %d cells", WF_MAX_ITEMS,
                       WF_MAX_TABLE_CELLS);
        return false;
    }
    reader->row = wf_record_new(reader->arena, reader->record);
    reader->has_key = false;
    return !wf_report_full(reader->report);
}

static void set_key(wf_table_reader *reader, const wf_column *column, const char *text,
                    wf_position position) {
    const char *key = wf_trimmed(reader->arena, text, strlen(text));
    const int *first = wf_map_get(&reader->keys, key);
    wf_error error;
    reader->has_key = *key;
    if (!wf_cell_check(key, &error)) {
        wf_table_fault(reader, column, position, "%s", error.text);
    } else if (first) {
        wf_table_fault(reader, column, position, "duplicate key \"%s\": row %d has it too", key,
                       *first);
    } else if (*key && reader->keys.entries.count == reader->rows.count) {
        int *number = WF_NEW(&reader->scratch, int, 1);
        *number = reader->number;
        wf_map_set(&reader->keys, key, number);
    }
}

static void note_names(wf_table_reader *reader, const wf_column *column, wf_type type,
                       wf_value value, wf_position position) {
    if (type.kind == WF_ENTITY && value.kind == WF_STRING)
        wf_table_fault(reader, column, position,
                       "a table belongs to no level, so it cannot hold an entity; make the field a "
                       "string, and use find()");
    for (int i = 0; wf_is_collection(type.kind) && i < wf_contents(value).count; i++)
        note_names(reader, column, wf_item_type(type, i), value.collection->items[i], position);
    if (!type.names || !*value.string) return;
    wf_map *named = &reader->named[type.names];
    if (wf_map_get(named, value.string)) return;
    wf_map_set(named, value.string, value.string);
    const char *about = wf_arena_copy(reader->arena, wf_table_about(reader, column));
    WF_PUSH_IN(reader->arena, &reader->table->names,
               (wf_cell_name){type.names, value.string, position, about});
}

void wf_table_set_value(wf_table_reader *reader, const wf_column *column, wf_value value,
                        wf_position position) {
    reader->row->items[column->field] = value;
    note_names(reader, column, reader->record->fields.items[column->field].type, value, position);
}

void wf_table_set_text(wf_table_reader *reader, const wf_column *column, const char *text,
                       wf_position position) {
    if (column->is_key) set_key(reader, column, text, position);
    if (column->field < 0) return;
    wf_type type = reader->record->fields.items[column->field].type;
    if (type.kind == WF_STRING && !type.names ? !*text : wf_is_blank(text)) return;
    wf_value value;
    wf_error error;
    if (wf_cell_read(text, type, reader->marks, reader->arena, &value, &error))
        wf_table_set_value(reader, column, value, position);
    else
        wf_table_fault(reader, column, position, "%s", error.text);
}

void wf_table_end_row(wf_table_reader *reader, wf_position key_position) {
    const wf_column *key = reader->key;
    if (key && !reader->has_key)
        wf_table_fault(reader, key, key_position,
                       "the key is empty; each row needs one of its own");
    if (!key || reader->keys.entries.count > reader->rows.count)
        WF_PUSH(&reader->rows, (wf_value){WF_RECORD, .collection = reader->row});
}
