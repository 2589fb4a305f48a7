#include "engine/replay/state_hash.h"

#include <inttypes.h>
#include <string.h>

#include "api/modules.h"
#include "api/paths.h"
#include "driver/hash.h"
#include "engine/internal.h"
#include "engine/replay/lua_hash.h"
#include "world/world.h"

const char *const wf_state_part_names[] = {"entities", "variables", "runs", "events",
                                           "random",   "screens",   "lua"};

typedef struct root {
    uint64_t place;
    int reference;
} root;

typedef WF_ARRAY(root) roots;

static void find_root(void *user, uint64_t place, int reference) {
    if (reference >= 0) WF_PUSH((roots *)user, (root){place, reference});
}

static void hash_roots(wf_lua_walk *walk, roots *found, wf_hash *hash) {
    WF_EACH (each, found) {
        lua_rawgeti(walk->L, LUA_REGISTRYINDEX, each->reference);
        wf_lua_walk_add(walk, each->place);
    }
    wf_lua_walk_finish(walk, hash);
    WF_FREE(found);
}

static void skip_libraries(wf_lua_walk *walk) {
    static const char *const names[] = {"weft", "coroutine", "table", "string", "math", "utf8"};
    lua_State *L = walk->L;
    lua_pushglobaltable(L);
    for (int i = 0; i < WF_COUNT(names); i++) {
        lua_pushstring(L, names[i]);
        lua_rawget(L, -2);
        wf_lua_walk_skip(walk);
    }
    lua_pop(L, 1);
}

// What the game's own node files keep outside any run.
static void hash_game_lua(const wf_simulation *sim, wf_lua_walk *walk, wf_hash *hash) {
    lua_State *L = walk->L;
    lua_getfield(L, LUA_REGISTRYINDEX, WF_NODE_FUNCTIONS);
    WF_EACH (entry, &sim->node_types.entries) {
        if (((const wf_node_type *)entry->value)->built_in) continue;
        wf_hash place = {0};
        wf_hash_string(&place, entry->key);
        lua_getfield(L, -1, entry->key);
        wf_strip_path_adapter(L);
        wf_lua_walk_add(walk, place.bits);
    }
    lua_pop(L, 1);
    static const char *const tables[] = {WF_COMPONENT_HANDLERS, WF_COMPONENT_FUNCTIONS,
                                         WF_EXPRESSION_FUNCTIONS};
    for (int i = 0; i < WF_COUNT(tables); i++) {
        lua_getfield(L, LUA_REGISTRYINDEX, tables[i]);
        for (lua_pushnil(L); lua_next(L, -2);) {
            wf_hash place = {0};
            wf_hash_string(&place, tables[i]);
            wf_hash_string(&place, lua_tostring(L, -2));
            wf_lua_walk_add(walk, place.bits);
        }
        lua_pop(L, 1);
    }
    wf_lua_walk_finish(walk, hash);
}

static void hash_screen(const wf_screen *screen, wf_hash *hash) {
    wf_hash_string(hash, screen->level);
    wf_entities_hash(&screen->openers, hash);
    WF_HASH_INTEGERS(hash, screen->modal, screen->ticked);
    WF_EACH (action, &screen->held) wf_hash_string(hash, *action);
}

static void hash_game(const wf_engine *engine, wf_hash *hash) {
    const wf_simulation *sim = &engine->sim;
    const wf_ui_state *ui = &engine->ui;
    WF_HASH_INTEGERS(hash, sim->ticks, sim->quitting, ui->pointing, ui->direction, ui->held_ticks);
    wf_hash_numbers(hash, sim->sound.volumes, WF_BUS_COUNT);
    wf_hash_string(hash, sim->sound.music);
    if (!wf_equal(sim->language, sim->game.language)) wf_hash_string(hash, sim->language);
    WF_EACH (change, &sim->changes) {
        wf_hash_add(hash, change->kind);
        wf_hash_string(hash, change->level);
    }
}

// Runs come last, since their locals lead to much that is not their own.
static void hash_lua(const wf_simulation *sim, roots *variables, roots *runs, wf_hash *parts) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    wf_lua_walk walk;
    wf_lua_walk_begin(&walk, L);
    skip_libraries(&walk);
    hash_roots(&walk, variables, &parts[WF_STATE_VARIABLES]);
    lua_pushglobaltable(L);
    wf_lua_walk_add(&walk, 1);
    hash_game_lua(sim, &walk, &parts[WF_STATE_LUA]);
    hash_roots(&walk, runs, &parts[WF_STATE_RUNS]);
    wf_lua_walk_end(&walk);
}

wf_state_hash wf_engine_hash(wf_engine *engine) {
    const wf_simulation *sim = &engine->sim;
    wf_hash parts[WF_STATE_PARTS] = {0};
    roots variables = {0}, runs = {0};
    uint64_t place = 1;
    find_root(&variables, place, sim->game_variables.table);
    WF_EACH (each, &sim->screens) {
        const wf_screen *screen = *each;
        hash_screen(screen, &parts[WF_STATE_SCREENS]);
        wf_world_hash(screen->world, &parts[WF_STATE_ENTITIES]);
        wf_driver_hash_runs(screen->driver, &parts[WF_STATE_RUNS],
                            (wf_state_finder){find_root, &runs},
                            (wf_state_finder){find_root, &variables});
        wf_driver_hash_events(screen->driver, &parts[WF_STATE_EVENTS]);
        WF_EACH (event, wf_world_events(screen->world))
            wf_hash_event(&parts[WF_STATE_EVENTS], event);
        // The level's variables, and the Object variables even of a template with no entity.
        place++;
        for (const wf_stage *stage = screen->stage; stage; stage = stage->old)
            WF_EACH (table, &stage->references) find_root(&variables, place, *table);
    }
    hash_game(engine, &parts[WF_STATE_SCREENS]);
    wf_hash_add(&parts[WF_STATE_RANDOM], (int64_t)sim->random.state);
    hash_lua(sim, &variables, &runs, parts);
    wf_state_hash state = {0};
    for (int i = 0; i < WF_STATE_PARTS; i++) {
        state.parts[i] = (uint32_t)parts[i].bits;
        state.words += parts[i].words;
    }
    return state;
}

void wf_state_hash_write(const wf_state_hash *hash, wf_text *text) {
    for (int i = 0; i < WF_STATE_PARTS; i++)
        wf_text_format(text, "%s%08" PRIx32, i ? "-" : "", hash->parts[i]);
}

bool wf_state_hash_read(const char *text, wf_state_hash *hash) {
    enum { DIGITS = 8 };
    for (int i = 0; i < WF_STATE_PARTS; i++, text += DIGITS + 1) {
        if (strspn(text, "0123456789abcdef") != DIGITS ||
            text[DIGITS] != (i + 1 < WF_STATE_PARTS ? '-' : '\0'))
            return false;
        hash->parts[i] = (uint32_t)strtoul(text, NULL, 16);
    }
    return true;
}
