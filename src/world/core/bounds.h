// The range in which physics and motions work. Past it, rounding would make shapes degenerate.
#pragma once

#include <math.h>

#include "base/limits.h"
#include "world/core/component.h"

#define WF_MAX_SPEED 1e9 // Pixels or degrees a second.
#define WF_MIN_SIZE 0.01
#define WF_MAX_SIZE 1e7
#define WF_TICK_SECONDS (1.0 / WF_TICKS_PER_SECOND)

enum { WF_MAX_CORNERS = 64 }; // Of a convex piece.

// Holds a number to plus or minus `limit`. NaN gives 0.
static inline double wf_bounded(double number, double limit) {
    if (fabs(number) <= limit) return number;
    return isnan(number) ? 0 : copysign(limit, number);
}

static inline double wf_radians(double degrees) { return degrees * (WF_PI / 180); }

static inline double wf_degrees(double radians) { return radians * (180 / WF_PI); }
