#include "base/report.h"

#include <string.h>

enum { MOST_PRINTED = 1000, LONGEST_LINE = 2000, EXCERPT_REACH = 60 };

bool wf_fail(wf_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

static void flush(wf_report *report) {
    if (!report->stream) return;
    fflush(stdout); // Keeps results and diagnostics in order when both go to one file.
    fputs(wf_text_string(&report->kept), report->stream);
    wf_text_clear(&report->kept);
}

// Users' names may hold line breaks and terminal escapes, which must not forge another line.
static void print_line(wf_report *report, const char *line) {
    wf_text *out = &report->kept;
    for (int i = 0; line[i]; i++) {
        unsigned char byte = (unsigned char)line[i];
        if (i >= LONGEST_LINE && !is_continuation(line[i])) {
            wf_text_add(out, "...");
            break;
        }
        if (byte == '\n')
            wf_text_add(out, "\\n");
        else if (byte < ' ' || byte == 0x7F)
            wf_text_format(out, "\\x%02x", byte);
        else
            wf_text_add_bytes(out, &line[i], 1);
    }
    wf_text_add(out, "\n");
    flush(report);
}

bool wf_report_full(const wf_report *report) { return report->printed[WF_ERROR] >= MOST_PRINTED; }

static const char *label_of(wf_severity severity) {
    return severity == WF_ERROR ? "error" : "warning";
}

static bool is_first_of_its_kind(wf_report *report, wf_report_line line) {
    report->last_was_printed = false;
    if (report->printed[line.kind] >= MOST_PRINTED || wf_map_get(&report->seen.map, line.text))
        return false;
    wf_intern(&report->seen, line.text);
    report->last_was_printed = ++report->printed[line.kind] < MOST_PRINTED;
    return true;
}

static void take(wf_report *report, wf_report_line line) {
    bool is_diagnostic = line.kind <= WF_LINE_WARNING;
    if (is_diagnostic ? !is_first_of_its_kind(report, line)
                      : line.kind == WF_LINE_EXCERPT && !report->last_was_printed)
        return;
    if (report->forward) {
        report->forward(report->user, line);
    } else if (line.kind == WF_LINE_BLOCK) {
        wf_text_add(&report->kept, line.text);
        flush(report);
    } else {
        print_line(report, line.text);
        if (!is_diagnostic || report->last_was_printed) return;
        wf_error note;
        wf_fail(&note, "weft: note: no more than %d %ss are shown", MOST_PRINTED,
                label_of((wf_severity)line.kind));
        print_line(report, note.text);
    }
}

// A report is never part of a simulation, whoever adds to it.
void wf_report_take(wf_report *report, wf_report_line line) {
    wf_heap *outer = wf_heap_use(NULL);
    take(report, line);
    wf_heap_use(outer);
}

void wf_report_forget(wf_report *report) {
    wf_names_free(&report->seen);
    report->printed[WF_ERROR] = report->printed[WF_WARNING] = 0;
}

static void count_one(wf_report *report, wf_severity severity) {
    int *count = severity == WF_ERROR ? &report->errors : &report->warnings;
    if (*count < INT32_MAX) ++*count;
    report->last_was_printed = false;
}

void wf_report_vadd(wf_report *report, wf_severity severity, wf_position position,
                    const char *about, const char *format, va_list arguments) {
    count_one(report, severity);
    if (report->printed[severity] >= MOST_PRINTED) return;

    wf_text line = {0};
    wf_text_add(&line, position.file ? position.file : "weft");
    if (position.line)
        wf_text_format(&line, ":%d:%d", position.line, position.column ? position.column : 1);
    wf_text_format(&line, ": %s: ", label_of(severity));
    if (about && *about) wf_text_format(&line, "%s: ", about);
    wf_text_vformat(&line, format, arguments);
    wf_report_take(report, (wf_report_line){severity == WF_ERROR ? WF_LINE_ERROR : WF_LINE_WARNING,
                                            line.bytes});
    wf_text_free(&line);
}

void wf_report_add(wf_report *report, wf_severity severity, wf_position position, const char *about,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wf_report_vadd(report, severity, position, about, format, arguments);
    va_end(arguments);
}

void wf_report_vadd_once(wf_report *report, wf_severity severity, wf_position position,
                         const char *about, const char *format, va_list arguments) {
    wf_heap *outer = wf_heap_use(NULL);
    wf_text key = {0};
    wf_text_format(&key, "%d %s:%d:%d ", severity, position.file, position.line, position.column);
    size_t cause = key.length;
    wf_text_vformat(&key, format, arguments);
    if (report->printed[severity] >= MOST_PRINTED || wf_map_get(&report->seen.map, key.bytes))
        count_one(report, severity);
    else
        wf_report_add(report, severity, position, about, "%s",
                      wf_intern(&report->seen, key.bytes) + cause);
    wf_text_free(&key);
    wf_heap_use(outer);
}

void wf_report_lua_error(wf_report *report, const char *file, const char *message) {
    wf_report_lua_error_at(report, (wf_position){file, 1, 1}, NULL, message);
}

void wf_report_lua_error_at(wf_report *report, wf_position position, const char *about,
                            const char *message) {
    wf_text name = {0};
    const char *colon = strstr(message, ".lua:");
    char *rest = NULL;
    long line = colon ? strtol(colon + strlen(".lua:"), &rest, 10) : 0;
    if (line > 0 && wf_starts_with(rest, ": ")) {
        wf_text_add_bytes(&name, message, (size_t)(colon - message) + strlen(".lua"));
        position = (wf_position){name.bytes, (int)line, 1};
        message = rest + 2;
    }
    wf_report_add(report, WF_ERROR, position, about, "%s", message);
    wf_text_free(&name);
}

void wf_report_append(wf_report *report, const wf_report *kept) {
    report->errors += kept->errors;
    report->warnings += kept->warnings;
    wf_report_take(report, (wf_report_line){WF_LINE_BLOCK, wf_text_string(&kept->kept)});
}

void wf_report_excerpt(wf_report *report, const char *line, int caret_offset) {
    if (!report->last_was_printed) return;
    int first = caret_offset > EXCERPT_REACH ? caret_offset - EXCERPT_REACH : 0;
    while (first && is_continuation(line[first])) first--;
    wf_text shown = {0}, caret = {0};
    wf_text_add(&shown, "    ");
    wf_text_add(&caret, "    ");
    for (int i = first; line[i] && (i < caret_offset + EXCERPT_REACH || is_continuation(line[i]));
         i++) {
        wf_text_add_bytes(&shown, (unsigned char)line[i] < ' ' ? " " : &line[i], 1);
        if (i < caret_offset && !is_continuation(line[i])) wf_text_add(&caret, " ");
    }
    wf_text_add(&caret, "^");
    wf_report_take(report, (wf_report_line){WF_LINE_EXCERPT, shown.bytes});
    wf_report_take(report, (wf_report_line){WF_LINE_EXCERPT, caret.bytes});
    wf_text_free(&shown);
    wf_text_free(&caret);
}

void wf_report_free(wf_report *report) {
    wf_text_free(&report->kept);
    wf_names_free(&report->seen);
}
