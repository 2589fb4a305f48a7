// What the search sees of a game after each move: where the player is, and a list of readings.
// Numbers are rounded so that each gauge has only so many values.
#pragma once

#include "tools/explore/game.h"

enum { WF_PLACE_SIZE = 32, WF_FULL_HEALTH = 32, WF_DAMAGE_STEPS = 32 };
enum { WF_LONGEST_STRIDE = 110 }; // A player that gets further in one move was put there.

typedef enum wf_gauge_kind {
    WF_GAUGE_NUMBER,   // A variable or a field of which more may be better.
    WF_GAUGE_CHOICE,   // One with no order, or the like.
    WF_GAUGE_POSITION, // Of a body that something else moves.
    WF_GAUGE_PUSHED,   // Of one that the player may push.
    WF_GAUGE_COUNTER,  // What an entity's nodes remember. From here on, one that is not read is 0.
    WF_GAUGE_SPAWNED,  // How many there are of a template.
    WF_GAUGE_WAIT,     // A run is at this node.
    WF_GAUGE_ROUGH,    // It changes by degrees, as a fraction or a countdown does.
    WF_GAUGE_DAMAGE,   // To an entity that is not the player's.
    WF_GAUGE_CLOCK,    // The level's. Some things come only to those who wait.
    WF_GAUGE_TALLY,    // How often a fiber was followed, which grows with any play.
} wf_gauge_kind;

// A *gauge* is one thing that can be read, such as a variable of one entity in one level.
typedef struct wf_reading {
    uint64_t gauge;
    int32_t value;
    wf_gauge_kind kind;
    bool is_players; // It is of the player, or of something that the player carries.
} wf_reading;

typedef struct wf_game_look {
    uint64_t level, layout, history; // As wf_level_memory has them.
    uint64_t place;                  // Of the screens, and of the players in the level.
    uint64_t region;                 // The same, in larger squares if the player is hard to stop.
    uint64_t present;                // The bits of the sights that are there.
    wf_xy at;                        // Of the first player.
    int32_t column, row;
    int32_t health; // Up to WF_FULL_HEALTH. 0: the player is dead or gone.

    int32_t history_size, reading_count;
    bool is_void; // The game has ended, or is between levels, or the player is out of the world.
    bool has_carriers; // Solids that scripts move, which a player may ride or wait for.
    bool is_covered;   // A screen has stopped the level.
    bool is_steered;   // The player does more than listen to actions.
    bool has_player, is_in_air, has_failed;
} wf_game_look;

typedef WF_ARRAY(wf_reading) wf_readings;

wf_game_look wf_take_look(wf_explored_game *game, wf_readings *readings); // Appends to them.
bool wf_was_put_elsewhere(const wf_game_look *before, const wf_game_look *after);
uint64_t wf_square_key(const wf_game_look *look); // Of the first player's square, in this layout.

// Something in the level that may be worth going to.
typedef struct wf_sight {
    uint64_t key;
    wf_xy at;
    int layout; // Its number, once it is in the chart.
} wf_sight;

typedef WF_ARRAY(wf_sight) wf_sights;

static inline uint64_t wf_sight_bit(uint64_t key) {
    return (uint64_t)1 << key % 64;
} // Not its alone.

wf_sights wf_list_sights(wf_explored_game *game);
