#include "world/core/input.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "world/core/bindings.h"

const char *const wf_edit_names[] = {"backspace", "delete", "left", "right",     "home",
                                     "end",       "enter",  "tab",  "shift_tab", NULL};

void wf_input_init(wf_input *input, const wf_game *game, wf_names *names) {
    *input = (wf_input){.game = game,
                        .heap = wf_heap_current(),
                        .press_name = wf_intern(names, "press"),
                        .release_name = wf_intern(names, "release"),
                        .strike_name = wf_intern(names, WF_ANY_INPUT)};
    WF_EACH (action, &game->actions)
        WF_PUSH(&input->actions, (wf_action_state){.name = wf_intern(names, action->name)});
    wf_reset_bindings(input);
}

void wf_input_free(wf_input *input) {
    WF_EACH (action, &input->actions) WF_FREE(&action->bindings);
    WF_FREE(&input->actions);
    WF_FREE(&input->gestures);
    WF_FREE(&input->next_gestures);
}

wf_action_state *wf_input_action(const wf_input *input, const char *name) {
    const wf_action *action = input && input->game ? wf_game_action(input->game, name, NULL) : NULL;
    return action ? &input->actions.items[action - input->game->actions.items] : NULL;
}

static const wf_axis *find_axis(const wf_input *input, const char *name, wf_spelling *spelling) {
    return input && input->game ? wf_game_axis(input->game, name, spelling) : NULL;
}

bool wf_input_has(const wf_input *input, const char *action, wf_spelling *spelling) {
    return input->game && wf_game_action(input->game, action, spelling);
}

bool wf_input_has_axis(const wf_input *input, const char *axis, wf_spelling *spelling) {
    return find_axis(input, axis, spelling) != NULL;
}

static void add_gesture(wf_input *input, wf_gesture gesture) {
    gesture.at = input->next_pointer;
    wf_heap *outer = wf_heap_use(input->heap);
    WF_PUSH(&input->next_gestures, gesture);
    wf_heap_use(outer);
}

void wf_input_set_strength(wf_input *input, const char *action, double strength) {
    wf_action_state *state = wf_input_action(input, action);
    if (!state) return;
    strength = strength > 0 ? fmin(strength, 1) : 0;
    if (input->listening && state->bindings.count && wf_strength_holds(strength) &&
        !wf_strength_holds(state->next_strength)) {
        wf_input_strike(input, wf_nearest_binding(state, input->next_device));
        return;
    }
    if (wf_strength_holds(strength) != wf_strength_holds(state->next_strength)) {
        add_gesture(input, (wf_gesture){WF_GESTURE_ACTION, .action = state, .strength = strength});
        if (wf_strength_holds(strength)) state->next_press = strength;
    }
    state->next_strength = strength;
}

void wf_input_set(wf_input *input, const char *action, bool down) {
    wf_input_set_strength(input, action, down);
}

void wf_input_press(wf_input *input, const char *action) { wf_input_press_with(input, action, 1); }

void wf_input_press_with(wf_input *input, const char *action, double strength) {
    wf_input_set_strength(input, action, 0);
    wf_input_set_strength(input, action, strength);
    wf_input_set_strength(input, action, 0);
}

void wf_input_set_axis(wf_input *input, const char *axis, double value) {
    const wf_axis *found = find_axis(input, axis, NULL);
    if (!found) return;
    wf_input_set_strength(input, found->negative, -value);
    wf_input_set_strength(input, found->positive, value);
}

void wf_input_strike(wf_input *input, const wf_binding *binding) {
    input->next_device = wf_binding_device(binding);
    if (input->listening) {
        input->listening = false;
        input->next_struck = binding;
        return;
    }
    WF_EACH (action, &input->actions)
        if (wf_is_bound_to(action, binding->controls[0])) wf_input_press(input, action->name);
}

void wf_input_label_key(wf_input *input, const wf_binding *key, const char *letter) {
    if (key->controls[0] <= WF_KEY_SLASH)
        input->next_letters[key->controls[0]] = *letter ? wf_utf8_next(&letter) : 0;
}

void wf_input_point(wf_input *input, wf_xy at) {
    wf_gestures *next = &input->next_gestures;
    if (!isfinite(at.x) || !isfinite(at.y)) return;
    if (next->count && next->items[next->count - 1].kind == WF_GESTURE_MOVE) next->count--;
    input->next_pointer = at;
    add_gesture(input, (wf_gesture){.kind = WF_GESTURE_MOVE});
}

void wf_input_set_pointer_down(wf_input *input, bool down) {
    if (down == input->next_pointer_down) return;
    if (down && input->listening) {
        wf_input_strike(input, wf_binding_of(WF_MOUSE_LEFT));
        return;
    }
    input->next_pointer_down = down;
    add_gesture(input, (wf_gesture){.kind = down ? WF_GESTURE_DOWN : WF_GESTURE_UP});
}

void wf_input_scroll(wf_input *input, double notches) {
    if (isfinite(notches))
        add_gesture(input, (wf_gesture){.kind = WF_GESTURE_SCROLL, .notches = notches});
}

void wf_input_type(wf_input *input, const char *utf8) {
    while (*utf8)
        add_gesture(input, (wf_gesture){.kind = WF_GESTURE_TYPE, .character = wf_utf8_next(&utf8)});
}

void wf_input_edit(wf_input *input, wf_edit edit) {
    add_gesture(input, (wf_gesture){.kind = WF_GESTURE_EDIT, .edit = edit});
}

static bool clicks(const wf_gesture *gesture) {
    return gesture->kind == WF_GESTURE_DOWN && !gesture->claimed;
}

static void latch_gestures(wf_input *input) {
    wf_gestures spent = input->gestures;
    input->gestures = input->next_gestures;
    input->next_gestures = spent;
    input->next_gestures.count = 0;
    input->pointer = input->next_pointer;
    WF_EACH (gesture, &input->gestures) {
        if (clicks(gesture)) input->clicking = true;
        if (gesture->kind == WF_GESTURE_UP) input->clicking = false;
    }
}

static double next_strength(const wf_input *input, const wf_action_state *state) {
    return state->on_click && input->clicking ? 1 : state->next_strength;
}

static void broadcast(wf_events *out, const char *name, const wf_action_state *state, wf_xy at) {
    WF_PUSH(out, (wf_event){.kind = WF_EVENT_BROADCAST,
                            .name = name,
                            .value = WF_STRING_VALUE(state->name),
                            .has_pointer = true,
                            .pointer = at});
}

static void release(const wf_input *input, wf_action_state *state, wf_events *out) {
    if (!state->held) return;
    state->held = false;
    state->released = true;
    broadcast(out, input->release_name, state, state->up_at);
}

// An action that went down and up between two ticks is held for one, so no press is lost. Its
// `release` comes on the next tick, or before its next `press`.
static void latch(const wf_input *input, wf_action_state *state, bool clicking, wf_events *out) {
    state->pressed = state->released = false;
    WF_EACH (gesture, &input->gestures) {
        bool was_down = state->set_down || clicking, presses = false;
        if (gesture->kind == WF_GESTURE_ACTION && gesture->action == state) {
            presses = state->set_down = wf_strength_holds(gesture->strength);
        } else if (state->on_click && clicks(gesture)) {
            clicking = true;
            presses = !state->set_down;
            if (presses) state->next_press = 1;
        } else if (gesture->kind == WF_GESTURE_UP) {
            clicking = false;
        }
        if (was_down) state->up_at = gesture->at;
        if (!presses) continue;
        release(input, state, out);
        state->held = state->pressed = true;
        broadcast(out, input->press_name, state, gesture->at);
    }
    state->strength = next_strength(input, state);
    if (state->pressed && !wf_strength_holds(state->strength)) state->strength = state->next_press;
    if (!wf_strength_holds(state->strength)) release(input, state, out);
    state->next_press = 0;
}

void wf_input_tick(wf_input *input, wf_events *out) {
    bool was_clicking = input->clicking;
    latch_gestures(input);
    input->device = input->next_device;
    memcpy(input->letters, input->next_letters, sizeof input->letters);
    if (input->next_struck)
        WF_PUSH(out, (wf_event){.kind = WF_EVENT_BROADCAST,
                                .name = input->strike_name,
                                .value = WF_STRING_VALUE(input->next_struck->name)});
    input->next_struck = NULL;
    WF_EACH (state, &input->actions) latch(input, state, state->on_click && was_clicking, out);
}

bool wf_input_pending(const wf_input *input) {
    WF_EACH (state, &input->actions)
        if (next_strength(input, state) != state->strength) return true;
    return input->next_gestures.count > 0 || input->next_struck;
}

bool wf_input_held(const wf_input *input, const char *action) {
    const wf_action_state *state = wf_input_action(input, action);
    return state && state->held;
}

bool wf_input_pressed(const wf_input *input, const char *action) {
    const wf_action_state *state = wf_input_action(input, action);
    return state && state->pressed;
}

bool wf_input_released(const wf_input *input, const char *action) {
    const wf_action_state *state = wf_input_action(input, action);
    return state && state->released;
}

double wf_input_strength(const wf_input *input, const char *action) {
    const wf_action_state *state = wf_input_action(input, action);
    return state ? state->strength : 0;
}

double wf_input_axis(const wf_input *input, const char *axis) {
    const wf_axis *found = find_axis(input, axis, NULL);
    if (!found) return 0;
    return wf_input_strength(input, found->positive) - wf_input_strength(input, found->negative);
}
