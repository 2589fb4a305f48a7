// Giving new entities their variables and scripts.
#pragma once

#include "api/host.h"

// A wf_spawn_observer whose user is the host.
void wf_equip_entity(void *user, wf_entity entity, wf_blueprint *blueprint, wf_entity original);
// Lets the `event` nodes of new entities hear their targets.
void wf_bind_newcomers(wf_host *host);
void wf_reset_globals(const wf_host *host, const wf_globals *globals); // To their initial values.
