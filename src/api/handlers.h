// The handlers of a game's components: Lua functions that events call, outside any run.
#pragma once

#include "api/simulation.h"

// Calls those that an event of the current screen is for. `user` is the simulation.
// Gives whether there were any.
bool wf_handle_event(void *user, const wf_event *event);
bool wf_handlers_listen(const wf_simulation *sim, const wf_world *world, wf_entity entity,
                        const char *event);
bool wf_handlers_tick(const wf_simulation *sim, const wf_world *world); // Whether any will.

// Visits each, with the place of its function.
typedef void wf_handler_visitor(void *user, const wf_schema *component, const char *event,
                                wf_position position);
void wf_handlers_visit(const wf_simulation *sim, wf_handler_visitor *visit, void *user);
