// Tables in CSV and JSON. One that loads is written out as plain CSV, which must give the same
// rows.
#include <string.h>

#include "base/canonical.h"
#include "fuzz.h"
#include "model/records.h"
#include "world/core/game.h"

static const char game_json[] =
    "{ \"format\": 1, \"records\": {"
    "  \"drop\": [ { \"name\": \"what\", \"type\": \"string\" },"
    "              { \"name\": \"odds\", \"type\": \"float\" } ],"
    "  \"row\": ["
    "    { \"name\": \"title\", \"type\": \"string\", \"value\": \"\" },"
    "    { \"name\": \"price\", \"type\": \"integer\", \"value\": 1 },"
    "    { \"name\": \"weight\", \"type\": \"float\", \"value\": 0 },"
    "    { \"name\": \"rare\", \"type\": \"boolean\", \"value\": false },"
    "    { \"name\": \"tint\", \"type\": \"color\", \"value\": \"#ffffff\" },"
    "    { \"name\": \"at\", \"type\": \"point\", \"value\": [0, 0] },"
    "    { \"name\": \"icon\", \"type\": \"image\", \"value\": \"\" },"
    "    { \"name\": \"grid\", \"type\": \"list\", \"value\": [],"
    "      \"of\": { \"type\": \"list\", \"of\": \"float\" } },"
    "    { \"name\": \"needs\", \"type\": \"map\", \"of\": \"integer\", \"value\": {} },"
    "    { \"name\": \"drops\", \"type\": \"list\", \"of\": \"drop\", \"value\": [] } ] },"
    "  \"data\": { \"fuzzed\": { \"file\": \"fuzzed.csv\", \"of\": \"row\", \"key\": \"id\" } } }";

// In the form that a cell may have: JSON, but with no quotes around a whole cell of text.
static void write_value(wf_value value, bool is_item, wf_text *text) {
    wf_collection contents = wf_is_collection(value.kind) ? wf_contents(value) : (wf_collection){0};
    int parts = wf_part_count(value.kind), count = parts ? parts : contents.count;
    if (value.kind == WF_STRING && is_item) {
        wf_json_write_string(value.string, text);
    } else if (value.kind == WF_FLOAT) {
        wf_json_write_number(value.number, text);
    } else if (!parts && !wf_is_collection(value.kind)) {
        wf_value_write(value, text);
    } else {
        wf_text_add(text, parts || value.kind == WF_LIST ? "[" : "{");
        for (int i = 0; i < count; i++) {
            if (i) wf_text_add(text, ", ");
            if (contents.keys) wf_json_write_string(contents.keys[i], text);
            if (contents.keys) wf_text_add(text, ": ");
            write_value(parts ? WF_FLOAT_VALUE(value.parts[i]) : contents.items[i], true, text);
        }
        wf_text_add(text, parts || value.kind == WF_LIST ? "]" : "}");
    }
}

static void write_cell(wf_value value, const char *after, wf_text *csv) {
    wf_text cell = {0};
    write_value(value, false, &cell);
    wf_text_add(csv, "\"");
    for (const char *at = wf_text_string(&cell); *at; at++)
        wf_text_format(csv, *at == '"' ? "\"\"" : "%c", *at);
    wf_text_format(csv, "\"%s", after);
    wf_text_free(&cell);
}

static wf_text write_rows(const wf_table *table) {
    wf_text csv = {0};
    wf_fields fields = table->variable.type.element->record->fields;
    wf_collection rows = wf_contents(table->variable.initial);
    for (int i = 0; i < fields.count; i++) wf_text_format(&csv, "%s,", fields.items[i].name);
    wf_text_add(&csv, "id\n");
    for (int row = 0; row < rows.count; row++) {
        for (int i = 0; i < fields.count; i++)
            write_cell(rows.items[row].collection->items[i], ",", &csv);
        write_cell(WF_STRING_VALUE(rows.keys[row]), "\n", &csv);
    }
    return csv;
}

static void check_again(fuzzer *f, const wf_table *table, const wf_documents *documents) {
    wf_text csv = write_rows(table);
    wf_table again = *table;
    again.decimal_mark = '.';
    fuzz_write(f, table->file, &csv);
    wf_table_load(&again, documents, &f->scratch);
    // A string of JSON may have a carriage return, which in CSV is a line break like any other.
    if (!strchr(csv.bytes, '\r') &&
        (documents->report->errors ||
         !wf_value_identical(table->variable.initial, again.variable.initial)))
        fuzz_fail("plain CSV of a table's rows must give those rows", csv.bytes);
    wf_text_free(&csv);
}

static bool run(fuzzer *f, const wf_text *input) {
    wf_report report = {0};
    wf_names names = {0};
    wf_documents documents = {f->root, &names, &report, .unsaved = &f->unsaved};
    wf_game game;
    fuzz_write(f, "fuzzed.csv", input);
    wf_map_set(&f->unsaved, "game.json", game_json);
    wf_game_read(&game, &documents);
    if (report.errors) fuzz_fail("cannot start", report.kept.bytes);
    wf_table_load(game.tables.items, &documents, &f->scratch);
    bool accepted = !report.errors;
    if (accepted) check_again(f, game.tables.items, &documents);
    if (!accepted && (!wf_starts_with(report.kept.bytes, "fuzzed.csv:") ||
                      !strstr(report.kept.bytes, ": table \"fuzzed\"")))
        fuzz_fail("a refusal must give its place", report.kept.bytes);
    wf_game_free(&game);
    wf_documents_close(&documents);
    wf_names_free(&names);
    wf_report_free(&report);
    return accepted;
}

const fuzz_target table_target = {
    .name = "table",
    .words = "id title price weight rare tint at icon grid needs drops what odds , ; \t | \" \"\" "
             "\n \r \r\n sep=; [ ] { } ( ) : = \\ 1,234 1.234 1.234,5 1'000 1e3 -0 25% $ € TRUE no "
             "#N/A #ff8800 \xC2\xA0 \xE9 \xEF\xBB\xBF \xFF\xFE \x1A PK\3\4 null",
    .run = run};
