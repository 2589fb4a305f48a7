// gettext's .po files, as entries.
#pragma once

#include "base/report.h"

typedef struct wf_po_entry {
    const char *context; // These two may be NULL.
    const char *plural;
    const char *text;
    wf_strings forms; // The translation, or one for each plural form.
    bool is_fuzzy;
    wf_position position;
} wf_po_entry;

typedef WF_ARRAY(wf_po_entry) wf_po_entries;

// Gives them in UTF-8, without the obsolete ones. It stops at the first fault, which it reports.
wf_po_entries wf_po_read(wf_arena *arena, const char *path, const wf_text *bytes,
                         wf_report *report);
// Appends a line such as `msgid "text"`, or several for a text of several lines.
void wf_po_write_string(wf_text *out, const char *keyword, const char *text);
