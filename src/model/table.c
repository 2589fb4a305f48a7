#include "model/table.h"

#include <string.h>

#include "base/csv.h"
#include "base/file_format.h"
#include "base/files.h"
#include "base/limits.h"
#include "model/json.h"
#include "model/table_rows.h"

static const wf_record_type *declared_record(const wf_site *site, const cJSON *json,
                                             const wf_map *records) {
    wf_spelling spelling = {.wanted = wf_json_required_string(site, json, "of")};
    if (!spelling.wanted) return NULL;
    const wf_record_type *record = wf_map_get(records, spelling.wanted);
    if (record) return record;
    WF_EACH (entry, &records->entries) wf_spelling_offer(&spelling, entry->key);
    wf_fault(site, wf_json_member(json, "of"), "unknown record \"%s\"%s", spelling.wanted,
             spelling.best ? wf_spelling_hint(&spelling)
                           : "; declare the fields of a row under \"records\"");
    return NULL;
}

static const char *declared_file(const wf_site *site, const cJSON *json,
                                 const wf_documents *documents, wf_arena *arena) {
    const char *path = wf_json_required_string(site, json, "file");
    wf_error error;
    if (!path) return NULL;
    if (wf_documents_have(documents, path, &error))
        return wf_intern(documents->names, wf_path_clean(arena, path, &error));
    wf_fault(site, wf_json_member(json, "file"), "%s", error.text);
    return NULL;
}

static wf_table declare(const wf_site *outer, const cJSON *json, const wf_documents *documents,
                        wf_arena *arena) {
    static const char *const keys[] = {"file", "of", "key", "decimal", "doc", NULL};
    static const char *const marks[] = {".", ",", NULL};
    wf_table table = {.variable = {wf_arena_copy(arena, json->string), wf_type_of(WF_ANY),
                                   WF_SCOPE_DATA,
                                   .position = wf_document_key_position(outer->document, json)}};
    wf_site site = *outer;
    site.about = wf_arena_format(arena, "table \"%s\"", json->string);
    if (!wf_json_expect_object(&site, json, "a table")) return table;
    wf_json_check_keys(&site, json, keys);
    table.key = wf_arena_copy_or_null(arena, wf_json_string(&site, json, "key"));
    int mark = wf_json_choice(&site, json, "decimal", marks, -1);
    if (mark >= 0) table.decimal_mark = *marks[mark];
    const char *file = declared_file(&site, json, documents, arena);
    const wf_record_type *record = declared_record(&site, json, documents->records);
    if (!record) return table;
    if (record->depth >= WF_MAX_NESTING) {
        wf_fault(&site, json, "its rows are nested deeper than the limit of %d", WF_MAX_NESTING);
        return table;
    }
    table.variable.type = wf_type_holding(arena, table.key ? WF_MAP : WF_LIST,
                                          (wf_type){WF_RECORD, .record = record});
    table.variable.initial = wf_value_zero(table.variable.type);
    // A field of an unknown type has been reported, and its cells cannot be read.
    if (!wf_type_contains(table.variable.type, WF_ANY)) table.file = file;
    return table;
}

wf_tables wf_tables_declare(const wf_site *site, const cJSON *data, const wf_documents *documents,
                            wf_arena *arena) {
    wf_tables tables = {0};
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, data)
        WF_PUSH_IN(arena, &tables, declare(site, json, documents, arena));
    return tables;
}

static const char *after_blanks(const char *text) { return text + strspn(text, " \t\r\n"); }

static bool is_json(const char *path, const char *text) {
    const char *suffix = strrchr(path, '.');
    text = after_blanks(text);
    return (suffix && wf_compare_caseless(suffix, ".json") == 0) ||
           (*text == '[' && *after_blanks(text + 1) == '{');
}

// Gives it as UTF-8.
static bool read_text(const wf_documents *documents, const char *path, wf_text *text,
                      wf_error *error) {
    const char *unsaved = documents->unsaved ? wf_map_get(documents->unsaved, path) : NULL;
    if (unsaved) wf_text_add(text, unsaved);
    if (!unsaved && !wf_file_read(documents->root, path, text, error)) return false;
    bool is_text = wf_csv_decode(text);
    const char *start = after_blanks(wf_text_string(text));
    // A header may start with anything, such as the "BM" of a picture, so most text is not asked.
    if (is_text && *start != '<' && !wf_starts_with(start, "version https:") &&
        !wf_starts_with(start, "%PDF"))
        return true;
    if (wf_file_format_of(text, path, WF_USE_TABLE, error) != WF_FORMAT_UNKNOWN) return false;
    return is_text || wf_fail(error, "the file is not text, or is UTF-16 with no byte order mark; "
                                     "save the sheet as CSV (UTF-8)");
}

static wf_value collect_rows(const wf_table_reader *reader) {
    wf_type_kind kind = reader->table->variable.type.kind;
    wf_collection *rows = wf_collection_new(reader->arena, kind, reader->rows.count);
    for (int i = 0; i < rows->count; i++) {
        rows->items[i] = reader->rows.items[i];
        if (rows->keys) rows->keys[i] = reader->keys.entries.items[i].key;
    }
    return (wf_value){kind, .collection = rows};
}

void wf_table_load(wf_table *table, const wf_documents *documents, wf_arena *arena) {
    if (!table->file) return;
    wf_table_reader reader = {table, table->variable.type.element->record, documents->report, arena,
                              .marks.declared = table->decimal_mark};
    reader.fields.arena = &reader.scratch;
    for (int i = 0; i < WF_NAME_KIND_COUNT; i++) reader.named[i].arena = &reader.scratch;
    for (int i = 0; i < reader.record->fields.count; i++) {
        const wf_field *field = &reader.record->fields.items[i];
        wf_map_set(&reader.fields, wf_loose_name(&reader.scratch, field->name), field);
    }
    if (table->key) reader.loose_key = wf_loose_name(&reader.scratch, table->key);
    wf_text text = {0};
    wf_error error;
    if (!read_text(documents, table->file, &text, &error))
        wf_table_fault(&reader, NULL, (wf_position){table->file, 1, 1}, "%s", error.text);
    else if (is_json(table->file, wf_text_string(&text)))
        wf_table_read_json(&reader, &text);
    else
        wf_table_read_csv(&reader, wf_text_string(&text));
    table->variable.initial = collect_rows(&reader);
    wf_text_free(&text);
    WF_FREE(&reader.rows);
    wf_map_free(&reader.keys);
    wf_arena_free(&reader.scratch);
}
