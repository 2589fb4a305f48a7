#include "engine/travellers.h"

#include "api/lua_json.h"
#include "base/files.h"
#include "engine/script_state.h"
#include "model/json.h"
#include "world/save/travellers.h"
#include "world/scene/pick.h"
#include "world/widgets/draggable.h"

static wf_entities those_in(const wf_save_numbers *numbers) {
    wf_entities entities = {0};
    WF_EACH (range, &numbers->entities)
        WF_EACH (entity, &range->handles)
            if (entity->generation) WF_PUSH(&entities, *entity);
    return entities;
}

// Gives them. `text` stays empty if they cannot be written.
static wf_entities write_travellers(wf_simulation *sim, wf_screen *screen, wf_text *text) {
    wf_simulation_enter(sim, screen);
    wf_screen_before_cycle(sim);
    wf_save_numbers numbers = {0};
    wf_travellers_number(&numbers, screen->world);
    wf_entities entities = those_in(&numbers);
    wf_json_writer writer = {.text = text};
    wf_write_begin_object(&writer);
    wf_write_integer(wf_write_key(&writer, "format"), WF_FORMAT);
    wf_travellers_write(screen->world, &numbers, wf_write_key(&writer, "world"));
    wf_porting porting;
    wf_porting_init(&porting, sim, NULL);
    wf_outlet *out = wf_outlet_to_json(wf_sandbox_lua(sim->sandbox),
                                       wf_write_key(&writer, "scripts"), &numbers, screen->world);
    wf_describe_scripts(&porting, &entities, out);
    wf_error error;
    bool written = wf_outlet_finish_json(out, &error);
    wf_write_end_object(&writer);
    if (!written) {
        wf_report_add(sim->report, WF_ERROR, (wf_position){screen->level, 1, 1}, NULL,
                      "its travellers cannot go along: %s", error.text);
        wf_text_clear(text);
        entities.count = 0;
    }
    wf_save_numbers_free(&numbers);
    return entities;
}

wf_journey wf_send_off_travellers(wf_engine *engine, bool restarts) {
    wf_simulation *sim = &engine->sim;
    wf_journey journey = {0};
    if (!engine->uses.travels || !sim->screens.count) return journey;
    wf_screen *screen = sim->screens.items[0];
    wf_text text = {0};
    if (restarts) {
        wf_text_add(&text, wf_text_string(&screen->arrivals));
        WF_EACH (entity, &screen->arrived) WF_PUSH(&journey.before, *entity);
    } else {
        // The pointer's grip stays behind, so nothing would drop it in the next level.
        wf_draggable_put_back(screen->world, wf_world_pointer(screen->world)->dragged);
        journey.before = write_travellers(sim, screen, &text);
        WF_EACH (entity, &journey.before) wf_driver_hand_over(screen->driver, *entity, false);
        screen->travellers_left = journey.before.count > 0;
    }
    if (text.length) journey.document = wf_document_parse(screen->level, &text, sim->report);
    wf_text_free(&text);
    return journey;
}

void wf_journey_free(wf_journey *journey) {
    wf_document_free(journey->document);
    WF_FREE(&journey->before);
    WF_FREE(&journey->after);
}

void wf_note_arrivals(wf_engine *engine, wf_screen *screen) {
    WF_FREE(&screen->arrived);
    screen->arrived = write_travellers(&engine->sim, screen, &screen->arrivals);
}

static void displace(void *driver, wf_entity entity, bool is_replaced) {
    wf_driver_vacate(driver, entity);
    if (!is_replaced) wf_driver_forget(driver, entity);
}

static wf_document *nobody(wf_simulation *sim) {
    wf_text text = {0};
    wf_text_format(&text, "{\"format\": %d, \"world\": {}}", WF_FORMAT);
    wf_document *document = wf_document_parse(sim->screen->level, &text, sim->report);
    wf_text_free(&text);
    return document;
}

bool wf_receive_travellers(wf_engine *engine, wf_journey *journey) {
    wf_simulation *sim = &engine->sim;
    bool is_return = sim->screen->travellers_left;
    sim->screen->travellers_left = false;
    sim->screen->arrived.count = 0;
    wf_text_clear(&sim->screen->arrivals);
    // Those that left are gone from it, even if nobody comes.
    if (is_return && !journey->document) journey->document = nobody(sim);
    const wf_document *travellers = journey->document;
    if (!travellers) return false;
    const cJSON *json = travellers->root;
    wf_save_numbers numbers = {0};
    wf_site site = {sim->report, travellers, NULL};
    bool read = wf_travellers_read(sim->world,
                                   &(wf_arrival_desc){&site, wf_json_member(json, "world"),
                                                      &numbers, is_return, displace, sim->driver});
    wf_entities entities = those_in(&numbers);
    if (read) {
        wf_porting porting;
        wf_porting_init(&porting, sim, travellers->path);
        porting.porter.arrives = true;
        wf_push_json(wf_sandbox_lua(sim->sandbox), wf_json_member(json, "scripts"), &numbers);
        wf_restore_scripts(&porting, &entities);
    }
    WF_EACH (range, &numbers.entities)
        WF_EACH (entity, &range->handles) WF_PUSH(&journey->after, *entity);
    bool any = entities.count > 0;
    WF_FREE(&entities);
    wf_save_numbers_free(&numbers);
    return any;
}

bool wf_game_has_traveller(wf_world *world, const wf_documents *documents, const char *name) {
    wf_arena arena = {0};
    wf_report unheard = {0};
    wf_documents own = {.root = documents->root,
                        .names = documents->names,
                        .report = &unheard,
                        .unsaved = documents->unsaved};
    wf_strings paths = wf_documents_in(&own, "levels", &arena),
               loose = wf_folder_list(&arena, own.root, "", ".json");
    WF_EACH (path, &loose) WF_PUSH_IN(&arena, &paths, *path);
    bool found = false;
    for (int i = 0; i < paths.count && !found; i++) {
        wf_level *level = wf_level_read(world, &own, paths.items[i]);
        if (!level) continue;
        WF_EACH (entity, &level->entities)
            found |= (*entity)->travels && wf_equal((*entity)->name, name);
        wf_level_free(level);
    }
    wf_documents_close(&own);
    wf_report_free(&unheard);
    wf_arena_free(&arena);
    return found;
}
