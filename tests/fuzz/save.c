// Saves of the whole game. The seeds are those that game/levels/first_room.json writes as it plays.
#include <string.h>

#include "engine/internal.h"
#include "fuzz.h"

#define LOADER "levels/loader.json"

static bool is_loading(const wf_simulation *sim) {
    return sim->screens.count == 1 && wf_equal(sim->screens.items[0]->level, LOADER);
}

// Gives whether the game was replaced. If not, it must be whole, and know that.
static bool load(fuzzer *f, wf_engine *engine, const char *text) {
    wf_simulation *sim = &engine->sim;
    fuzz_listen(f, engine);
    if (!wf_engine_load(engine, LOADER)) fuzz_fail("cannot start", wf_text_string(&f->report.kept));
    wf_save_slot_set(sim, "save", text);
    wf_entity loader = wf_world_find(sim->screens.items[0]->world, "loader");
    wf_engine_tick(engine);
    if (!is_loading(sim)) return true;
    wf_engine_tick(engine);
    if (!wf_entity_alive(sim->screens.items[0]->world, loader) ||
        !wf_equal(f->log.bytes, "refused\n"))
        fuzz_fail("a refused save must leave the game alone", wf_text_string(&f->report.kept));
    return false;
}

static void check_saving_again(fuzzer *f, wf_engine *engine) {
    wf_simulation *sim = &engine->sim;
    wf_save_slot_set(sim, "again", NULL);
    wf_heap *outer = wf_engine_enter(engine);
    wf_ask_to_save_state(sim, "again");
    wf_engine_leave(engine, outer);
    wf_engine_tick(engine);
    const char *saved = wf_map_get(&sim->saves.slots, "again");
    if (!saved) fuzz_fail("a loaded game must save", wf_text_string(&f->report.kept));
    if (!load(f, engine, wf_arena_copy(&f->scratch, saved)))
        fuzz_fail("what a loaded game saves must load", wf_text_string(&f->report.kept));
}

static bool run(fuzzer *f, const wf_text *input) {
    wf_engine *engine = fuzz_engine(f);
    if (!load(f, engine, wf_text_string(input))) return false;
    if (fuzz_play_on(engine)) check_saving_again(f, engine);
    return true;
}

static bool mutate(fuzzer *f, wf_text *input) {
    return fuzz_mutate_json(f, input, fuzz_json_change);
}

const fuzz_target save_target = {
    .name = "save",
    .words = "$entity $motion $collection $pairs $float $integer $string $point $vector $color "
             "component items time motion graph pass event call wave hear pause rest busy calm "
             "hero thing path chase navigate animate levels/first_room.json levels/taped.json "
             "graphs/deal.json beneath forgotten parent owner outer awaited progress",
    .run = run,
    .mutate = mutate};
