// Where a level ends, and whether a player's body has left it.
#pragma once

#include "tools/explore/game.h"
#include "world/physics/body.h"

// Sets the bounds and the layout in the level's memory.
void wf_measure_level(wf_explored_game *game);
// One that gravity has pulled past the bounds, or that is outside a level with walls all round.
// Otherwise the null entity.
wf_entity wf_player_outside(wf_explored_game *game);
