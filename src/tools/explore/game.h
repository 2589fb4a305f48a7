// One engine that is played move by move, and watched for what the search is after.
#pragma once

#include "base/index.h"
#include "engine/inside.h"
#include "tools/explore/route.h"

// What to play, and what to look for.
typedef struct wf_quest {
    const char *root, *level;
    uint64_t seed;
    wf_strings conditions; // The goal first, if there is one, and then each --never.
    bool has_condition_goal;
    const char *reach; // A level, or NULL.
    uint64_t title;    // The hash of the level that game.json names.
    bool stays;        // In the first level.
    bool seeks_dead_ends;
} wf_quest;

static inline bool wf_quest_has_goal(const wf_quest *quest) {
    return quest->has_condition_goal || quest->reach;
}

typedef enum wf_notice_kind {
    WF_NOTICE_GOAL,
    WF_NOTICE_ERROR,
    WF_NOTICE_NEVER,
    WF_NOTICE_FALL,
    WF_NOTICE_FIBER,
    WF_NOTICE_LEVEL // It is at the bottom. The key is the hash of its path.
} wf_notice_kind;

// Something that happened. The same thing has the same key, however it came about.
typedef struct wf_notice {
    uint64_t key;
    int64_t ticks; // How many had run, once it had happened.
    wf_notice_kind kind;
    int text; // Where that begins in `texts`.
} wf_notice;

// The first notice of each key. {0} is empty.
typedef struct wf_notices {
    WF_ARRAY(wf_notice) all;
    wf_text texts;
    wf_index keys;
} wf_notices;

const wf_notice *wf_notices_find(const wf_notices *notices, uint64_t key); // NULL if absent.
void wf_notices_free(wf_notices *notices);

enum {
    WF_MOST_PLAYERS = 4,
    WF_MOST_HOMES = 1024,
    WF_KNOWN_ROOMS = 64,
    WF_FIBER_SLOTS = 1 << 13,
    WF_MOST_FIBER_COUNT = 10
};

// What has been learnt of the bottom level along one route. It is kept beside each snapshot, and
// depends on nothing but that route.
typedef struct wf_level_memory {
    int64_t clock;
    uint64_t level;  // A hash of its path.
    uint64_t layout; // Tells apart two mazes that one level made.
    // The *original* entities are those that it had after its first tick.
    uint64_t first_serial, last_serial;

    struct {
        float x, y;
        bool is_watched;    // It is more than scenery.
    } homes[WF_MOST_HOMES]; // Where the first of them were then, by number.

    wf_entity players[WF_MOST_PLAYERS];
    int player_count, player_rank;
    wf_box bounds;
    bool is_walled;
    int ticks_outside;

    // A hash of the remembered levels, which stand still, and how many of them it was made from.
    uint64_t rooms_left;
    int rooms_left_count;

    uint64_t history; // A hash of the set of fibers that have been followed.
    int history_size;
    uint8_t fiber_counts[WF_FIBER_SLOTS]; // By the hash of a fiber and its entity.
} wf_level_memory;

// What must be known again of a level that comes back as it was left, or out of a save.
typedef struct wf_known_room {
    uint64_t level, layout, first_serial, last_serial;
} wf_known_room;

typedef struct wf_explored_game {
    const wf_quest *quest;
    wf_engine *engine;
    const wf_simulation *sim;
    wf_report report;
    wf_notices notices;
    WF_ARRAY(uint64_t) counted; // The fibers whose counts rose in the last move.
    wf_entities entities;       // Room for a list.
    bool has_hung;              // The watchdog has stopped a script. Whoever reads this clears it.
    struct {
        wf_level_memory level;
        wf_known_room rooms[WF_KNOWN_ROOMS]; // The latest first.
        bool has_failed;                     // A script has, on this route.
    } memory;
} wf_explored_game;

// False if the first level has faults. It must not move afterwards. Close it either way.
bool wf_explored_game_open(wf_explored_game *game, const wf_quest *quest);
void wf_explored_game_close(wf_explored_game *game);

void wf_explored_game_begin_move(wf_explored_game *game, const wf_move *move); // Sets the input.
void wf_explored_game_tick(wf_explored_game *game);
void wf_explored_game_end_move(wf_explored_game *game);
void wf_explored_game_play(wf_explored_game *game, const wf_move *move); // The three together.

uint64_t wf_action_bit(const wf_game *game, const char *name); // In a move. 0 if it has none.
uint64_t wf_hash_of_text(const char *text);                    // May be NULL.
wf_world *wf_bottom_world(const wf_explored_game *game);
// The same for an original entity on every route. 0 for any other.
uint64_t wf_original_number(const wf_explored_game *game, wf_entity entity);
