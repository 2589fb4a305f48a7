// A world as JSON: all that its later steps depend on. It names what each entity was made from, and
// holds only what play has changed since, so that it loads into a game that has been changed too.
#pragma once

#include "base/json_writer.h"
#include "world/level/level.h"
#include "world/save/numbers.h"

// Numbers its entities, in the order of their serials, and its motions. Number every world of a
// save before writing any. Entities that are destroyed and not yet removed count too.
void wf_world_number(wf_save_numbers *numbers, const wf_world *world);
// Writes one value, between steps. The world's level must still have its entities, so a game that
// may save does not call wf_level_drop_entities. It needs no document open.
void wf_world_write(wf_world *world, const wf_save_numbers *numbers, wf_json_writer *writer);

// Takes the place of wf_world_spawn_level, in an empty world. The spawn observer is told of every
// entity, each with the blueprint that wf_entity_blueprint gives and never with an `original`,
// when names, links and `numbers` are in place. Only the entities that are new in a changed game
// get `spawn`. What the game can no longer take is a warning at `site`. Damage is an error there,
// and gives false; the world is then fit only to be freed. It keeps nothing of the JSON.
bool wf_world_read(wf_world *world, wf_level *level, const wf_site *site, const cJSON *json,
                   wf_save_numbers *numbers);

// What it was made from; for a clone, what its original was. NULL for a bare entity. A placed
// entity's is valid only while its level has its entities.
wf_blueprint *wf_entity_blueprint(const wf_world *world, wf_entity entity);
