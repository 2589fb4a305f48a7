#include "model/po.h"

#include <ctype.h>
#include <iconv.h>
#include <stdarg.h>
#include <string.h>

#include "base/utf8.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const char escapes[] = "ntrabfv\\\"", escaped[] = "\n\t\r\a\b\f\v\\\"";

typedef struct reader {
    wf_arena *arena;
    wf_report *report;
    const char *path, *at, *line_start;
    int line;
    bool is_fuzzy; // A comment has said so of the next entry.
    bool failed;
} reader;

static wf_position position_of(const reader *r) {
    int column = 1;
    for (const char *at = r->line_start; at < r->at; at++) column += (*at & 0xC0) != 0x80;
    return (wf_position){r->path, r->line, column};
}

WF_PRINTF(2) static void fail(reader *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!r->failed) wf_report_vadd(r->report, WF_ERROR, position_of(r), NULL, format, arguments);
    va_end(arguments);
    r->failed = true;
}

static void step(reader *r) {
    char passed = *r->at++;
    if (passed != '\n' && (passed != '\r' || *r->at == '\n')) return;
    r->line++;
    r->line_start = r->at;
}

static void fail_at(reader *r, const char *place, const char *message) {
    while (r->at < place) step(r);
    fail(r, "%s", message);
}

static void skip_space_and_comments(reader *r) {
    for (;;) {
        while (isspace((unsigned char)*r->at)) step(r);
        if (*r->at != '#') return;
        size_t length = strcspn(r->at, "\r\n");
        for (size_t i = 2; r->at[1] == ',' && i < length; i++)
            r->is_fuzzy |= wf_starts_with(r->at + i, "fuzzy");
        if (r->at[1] == '~') r->is_fuzzy = false; // That was said of an obsolete entry.
        r->at += length;
    }
}

static char read_escape(reader *r) {
    const char *simple = *r->at ? strchr(escapes, *r->at) : NULL;
    if (simple || *r->at == '\'' || *r->at == '?') {
        r->at++;
        return (char)(simple ? escaped[simple - escapes] : r->at[-1]);
    }
    bool is_hex = *r->at == 'x';
    char digits[4] = {0};
    size_t count = strspn(r->at + is_hex, is_hex ? "0123456789abcdefABCDEF" : "01234567"),
           most = is_hex ? 2 : 3;
    memcpy(digits, r->at + is_hex, count < most ? count : most);
    long code = strtol(digits, NULL, is_hex ? 16 : 8);
    if (code < 1 || code > 255)
        fail(r, "this is no escape; write \\\\ for a backslash");
    else
        r->at += is_hex + strlen(digits);
    return (char)code;
}

static void read_quoted(reader *r, wf_text *text) {
    for (r->at++; *r->at != '"' && !r->failed;) {
        if (strchr("\r\n", *r->at)) {
            fail(r, "the line ends before its closing quote");
            return;
        }
        char byte = *r->at++;
        if (byte == '\\') byte = read_escape(r);
        wf_text_add_bytes(text, &byte, 1);
    }
    if (r->failed) return;
    r->at += 1 + strspn(r->at + 1, " \t");
    if (!strchr("\r\n\"#", *r->at) && !wf_starts_with(r->at, "msg"))
        fail(r, "there is more after the closing quote; write \\\" for a quote within the text");
}

// NULL if the keyword is not next.
static const char *read_string(reader *r, const char *keyword) {
    if (r->failed || !wf_starts_with(r->at, keyword)) return NULL;
    const char *after = r->at + strlen(keyword);
    if (*after == '_' || *after == '[') return NULL;
    r->at = after;
    skip_space_and_comments(r);
    if (*r->at != '"') fail(r, "%s needs a text in straight double quotes", keyword);
    wf_text text = {0};
    for (; *r->at == '"' && !r->failed; skip_space_and_comments(r)) read_quoted(r, &text);
    if (!wf_utf8_is_valid(wf_text_string(&text))) fail(r, "the escapes before this are not UTF-8");
    return wf_text_finish(&text, r->arena);
}

static wf_po_entry read_entry(reader *r) {
    wf_po_entry entry = {.is_fuzzy = r->is_fuzzy, .position = position_of(r)};
    r->is_fuzzy = false;
    entry.context = read_string(r, "msgctxt");
    entry.text = read_string(r, "msgid");
    if (!entry.text) fail(r, "an entry should begin here, with msgid");
    entry.plural = read_string(r, "msgid_plural");
    char keyword[32] = "msgstr";
    do {
        if (entry.plural) snprintf(keyword, sizeof keyword, "msgstr[%d]", entry.forms.count);
        const char *form = read_string(r, keyword);
        if (!form) break;
        WF_PUSH_IN(r->arena, &entry.forms, form);
    } while (entry.plural);
    if (!entry.forms.count || (entry.plural && wf_starts_with(r->at, "msgstr")))
        fail(r, "%s should come here", keyword);
    return entry;
}

// NULL for UTF-8, and for the word that a template has.
static const char *declared_charset(wf_arena *arena, const char *text) {
    const char *type = strstr(text, "\"Content-Type:"), *name = type ? strstr(type, "charset=") : 0;
    if (!name || wf_starts_with(text, BYTE_ORDER_MARK)) return NULL;
    name += strlen("charset=");
    name = wf_arena_slice(arena, name, strcspn(name, "\\\"; \r\n"));
    static const char *const plain[] = {"", "utf-8", "utf8", "charset", "ascii", "us-ascii"};
    for (int i = 0; i < WF_COUNT(plain); i++)
        if (wf_compare_caseless(name, plain[i]) == 0) return NULL;
    return name;
}

static void convert(reader *r, const char *charset) {
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1) {
        fail(r, "the charset \"%s\" is unknown; save the file as UTF-8, and say so in its header",
             charset);
        return;
    }
    size_t left = strlen(r->at), room = 4 * left;
    char *from = (char *)r->at, *converted = WF_NEW(r->arena, char, (int)room + 1), *to = converted;
    if (iconv(converter, &from, &left, &to, &room) == (size_t)-1)
        fail_at(r, from, wf_arena_format(r->arena, "this is not %s, as the header says", charset));
    else
        r->at = r->line_start = converted;
    iconv_close(converter);
}

static void decode(reader *r, size_t length) {
    if (strlen(r->at) != length) {
        fail(r, "this is UTF-16, a compiled .mo or no text at all; save the .po as UTF-8");
        return;
    }
    const char *charset = declared_charset(r->arena, r->at), *foreign = r->at, *invalid = r->at;
    while (*foreign && !(*foreign & 0x80)) foreign++;
    while (*invalid && wf_utf8_sequence_length(invalid))
        invalid += wf_utf8_sequence_length(invalid);
    if (!charset && *invalid)
        fail_at(r, invalid, "this is not UTF-8; save the file as UTF-8");
    else if (charset && *foreign && !*invalid)
        fail_at(r, foreign,
                wf_arena_format(r->arena,
                                "this looks like UTF-8, but the header says charset=%s; write "
                                "charset=UTF-8 there",
                                charset));
    else if (charset && *foreign)
        convert(r, charset);
    if (wf_starts_with(r->at, BYTE_ORDER_MARK)) r->at = r->line_start += strlen(BYTE_ORDER_MARK);
}

wf_po_entries wf_po_read(wf_arena *arena, const char *path, const wf_text *bytes,
                         wf_report *report) {
    reader r = {arena, report, path, wf_text_string(bytes), wf_text_string(bytes), .line = 1};
    wf_po_entries entries = {0};
    decode(&r, bytes->length);
    skip_space_and_comments(&r);
    while (*r.at && !r.failed) {
        wf_po_entry entry = read_entry(&r);
        if (!r.failed) WF_PUSH_IN(arena, &entries, entry);
    }
    return entries;
}

void wf_po_write_string(wf_text *out, const char *keyword, const char *text) {
    const char *line_end = strchr(text, '\n');
    wf_text_format(out, line_end && line_end[1] ? "%s \"\"\n\"" : "%s \"", keyword);
    for (; *text; text++) {
        const char *special = strchr(escaped, *text);
        if (special)
            wf_text_format(out, "\\%c", escapes[special - escaped]);
        else if ((unsigned char)*text < ' ')
            wf_text_format(out, "\\%03o", (unsigned)*text);
        else
            wf_text_add_bytes(out, text, 1);
        if (*text == '\n' && text[1]) wf_text_add(out, "\"\n\"");
    }
    wf_text_add(out, "\"\n");
}
