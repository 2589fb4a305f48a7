// The handlers of a game's components: Lua functions that events call, outside any run.
#pragma once

#include "api/simulation.h"

// Calls those that an event of the current screen is for. `user` is the simulation.
void wf_handle_event(void *user, const wf_event *event);
bool wf_handlers_tick(const wf_simulation *sim, const wf_world *world); // Whether any will.
