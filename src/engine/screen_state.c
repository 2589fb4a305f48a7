// One screen as JSON: its place among the others, its world and its scripts.
#include "api/lua_json.h"
#include "engine/entities.h"
#include "engine/game_state.h"
#include "engine/script_state.h"
#include "model/json.h"
#include "world/save/save.h"

// Whatever the screen takes to be held gets its `release` after a load, if it is not held then.
static void write_held(const wf_simulation *sim, const wf_screen *screen, wf_json_writer *writer) {
    wf_write_begin_array(wf_write_key(writer, "held"));
    WF_EACH (name, &screen->held) wf_write_string(writer, *name);
    if (screen->ticked)
        WF_EACH (action, &sim->input.actions)
            if (action->held) wf_write_string(writer, action->name);
    wf_write_end_array(writer);
}

static void write_entities(const wf_entities *entities, const wf_save_numbers *numbers,
                           wf_json_writer *writer) {
    wf_write_begin_array(writer);
    WF_EACH (entity, entities) wf_write_integer(writer, wf_entity_number(numbers, *entity));
    wf_write_end_array(writer);
}

static void read_entities(const cJSON *array, const wf_save_numbers *numbers,
                          wf_entities *entities) {
    const cJSON *item = NULL;
    int64_t number = 0;
    cJSON_ArrayForEach (item, array)
        if (wf_read_integer(item, &number)) WF_PUSH(entities, wf_numbered_entity(numbers, number));
}

bool wf_write_screen(wf_engine *engine, wf_screen *screen, const wf_save_numbers *numbers,
                     wf_json_writer *writer, wf_error *error) {
    wf_simulation *sim = &engine->sim;
    if (!screen->stage->keeps_entities)
        return wf_fail(error, "no file of the game said \"save_state\" when %s was opened",
                       screen->level);
    wf_simulation_enter(sim, screen);
    wf_write_begin_object(writer);
    wf_write_string(wf_write_key(writer, "level"), screen->level);
    wf_write_boolean(wf_write_key(writer, "modal"), screen->modal);
    if (screen->is_dialogue_box) wf_write_boolean(wf_write_key(writer, "dialogue_box"), true);
    if (screen->forgotten) wf_write_boolean(wf_write_key(writer, "forgotten"), true);
    for (int i = 0; i < sim->screens.count; i++)
        if (sim->screens.items[i] == screen->beneath)
            wf_write_integer(wf_write_key(writer, "beneath"), i);
    if (screen->travellers_left) wf_write_boolean(wf_write_key(writer, "travellers_left"), true);
    if (screen->arrivals.length) {
        wf_write_string(wf_write_key(writer, "arrivals"), screen->arrivals.bytes);
        write_entities(&screen->arrived, numbers, wf_write_key(writer, "arrived"));
    }
    write_held(sim, screen, writer);
    write_entities(&screen->openers, numbers, wf_write_key(writer, "openers"));
    wf_world_write(screen->world, numbers, wf_write_key(writer, "world"));
    wf_porting porting;
    wf_porting_init(&porting, sim, NULL);
    wf_outlet *out = wf_outlet_to_json(wf_sandbox_lua(sim->sandbox),
                                       wf_write_key(writer, "scripts"), numbers, screen->world);
    wf_describe_scripts(&porting, NULL, out);
    bool written = wf_outlet_finish_json(out, error);
    wf_write_end_object(writer);
    return written;
}

const wf_map *wf_entries_of(const wf_simulation *sim, const cJSON *saved, wf_arena *arena) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    wf_map *entries = WF_NEW(arena, wf_map, 1);
    entries->arena = arena;
    wf_push_json(L, wf_json_member(wf_json_member(saved, "scripts"), "entities"), NULL);
    wf_note_entries(L, entries, arena);
    lua_pop(L, 1);
    return entries;
}

wf_screen *wf_read_screen_world(wf_engine *engine, const wf_site *site, const cJSON *json,
                                wf_screen *beneath, wf_save_numbers *numbers) {
    wf_simulation *sim = &engine->sim;
    const char *level = wf_json_expect_object(site, json, "a screen")
                            ? wf_json_required_string(site, json, "level")
                            : NULL;
    wf_error missing;
    if (!level) return NULL;
    if (!cJSON_IsArray(wf_json_member(wf_json_member(json, "scripts"), "entities"))) {
        wf_fault(site, json, "the save is damaged: it lacks the scripts of %s", level);
        return NULL;
    }
    if (!wf_documents_have(&engine->documents, level, &missing)) {
        wf_fault(site, wf_json_member(json, "level"), "%s", missing.text);
        return NULL;
    }
    wf_arena scratch = {0};
    wf_screen *screen = wf_build_screen(engine, level, beneath, json, &scratch);
    if (!screen) wf_fault(site, json, "%s has faults", level);
    if (screen && !wf_world_read(screen->world, screen->stage->level, site,
                                 wf_json_member(json, "world"), numbers)) {
        wf_screen_give(engine, screen);
        screen = NULL;
    }
    if (screen) wf_reset_globals(sim, &screen->variables);
    wf_arena_free(&scratch);
    wf_documents_close(&engine->documents);
    return screen;
}

void wf_read_screen_scripts(wf_engine *engine, wf_screen *screen, const char *file,
                            const cJSON *json, const wf_save_numbers *numbers) {
    wf_simulation *sim = &engine->sim;
    wf_simulation_enter(sim, screen);
    screen->modal = !cJSON_IsFalse(wf_json_member(json, "modal"));
    screen->is_dialogue_box = cJSON_IsTrue(wf_json_member(json, "dialogue_box"));
    screen->forgotten = cJSON_IsTrue(wf_json_member(json, "forgotten"));
    screen->travellers_left = cJSON_IsTrue(wf_json_member(json, "travellers_left"));
    const char *arrivals = wf_json_text(json, "arrivals");
    if (arrivals) wf_text_add(&screen->arrivals, arrivals);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, wf_json_member(json, "held"))
        if (cJSON_IsString(item) && wf_input_has(&sim->input, item->valuestring, NULL))
            WF_PUSH(&screen->held, wf_intern(&sim->names, item->valuestring));
    read_entities(wf_json_member(json, "openers"), numbers, &screen->openers);
    read_entities(wf_json_member(json, "arrived"), numbers, &screen->arrived);
    wf_porting porting;
    wf_porting_init(&porting, sim, file);
    wf_push_json(wf_sandbox_lua(sim->sandbox), wf_json_member(json, "scripts"), numbers);
    wf_restore_scripts(&porting, NULL);
}
