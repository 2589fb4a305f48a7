// Which keys and buttons work each action: those of game.json, as the player has changed them.
// An action's bindings for the gamepad are changed apart from those for the keyboard and mouse.
#pragma once

#include "world/core/input.h"

// Makes `binding` the action's only one for its device. Another action that had it gives it up, and
// if that leaves it none, takes the one that this action had. Two that share a control in game.json
// may go on sharing.
void wf_rebind(wf_input *input, const char *action, const wf_binding *binding);
void wf_reset_bindings(wf_input *input);

// NULL if it has none for that device.
const wf_binding *wf_first_binding(const wf_action_state *action, wf_device device);
// The same, or else its first for the other device.
const wf_binding *wf_nearest_binding(const wf_action_state *action, wf_device device);
bool wf_is_bound_to(const wf_action_state *action, wf_control control);

// What the player has changed, as { "jump": { "keyboard": ["key:q"] } }. What the game no longer
// has is passed over in reading, and stays in `json` in writing.
void wf_bindings_write(const wf_input *input, cJSON *json);
void wf_bindings_read(wf_input *input, const wf_site *site, const cJSON *json);
