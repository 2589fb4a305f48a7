// Playing a game in a window of its own, in real time.
#pragma once

#include "engine/reload.h"
#include "present/draw/debug.h"
#include "present/recording_files.h"

typedef struct wf_play {
    uint64_t ticks;                 // The most to run.
    wf_reloader *reloader;          // NULL: the files are not watched.
    wf_recording_files *recordings; // NULL: nothing is recorded or replayed.
    double next_look;
    // These two are left as they were at the end.
    bool debug;
    wf_frame_times times;
} wf_play;

// Needs wf_display_open. Lasts until the game or its player quits. False if a fault ended it, or
// no window would open; the engine's report then says why.
bool wf_play_in_window(wf_engine *engine, wf_play *play);
// Call it between ticks. Now and then it reloads what has been saved, and says how that went.
void wf_play_watch(wf_play *play);
// Around each tick.
void wf_play_begin_tick(wf_play *play);
void wf_play_end_tick(wf_play *play);
