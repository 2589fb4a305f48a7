#include "world/motion/internal.h"

enum { LINEAR, EASE_IN, EASE_OUT, EASE_IN_OUT, BACK, BOUNCE, ELASTIC };

const char *const wf_easings[] = {
    [LINEAR] = "linear",     [EASE_IN] = "ease_in",
    [EASE_OUT] = "ease_out", [EASE_IN_OUT] = "ease_in_out",
    [BACK] = "back",         [BOUNCE] = "bounce",
    [ELASTIC] = "elastic",   NULL,
};

// A ball that is dropped, and keeps half its speed at each of three bounces.
static double bounce(double time) {
    double since = time * 2.75; // In units of the first fall.
    if (since < 1) return since * since;
    double half = since < 2 ? 0.5 : since < 2.5 ? 0.25 : 0.125;
    double from_top = since - (3 - 3 * half);
    return 1 - half * half + from_top * from_top;
}

double wf_ease(int easing, double time) {
    double left = 1 - time;
    switch (easing) {
    case EASE_IN: return time * time;
    case EASE_OUT: return 1 - left * left;
    case EASE_IN_OUT: return time < 0.5 ? 2 * time * time : 1 - 2 * left * left;
    case BACK: return 1 - left * left * (2.7 * left - 1.7);
    case BOUNCE: return bounce(time);
    case ELASTIC: return 1 - left * exp2(-8 * time) * cos(6.5 * WF_PI * time);
    default: return time;
    }
}

double wf_tween_part(const wf_motion_record *motion, int part) {
    double from = motion->tween.from[part], to = motion->tween.to[part];
    if (motion->tick >= motion->ticks) return to;
    double tick = (double)motion->tick, ticks = (double)motion->ticks;
    // Multiplying first keeps whole numbers whole.
    double between = motion->easing == LINEAR
                         ? from + (to - from) * tick / ticks
                         : from + (to - from) * wf_ease(motion->easing, tick / ticks);
    return isfinite(between) ? between : to;
}

wf_motion_state wf_motion_progress(const wf_motion_record *motion) {
    return motion->ticks && motion->tick >= motion->ticks ? WF_MOTION_ARRIVED : WF_MOTION_RUNNING;
}
