#include "base/csv.h"

#include <string.h>

#include "base/bytes.h"
#include "base/limits.h"
#include "base/utf8.h"

static void decode_utf16(wf_text *text, uint64_t (*read)(wf_bytes, size_t, size_t)) {
    wf_bytes bytes = wf_bytes_of(text);
    wf_text decoded = {0};
    for (size_t i = 0; i + 1 < bytes.length; i += 2) {
        uint32_t code = (uint32_t)read(bytes, i, 2), next = (uint32_t)read(bytes, i + 2, 2);
        if (code >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        char letter[4];
        wf_text_add_bytes(&decoded, letter, wf_utf8_write(code, letter));
    }
    wf_text_free(text);
    *text = decoded;
}

bool wf_csv_decode(wf_text *text) {
    if (wf_starts_with(wf_text_string(text), "\xFF\xFE")) decode_utf16(text, wf_little_endian);
    if (wf_starts_with(wf_text_string(text), "\xFE\xFF")) decode_utf16(text, wf_big_endian);
    if (wf_starts_with(wf_text_string(text), "\xEF\xBB\xBF")) {
        text->length -= 3;
        memmove(text->bytes, text->bytes + 3, text->length + 1);
    }
    // Programs of the DOS family end a file with Ctrl-Z.
    if (text->length && text->bytes[text->length - 1] == '\x1A') text->bytes[--text->length] = '\0';
    return strlen(wf_text_string(text)) == text->length;
}

int wf_space_length(const char *text) {
    // No-break, figure, thin, zero-width, narrow and ideographic spaces, and a byte order mark.
    static const char *const wide[] = {"\u00A0", "\u2007", "\u2009", "\u200B",
                                       "\u202F", "\u3000", "\uFEFF"};
    if ((unsigned char)*text < 0x80) return *text && strchr(" \t\r\n", *text);
    for (int i = 0; i < WF_COUNT(wide); i++)
        if (wf_starts_with(text, wide[i])) return (int)strlen(wide[i]);
    return 0;
}

bool wf_is_blank(const char *text) {
    while (wf_space_length(text)) text += wf_space_length(text);
    return !*text;
}

char *wf_trimmed(wf_arena *arena, const char *text, size_t length) {
    const char *start = NULL, *end = NULL;
    for (const char *at = text; at < text + length;) {
        int space = wf_space_length(at);
        if (!space && !start) start = at;
        at += space ? space : 1;
        if (!space) end = at;
    }
    return wf_arena_slice(arena, start ? start : text, start ? (size_t)(end - start) : 0);
}

static bool ends_line(char c) { return c == '\n' || c == '\r'; }

static bool ends_cell(const wf_csv *csv, char c) {
    return !c || c == csv->separator || ends_line(c);
}

static void move_to(wf_csv *csv, const char *place) {
    for (; csv->at < place; csv->at++) {
        if (*csv->at == '\n' || (*csv->at == '\r' && csv->at[1] != '\n')) {
            csv->line++;
            csv->column = 1;
        } else {
            csv->column += (*csv->at & 0xC0) != 0x80;
        }
    }
}

static void pass_line_end(wf_csv *csv) {
    move_to(csv, csv->at + (wf_starts_with(csv->at, "\r\n") ? 2 : *csv->at != '\0'));
}

wf_csv wf_csv_start(const char *text) {
    wf_csv csv = {.at = text, .line = 1, .column = 1};
    const char *word = text + (*text == '"');
    if (wf_compare_caseless_n(word, "sep=", 4) != 0 || ends_cell(&csv, word[4])) return csv;
    csv.separator = word[4];
    move_to(&csv, text + strcspn(text, "\r\n"));
    pass_line_end(&csv);
    return csv;
}

static const char *after_spaces(const wf_csv *csv, const char *at) {
    while (!ends_cell(csv, *at) && wf_space_length(at)) at += wf_space_length(at);
    return at;
}

static const char *closing_quote(const char *opening) {
    const char *at = strchr(opening + 1, '"');
    while (at && at[1] == '"') at = strchr(at + 2, '"');
    return at;
}

// Each kind of line break becomes "\n".
static const char *unquote(wf_arena *arena, const char *opening, const char *closing) {
    char *text = wf_arena_allocate(arena, (size_t)(closing - opening)), *end = text;
    for (const char *at = opening + 1; at < closing; at++) {
        at += *at == '"' || (*at == '\r' && at[1] == '\n');
        *end++ = (char)(*at == '\r' ? '\n' : *at);
    }
    return text;
}

static bool read_cell(wf_csv *csv, wf_arena *arena, wf_csv_cell *cell, wf_error *error) {
    move_to(csv, after_spaces(csv, csv->at));
    *cell = (wf_csv_cell){"", csv->line, csv->column};
    const char *start = csv->at, *end = start;
    while (!ends_cell(csv, *end)) end++;
    const char *closing = *start == '"' ? closing_quote(start) : NULL;
    if (closing && ends_cell(csv, *after_spaces(csv, closing + 1))) {
        cell->text = unquote(arena, start, closing);
        end = after_spaces(csv, closing + 1);
    } else if (*start == '"' && (!closing || closing > end)) {
        return wf_fail(error, "this quote is not closed where its cell ends; put the whole cell in "
                              "quotes, and write each quote inside it twice");
    } else if (end > start) {
        cell->text = wf_trimmed(arena, start, (size_t)(end - start));
    }
    move_to(csv, end);
    return true;
}

bool wf_csv_next(wf_csv *csv, wf_arena *arena, wf_csv_row *row, wf_error *error) {
    *error->text = '\0';
    row->count = 0;
    if (!*csv->at) return false;
    csv->row++;
    for (wf_csv_cell cell; read_cell(csv, arena, &cell, error); move_to(csv, csv->at + 1)) {
        if (row->count == WF_MAX_TABLE_COLUMNS)
            return wf_fail(error, "a row can have up to %d cells", WF_MAX_TABLE_COLUMNS);
        WF_PUSH(row, cell);
        if (*csv->at && *csv->at == csv->separator) continue;
        pass_line_end(csv);
        return true;
    }
    return false;
}
