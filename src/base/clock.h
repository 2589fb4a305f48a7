// Real time, for pacing and measuring. Nothing that a tick does may depend on it.
#pragma once

#include <time.h>

static inline double wf_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
