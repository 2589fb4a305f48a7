#include "tools/explore/edges.h"

#include "tools/explore/players.h"
#include "world/physics/outlines.h"

enum { MARGIN = 128, WALL_DEPTH = 48, SIDES = 4 };

typedef WF_ARRAY(wf_box) boxes;

static void add_solid(const void *user, const wf_outline *outline) {
    if (outline->kind != WF_OUTLINE_STATIC) return;
    WF_PUSH(*(boxes *const *)user,
            wf_box_grown(wf_points_bounds(outline->corners), outline->radius));
}

// Whether solids lie along most of each side but one, so that there is an inside and an outside.
static bool are_walls(const boxes *solids, wf_box all) {
    double covered[SIDES] = {0};
    WF_EACH (solid, solids) {
        wf_xy size = wf_box_size(*solid);
        if (solid->left < all.left + WALL_DEPTH) covered[0] += size.y;
        if (solid->top < all.top + WALL_DEPTH) covered[1] += size.x;
        if (solid->right > all.right - WALL_DEPTH) covered[2] += size.y;
        if (solid->bottom > all.bottom - WALL_DEPTH) covered[3] += size.x;
    }
    int walls = 0;
    wf_xy size = wf_box_size(all);
    for (int i = 0; i < SIDES; i++) walls += covered[i] > (i % 2 ? size.x : size.y) / 2;
    return walls >= SIDES - 1 && solids->count >= SIDES - 1 &&
           wf_lesser(size.x, size.y) > 2 * WALL_DEPTH;
}

// Bounds only grow. They take in each body that could bear or catch a player, wherever it is now.
static void grow_bounds(wf_explored_game *game, wf_hash *layout) {
    wf_level_memory *level = &game->memory.level;
    wf_world *world = wf_bottom_world(game);
    boxes solids = {0}, *list = &solids;
    wf_world_outlines(world, wf_box_centred(4 * WF_MAX_COORDINATE, 4 * WF_MAX_COORDINATE),
                      add_solid, &list);
    wf_box all = solids.count ? solids.items[0] : level->bounds;
    WF_EACH (solid, &solids) all = wf_box_union(all, *solid);
    if (!level->clock) level->is_walled = are_walls(&solids, all);
    level->bounds = wf_box_union(level->bounds, all);
    WF_FREE(&solids);
    game->entities.count = 0;
    wf_world_tagged(world, NULL, &game->entities);
    WF_EACH (entity, &game->entities) {
        const wf_body *body = wf_entity_data(world, *entity, &wf_body_component);
        if (!body || body->type == WF_DYNAMIC || wf_belongs_to_player(game, *entity) ||
            (body->type != WF_STATIC && !wf_original_number(game, *entity)))
            continue;
        wf_xy at = wf_place_of(world, *entity);
        if (body->type == WF_STATIC) WF_HASH_NUMBERS(layout, at.x, at.y);
        level->bounds = wf_box_union(level->bounds,
                                     wf_box_shifted(wf_box_centred(body->width, body->height), at));
    }
}

void wf_measure_level(wf_explored_game *game) {
    wf_level_memory *level = &game->memory.level;
    wf_hash layout = {.bits = level->level};
    level->bounds =
        wf_box_shifted(wf_box_centred(1, 1), wf_place_of(wf_bottom_world(game), level->players[0]));
    grow_bounds(game, &layout);
    level->layout = layout.bits;
}

static bool is_outside(const wf_explored_game *game, wf_entity player) {
    const wf_level_memory *level = &game->memory.level;
    const wf_body *body = wf_entity_body(wf_bottom_world(game), player);
    if (!body) return false;
    wf_xy at = wf_place_of(wf_bottom_world(game), player), pull = wf_body_gravity(body);
    wf_box box = wf_box_grown(level->bounds, MARGIN);
    if (pull.x == 0 && pull.y == 0) return level->is_walled && !wf_box_holds(box, at);
    return (pull.y > 0 && at.y > box.bottom) || (pull.y < 0 && at.y < box.top) ||
           (pull.x > 0 && at.x > box.right) || (pull.x < 0 && at.x < box.left);
}

wf_entity wf_player_outside(wf_explored_game *game) {
    const wf_level_memory *level = &game->memory.level;
    for (int i = 0; i < level->player_count; i++) {
        if (!is_outside(game, level->players[i])) continue;
        // Scripts may have built more of the level since it was measured.
        if (level->ticks_outside % WF_TICKS_PER_SECOND == 0) grow_bounds(game, &(wf_hash){0});
        if (is_outside(game, level->players[i])) return level->players[i];
    }
    return (wf_entity){0};
}
