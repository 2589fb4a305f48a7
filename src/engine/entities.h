// Giving new entities their variables and scripts.
#pragma once

#include "engine/stage.h"

// A wf_spawn_observer whose user is the simulation.
void wf_equip_entity(void *user, wf_entity entity, wf_blueprint *blueprint, wf_entity original);
// Lets the `event` nodes of new entities hear their targets.
void wf_bind_newcomers(wf_simulation *sim);
void wf_reset_globals(const wf_simulation *sim,
                      const wf_globals *globals); // To their initial values.

// After a reload. Variables that have the same name, type and scope keep their values.
void wf_renew_globals(const wf_simulation *sim, const wf_globals *globals, const wf_map *old);
void wf_reequip_entity(wf_simulation *sim, wf_entity entity, const wf_linked_blueprint *linked);
// Appends the entities that an `event` node of a newcomer listens to.
void wf_find_start_targets(wf_simulation *sim, wf_entity entity, wf_entity initiator,
                           const wf_start *start, wf_targets *targets);
// Pushes a table of the Controller variables that an entity would get from this blueprint now.
void wf_push_starting_variables(const wf_simulation *sim, wf_entity entity,
                                const wf_blueprint *blueprint);
// Before an Object variable is set in its table: it is not to get its starting value later.
void wf_mark_shared_started(lua_State *L, int table, const wf_variable *variable);
