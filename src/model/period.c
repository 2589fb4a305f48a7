#include "model/period.h"

#include <math.h>

#include "base/limits.h"

enum { MOST_PER_TICK = 1000 };

bool wf_period_take(wf_period *period, double seconds) {
    if (seconds <= 0) {
        if (period->fired) return false;
        *period = (wf_period){.fired = true};
        return true;
    }
    double ticks = fmax(seconds * WF_TICKS_PER_SECOND, 1.0 / MOST_PER_TICK);
    if (!period->advanced || period->waited + 0.5 <= ticks) return false;
    period->waited -= ticks;
    // The period has been shortened, or its owner held up. Neither is made up for with a burst.
    if (period->waited > 1) period->waited = 0;
    return period->fired = true;
}

void wf_period_advance(wf_period *period) {
    *period = (wf_period){period->waited + 1, .advanced = true};
}

void wf_period_hash(const wf_period *period, wf_hash *hash) {
    WF_HASH_NUMBERS(hash, period->waited, period->advanced);
}

int wf_rate_step(double *owed, double per_second) {
    *owed += per_second;
    // Looking half a tick ahead finds the nearest tick. With several a tick it looks only half of
    // one ahead, so that a whole second has just `per_second` of them.
    double ahead = *owed + fmin(per_second, WF_TICKS_PER_SECOND) / 2;
    if (ahead <= WF_TICKS_PER_SECOND) return 0;
    int count = (int)ceil(ahead / WF_TICKS_PER_SECOND) - 1;
    *owed -= (double)count * WF_TICKS_PER_SECOND;
    return count;
}
