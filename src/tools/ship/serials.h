// Serials put a game's versions in order. A new one is the time in milliseconds, so that it needs
// no earlier site to count from. A file remembers which contents got which, so that packing and
// publishing the same files agree, and packing them twice gives the same bytes.
#pragma once

#include "base/report.h"

typedef struct wf_serial_request {
    const char *file;   // That remembers. NULL if there is nowhere to keep one.
    const char *digest; // Of the version's files.
    // Publishing makes a version the newest, even one that goes back to earlier files.
    bool must_be_newest;
    uint64_t least;
} wf_serial_request;

uint64_t wf_serial_assign(wf_arena *arena, wf_serial_request request, wf_report *report);
