#include "engine/engine.h"

#include "engine/entities.h"
#include "engine/library.h"
#include "engine/stage.h"

struct wf_engine {
    wf_host host;
    wf_documents documents;
    wf_stage stage;
    bool trace;
    bool game_started; // Its variables have their values.
    bool level_is_new;
    wf_events input;
};

static void describe(const wf_host *host, wf_culprit culprit, char *text, size_t size) {
    const char *name = wf_entity_name(host->world, culprit.entity),
               *template = wf_entity_template(host->world, culprit.entity);
    const char *kind = name       ? "entity \""
                       : template ? "an entity of template \""
                                  : "an entity with no name";
    const char *label = name ? name : template;
    snprintf(text, size, "%s%.100s%s, %.100s%s%.100s%s", kind, label ? label : "",
             label ? "\"" : "", culprit.plan->about, culprit.node ? ", node \"" : "",
             culprit.plan->nodes.items[culprit.node].id, culprit.node ? "\"" : "");
}

static void complain(void *user, wf_severity severity, wf_culprit culprit, const char *message) {
    const wf_host *host = user;
    const wf_plan_node *node = &culprit.plan->nodes.items[culprit.node];
    wf_error about;
    describe(host, culprit, about.text, sizeof about.text);
    wf_report_add(host->report, severity,
                  (wf_position){culprit.plan->file, node->line, node->column}, about.text, "%s",
                  message);
}

static void describe_running(void *user, char *text, size_t size) {
    const wf_host *host = user;
    wf_culprit culprit;
    if (wf_driver_culprit(host->driver, &culprit)) describe(host, culprit, text, size);
}

static void before_cycle(void *user) {
    wf_host_post_world_events(user);
    wf_bind_newcomers(user);
}

static void remove_entity(void *user, wf_entity entity) {
    wf_entity_remove(((wf_host *)user)->world, entity);
}

static void read_game_variables(wf_host *host) {
    lua_State *L = wf_sandbox_lua(host->sandbox);
    lua_newtable(L);
    host->game_variables = (wf_globals){{.arena = &host->arena}, luaL_ref(L, LUA_REGISTRYINDEX)};
    host->level_variables.table = LUA_NOREF;
    wf_variables_read(&host->game.site, host->game.variables, WF_SCOPE_GAME, &host->arena,
                      &host->game_variables.variables);
    wf_reset_globals(host, &host->game_variables);
}

wf_engine *wf_engine_new(const wf_engine_desc *desc) {
    wf_engine *engine = wf_allocate(sizeof *engine);
    wf_host *host = &engine->host;
    *host = (wf_host){.root = desc->root, .report = desc->report, .random = {desc->seed}};
    engine->trace = desc->trace;
    engine->documents =
        (wf_documents){.root = desc->root, .names = &host->names, .report = desc->report};
    wf_game_read(&host->game, &engine->documents);
    wf_input_init(&host->input, &host->game, &host->names);
    host->world = wf_world_new(&host->names, &host->game);
    wf_world_set_input(host->world, &host->input);
    wf_world_observe_spawns(host->world, wf_equip_entity, host);
    host->sandbox = wf_sandbox_new(
        &(wf_sandbox_desc){desc->root, &host->random, (size_t)host->game.lua_megabytes << 20});
    host->driver =
        wf_driver_new(&(wf_driver_desc){host->sandbox, &host->names, host, before_cycle, complain});
    wf_sandbox_on_hang(host->sandbox, describe_running, host);
    wf_host_open(host);
    read_game_variables(host);
    wf_load_library(host);
    return engine;
}

static void unload(wf_engine *engine) {
    wf_host *host = &engine->host;
    wf_driver_clear(host->driver);
    wf_world_clear(host->world);
    wf_stage_free(&engine->stage, host);
    host->newcomers.count = 0;
    host->recent_count = 0;
}

void wf_engine_free(wf_engine *engine) {
    wf_host *host = &engine->host;
    wf_driver_free(host->driver);
    wf_world_free(host->world);
    wf_stage_free(&engine->stage, host);
    wf_sandbox_free(host->sandbox);
    wf_documents_close(&engine->documents);
    wf_input_free(&host->input);
    wf_game_free(&host->game);
    WF_EACH (entry, &host->saves.entries) free(entry->value);
    wf_map_free(&host->saves);
    wf_map_free(&host->node_types);
    wf_map_free(&host->checked_files);
    wf_arena_free(&host->arena);
    wf_names_free(&host->names);
    wf_text_free(&host->scratch);
    WF_FREE(&host->found);
    WF_FREE(&host->points);
    WF_FREE(&host->newcomers);
    WF_FREE(&engine->input);
    free(engine);
}

wf_host *wf_engine_host(wf_engine *engine) { return &engine->host; }

static bool spawn_level(wf_engine *engine) {
    wf_host *host = &engine->host;
    wf_error error;
    if (!wf_world_spawn_level(host->world, engine->stage.level, &error)) {
        wf_report_add(host->report, WF_ERROR, (wf_position){host->level, 1, 1}, NULL, "%s",
                      error.text);
        return false;
    }
    wf_reset_globals(host, &host->level_variables);
    if (!engine->game_started) wf_reset_globals(host, &host->game_variables);
    engine->game_started = engine->level_is_new = true;
    return true;
}

bool wf_engine_load(wf_engine *engine, const char *level) {
    wf_host *host = &engine->host;
    unload(engine);
    int errors = host->report->errors;
    host->level = wf_intern(&host->names, level);
    if (!host->first_level) host->first_level = host->level;
    wf_arena scratch = {0};
    wf_stage_build(&engine->stage,
                   &(wf_stage_desc){.host = host,
                                    .documents = &engine->documents,
                                    .path = host->level,
                                    .trace = engine->trace},
                   &scratch);
    bool loaded = engine->stage.level && host->report->errors == errors && spawn_level(engine);
    if (loaded)
        wf_level_drop_entities(engine->stage.level);
    else
        unload(engine);
    wf_arena_free(&scratch);
    wf_documents_close(&engine->documents);
    return loaded;
}

static void check_level(wf_engine *engine, const char *path, wf_map *verdicts,
                        wf_strings *destinations, wf_text *lua) {
    wf_arena scratch = {0};
    unload(engine);
    wf_stage_desc desc = {.host = &engine->host,
                          .documents = &engine->documents,
                          .path = path,
                          .thorough = true,
                          .verdicts = verdicts,
                          .destinations = destinations,
                          .lua = lua};
    wf_stage_build(&engine->stage, &desc, &scratch);
    unload(engine);
    wf_arena_free(&scratch);
    wf_documents_close(&engine->documents);
}

// A level that another includes may use that one's names, so it is checked there and not by itself.
static wf_strings outermost_levels(wf_engine *engine, const wf_strings *levels) {
    wf_map included = {0}, covered = {0};
    wf_strings outermost = {0};
    if (levels->count > 1)
        WF_EACH (path, levels) wf_level_find_includes(&engine->documents, *path, &included);
    // The second pass takes up what only a cycle includes.
    for (int pass = 0; pass < 2; pass++)
        WF_EACH (path, levels) {
            bool first = !pass && wf_equal(*path, engine->host.game.level);
            if (!first && wf_map_get(pass ? &covered : &included, *path)) continue;
            WF_PUSH(&outermost, *path);
            wf_map_set(&covered, *path, *path);
            if (included.entries.count) wf_level_find_includes(&engine->documents, *path, &covered);
        }
    wf_map_free(&included);
    wf_map_free(&covered);
    return outermost;
}

void wf_engine_check(wf_engine *engine, const wf_strings *levels, bool whole_game, wf_text *lua) {
    wf_map verdicts = {0};
    wf_strings paths = outermost_levels(engine, levels);
    if (whole_game && !paths.count) check_level(engine, NULL, &verdicts, NULL, lua);
    for (int i = 0; i < paths.count; i++)
        check_level(engine, paths.items[i], whole_game ? &verdicts : NULL,
                    whole_game ? &paths : NULL, lua);
    WF_FREE(&paths);
    WF_EACH (entry, &verdicts.entries) {
        wf_verdict *verdict = entry->value;
        if (!verdict->used) wf_report_append(engine->host.report, &verdict->best);
        wf_report_free(&verdict->best);
        free(verdict);
    }
    wf_map_free(&verdicts);
}

static void place_traveller(const wf_host *host) {
    wf_entity arrival = wf_world_find(host->world, host->arrival),
              traveller = wf_world_find(host->world, host->traveller);
    if (!arrival.generation || !traveller.generation) {
        wf_report_add(host->report, WF_ERROR, (wf_position){host->level, 1, 1}, NULL,
                      "cannot put \"%s\" at \"%s\" on arriving: the level has no entity \"%s\"",
                      host->traveller, host->arrival,
                      arrival.generation ? host->traveller : host->arrival);
        return;
    }
    wf_transform at = wf_entity_world_transform(host->world, arrival);
    wf_entity_put(host->world, traveller, (wf_xy){at.x, at.y},
                  wf_entity_world_transform(host->world, traveller).angle);
    wf_entity_moved(host->world, traveller, true);
}

static bool change_level(wf_engine *engine) {
    wf_host *host = &engine->host;
    if (host->new_game) engine->game_started = false;
    bool loaded = wf_engine_load(engine, host->next_level);
    if (loaded && host->arrival) place_traveller(host);
    host->next_level = NULL;
    return loaded;
}

// A level's first tick carries an event for each of its entities, and later ones seldom do.
static void shed_buffers(wf_host *host) {
    before_cycle(host);
    WF_FREE(wf_world_events(host->world));
    WF_FREE(&host->newcomers);
    wf_driver_trim(host->driver);
    wf_memory_trim();
}

bool wf_engine_tick(wf_engine *engine) {
    wf_host *host = &engine->host;
    if (host->quitting || !engine->stage.level) return false;
    if (engine->level_is_new) shed_buffers(host);
    engine->input.count = 0;
    wf_input_tick(&host->input, &engine->input);
    wf_driver_begin_tick(host->driver);
    WF_EACH (event, &engine->input) wf_driver_post(host->driver, *event);
    wf_driver_post_tick(host->driver);
    wf_driver_run_phase(host->driver);
    wf_world_step(host->world);
    wf_driver_run_phase(host->driver);
    wf_driver_end_tick(host->driver, remove_entity, host);
    if (engine->level_is_new) shed_buffers(host);
    engine->level_is_new = false;
    return !host->quitting && (!host->next_level || change_level(engine));
}

int64_t wf_engine_ticks(const wf_engine *engine) { return wf_driver_now(engine->host.driver); }

bool wf_engine_idle(const wf_engine *engine) {
    const wf_host *host = &engine->host;
    return wf_driver_idle(host->driver) && wf_world_idle(host->world) &&
           !wf_input_pending(&host->input);
}

void wf_engine_recent_nodes(const wf_engine *engine, wf_text *lines) {
    const wf_host *host = &engine->host;
    for (int64_t i = host->recent_count > WF_RECENT_NODES ? host->recent_count - WF_RECENT_NODES
                                                          : 0;
         i < host->recent_count; i++) {
        const wf_recent_node *recent = &host->recent[i % WF_RECENT_NODES];
        wf_error about;
        describe(host, recent->where, about.text, sizeof about.text);
        wf_text_format(lines, "[%lld] %s\n", (long long)recent->tick, about.text);
    }
}
