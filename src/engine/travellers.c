#include "engine/travellers.h"

#include "api/lua_json.h"
#include "engine/script_state.h"
#include "model/json.h"
#include "world/save/travellers.h"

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
    wf_describe_scripts(&porting, &entities);
    wf_error error;
    bool written = wf_write_lua(wf_sandbox_lua(sim->sandbox), wf_write_key(&writer, "scripts"),
                                &numbers, screen->world, &error);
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

wf_document *wf_send_off_travellers(wf_engine *engine, const char *destination) {
    wf_simulation *sim = &engine->sim;
    if (!engine->has_travellers || !sim->screens.count) return NULL;
    wf_screen *screen = sim->screens.items[0];
    wf_text text = {0};
    if (screen->forgotten && wf_equal(screen->level, destination)) {
        wf_text_add(&text, wf_text_string(&screen->arrivals));
    } else {
        wf_entities entities = write_travellers(sim, screen, &text);
        WF_EACH (entity, &entities) wf_driver_hand_over(screen->driver, *entity, false);
        WF_FREE(&entities);
    }
    wf_document *document =
        text.length ? wf_document_parse(screen->level, &text, sim->report) : NULL;
    wf_text_free(&text);
    return document;
}

void wf_note_arrivals(wf_engine *engine, wf_screen *screen) {
    wf_entities entities = write_travellers(&engine->sim, screen, &screen->arrivals);
    WF_FREE(&entities);
}

typedef struct displaced {
    wf_driver *driver;
    wf_entities entities;
} displaced;

static void displace(void *user, wf_entity entity) {
    displaced *d = user;
    wf_driver_vacate(d->driver, entity);
    WF_PUSH(&d->entities, entity);
}

bool wf_receive_travellers(wf_engine *engine, const wf_document *travellers, bool is_return) {
    wf_simulation *sim = &engine->sim;
    wf_text_clear(&sim->screen->arrivals);
    if (!travellers) return false;
    const cJSON *json = travellers->root;
    wf_save_numbers numbers = {0};
    displaced gone = {sim->driver, .entities = {0}};
    wf_site site = {sim->report, travellers, NULL};
    bool read =
        wf_travellers_read(sim->world, &(wf_arrival_desc){&site, wf_json_member(json, "world"),
                                                          &numbers, is_return, displace, &gone});
    WF_EACH (entity, &gone.entities)
        if (!wf_entity_exists(sim->world, *entity)) wf_driver_forget(sim->driver, *entity);
    wf_entities entities = those_in(&numbers);
    if (read) {
        wf_porting porting;
        wf_porting_init(&porting, sim, travellers->path);
        wf_push_json(wf_sandbox_lua(sim->sandbox), wf_json_member(json, "scripts"), &numbers);
        wf_restore_scripts(&porting, &entities);
    }
    bool any = entities.count > 0;
    WF_FREE(&entities);
    WF_FREE(&gone.entities);
    wf_save_numbers_free(&numbers);
    return any;
}
