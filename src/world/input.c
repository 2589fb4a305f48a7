#include "world/input.h"

#include <math.h>

static bool is_down(double strength) { return strength >= 0.5; }

void wf_input_init(wf_input *input, const wf_game *game, wf_names *names) {
    *input = (wf_input){.game = game,
                        .press_name = wf_intern(names, "press"),
                        .release_name = wf_intern(names, "release")};
    WF_EACH (action, &game->actions)
        WF_PUSH(&input->actions, (wf_action_state){.name = wf_intern(names, action->name)});
}

void wf_input_free(wf_input *input) { WF_FREE(&input->actions); }

static wf_action_state *find_action(const wf_input *input, const char *name) {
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

void wf_input_set_strength(wf_input *input, const char *action, double strength) {
    wf_action_state *state = find_action(input, action);
    if (!state) return;
    strength = strength > 0 ? fmin(strength, 1) : 0;
    if (is_down(strength) && !is_down(state->next_strength)) state->next_press = strength;
    state->next_strength = strength;
}

void wf_input_set(wf_input *input, const char *action, bool down) {
    wf_input_set_strength(input, action, down);
}

void wf_input_press(wf_input *input, const char *action) {
    wf_action_state *state = find_action(input, action);
    if (!state) return;
    state->next_press = 1;
    state->next_strength = 0;
}

void wf_input_set_axis(wf_input *input, const char *axis, double value) {
    const wf_axis *found = find_axis(input, axis, NULL);
    if (!found) return;
    wf_input_set_strength(input, found->negative, -value);
    wf_input_set_strength(input, found->positive, value);
}

static void broadcast(wf_events *out, const char *name, const wf_action_state *state) {
    WF_PUSH(out, (wf_event){.kind = WF_EVENT_BROADCAST,
                            .name = name,
                            .value = WF_STRING_VALUE(state->name)});
}

// An action that went down and up between two ticks is held for one, so no press is lost.
static void latch(wf_action_state *state) {
    bool was_held = state->held;
    state->pressed = is_down(state->next_press);
    state->strength =
        state->pressed && !is_down(state->next_strength) ? state->next_press : state->next_strength;
    state->held = is_down(state->strength);
    state->released = was_held && (state->pressed || !state->held);
    state->next_press = 0;
}

void wf_input_tick(wf_input *input, wf_events *out) {
    WF_EACH (state, &input->actions) {
        latch(state);
        if (state->released) broadcast(out, input->release_name, state);
        if (state->pressed) broadcast(out, input->press_name, state);
    }
}

bool wf_input_pending(const wf_input *input) {
    WF_EACH (state, &input->actions)
        if (is_down(state->next_press) || state->next_strength != state->strength) return true;
    return false;
}

bool wf_input_held(const wf_input *input, const char *action) {
    const wf_action_state *state = find_action(input, action);
    return state && state->held;
}

bool wf_input_pressed(const wf_input *input, const char *action) {
    const wf_action_state *state = find_action(input, action);
    return state && state->pressed;
}

bool wf_input_released(const wf_input *input, const char *action) {
    const wf_action_state *state = find_action(input, action);
    return state && state->released;
}

double wf_input_strength(const wf_input *input, const char *action) {
    const wf_action_state *state = find_action(input, action);
    return state ? state->strength : 0;
}

double wf_input_axis(const wf_input *input, const char *axis) {
    const wf_axis *found = find_axis(input, axis, NULL);
    if (!found) return 0;
    return wf_input_strength(input, found->positive) - wf_input_strength(input, found->negative);
}
