// A table in CSV. Its separator and its header are found together: they are those with which one
// row names the most fields, so that titles above it, and commas in its cells, mislead nothing.
#include <math.h>
#include <string.h>

#include "base/csv.h"
#include "model/table_rows.h"

enum { HEADER_WITHIN_ROWS = 100, MOST_TEXT_HELD = 1 << 20 };

typedef struct sheet {
    wf_table_reader *reader;
    wf_csv csv;
    wf_csv_row row;
    wf_arena texts;
    wf_error error;
} sheet;

typedef struct header {
    wf_csv start;
    int named, filled, cells;
} header;

static bool next_row(sheet *s) {
    if (s->texts.total > MOST_TEXT_HELD) wf_arena_free(&s->texts);
    return wf_csv_next(&s->csv, &s->texts, &s->row, &s->error);
}

static wf_position position_of(const sheet *s, const wf_csv_cell *cell) {
    return (wf_position){s->reader->table->file, cell->line, cell->column};
}

static bool is_better(header a, header b) {
    if (a.named != b.named) return a.named > b.named;
    return a.filled != b.filled ? a.filled > b.filled
                                : a.start.at == b.start.at && a.cells > b.cells;
}

static void look_for_header(sheet *s, wf_csv start, header *best) {
    s->csv = start;
    for (int tried = 0; tried < HEADER_WITHIN_ROWS && next_row(s); start = s->csv) {
        header found = {start, .cells = s->row.count};
        wf_map seen = {.arena = &s->texts};
        WF_EACH (cell, &s->row) {
            if (!*cell->text) continue;
            found.filled++;
            wf_column column = wf_table_column(s->reader, cell->text, (wf_position){0});
            if (wf_column_is_used(&column)) wf_map_set(&seen, cell->text, cell);
        }
        found.named = seen.entries.count;
        // A row of data may have a field's name in it, and a note beyond the header's last cell.
        bool is_below = best->named && best->filled > 1 && best->start.row < start.row;
        if (is_below ? found.named > best->named : is_better(found, *best)) *best = found;
        tried += found.filled > 0;
    }
}

static header find_header(sheet *s, const char *text) {
    wf_csv start = wf_csv_start(text);
    header best = {.start = start};
    const char *separators = start.separator ? (char[]){start.separator, '\0'} : ",;\t|";
    bool is_declared = start.separator;
    for (; (start.separator = *separators); separators++) look_for_header(s, start, &best);
    // A sheet of one column has no separators, so a comma in it is part of its cell.
    if (best.cells == 1 && !is_declared) best.start.separator = '\0';
    return best;
}

// False if two columns mean the same.
static bool read_columns(sheet *s, wf_columns *columns) {
    wf_table_reader *reader = s->reader;
    bool distinct = true;
    WF_EACH (cell, &s->row) {
        const char *name = wf_trimmed(&reader->scratch, cell->text, strlen(cell->text));
        wf_column column = wf_table_column(reader, name, position_of(s, cell));
        for (int i = 0; distinct && wf_column_is_used(&column) && i < columns->count; i++) {
            const wf_column *other = &columns->items[i];
            distinct = other->field != column.field || other->is_key != column.is_key;
            if (!distinct)
                wf_table_fault(reader, &column, column.position,
                               "duplicate column: \"%s\" comes before it; remove or rename one",
                               other->name);
        }
        WF_PUSH_IN(&reader->scratch, columns, column);
    }
    return distinct;
}

// A table that is copied from Markdown may bring a code fence, or the rule under its header.
static bool is_markdown(const sheet *s) {
    int filled = 0, rules = 0;
    WF_EACH (cell, &s->row) {
        filled += *cell->text != '\0';
        rules += strchr(cell->text, '-') && !cell->text[strspn(cell->text, "-:")];
    }
    const char *first = s->row.items[0].text;
    if (filled == 1 && wf_starts_with(first, "```")) return !first[strspn(first, "`")];
    return s->csv.separator == '|' && rules == filled;
}

// False for an empty row, one with only notes, and the header again.
static bool holds_data(const sheet *s, const wf_columns *columns) {
    if (is_markdown(s)) return false;
    int filled = 0, repeated = 0;
    for (int i = 0; i < s->row.count; i++) {
        const char *text = s->row.items[i].text;
        if (wf_is_blank(text)) continue;
        if (i >= columns->count) return true;
        if (!wf_column_is_used(&columns->items[i])) continue;
        filled++;
        repeated += wf_equal(text, columns->items[i].name);
    }
    return filled > repeated || filled == 1;
}

static bool holds_numbers(const sheet *s, const wf_column *column) {
    if (column->field < 0) return false;
    wf_type_kind kind = s->reader->record->fields.items[column->field].type.kind;
    return kind == WF_INTEGER || kind == WF_FLOAT;
}

// Learns the decimal marks, and gives the number of the last row that holds data.
static int look_ahead(sheet *s, const wf_columns *columns) {
    wf_decimal_marks *marks = &s->reader->marks;
    wf_csv first = s->csv;
    int last = 0;
    marks->usual = (char)(first.separator == ';' ? ',' : first.separator == '\t' ? '\0' : '.');
    while (next_row(s)) {
        if (holds_data(s, columns)) last = s->csv.row;
        for (int i = 0; i < s->row.count && i < columns->count; i++)
            if (holds_numbers(s, &columns->items[i]))
                wf_decimal_marks_learn(marks, s->row.items[i].text);
    }
    s->csv = first;
    return last;
}

static bool is_sum_of_column(sheet *s, const wf_column *column, const char *text) {
    const wf_table_reader *reader = s->reader;
    wf_value total;
    double sum = 0;
    WF_EACH (row, &reader->rows) sum += wf_value_number(row->collection->items[column->field]);
    return wf_cell_read(text, reader->record->fields.items[column->field].type, reader->marks,
                        &s->texts, &total, &(wf_error){0}) &&
           fabs(wf_value_number(total) - sum) < fabs(sum) / 1000;
}

// "Total" may also be a row's own name, so the numbers must agree.
static bool holds_totals(sheet *s, const wf_columns *columns) {
    static const char *const labels[] = {"total",  "totals", "grandtotal", "sum",   "summe",
                                         "gesamt", "totale", "totaal",     "somme", NULL};
    bool is_labelled = false, adds_up = false;
    for (int i = 0; i < s->row.count && i < columns->count; i++) {
        const char *text = s->row.items[i].text;
        const char *word =
            wf_loose_name(&s->texts, wf_arena_slice(&s->texts, text, strcspn(text, ":")));
        is_labelled |= wf_choice_index(labels, word) >= 0;
        adds_up |=
            holds_numbers(s, &columns->items[i]) && is_sum_of_column(s, &columns->items[i], text);
    }
    return is_labelled && adds_up && s->reader->rows.count > 1;
}

// A spreadsheet makes all rows equally long, so a longer one has a cell that was cut in two.
static bool fits_header(const sheet *s, const wf_columns *columns) {
    for (int i = columns->count; i < s->row.count; i++) {
        if (wf_is_blank(s->row.items[i].text)) continue;
        wf_table_fault(s->reader, NULL, position_of(s, &s->row.items[i]),
                       "this row has more cells than the header, which has %d; put quotes around a "
                       "cell that has %s in it",
                       columns->count, s->csv.separator == ',' ? "a comma" : "the separator");
        return false;
    }
    return true;
}

static bool read_row(const sheet *s, const wf_columns *columns) {
    wf_table_reader *reader = s->reader;
    wf_position key_position = position_of(s, s->row.items);
    if (!wf_table_begin_row(reader, key_position)) return false;
    if (!fits_header(s, columns)) return true;
    for (int i = 0; i < s->row.count && i < columns->count; i++) {
        wf_position position = position_of(s, &s->row.items[i]);
        if (columns->items[i].is_key) key_position = position;
        wf_table_set_text(reader, &columns->items[i], s->row.items[i].text, position);
    }
    wf_table_end_row(reader, key_position);
    return true;
}

static void report_no_header(wf_table_reader *reader, bool is_empty) {
    wf_text names = {0};
    const char *key = reader->table->key;
    if (key && !wf_map_get(&reader->fields, reader->loose_key)) wf_text_add(&names, key);
    for (int i = 0; i < reader->record->fields.count; i++)
        wf_text_format(&names, "%s%s", names.length ? ", " : "",
                       reader->record->fields.items[i].name);
    wf_table_fault(reader, NULL, (wf_position){reader->table->file, 1, 1},
                   "%s; it needs a header, a row that names the columns: %s",
                   is_empty ? "the file is empty" : "none of its first rows names a field",
                   wf_text_string(&names));
    wf_text_free(&names);
}

static void read_rows(sheet *s) {
    wf_table_reader *reader = s->reader;
    wf_columns columns = {0};
    next_row(s);
    reader->number = s->csv.row;
    if (!read_columns(s, &columns) ||
        !wf_table_check_columns(reader, &columns, position_of(s, s->row.items)))
        return;
    int last = look_ahead(s, &columns);
    for (bool goes_on = true; goes_on && next_row(s);) {
        reader->number = s->csv.row;
        if (holds_data(s, &columns) && (s->csv.row != last || !holds_totals(s, &columns)))
            goes_on = read_row(s, &columns);
    }
}

void wf_table_read_csv(wf_table_reader *reader, const char *text) {
    sheet s = {.reader = reader};
    header found = find_header(&s, text);
    s.csv = found.start;
    if (!s.csv.separator && !found.filled) s.csv.separator = ',';
    if (found.named)
        read_rows(&s);
    else
        while (next_row(&s)) continue; // A stray quote may have hidden the header.
    reader->number = *s.error.text ? s.csv.row : 0;
    if (*s.error.text)
        wf_table_fault(reader, NULL, (wf_position){reader->table->file, s.csv.line, s.csv.column},
                       "%s", s.error.text);
    else if (!found.named)
        report_no_header(reader, !found.filled);
    WF_FREE(&s.row);
    wf_arena_free(&s.texts);
}
