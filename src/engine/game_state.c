// A load builds every screen beside those that are playing, and changes over only if all are sound.
#include "engine/game_state.h"

#include <inttypes.h>
#include <string.h>

#include "api/lua_json.h"
#include "api/modules.h"
#include "base/limits.h"
#include "engine/rooms.h"
#include "engine/script_state.h"
#include "model/json.h"
#include "world/save/save.h"

static bool write_screens(wf_engine *engine, const wf_screens *screens,
                          const wf_save_numbers *numbers, wf_json_writer *writer, wf_error *error) {
    wf_write_begin_array(writer);
    WF_EACH (screen, screens)
        if (!wf_write_screen(engine, *screen, numbers, writer, error)) return false;
    wf_write_end_array(writer);
    return true;
}

static void write_game(const wf_simulation *sim, wf_json_writer *writer) {
    wf_write_string(wf_write_key(writer, "game"), sim->game.id ? sim->game.id : sim->game.title);
    wf_write_integer(wf_write_key(writer, "random"), (int64_t)sim->random.state);
    wf_write_integer(wf_write_key(writer, "times_loaded"), sim->times_loaded);
    wf_write_string(wf_write_key(writer, "first_level"), sim->first_level);
    if (!sim->sound.music) return;
    wf_write_string(wf_write_key(writer, "music"), sim->sound.music);
    wf_write_number(wf_write_key(writer, "music_volume"), sim->sound.music_volume);
}

static bool write_state(wf_engine *engine, wf_text *text, wf_error *error) {
    wf_simulation *sim = &engine->sim;
    wf_save_numbers numbers = {0};
    const wf_screens *lists[] = {&sim->screens, &sim->remembered};
    for (int i = 0; i < WF_COUNT(lists); i++)
        WF_EACH (screen, lists[i]) {
            wf_simulation_enter(sim, *screen);
            wf_screen_before_cycle(sim);
            wf_world_number(&numbers, (*screen)->world);
        }
    wf_json_writer writer = {.text = text};
    wf_write_begin_object(&writer);
    write_game(sim, &writer);
    wf_porting porting;
    wf_porting_init(&porting, sim, NULL);
    wf_simulation_enter(sim, sim->screens.items[0]);
    wf_outlet *out = wf_outlet_to_json(wf_sandbox_lua(sim->sandbox),
                                       wf_write_key(&writer, "variables"), &numbers, sim->world);
    wf_describe_globals(&porting, &sim->game_variables, NULL, out);
    bool written =
        wf_outlet_finish_json(out, error) &&
        write_screens(engine, &sim->screens, &numbers, wf_write_key(&writer, "screens"), error) &&
        write_screens(engine, &sim->remembered, &numbers, wf_write_key(&writer, "remembered"),
                      error);
    if (written) wf_entity_names_write(sim, wf_write_key(&writer, "entity_names"));
    wf_write_end_object(&writer);
    wf_save_numbers_free(&numbers);
    return written;
}

static void save_state(wf_engine *engine, wf_state_save *request) {
    wf_simulation *sim = &engine->sim;
    wf_text text = {0};
    wf_error error;
    bool written = write_state(engine, &text, &error);
    if (!written)
        wf_report_add(sim->report, WF_ERROR, (wf_position){0}, NULL,
                      "the game cannot be saved in \"%s\": %s", request->slot, error.text);
    request->failure = written && wf_save_state(sim, request->slot, &text, &error)
                           ? NULL
                           : wf_intern(&sim->names, error.text);
    request->pending = false;
    wf_text_free(&text);
}

// The screens of a save, and the JSON of each.
typedef struct loading {
    wf_screens stack, remembered;
    WF_ARRAY(const cJSON *) sources;
    wf_save_numbers numbers;
} loading;

static bool read_stack(wf_engine *engine, const wf_site *site, const cJSON *state, loading *l) {
    const cJSON *array = wf_json_array(site, state, "screens"), *json = NULL;
    int count = cJSON_GetArraySize(array);
    if (count < 1 || count > WF_MAX_SCREENS) wf_fault(site, state, "it has %d screens", count);
    cJSON_ArrayForEach (json, array) {
        int64_t index = -1;
        wf_read_integer(wf_json_member(json, "beneath"), &index);
        wf_screen *beneath = index >= 0 && index < l->stack.count ? l->stack.items[index] : NULL;
        wf_screen *screen = site->report->errors
                                ? NULL
                                : wf_read_screen_world(engine, site, json, beneath, &l->numbers);
        if (!screen) return false;
        WF_PUSH(&l->stack, screen);
        WF_PUSH(&l->sources, json);
    }
    return !site->report->errors;
}

// A level that the game no longer has, or no longer remembers, is simply forgotten.
static bool read_remembered(wf_engine *engine, const wf_site *site, const cJSON *state,
                            loading *l) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, wf_json_array(site, state, "remembered")) {
        const char *level = wf_json_text(json, "level");
        wf_error gone;
        if (level && !wf_documents_have(&engine->documents, level, &gone)) continue;
        wf_screen *screen = wf_read_screen_world(engine, site, json, NULL, &l->numbers);
        if (!screen) return false;
        WF_PUSH(&l->remembered, screen);
        WF_PUSH(&l->sources, json);
    }
    return !site->report->errors;
}

static void read_game(wf_engine *engine, const char *file, const cJSON *state, const loading *l) {
    wf_simulation *sim = &engine->sim;
    wf_simulation_enter(sim, sim->screens.items[0]);
    wf_saves_begin_game(sim);
    WF_EACH (screen, &sim->screens) wf_saves_after_opening(sim, *screen);
    wf_porting porting;
    wf_porting_init(&porting, sim, file);
    wf_push_json(wf_sandbox_lua(sim->sandbox), wf_json_member(state, "variables"), &l->numbers);
    wf_restore_globals(&porting, &sim->game_variables);
    wf_entity_names_read(sim, wf_json_member(state, "entity_names"));
    int64_t random = 0, loads = 0;
    wf_read_integer(wf_json_member(state, "times_loaded"), &loads);
    sim->times_loaded = loads >= 0 && loads < INT32_MAX ? loads + 1 : 1;
    if (wf_read_integer(wf_json_member(state, "random"), &random))
        sim->random.state = (uint64_t)random;
    wf_error gone;
    const char *first = wf_json_text(state, "first_level"), *music = wf_json_text(state, "music");
    if (first && wf_documents_have(&engine->documents, first, &gone))
        sim->first_level = wf_intern(&sim->names, first);
    double volume = 1;
    wf_read_number(wf_json_member(state, "music_volume"), &volume);
    wf_restore_music(
        sim, music && wf_file_check(sim->root, music, &gone) ? wf_intern(&sim->names, music) : NULL,
        volume);
}

static void change_over(wf_engine *engine, const char *file, const cJSON *state, loading *l) {
    wf_simulation *sim = &engine->sim;
    wf_close_all_screens(engine);
    WF_EACH (screen, &l->stack) WF_PUSH(&sim->screens, *screen);
    WF_EACH (screen, &l->remembered) WF_PUSH(&sim->remembered, *screen);
    read_game(engine, file, state, l);
    for (int i = 0; i < l->sources.count; i++)
        wf_read_screen_scripts(engine,
                               i < l->stack.count ? l->stack.items[i]
                                                  : l->remembered.items[i - l->stack.count],
                               file, l->sources.items[i], &l->numbers);
    sim->screens.items[0]->modal = true;
    WF_EACH (screen, &sim->remembered) (*screen)->forgotten |= !(*screen)->stage->level->remember;
    wf_drop_forgotten_screens(engine);
}

static void load_state(wf_engine *engine, wf_state_load *request) {
    wf_simulation *sim = &engine->sim;
    wf_report faults = {0};
    wf_site site = {&faults, request->document, NULL};
    const cJSON *state = wf_json_member(request->document->root, "state");
    loading l = {0};
    bool sound = read_stack(engine, &site, state, &l) && read_remembered(engine, &site, state, &l);
    if (sound) {
        wf_report_append(sim->report, &faults);
        change_over(engine, request->document->path, state, &l);
    } else {
        WF_EACH (screen, &l.remembered) wf_screen_give(engine, *screen);
        while (l.stack.count) wf_screen_give(engine, l.stack.items[--l.stack.count]);
        const char *first = strstr(wf_text_string(&faults.kept), ": error: ");
        while (first && first > faults.kept.bytes && first[-1] != '\n') first--;
        wf_error error;
        wf_fail(&error, "the save \"%s\" does not fit this game", request->slot);
        wf_report_add(sim->report, WF_WARNING, (wf_position){0}, NULL, "%s: %.*s", error.text,
                      first ? (int)strcspn(first, "\n") : 0, first ? first : "");
        request->failure = wf_intern(&sim->names, error.text);
    }
    wf_report_free(&faults);
    wf_save_numbers_free(&l.numbers);
    WF_FREE(&l.stack);
    WF_FREE(&l.remembered);
    WF_FREE(&l.sources);
}

void wf_state_end_tick(wf_engine *engine) {
    wf_simulation *sim = &engine->sim;
    if (!sim->screens.count) return;
    WF_EACH (request, &sim->state_saves)
        if (request->pending) save_state(engine, request);
    wf_state_load *load = &sim->state_load;
    if (!load->pending) return;
    // A run that is cancelled meanwhile may ask for another, which would free this one.
    wf_state_load taken = *load;
    load->document = NULL;
    wf_error reported;
    if (!taken.document) taken.document = wf_open_state(sim, taken.slot, &reported);
    if (taken.document && !sim->quitting) load_state(engine, &taken);
    wf_document_free(taken.document);
    wf_document_free(load->document);
    *load = (wf_state_load){.failure = taken.failure};
}
