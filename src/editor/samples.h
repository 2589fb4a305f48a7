// What the preview shows in place of the values of expressions, which only play can give.
#pragma once

#include "world/level/spawn.h"

// As an entity spawns. A widget's bound text becomes its expression, in braces.
void wf_prepare_for_preview(wf_world *world, wf_entity entity, const wf_blueprint *blueprint);
// A few copies for each repeater. It takes over the world's observer of spawns.
void wf_spawn_samples(wf_world *world);
