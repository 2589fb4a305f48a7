// Diagnostics: `file:line:column: error: entity "gate", script "open": cause; remedy`.
#pragma once

#include <stdio.h>

#include "base/map.h"
#include "base/text.h"

// Why a call failed. It holds its text inline, so a Lua error can pass over it without a leak.
typedef struct wf_error {
    char text[512];
} wf_error;

bool wf_fail(wf_error *error, const char *format, ...) WF_PRINTF(2); // Always false.

typedef enum wf_severity { WF_ERROR, WF_WARNING } wf_severity;

typedef struct wf_position {
    const char *file;
    int line, column; // From 1, in characters. 0: not known.
} wf_position;

// A diagnostic as it is printed, or more text to go with one.
typedef struct wf_report_line {
    enum {
        WF_LINE_ERROR = WF_ERROR,
        WF_LINE_WARNING = WF_WARNING,
        WF_LINE_EXCERPT,
        WF_LINE_BLOCK
    } kind;
    const char *text;
} wf_report_line;

// Where diagnostics go. Start with {.stream = stderr}. A repeated one is counted but printed once.
typedef struct wf_report {
    FILE *stream; // NULL: keep the text in `kept` instead.
    wf_text kept;
    // If given, it gets each line in place of either, for another report to take later.
    void (*forward)(void *user, wf_report_line line);
    void *user;
    int errors, warnings;
    wf_names seen;
    int printed[2]; // By severity.
    bool last_was_printed;
} wf_report;

// `about` names the entity, script and node, and may be NULL.
void wf_report_add(wf_report *report, wf_severity severity, wf_position position, const char *about,
                   const char *format, ...) WF_PRINTF(5);
void wf_report_vadd(wf_report *report, wf_severity severity, wf_position position,
                    const char *about, const char *format, va_list arguments);
// Likewise, but a cause is printed once for its place, whatever it is about.
void wf_report_vadd_once(wf_report *report, wf_severity severity, wf_position position,
                         const char *about, const char *format, va_list arguments);
// An error whose text may start with `file:line: `, as Lua's do. If not, it is put down to `file`.
void wf_report_lua_error(wf_report *report, const char *file, const char *message);
// The same, with where it is if the message does not say.
void wf_report_lua_error_at(wf_report *report, wf_position position, const char *about,
                            const char *message);
void wf_report_append(wf_report *report, const wf_report *kept); // One that had no stream.
// An excerpt to print under the diagnostic just added, if that one was printed.
void wf_report_excerpt(wf_report *report, const char *line, int caret_offset);
// True once so much has been printed that the rest is only counted, and not worth a spelling hint.
bool wf_report_full(const wf_report *report);
void wf_report_take(wf_report *report, wf_report_line line); // One that was forwarded. Counts none.
void wf_report_forget(wf_report *report); // What it has printed, but not how many it has counted.
void wf_report_free(wf_report *report);

enum { WF_EXIT_SUCCESS, WF_EXIT_FAULT, WF_EXIT_USAGE }; // How a command ends.
