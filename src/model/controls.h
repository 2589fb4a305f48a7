// The keys, buttons and sticks that actions are bound to. game.json names them, and the devices
// tell how hard each is pressed.
#pragma once

#include "base/report.h"
#include "model/type.h"

typedef enum wf_control {
    WF_NO_CONTROL,

    // A key is its USB usage code: a place on the keyboard, whatever the layout prints there.
    WF_KEY_A = 4,
    WF_KEY_ENTER = 40,
    WF_KEY_ESCAPE = 41,
    WF_KEY_BACKSPACE = 42,
    WF_KEY_TAB = 43,
    WF_KEY_SPACE = 44,
    WF_KEY_SLASH = 56, // The last that types a character.
    WF_KEY_F1 = 58,
    WF_KEY_F3 = 60,
    WF_KEY_F11 = 68,
    WF_KEY_HOME = 74,
    WF_KEY_DELETE = 76,
    WF_KEY_END = 77,
    WF_KEY_RIGHT = 79,
    WF_KEY_LEFT = 80,
    WF_KEY_DOWN = 81,
    WF_KEY_UP = 82,
    WF_KEY_KEYPAD_ENTER = 88,
    WF_KEY_LEFT_CTRL = 224,
    WF_KEY_LEFT_SHIFT,
    WF_KEY_LEFT_ALT,
    WF_KEY_LEFT_SUPER,
    WF_KEY_RIGHT_CTRL,
    WF_KEY_RIGHT_SHIFT,
    WF_KEY_RIGHT_ALT,
    WF_KEY_RIGHT_SUPER,

    WF_MOUSE_LEFT,
    WF_MOUSE_MIDDLE,
    WF_MOUSE_RIGHT,
    WF_MOUSE_BACK,
    WF_MOUSE_FORWARD,
    WF_WHEEL_UP,
    WF_WHEEL_DOWN,

    WF_PAD_A,
    WF_PAD_B,
    WF_PAD_X,
    WF_PAD_Y,
    WF_PAD_BACK,
    WF_PAD_GUIDE,
    WF_PAD_START,
    WF_PAD_LEFT_STICK,
    WF_PAD_RIGHT_STICK,
    WF_PAD_LEFT_SHOULDER,
    WF_PAD_RIGHT_SHOULDER,
    WF_DPAD_UP,
    WF_DPAD_DOWN,
    WF_DPAD_LEFT,
    WF_DPAD_RIGHT,
    WF_LEFT_STICK_LEFT,
    WF_LEFT_STICK_RIGHT,
    WF_LEFT_STICK_UP,
    WF_LEFT_STICK_DOWN,
    WF_RIGHT_STICK_LEFT,
    WF_RIGHT_STICK_RIGHT,
    WF_RIGHT_STICK_UP,
    WF_RIGHT_STICK_DOWN,
    WF_LEFT_TRIGGER,
    WF_RIGHT_TRIGGER,
    WF_CONTROL_COUNT
} wf_control;

typedef struct wf_binding {
    const char *name;       // "key:shift"
    wf_control controls[2]; // Either will do. The second may be WF_NO_CONTROL.
} wf_binding;

typedef WF_ARRAY(const wf_binding *) wf_bindings;

typedef enum wf_device { WF_KEYBOARD, WF_GAMEPAD } wf_device; // The mouse goes with the keyboard.
extern const char *const wf_device_names[];                   // Ends with NULL.

static inline wf_device wf_binding_device(const wf_binding *binding) {
    return binding->controls[0] >= WF_PAD_A ? WF_GAMEPAD : WF_KEYBOARD;
}

static inline bool wf_binding_has(const wf_binding *binding, wf_control control) {
    return control && (binding->controls[0] == control || binding->controls[1] == control);
}

const wf_binding *wf_binding_of(wf_control control);   // NULL if no binding names it.
wf_phrase wf_binding_title(const wf_binding *binding); // For a player, in English: "Left Shift".
const wf_binding *wf_binding_at(int index); // NULL past the last. Leaves out other spellings.
// Letter case, spaces and underscores do not count. NULL if there is no such binding.
const wf_binding *wf_binding_find(const char *name, wf_error *error);
