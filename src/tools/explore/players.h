// Which entities of the bottom level are the player's, as told by their declarations.
#pragma once

#include "tools/explore/game.h"

// The signs that an entity is the player's. Each outweighs all those before it.
enum {
    WF_CAN_MOVE = 1,
    WF_READS_ACTIONS = 2,
    WF_IS_FOLLOWED = 4,
    WF_READS_AXES = 8,
    WF_IS_STEERED = 16
};

void wf_find_players(wf_explored_game *game);
// Looks again only if the one that was found has gone, or is no longer steered.
void wf_follow_players(wf_explored_game *game);
int wf_player_index(const wf_explored_game *game, wf_entity entity); // -1 if it is none.
bool wf_is_player(const wf_explored_game *game, wf_entity entity);
bool wf_belongs_to_player(const wf_explored_game *game, wf_entity entity); // Or to its children.
bool wf_is_in_air(const wf_world *world, wf_entity entity); // Only a character can be.
wf_xy wf_place_of(const wf_world *world, wf_entity entity);
// One of a component's fields. Its type's zero if the entity lacks the component.
wf_value wf_field_of(const wf_world *world, wf_entity entity, const wf_component *component,
                     const char *field);
