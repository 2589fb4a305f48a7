// Input as named actions, a pointer and typing. Tests and devices set them at any time, and the
// game sees the change on its next tick, so that one tick sees one state. Functions ignore a name
// that they do not know.
#pragma once

#include "base/geometry.h"
#include "model/event.h"
#include "world/core/game.h"

typedef struct wf_action_state {
    const char *name;     // Interned.
    wf_bindings bindings; // As the player has them.
    bool on_click;        // It is bound to "mouse:left".
    // What this tick sees.
    double strength;
    bool held, pressed, released;
    bool set_down; // By its strength as this tick began, and not by a click.
    wf_xy up_at;   // Where the pointer was when it last came up.
    // What the next one will.
    double next_strength;
    double next_press; // The strength at which it went down since this tick began, or 0.
} wf_action_state;

// The keys that widgets understand, whatever actions they are bound to.
typedef enum wf_edit {
    WF_EDIT_BACKSPACE,
    WF_EDIT_DELETE,
    WF_EDIT_LEFT,
    WF_EDIT_RIGHT,
    WF_EDIT_HOME,
    WF_EDIT_END,
    WF_EDIT_ENTER,
    WF_EDIT_TAB,
    WF_EDIT_BACK_TAB // Shift and Tab.
} wf_edit;

extern const char *const wf_edit_names[]; // Ends with NULL.

typedef enum wf_gesture_kind {
    WF_GESTURE_MOVE,
    WF_GESTURE_DOWN,
    WF_GESTURE_UP,
    WF_GESTURE_SCROLL,
    WF_GESTURE_TYPE,
    WF_GESTURE_EDIT,
    WF_GESTURE_ACTION // Its strength began or ceased to hold it.
} wf_gesture_kind;

// One thing done with the pointer or the keys. Several may fall between two ticks, in an order.
typedef struct wf_gesture {
    wf_gesture_kind kind;
    wf_xy at;     // Where the pointer was.
    bool claimed; // It went down on a widget, and so presses no action.
    union {
        double notches;
        uint32_t character;
        wf_edit edit;
        struct {
            const wf_action_state *action;
            double strength;
        };
    };
} wf_gesture;

typedef WF_ARRAY(wf_gesture) wf_gestures;

typedef struct wf_input {
    const wf_game *game;
    WF_ARRAY(wf_action_state) actions; // In the game's order.
    const char *press_name, *release_name, *strike_name;

    wf_gestures gestures, next_gestures;
    wf_xy pointer, next_pointer;
    bool next_pointer_down;
    bool clicking;                 // The pointer holds its actions.
    wf_device device, next_device; // The one that was used last.
    const wf_binding *next_struck;
    // What the player's keyboard has printed on each key, where a US one has something else.
    uint32_t letters[WF_KEY_SLASH + 1], next_letters[WF_KEY_SLASH + 1];
    // The engine sets these after each tick.
    bool listening; // A run waits for any input. The next one is struck, and does nothing else.
    bool typing;
    wf_box typing_field; // In the game's window pixels.
    wf_heap *heap;       // Its own, since input comes between ticks.
} wf_input;

void wf_input_init(wf_input *input, const wf_game *game, wf_names *names); // They outlive it.
void wf_input_free(wf_input *input);

// If not, and `spelling` is given, offers it the names that there are.
bool wf_input_has(const wf_input *input, const char *action, wf_spelling *spelling);
bool wf_input_has_axis(const wf_input *input, const char *axis, wf_spelling *spelling);

wf_action_state *wf_input_action(const wf_input *input, const char *name); // Or NULL.

void wf_input_set(wf_input *input, const char *action, bool down);
void wf_input_press(wf_input *input, const char *action); // Down for the next tick alone.
void wf_input_press_with(wf_input *input, const char *action, double strength); // One that holds.
static inline bool wf_strength_holds(double strength) { return strength >= 0.5; }
// From 0 to 1.
void wf_input_set_strength(wf_input *input, const char *action, double strength);
// From -1 to 1. Sets the strengths of the axis's two actions, as a stick would.
void wf_input_set_axis(wf_input *input, const char *axis, double value);

// A key or button goes down and up: for a run that is listening, or else for its actions.
void wf_input_strike(wf_input *input, const wf_binding *binding);
static inline void wf_input_use_device(wf_input *input, wf_device device) {
    input->next_device = device;
}
// Says what is printed on a key that types a character. "": what a US keyboard has there.
void wf_input_label_key(wf_input *input, const wf_binding *key, const char *letter);
static inline uint32_t wf_input_key_letter(const wf_input *input, wf_control key) {
    return key <= WF_KEY_SLASH ? input->letters[key] : 0;
}

void wf_input_point(wf_input *input, wf_xy at); // In the game's window pixels.
// The left button. This alone holds the actions bound to "mouse:left", unless it goes down on a
// widget, so a device must not set them for that binding.
void wf_input_set_pointer_down(wf_input *input, bool down);
void wf_input_scroll(wf_input *input, double notches); // Positive is away from the player.
void wf_input_type(wf_input *input, const char *utf8);
void wf_input_edit(wf_input *input, wf_edit edit); // Also for each repeat of the key.
// A text field has the keyboard: keys that type a character must not press their actions.
static inline bool wf_input_typing(const wf_input *input) { return input->typing; }
static inline wf_xy wf_input_pointer(const wf_input *input) { return input->pointer; }

// Begins a tick, and appends a `press` for each time that an action went down, with the `release`s
// between them.
void wf_input_tick(wf_input *input, wf_events *out);
bool wf_input_pending(const wf_input *input); // Whether the next tick will see a change.

bool wf_input_held(const wf_input *input, const char *action);
bool wf_input_pressed(const wf_input *input, const char *action);  // On this tick.
bool wf_input_released(const wf_input *input, const char *action); // Likewise.
double wf_input_strength(const wf_input *input, const char *action);
double wf_input_axis(const wf_input *input, const char *axis); // "x" is right minus left.
