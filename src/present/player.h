// An engine that is seen, heard and controlled, in the whole or a part of a window. Its owner
// runs the loop, and decides when to tick.
#pragma once

#include "media/audio.h"
#include "present/controller.h"
#include "present/draw/debug.h"

typedef struct wf_player {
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
} wf_player;

// The engine has loaded its level, and has not ticked. It and the window outlive the player.
// With a NULL window it has no sound or gamepad, and can only compose.
void wf_player_open(wf_player *player, wf_engine *engine, wf_window *window);
void wf_player_close(wf_player *player);

// For a player that fills its window: gives the game the events that wait, but for the player's own
// F3, F11 and Alt-Enter. It stops after a whole tap or click, and while the frame has several ticks
// to run after any press, so that presses keep their order and number. False if one asks to quit.
bool wf_player_poll(wf_player *player, int ticks_due);
bool wf_player_tick(wf_player *player); // As wf_engine_tick.
void wf_player_draw(wf_player *player, double blend);
// Updates the times, given how long the whole frame took, and how much of that its present did.
void wf_player_end_frame(wf_player *player, double frame_seconds, double present_seconds);

// The parts of those, for an owner that chooses the events, runs the ticks and shows the canvas.
void wf_player_take(wf_player *player, const wf_device_event *event);
void wf_player_play_cues(wf_player *player); // After each tick.
// Has the window give text while a text field has the focus, and only then.
void wf_player_direct_typing(const wf_player *player);
void wf_player_hold_sounds(wf_player *player); // Pauses those that loop, until the next tick.
void wf_player_compose(wf_player *player, double blend);
wf_box wf_player_area(const wf_player *player); // Where the game is in its room.
