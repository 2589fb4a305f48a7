// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Start with {.total = bytes}.
typedef struct wf_progress {
    size_t total, done;
    double drawn_at;
    bool is_shown;
} wf_progress;

void wf_progress_show(wf_progress *progress, size_t more); // Than `done`.
void wf_progress_hide(wf_progress *progress);              // Before anything else is printed.

typedef struct wf_size_text {
    char text[24];
} wf_size_text;

wf_size_text wf_size_in_words(size_t bytes); // "1.4 MB"
