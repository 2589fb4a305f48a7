// The keyboard, the mouse and every gamepad, as the strengths of controls. They are worked out
// from a window's events alone, so the owner of the loop chooses which ones a game gets.
#pragma once

#include "media/window.h"
#include "model/controls.h"

typedef struct wf_devices wf_devices;

typedef enum wf_device_event_kind {
    WF_DEVICE_NOTHING,
    WF_DEVICE_KEY,     // `control` went `down` or up, or `repeats`.
    WF_DEVICE_BUTTON,  // Of the mouse: `control` went `down` or up, `at` a place.
    WF_DEVICE_POINTER, // It has moved, and is `at` a place.
    WF_DEVICE_WHEEL,   // It turned some `notches`, of which `steps` whole ones are now complete.
    WF_DEVICE_TEXT,
    WF_DEVICE_LAYOUT, // The keyboard has another, or the window has just got the keyboard.
    WF_DEVICE_PAD,    // A gamepad changed, came or went.
    WF_DEVICE_BLUR,   // The window lost the keyboard, and all keys and buttons count as let go.
    WF_DEVICE_QUIT
} wf_device_event_kind;

typedef struct wf_device_event {
    wf_device_event_kind kind;
    wf_control control;
    bool down, repeats, alt, shift;
    wf_xy at;       // In the window's real pixels.
    double notches; // Positive is away from the player.
    int steps;
    const char *text; // UTF-8, inside the raw event.
} wf_device_event;

// With a NULL window there are no gamepads.
wf_devices *wf_devices_open(wf_window *window, double dead_zone);
void wf_devices_close(wf_devices *devices);

wf_device_event wf_devices_read(wf_devices *devices, const wf_raw_event *raw);
// From 0 to 1. Of several gamepads, the strongest counts. The wheel has none.
double wf_devices_strength(const wf_devices *devices, wf_control control);
// What the keyboard's layout has on a key, with a to z in capitals, until the next call. "" if that
// is not one letter or sign, or is of another script: such keyboards show the Latin letters too.
const char *wf_devices_key_letter(const wf_devices *devices, wf_control key);
