#include "present/pace.h"

#include <math.h>

#include "base/limits.h"

static const double LONGEST_FRAME = 0.25;

int wf_pace_advance(wf_pace *pace, double elapsed, double period) {
    pace->unspent += fmin(elapsed, LONGEST_FRAME);
    // The display shows frames evenly, however unevenly the program is woken to draw them. So a
    // frame that is about on time takes one period, and a little of the difference.
    double off = pace->unspent - period;
    double step = fabs(off) < period / 2 ? period + off / 16 : fmax(0, pace->unspent);
    pace->unspent -= step;
    pace->phase += step * WF_TICKS_PER_SECOND;
    int due = (int)pace->phase;
    pace->phase -= due;
    return due;
}
