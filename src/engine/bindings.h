// Keeping the fields that follow an expression up to date.
#pragma once

#include "api/simulation.h"

// On every screen, after a tick or a load. Entities go in the order that they spawned.
void wf_bindings_refresh(wf_simulation *sim);
// As an entity's `spawn` is delivered, so that its components never act on their defaults.
void wf_bindings_begin(wf_simulation *sim, wf_entity entity);
void wf_bindings_renew(const wf_screen *screen); // After a reload.

// repeaters.c. Follows the collection that is on top of the Lua stack.
void wf_repeater_follow(wf_simulation *sim, wf_entity entity, const wf_program *formula);
