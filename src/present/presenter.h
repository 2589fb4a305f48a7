// An engine that is seen, heard and controlled, in the whole or a part of a window. Its owner
// runs the loop, and decides when to tick.
#pragma once

#include "media/audio.h"
#include "present/controller.h"
#include "present/draw/debug.h"

typedef struct wf_presenter {
    wf_box room; // The part of the window in which it is letterboxed. The owner keeps it current.
    bool debug;  // The overlay is shown.
    wf_frame_times times; // Averaged over the last frames.

    wf_engine *engine;
    wf_window *window;
    wf_devices *devices;
    wf_controller controller;
    wf_audio *audio; // Opened for the first sound. NULL until then, or if there is no device.
    bool tried_audio;
    bool tapped;      // The coming tick has a whole tap of a key, so later events wait.
    int tapped_ticks; // How many ticks in a row have had one.
    wf_canvas canvas;
    wf_frame_times spent; // On this frame so far.
    wf_cues cues;         // Delivered, but not yet played. The engine has its address.
} wf_presenter;

// The engine has loaded its level, and has not ticked. It and the window outlive the presenter.
// With a NULL window it has no sound or gamepad, and can only compose.
void wf_presenter_open(wf_presenter *presenter, wf_engine *engine, wf_window *window);
void wf_presenter_close(wf_presenter *presenter);

// For one that fills its window: gives the game the events that wait, but for its own
// F3, F11 and Alt-Enter. It stops after a whole tap or click, and while the frame has several ticks
// to run after any press, so that presses keep their order and number. False if one asks to quit.
bool wf_presenter_poll(wf_presenter *presenter, int ticks_due);
bool wf_presenter_tick(wf_presenter *presenter); // As wf_engine_tick.
void wf_presenter_draw(wf_presenter *presenter, double blend);
// Updates the times, given how long the whole frame took, and how much of that its present did.
void wf_presenter_end_frame(wf_presenter *presenter, double frame_seconds, double present_seconds);

// The parts of those, for an owner that chooses the events, runs the ticks and shows the canvas.
void wf_presenter_take(wf_presenter *presenter, const wf_device_event *event);
void wf_presenter_play_cues(wf_presenter *presenter); // After each tick.
// Has the window give text while a text field has the focus, and only then.
void wf_presenter_direct_typing(const wf_presenter *presenter);
// Pauses those that loop, until the next tick.
void wf_presenter_hold_sounds(wf_presenter *presenter);
// After a restore: ends the sounds, and takes the music and the volumes that the game has now.
void wf_presenter_reset_sounds(wf_presenter *presenter);
void wf_presenter_compose(wf_presenter *presenter, double blend);
wf_box wf_presenter_area(const wf_presenter *presenter); // Where the game is in its room.
