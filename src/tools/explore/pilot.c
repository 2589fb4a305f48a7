#include "tools/explore/pilot.h"

#include <math.h>

#include "tools/explore/players.h"
#include "world/components/components.h"

enum {
    NEAR = 14,
    THERE = 5,
    LOOKS_AHEAD = 3,
    PATIENCE = 100,
    LONGEST_DETOUR = 64,
    LONGEST_MOVE = 8
};

static uint64_t declared_bit(const wf_explored_game *game, const wf_component *component,
                             const char *field) {
    wf_value name =
        wf_field_of(wf_bottom_world(game), game->memory.level.players[0], component, field);
    return wf_action_bit(&game->sim->game, name.string);
}

static void find_actions(wf_pilot *pilot, const wf_explored_game *game) {
    const wf_world *world = wf_bottom_world(game);
    const wf_game *declared = &game->sim->game;
    wf_entity player = game->memory.level.players[0];
    if (wf_entity_data(world, player, &wf_character_component)) {
        pilot->left = declared_bit(game, &wf_character_component, "left_action");
        pilot->right = declared_bit(game, &wf_character_component, "right_action");
        pilot->jump = declared_bit(game, &wf_character_component, "jump_action");
    } else if (wf_entity_data(world, player, &wf_mover_component)) {
        pilot->left = declared_bit(game, &wf_mover_component, "left_action");
        pilot->right = declared_bit(game, &wf_mover_component, "right_action");
        pilot->up = declared_bit(game, &wf_mover_component, "up_action");
        pilot->down = declared_bit(game, &wf_mover_component, "down_action");
    } else {
        WF_EACH (axis, &declared->axes) {
            bool is_x = wf_equal(axis->name, "x");
            if (!is_x && !wf_equal(axis->name, "y")) continue;
            *(is_x ? &pilot->left : &pilot->up) = wf_action_bit(declared, axis->negative);
            *(is_x ? &pilot->right : &pilot->down) = wf_action_bit(declared, axis->positive);
        }
    }
}

static bool has_player(const wf_explored_game *game) {
    return game->sim->screens.count &&
           wf_entity_alive(wf_bottom_world(game), game->memory.level.players[0]);
}

wf_pilot wf_pilot_new(const wf_explored_game *game, wf_pilot_course course, uint64_t seed,
                      uint64_t held) {
    if (!has_player(game)) return (wf_pilot){0};
    wf_pilot pilot = {course, {seed}, game->memory.level.layout, .last_move.held = held};
    pilot.boldness = pow(wf_random_unit(&pilot.random), 2);
    find_actions(&pilot, game);
    return pilot;
}

static void pass_waypoints(wf_pilot *pilot, wf_xy at, bool is_in_air) {
    int last = pilot->course.count - 1;
    for (int i = pilot->passed; i <= last && i < pilot->passed + LOOKS_AHEAD; i++) {
        wf_xy to = pilot->course.items[i].at;
        double reach = i == last ? THERE : NEAR;
        // A character cannot choose its height, so below the last one is as near as it gets.
        double height = !pilot->jump ? reach : i == last && pilot->has_jumped ? INFINITY : 2 * NEAR;
        if (fabs(to.x - at.x) > reach || fabs(to.y - at.y) > height || is_in_air) continue;
        pilot->has_jumped = false;
        pilot->passed = i + 1;
        pilot->ticks_since = pilot->detour_ticks = 0;
    }
}

// A jump is held to its end, and let go before the next.
static bool jumps(wf_pilot *pilot, bool leaps, bool is_in_air, bool is_stuck) {
    bool has_left_ground = !pilot->was_in_air;
    pilot->was_in_air = is_in_air;
    bool was_held = pilot->last_move.held & pilot->jump;
    if (is_in_air) return was_held || (leaps && has_left_ground);
    return !was_held && (is_stuck || (leaps && wf_random_unit(&pilot->random) < pilot->boldness));
}

// Against a wall, it mostly slides along while pushing, which finds a doorway. Now and then it lets
// go instead, in case each press is one step.
static uint64_t work_round(wf_pilot *pilot, uint64_t held, wf_xy way, bool is_stuck) {
    bool is_across = fabs(way.x) > fabs(way.y);
    uint64_t across = pilot->left | pilot->right, along = pilot->up | pilot->down;
    uint64_t sideways = is_across ? along : across;
    pilot->ticks_stuck = is_stuck ? pilot->ticks_stuck + pilot->last_move.ticks : 0;
    pilot->detour_ticks -= pilot->last_move.ticks;
    if (is_stuck && pilot->last_move.held & held && wf_random_unit(&pilot->random) < 0.2) return 0;
    if (pilot->ticks_stuck > LONGEST_MOVE) {
        uint64_t side = wf_random_unit(&pilot->random) < 0.5 ? pilot->left | pilot->up
                                                             : pilot->right | pilot->down;
        pilot->detour =
            (held & ~sideways) | (sideways & (pilot->detour_ticks > 0 ? ~pilot->detour : side));
        pilot->detour_ticks = (int)(LONGEST_DETOUR * wf_random_unit(&pilot->random));
        pilot->ticks_stuck = 0;
    }
    return pilot->detour_ticks > 0 ? pilot->detour : held;
}

bool wf_pilot_steer(wf_pilot *pilot, const wf_explored_game *game, wf_move *move) {
    if (pilot->passed == pilot->course.count) return false;
    if (!has_player(game) || game->memory.level.layout != pilot->layout) {
        pilot->course.count = pilot->passed;
        return false;
    }
    const wf_world *world = wf_bottom_world(game);
    wf_entity player = game->memory.level.players[0];
    wf_xy at = wf_place_of(world, player);
    bool is_in_air = wf_is_in_air(world, player);
    pass_waypoints(pilot, at, is_in_air);
    if (pilot->ticks_since > PATIENCE) pilot->course.count = pilot->passed;
    if (pilot->passed == pilot->course.count) return false;

    int ticks = pilot->last_move.ticks;
    double speed = ticks ? hypot(at.x - pilot->last_at.x, at.y - pilot->last_at.y) / ticks : 0;
    if (!is_in_air) pilot->speed = fmax(0.9 * pilot->speed, speed);
    bool is_stuck = ticks && speed < 0.2;
    const wf_pilot_waypoint *next = &pilot->course.items[pilot->passed];
    wf_xy way = {next->at.x - at.x, next->at.y - at.y};
    // If it is stuck, it may be caught on a corner by less than the usual slack.
    double slack = is_stuck ? 0 : THERE - 1, nearer = INFINITY;
    uint64_t held = 0;
    if (fabs(way.x) > slack) {
        held |= way.x < 0 ? pilot->left : pilot->right;
        nearer = fabs(way.x);
    }
    if (fabs(way.y) > slack && !pilot->jump) {
        held |= way.y < 0 ? pilot->up : pilot->down;
        nearer = fmin(nearer, fabs(way.y));
    }
    uint64_t steering = pilot->left | pilot->right | pilot->up | pilot->down;
    if (!pilot->jump) held = work_round(pilot, held, way, is_stuck);
    if (jumps(pilot, next->leaps, is_in_air, is_stuck)) held |= pilot->jump;
    move->held = (move->held & ~(steering | pilot->jump)) | held;
    move->ticks =
        (uint8_t)fmax(2, fmin(nearer / fmax(pilot->speed, 2),
                              pilot->jump && next->leaps ? LONGEST_MOVE / 2 : LONGEST_MOVE));
    pilot->ticks_since += move->ticks;
    pilot->has_jumped |= is_in_air;
    pilot->last_move = *move;
    pilot->last_at = at;
    return true;
}
