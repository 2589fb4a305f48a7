// Turns the times at which frames are shown into fixed ticks, and a blend between the last two.
#pragma once

// {0} is a start.
typedef struct wf_pace {
    double unspent; // Real seconds that the game has not been given yet.
    double phase;   // Ticks since the last one, below 1. It is the frame's blend.
} wf_pace;

// How many ticks are due, `elapsed` seconds after the last frame, on a display of this period.
// After a stall the game goes on from where it was, and does not race to catch up.
int wf_pace_advance(wf_pace *pace, double elapsed, double period);
