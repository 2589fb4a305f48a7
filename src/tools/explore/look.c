#include "tools/explore/look.h"

#include "api/collections.h"
#include "api/convert.h"
#include "engine/inspect.h"
#include "tools/explore/players.h"
#include "world/components/components.h"
#include "world/save/save.h"
#include "world/widgets/widget.h"

enum { MOST_SIGHTS = 256, CARRIER_REACH = 144 };
enum { LONGEST_WAIT = 600 }; // In seconds.
enum { MOST_READINGS = 4096, EXACT_UP_TO = 32, STEPS_PER_DOUBLING = 12 };

typedef struct reader {
    wf_explored_game *game;
    const wf_screen *screen;
    wf_readings *readings;
    int most;
    bool is_players, has_carriers;
    wf_xy player;
    double carrier_distance; // From the player to the nearest.
    int64_t carrier_square;
    wf_held_variables variables;
} reader;

static void add(reader *r, uint64_t owner, uint64_t name, wf_gauge_kind kind, int64_t value) {
    uint64_t gauge = wf_hash_pair(wf_hash_pair(r->game->memory.level.level, owner), name);
    if (r->readings->count < r->most)
        WF_PUSH(r->readings, (wf_reading){gauge, wf_wrap(value), kind, r->is_players});
}

static int64_t rounded(double number) {
    double size = fabs(wf_bounded(number, 1e18));
    if (size > EXACT_UP_TO) size = EXACT_UP_TO + STEPS_PER_DOUBLING * log2(size / EXACT_UP_TO);
    return (int64_t)copysign(ceil(size), number);
}

static int32_t column_of(double x) {
    return (int32_t)floor(wf_bounded(x, WF_MAX_COORDINATE) / WF_PLACE_SIZE);
}

static int64_t square_of(double x, double y) {
    return column_of(x) * (int64_t)65599 + column_of(y);
}

static void read_value(reader *r, uint64_t owner, uint64_t name, wf_value value) {
    if (value.kind == WF_INTEGER || value.kind == WF_FLOAT) {
        double number = wf_value_number(value);
        add(r, owner, name, number == floor(number) ? WF_GAUGE_NUMBER : WF_GAUGE_ROUGH,
            rounded(number));
    } else if (value.kind == WF_BOOLEAN) {
        add(r, owner, name, WF_GAUGE_CHOICE, value.boolean);
    } else if (value.kind == WF_STRING) {
        add(r, owner, name, WF_GAUGE_CHOICE, (int64_t)wf_hash_of_text(value.string));
    } else if (value.kind == WF_ENTITY) {
        add(r, owner, name, WF_GAUGE_CHOICE,
            (int64_t)wf_original_number(r->game, value.entity) + (value.entity.generation != 0));
    } else if (value.kind == WF_POINT) {
        add(r, owner, name, WF_GAUGE_ROUGH, square_of(value.parts[0], value.parts[1]));
    }
}

static void read_variable(reader *r, uint64_t owner, wf_held_variable held) {
    lua_State *L = wf_sandbox_lua(r->game->sim->sandbox);
    uint64_t name = wf_hash_of_text(held.variable->name);
    wf_value value;
    lua_rawgeti(L, LUA_REGISTRYINDEX, held.table);
    lua_getfield(L, -1, held.variable->name);
    if (wf_collection_type(L, -1))
        add(r, owner, name, WF_GAUGE_CHOICE, (int64_t)wf_collection_hash(L, -1));
    else if (held.variable->type.kind == WF_ENTITY)
        read_value(r, owner, name, WF_ENTITY_VALUE(wf_to_handle(L, -1)));
    else if (wf_to_value(L, -1, &value))
        read_value(r, owner, name, value);
    lua_pop(L, 2);
}

// Those from one scope to another, as that entity or branch sees them.
static void read_variables(reader *r, uint64_t owner, wf_entity entity, const wf_branch *branch,
                           wf_scope first, wf_scope last) {
    r->variables.count = 0;
    wf_list_variables(r->game->sim, r->screen, entity, branch, &r->variables);
    WF_EACH (held, &r->variables)
        if (held->variable->scope >= first && held->variable->scope <= last)
            read_variable(r, owner, *held);
}

static double health_share(const wf_world *world, wf_entity entity) {
    double most = wf_field_of(world, entity, &wf_health_component, "max").number;
    if (most <= 0) return 1;
    return fmax(0,
                fmin(1, wf_field_of(world, entity, &wf_health_component, "current").number / most));
}

static void read_game_components(reader *r, uint64_t owner, wf_entity entity) {
    const wf_world *world = r->screen->world;
    for (int id = wf_world_schemas(world)->count - 1; id >= 0; id--) {
        const wf_component *component = wf_world_component_at(world, id);
        if (!component->schema.position.file || !wf_entity_data(world, entity, component)) continue;
        WF_EACH (field, &component->schema.fields)
            read_value(r, wf_hash_pair(owner, (uint64_t)id), wf_hash_of_text(field->name),
                       wf_entity_get(world, entity, component, field));
    }
}

// Gauges that have no name of their own.
enum { POSITION, SWITCHES, DAMAGE, COUNT, CLOCK, WIDGET, NODE_STATES, ROOMS_LEFT };

// What counters, gates and a game's own nodes remember. It is a sum, since the tables are in the
// order of their addresses.
static void read_node_states(reader *r, uint64_t number, wf_entity entity) {
    lua_State *L = wf_sandbox_lua(r->game->sim->sandbox);
    int states = wf_driver_node_states(r->screen->driver, entity);
    int64_t sum = 0;
    if (states != LUA_NOREF) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, states);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
            for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
                sum += lua_isinteger(L, -1) ? rounded(lua_tonumber(L, -1))
                                            : lua_isboolean(L, -1) && lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    if (sum) add(r, number, NODE_STATES, WF_GAUGE_COUNTER, sum);
}

static void read_original(reader *r, uint64_t number, wf_entity entity) {
    const wf_world *world = r->screen->world;
    const wf_body *body = wf_entity_data(world, entity, &wf_body_component);
    bool has_scripts = wf_entity_scripting(world, entity);
    if (has_scripts) read_variables(r, number, entity, NULL, WF_SCOPE_CONTROLLER, WF_SCOPE_OBJECT);
    if (has_scripts || body || wf_entity_name(world, entity))
        read_game_components(r, number, entity);
    if (has_scripts) read_node_states(r, number, entity);
    if (number < WF_MOST_HOMES ? r->game->memory.level.homes[number].is_watched
                               : has_scripts || body) {
        wf_hash switches = {0};
        WF_HASH_INTEGERS(&switches, wf_entity_enabled(world, entity), body && body->sensor,
                         body ? (int)body->type : -1);
        wf_entity_hash_tags(world, entity, &switches);
        add(r, number, SWITCHES, WF_GAUGE_CHOICE, (int64_t)(switches.bits | 1));
    }
    if (!body || wf_is_player(r->game, entity) || number >= WF_MOST_HOMES) return;
    // It is measured from its home, so that two mazes of one level do not seem to differ by play.
    const wf_transform *at = wf_entity_data(world, entity, &wf_transform_component);
    const wf_level_memory *level = &r->game->memory.level;
    int64_t square = square_of(at->x - level->homes[number].x + WF_PLACE_SIZE / 2.0,
                               at->y - level->homes[number].y + WF_PLACE_SIZE / 2.0);
    add(r, number, POSITION, body->type == WF_DYNAMIC ? WF_GAUGE_PUSHED : WF_GAUGE_POSITION,
        square);
}

// Entities that come later differ from route to route, so those of a template share their gauges.
static void read_spawned(reader *r, int first, uint64_t template) {
    uint64_t gauge = wf_hash_pair(wf_hash_pair(r->game->memory.level.level, template), COUNT);
    for (int i = r->readings->count - 1; i >= first; i--) {
        wf_reading *reading = &r->readings->items[i];
        if (reading->gauge != gauge) continue;
        reading->value += reading->value < EXACT_UP_TO;
        return;
    }
    add(r, template, COUNT, WF_GAUGE_SPAWNED, 1);
}

// Those from one number up to another are gone.
static void read_gone(reader *r, uint64_t first, uint64_t end) {
    for (uint64_t number = first; number < end && number < WF_MOST_HOMES; number++)
        if (r->game->memory.level.homes[number].is_watched)
            add(r, number, SWITCHES, WF_GAUGE_CHOICE, 0);
}

// The edge of a pit is another place when the lift is beside it.
static void read_carrier(reader *r, wf_entity entity) {
    if (wf_belongs_to_player(r->game, entity)) return;
    wf_xy at = wf_place_of(r->screen->world, entity);
    double distance = hypot(at.x - r->player.x, at.y - r->player.y);
    r->has_carriers = true;
    if (distance >= r->carrier_distance) return;
    r->carrier_distance = distance;
    r->carrier_square = square_of(at.x / 2, at.y / 2);
}

// Gives the bits of those that may be sights.
static uint64_t read_entities(reader *r) {
    const wf_world *world = r->screen->world;
    wf_entities entities = {0};
    int first_spawned = r->readings->count;
    uint64_t expected = 1, present = 0;
    wf_world_tagged(r->screen->world, NULL, &entities);
    WF_EACH (entity, &entities) {
        uint64_t number = wf_original_number(r->game, *entity),
                 owner = number ? number : wf_hash_of_text(wf_entity_template(world, *entity));
        const wf_body *body = wf_entity_data(world, *entity, &wf_body_component);
        if (!body || body->sensor || body->type != WF_STATIC || wf_entity_scripting(world, *entity))
            present |= wf_sight_bit(owner);
        if (body && body->type == WF_KINEMATIC && !body->sensor) read_carrier(r, *entity);
        if (number) {
            read_gone(r, expected, number);
            expected = number + 1;
        }
        // One that has respawned, or has come from another room, is the same player.
        int player = wf_player_index(r->game, *entity);
        if (number || player >= 0) {
            r->is_players = wf_belongs_to_player(r->game, *entity);
            read_original(r, player >= 0 ? UINT64_MAX - (uint64_t)player : number, *entity);
            first_spawned = r->readings->count;
            r->is_players = false;
        } else if (body) {
            read_spawned(r, first_spawned, owner);
        }
        if (wf_entity_data(world, *entity, &wf_health_component) && !wf_is_player(r->game, *entity))
            add(r, owner, DAMAGE, WF_GAUGE_DAMAGE,
                (int64_t)ceil((1 - health_share(world, *entity)) * WF_DAMAGE_STEPS));
    }
    read_gone(r, expected, WF_MOST_HOMES);
    WF_FREE(&entities);
    return present;
}

// What is there, and its variables that are not numbers, since those may be only its timers.
static uint64_t hash_room(reader r, const wf_known_room *room) {
    wf_readings readings = {0};
    wf_entities entities = {0};
    r.readings = &readings;
    r.most = MOST_READINGS;
    r.variables = (wf_held_variables){0};
    read_variables(&r, room->level, (wf_entity){0}, NULL, WF_SCOPE_LEVEL, WF_SCOPE_LEVEL);
    wf_world_tagged(r.screen->world, NULL, &entities);
    WF_EACH (entity, &entities) {
        uint64_t serial = wf_entity_serial(r.screen->world, *entity),
                 owner = wf_hash_pair(room->level, serial - room->first_serial);
        const wf_blueprint *blueprint = wf_entity_blueprint(r.screen->world, *entity);
        if (serial > room->last_serial || (blueprint && blueprint->travels)) continue;
        add(&r, owner, SWITCHES, WF_GAUGE_CHOICE, wf_entity_enabled(r.screen->world, *entity));
        if (wf_entity_scripting(r.screen->world, *entity))
            read_variables(&r, owner, *entity, NULL, WF_SCOPE_CONTROLLER, WF_SCOPE_OBJECT);
    }
    uint64_t sum = 0;
    WF_EACH (reading, &readings)
        if (reading->kind == WF_GAUGE_CHOICE)
            sum += wf_hash_pair(reading->gauge, (uint64_t)reading->value);
    WF_FREE(&r.variables);
    WF_FREE(&entities);
    WF_FREE(&readings);
    return sum;
}

// Without this, a key that is gone from another room would pass for one that still lies there.
static void read_rooms_left(reader *r) {
    wf_level_memory *level = &r->game->memory.level;
    const wf_screens *remembered = &r->game->sim->remembered;
    if (level->rooms_left_count != remembered->count) {
        level->rooms_left = 0;
        level->rooms_left_count = remembered->count;
        WF_EACH (screen, remembered) {
            r->screen = *screen;
            uint64_t path = wf_hash_of_text(r->screen->level);
            for (int i = 0; i < WF_KNOWN_ROOMS; i++)
                if (r->game->memory.rooms[i].level == path)
                    level->rooms_left += hash_room(*r, &r->game->memory.rooms[i]);
        }
    }
    add(r, 0, ROOMS_LEFT, WF_GAUGE_CHOICE, (int64_t)level->rooms_left);
}

static void read_runs(reader *r, uint64_t screen) {
    wf_branches branches = {0};
    wf_driver_states(r->screen->driver, &branches);
    wf_driver_branches(r->screen->driver, &branches);
    WF_EACH (branch, &branches) {
        uint64_t number = wf_original_number(r->game, branch->at.entity);
        if (!number && !screen) continue;
        wf_wait wait = wf_branch_wait(r->screen->driver, branch);
        uint64_t node = wf_hash_of_text(branch->at.plan->nodes.items[branch->at.node].key);
        if (wait.kind == WF_WAITS_TIME) {
            add(r, number, node, WF_GAUGE_ROUGH, rounded((double)wait.ticks / WF_TICKS_PER_SECOND));
        } else if (wait.kind != WF_WAITS_MOTION) {
            add(r, number, node, WF_GAUGE_WAIT, 1);
            if (branch->task)
                read_variables(r, wf_hash_pair(number, node), branch->at.entity, branch,
                               WF_SCOPE_SCRIPT, WF_SCOPE_SCRIPT);
        }
    }
    WF_FREE(&branches);
}

static void read_widgets(reader *r, uint64_t screen) {
    WF_EACH_LINK (link, wf_world_widgets(r->screen->world)) {
        const wf_widget *widget = WF_OWNER(link, wf_widget, member);
        if (!wf_is_control(widget) || widget->tweak) continue;
        add(r, wf_hash_pair(screen, wf_entity_serial(widget->world, widget->entity)), WIDGET,
            WF_GAUGE_CHOICE,
            widget->at.shown | widget->at.enabled << 1 |
                (widget->kind == WF_CHECKBOX && widget->checked) << 2);
    }
}

// Far from the level, places grow with the distance, so that an open field has an end.
static int32_t coarse_column(double x, double low, double high) {
    double beyond = fmax(low - x, x - high) / WF_PLACE_SIZE;
    int32_t width = beyond > 16 ? 1 << (int)log2(beyond / 8) : 1;
    return (int32_t)floor((double)column_of(x) / width) * width;
}

// A float of the player's that has sunk below where it began is taken for a supply, such as fuel.
static double supplies_share(const wf_explored_game *game, wf_entity player) {
    lua_State *L = wf_sandbox_lua(game->sim->sandbox);
    wf_held_variables variables = {0};
    double least = 1;
    wf_list_variables(game->sim, game->sim->screens.items[0], player, NULL, &variables);
    WF_EACH (held, &variables) {
        const wf_variable *variable = held->variable;
        if (variable->scope != WF_SCOPE_CONTROLLER || variable->type.kind != WF_FLOAT ||
            wf_value_number(variable->initial) <= 0)
            continue;
        lua_rawgeti(L, LUA_REGISTRYINDEX, held->table);
        lua_getfield(L, -1, variable->name);
        least = fmin(least, lua_tonumber(L, -1) / wf_value_number(variable->initial));
        lua_pop(L, 2);
    }
    WF_FREE(&variables);
    return wf_mix(0.1, 1, fmax(least, 0));
}

static void locate_players(const wf_explored_game *game, wf_game_look *look) {
    const wf_level_memory *level = &game->memory.level;
    const wf_world *world = wf_bottom_world(game);
    look->health = level->player_count ? 0 : WF_FULL_HEALTH;
    for (int i = level->player_count - 1; i >= 0; i--) {
        wf_entity player = level->players[i];
        if (!wf_entity_alive(world, player)) continue;
        wf_xy at = wf_place_of(world, player);
        look->has_player = true;
        look->at = at;
        look->column = coarse_column(at.x, level->bounds.left, level->bounds.right);
        look->row = coarse_column(at.y, level->bounds.top, level->bounds.bottom);
        look->health = (int32_t)ceil(health_share(world, player) * supplies_share(game, player) *
                                     WF_FULL_HEALTH);
        bool is_character = wf_entity_data(world, player, &wf_character_component);
        look->is_in_air = wf_is_in_air(world, player);
        wf_hash place = {.bits = look->place};
        WF_HASH_INTEGERS(&place, look->column, look->row, look->is_in_air);
        look->place = place.bits;
        double squares = wf_entity_data(world, player, &wf_mover_component) ? 1
                         : is_character                                     ? 2
                                                                            : 4;
        wf_hash region = {.bits = look->region};
        WF_HASH_INTEGERS(&region, (int64_t)floor(look->column / squares),
                         (int64_t)floor(look->row / squares), look->is_in_air);
        look->region = region.bits;
    }
}

wf_game_look wf_take_look(wf_explored_game *game, wf_readings *readings) {
    const wf_level_memory *level = &game->memory.level;
    wf_game_look look = {.level = level->level,
                         .layout = level->layout,
                         .history = level->history,
                         .history_size = level->history_size,
                         .is_steered = level->player_rank > WF_READS_ACTIONS,
                         .has_failed = game->memory.has_failed,
                         .is_void = wf_engine_is_over(game->engine) || !level->clock ||
                                    level->ticks_outside};
    if (look.is_void) return look;
    int first = readings->count;
    reader r = {game, game->sim->screens.items[0], readings, .most = first + MOST_READINGS};
    WF_PUSH(readings, (wf_reading){0}); // So that the list begins outside the simulation's heap.
    WF_PUSH(&r.variables, (wf_held_variable){0});
    readings->count--;
    wf_heap *outer = wf_engine_enter(game->engine);
    locate_players(game, &look);
    r.player = look.at;
    r.carrier_distance = CARRIER_REACH;
    look.is_covered = wf_simulation_lowest_running(game->sim) > 0;
    if (look.is_covered) look.place = look.region = 0;
    read_variables(&r, 0, (wf_entity){0}, NULL, WF_SCOPE_GAME, WF_SCOPE_GAME);
    add(&r, 0, CLOCK, WF_GAUGE_CLOCK,
        (int64_t)fmin((double)level->clock / WF_TICKS_PER_SECOND, LONGEST_WAIT));
    WF_EACH (fiber, &game->counted)
        add(&r, 0, *fiber, WF_GAUGE_TALLY, level->fiber_counts[*fiber % WF_FIBER_SLOTS]);
    for (int i = 0; i < game->sim->screens.count; i++) {
        r.screen = game->sim->screens.items[i];
        uint64_t screen = i ? wf_hash_of_text(r.screen->level) : 0;
        look.place = wf_hash_pair(look.place, screen);
        look.region = wf_hash_pair(look.region, screen);
        read_variables(&r, screen, (wf_entity){0}, NULL, WF_SCOPE_LEVEL, WF_SCOPE_LEVEL);
        read_runs(&r, screen);
        read_widgets(&r, screen);
        if (!i) look.present = read_entities(&r);
    }
    if (game->quest->seeks_dead_ends) read_rooms_left(&r);
    look.has_carriers = r.has_carriers;
    if (look.has_player && !look.is_covered && !look.is_in_air) {
        look.place += (uint64_t)r.carrier_square;
        look.region += (uint64_t)r.carrier_square;
    }
    wf_engine_leave(game->engine, outer);
    WF_FREE(&r.variables);
    look.reading_count = readings->count - first;
    return look;
}

bool wf_was_put_elsewhere(const wf_game_look *before, const wf_game_look *after) {
    return before->is_void || after->is_void || before->layout != after->layout ||
           hypot(after->at.x - before->at.x, after->at.y - before->at.y) > WF_LONGEST_STRIDE;
}

uint64_t wf_square_key(const wf_game_look *look) {
    wf_hash key = {.bits = look->layout};
    WF_HASH_INTEGERS(&key, look->column, look->row);
    return key.bits;
}

// One that has no body and stands at the origin is only there to hold scripts.
static bool is_sight(const wf_explored_game *game, wf_entity entity) {
    wf_world *world = wf_bottom_world(game);
    if (wf_entity_widget(world, entity) || wf_belongs_to_player(game, entity)) return false;
    const wf_body *body = wf_entity_data(world, entity, &wf_body_component);
    const wf_shared_scripts *scripts = wf_entity_scripting(world, entity);
    wf_xy at = wf_place_of(world, entity);
    if (!body && at.x == 0 && at.y == 0) return false;
    return (scripts && scripts->programs.count) || (body ? body->sensor || body->type == WF_DYNAMIC
                                                         : wf_entity_name(world, entity) != NULL);
}

wf_sights wf_list_sights(wf_explored_game *game) {
    wf_sights sights = {0};
    wf_world *world = wf_bottom_world(game);
    game->entities.count = 0;
    wf_world_tagged(world, NULL, &game->entities);
    WF_EACH (entity, &game->entities) {
        if (sights.count == MOST_SIGHTS || !is_sight(game, *entity)) continue;
        uint64_t number = wf_original_number(game, *entity);
        WF_PUSH(&sights,
                (wf_sight){number ? number : wf_hash_of_text(wf_entity_template(world, *entity)),
                           .at = wf_place_of(world, *entity)});
    }
    return sights;
}
