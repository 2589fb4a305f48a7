#include "tools/explore/game.h"

#include <ctype.h>
#include <string.h>

#include "driver/watchdog.h"
#include "engine/conditions.h"
#include "tools/explore/edges.h"
#include "tools/explore/players.h"

// Long enough for a script that catches a fall to do so.
enum { MOST_TICKS_OUTSIDE = 3 * WF_TICKS_PER_SECOND };

uint64_t wf_hash_of_text(const char *text) {
    wf_hash hash = {0};
    wf_hash_string(&hash, text);
    return hash.bits;
}

uint64_t wf_action_bit(const wf_game *game, const char *name) {
    const wf_action *action = name ? wf_game_action(game, name, NULL) : NULL;
    return action && action - game->actions.items < WF_MOST_ACTIONS
               ? (uint64_t)1 << (action - game->actions.items)
               : 0;
}

wf_world *wf_bottom_world(const wf_explored_game *game) {
    return game->sim->screens.items[0]->world;
}

uint64_t wf_original_number(const wf_explored_game *game, wf_entity entity) {
    const wf_level_memory *level = &game->memory.level;
    if (!game->sim->screens.count || !wf_entity_exists(wf_bottom_world(game), entity)) return 0;
    uint64_t serial = wf_entity_serial(wf_bottom_world(game), entity);
    return serial >= level->first_serial && serial <= level->last_serial
               ? serial - level->first_serial + 1
               : 0;
}

const wf_notice *wf_notices_find(const wf_notices *notices, uint64_t key) {
    WF_EACH (each, &notices->all)
        if (each->key == key) return each;
    return NULL;
}

void wf_notices_free(wf_notices *notices) {
    WF_FREE(&notices->all);
    wf_text_free(&notices->texts);
    wf_index_free(&notices->keys);
}

static void notice(wf_explored_game *game, wf_notice_kind kind, uint64_t key, const char *text) {
    wf_notices *notices = &game->notices;
    if (wf_index_get(&notices->keys, key) >= 0) return;
    wf_index_set(&notices->keys, key, notices->all.count);
    int64_t ticks = game->sim->ticks + !game->sim->at_rest;
    WF_PUSH(&notices->all, (wf_notice){key, ticks, kind, (int)notices->texts.length});
    wf_text_add_bytes(&notices->texts, text, strlen(text) + 1);
}

// Two errors are one if they have the same place and node, and differ only in their numbers and in
// the names that they quote, such as the entity's.
static uint64_t key_of_error(const char *line) {
    const char *cause = strstr(line, ": error: "), *script = strstr(line, ", script ");
    wf_hash hash = {0};
    wf_hash_bytes(&hash, line, cause ? (size_t)(cause - line) : 0);
    bool quoted = false;
    for (const char *at = script ? script : line; *at; at++) {
        if (*at == '"') quoted = !quoted;
        if (!quoted && isalpha((unsigned char)*at)) wf_hash_add(&hash, *at);
    }
    return hash.bits;
}

static void hear_record(void *user, const wf_record *record) {
    wf_explored_game *game = user;
    if (record->kind != WF_RECORD_DIAGNOSTIC || record->line.kind != WF_LINE_ERROR) return;
    game->memory.has_failed = true;
    game->has_hung |= strstr(record->text, WF_WATCHDOG_STOP) != NULL;
    notice(game, WF_NOTICE_ERROR, key_of_error(record->text), record->text);
}

static void observe(void *user, const wf_step *step) {
    wf_explored_game *game = user;
    wf_level_memory *level = &game->memory.level;
    if (!step->fiber) return;
    uint64_t fiber = wf_hash_of_text(step->fiber->key);
    notice(game, WF_NOTICE_FIBER, fiber, step->fiber->key);
    fiber = wf_hash_pair(fiber, wf_original_number(game, step->entity));
    uint8_t *count = &level->fiber_counts[fiber % WF_FIBER_SLOTS];
    if (*count == WF_MOST_FIBER_COUNT) return;
    if (!(*count)++) {
        level->history += fiber;
        level->history_size++;
    }
    WF_PUSH(&game->counted, fiber);
}

static void drop_line(void *user, wf_report_line line) {
    (void)user;
    (void)line;
}

static void take_census(wf_explored_game *game, bool is_new) {
    wf_level_memory *level = &game->memory.level;
    wf_world *world = wf_bottom_world(game);
    for (uint64_t i = 0;
         !is_new && i <= level->last_serial - level->first_serial && i + 1 < WF_MOST_HOMES; i++)
        level->homes[i + 1].is_watched = true; // If it is gone, that was play's doing.
    game->entities.count = 0;
    wf_world_tagged(world, NULL, &game->entities);
    WF_EACH (entity, &game->entities) {
        if (is_new) level->last_serial = wf_entity_serial(world, *entity);
        if (!level->first_serial) level->first_serial = level->last_serial;
        uint64_t number = wf_original_number(game, *entity);
        if (!number || number >= WF_MOST_HOMES) continue;
        const wf_transform *at = wf_entity_data(world, *entity, &wf_transform_component);
        level->homes[number].x = is_new ? (float)at->x : 0;
        level->homes[number].y = is_new ? (float)at->y : 0;
        level->homes[number].is_watched = wf_entity_scripting(world, *entity) ||
                                          wf_entity_name(world, *entity) ||
                                          wf_entity_data(world, *entity, &wf_body_component);
    }
    wf_find_players(game);
    wf_measure_level(game);
}

static wf_known_room *bring_room_forward(wf_explored_game *game, uint64_t level) {
    wf_known_room *rooms = game->memory.rooms;
    int at = 0;
    while (at + 1 < WF_KNOWN_ROOMS && rooms[at].level != level) at++;
    wf_known_room room = rooms[at];
    memmove(rooms + 1, rooms, (size_t)at * sizeof *rooms);
    rooms[0] = room;
    return rooms;
}

static void note_room(wf_explored_game *game) {
    const wf_level_memory *level = &game->memory.level;
    *bring_room_forward(game, level->level) =
        (wf_known_room){level->level, level->layout, level->first_serial, level->last_serial};
}

// Its entities have their old numbers. Their homes are forgotten, and the origin will do for them.
static void return_to_room(wf_explored_game *game) {
    wf_level_memory *level = &game->memory.level;
    const wf_known_room *room = bring_room_forward(game, level->level);
    if (room->level != level->level) return;
    level->first_serial = room->first_serial;
    level->last_serial = room->last_serial;
    take_census(game, false);
    level->layout = room->layout;
}

// A level's clock is 0 from its opening until its first tick, in which scripts may build it. One
// that is remembered, or loaded, has a clock that has already run.
static void follow_level(wf_explored_game *game) {
    wf_level_memory *level = &game->memory.level;
    const wf_screen *bottom = game->sim->screens.items[0];
    int64_t clock = wf_driver_now(bottom->driver);
    uint64_t path = wf_hash_of_text(bottom->level);
    if (!clock || path != level->level) {
        *level = (wf_level_memory){.level = path};
        if (clock) return_to_room(game);
        if (!level->last_serial) take_census(game, true);
    } else if (!level->clock) {
        take_census(game, true);
        note_room(game);
    } else if (clock != level->clock && clock != level->clock + 1) {
        wf_find_players(game);
    }
    level->clock = clock;
}

bool wf_explored_game_open(wf_explored_game *game, const wf_quest *quest) {
    *game = (wf_explored_game){.quest = quest, .report = {.forward = drop_line}};
    // It traces as the engine of a recording does, so that the hashes hold in a replay.
    game->engine = wf_engine_new(&(wf_engine_desc){.root = quest->root,
                                                   .report = &game->report,
                                                   .seed = quest->seed,
                                                   .trace = WF_DEBUGGABLE,
                                                   .silent = true,
                                                   .conditions = quest->conditions});
    game->sim = wf_engine_simulation(game->engine);
    if (!wf_engine_load(game->engine, quest->level)) return false;
    wf_engine_listen(game->engine, (wf_record_listener){hear_record, game});
    wf_engine_observe(game->engine, (wf_observer){observe, game});
    follow_level(game);
    return true;
}

void wf_explored_game_close(wf_explored_game *game) {
    wf_engine_listen(game->engine, (wf_record_listener){0});
    wf_engine_observe(game->engine, (wf_observer){0});
    wf_engine_free(game->engine);
    wf_report_free(&game->report);
    wf_notices_free(&game->notices);
    WF_FREE(&game->counted);
    WF_FREE(&game->entities);
}

void wf_explored_game_begin_move(wf_explored_game *game, const wf_move *move) {
    wf_input *input = wf_engine_input(game->engine);
    game->counted.count = 0;
    if (move->pointing) wf_input_point(input, (wf_xy){move->x, move->y});
    if (move->pointing >= WF_POINTER_CLICKS) {
        wf_input_set_pointer_down(input, true);
        if (move->pointing == WF_POINTER_DRAGS)
            wf_input_point(input, (wf_xy){move->to_x, move->to_y});
        wf_input_set_pointer_down(input, false);
    }
    wf_input_type(input, (char[]){move->typed, '\0'});
    for (int i = 0; i < input->actions.count && i < WF_MOST_ACTIONS; i++)
        wf_input_set(input, input->actions.items[i].name, move->held >> i & 1);
}

static bool is_at_goal(const wf_explored_game *game) {
    const wf_quest *quest = game->quest;
    bool has_reached = !quest->reach;
    WF_EACH (screen, &game->sim->screens) has_reached |= wf_equal((*screen)->level, quest->reach);
    return wf_quest_has_goal(quest) && has_reached &&
           (!quest->has_condition_goal || wf_engine_condition_holds(game->engine, 0));
}

static void watch_for_fall(wf_explored_game *game) {
    wf_level_memory *level = &game->memory.level;
    wf_entity outside = wf_player_outside(game);
    if (!outside.generation) level->ticks_outside = 0;
    if (!outside.generation || !game->sim->screens.items[0]->ticked ||
        ++level->ticks_outside != MOST_TICKS_OUTSIDE)
        return;
    wf_error text;
    wf_fail(&text, "%.200s: %.200s has left the world", game->sim->screens.items[0]->level,
            wf_entity_mention(wf_bottom_world(game), outside).text);
    notice(game, WF_NOTICE_FALL, wf_hash_of_text(text.text), text.text);
}

void wf_explored_game_tick(wf_explored_game *game) {
    const wf_quest *quest = game->quest;
    if (wf_engine_is_over(game->engine)) return;
    wf_engine_tick(game->engine);
    if (!game->sim->screens.count) return;
    follow_level(game);
    watch_for_fall(game);
    for (int i = quest->has_condition_goal; i < quest->conditions.count; i++)
        if (wf_engine_condition_holds(game->engine, i))
            notice(game, WF_NOTICE_NEVER, wf_hash_of_text(quest->conditions.items[i]),
                   quest->conditions.items[i]);
    if (is_at_goal(game)) notice(game, WF_NOTICE_GOAL, WF_NOTICE_GOAL, "the goal is reached");
}

void wf_explored_game_end_move(wf_explored_game *game) {
    if (!game->sim->screens.count) return;
    wf_follow_players(game);
    notice(game, WF_NOTICE_LEVEL, game->memory.level.level, game->sim->screens.items[0]->level);
}

void wf_explored_game_play(wf_explored_game *game, const wf_move *move) {
    wf_explored_game_begin_move(game, move);
    for (int i = 0; i < move->ticks; i++) wf_explored_game_tick(game);
    wf_explored_game_end_move(game);
}
