// Doing something again and again. A period is seldom a whole number of ticks, so what is left of
// one is carried into the next, and the nth time falls on the tick nearest to n periods.
// lua/lib/period.lua does the same for nodes.
#pragma once

#include <stdbool.h>

#include "model/hash.h"

// For what is set by the seconds between two times. {0} starts now.
typedef struct wf_period {
    double waited; // Ticks since the exact moment of the last time.
    bool advanced; // It is past the tick that it started on.
    bool fired;    // On this tick.
} wf_period;

// On each tick, take until it returns false, and then advance. No period ends on the tick that
// it starts on, but 0 seconds are due once on every tick.
bool wf_period_take(wf_period *period, double seconds);
void wf_period_advance(wf_period *period);
void wf_period_hash(const wf_period *period, wf_hash *hash);

// For what is set by how many times a second: returns how many fall on this tick. `owed` starts at
// 0, and holds the part of the next one in sixtieths, so it survives a change of rate.
int wf_rate_step(double *owed, double per_second);
