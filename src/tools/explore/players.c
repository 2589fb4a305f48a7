#include "tools/explore/players.h"

#include "world/components/components.h"
#include "world/scene/camera.h"
#include "world/widgets/widget.h"

wf_xy wf_place_of(const wf_world *world, wf_entity entity) {
    wf_transform at = wf_entity_world_transform(world, entity);
    return (wf_xy){at.x, at.y};
}

wf_value wf_field_of(const wf_world *world, wf_entity entity, const wf_component *component,
                     const char *field) {
    return wf_entity_get(world, entity, component,
                         wf_fields_find(component->schema.fields, field, NULL));
}

static bool listens_to_actions(const wf_shared_scripts *scripts) {
    WF_EACH (program, &scripts->programs)
        WF_EACH (start, &wf_program_plan(*program)->starts)
            if (wf_strings_find(&start->events, "press") >= 0) return true;
    return false;
}

static int rank_of(wf_world *world, wf_entity entity) {
    if (!wf_entity_alive(world, entity) || wf_entity_widget(world, entity)) return 0;
    if (wf_field_of(world, entity, &wf_character_component, "player").boolean ||
        wf_field_of(world, entity, &wf_mover_component, "player").boolean)
        return WF_IS_STEERED;
    const wf_shared_scripts *scripts = wf_entity_scripting(world, entity);
    const wf_body *body = wf_entity_data(world, entity, &wf_body_component);
    const wf_camera *camera = wf_main_camera(world);
    int rank = camera && wf_same(camera->follow, entity) ? WF_IS_FOLLOWED : 0;
    if (scripts && scripts->reads_axis) rank += WF_READS_AXES;
    if (scripts && (scripts->reads_action || listens_to_actions(scripts))) rank += WF_READS_ACTIONS;
    return rank && body && body->type != WF_STATIC ? rank + WF_CAN_MOVE : rank;
}

// Nothing that ranks lower takes the place of a player that has died.
void wf_find_players(wf_explored_game *game) {
    wf_level_memory *level = &game->memory.level;
    wf_world *world = wf_bottom_world(game);
    int found = 0;
    game->entities.count = 0;
    wf_world_tagged(world, NULL, &game->entities);
    WF_EACH (entity, &game->entities) {
        int rank = rank_of(world, *entity);
        if (!rank || rank < level->player_rank) continue;
        if (rank > level->player_rank) found = 0;
        level->player_rank = rank;
        if (found < WF_MOST_PLAYERS) level->players[found++] = *entity;
    }
    if (found) level->player_count = found;
}

void wf_follow_players(wf_explored_game *game) {
    const wf_level_memory *level = &game->memory.level;
    if (rank_of(wf_bottom_world(game), level->players[0]) < WF_IS_FOLLOWED ||
        (level->player_rank == WF_IS_STEERED &&
         rank_of(wf_bottom_world(game), level->players[0]) < WF_IS_STEERED))
        wf_find_players(game);
}

int wf_player_index(const wf_explored_game *game, wf_entity entity) {
    for (int i = 0; i < game->memory.level.player_count; i++)
        if (wf_same(game->memory.level.players[i], entity)) return i;
    return -1;
}

bool wf_is_player(const wf_explored_game *game, wf_entity entity) {
    return wf_player_index(game, entity) >= 0;
}

bool wf_belongs_to_player(const wf_explored_game *game, wf_entity entity) {
    while (entity.generation && !wf_is_player(game, entity))
        entity = wf_entity_parent(wf_bottom_world(game), entity);
    return entity.generation;
}

bool wf_is_in_air(const wf_world *world, wf_entity entity) {
    return wf_entity_data(world, entity, &wf_character_component) &&
           !wf_field_of(world, entity, &wf_character_component, "grounded").boolean;
}
