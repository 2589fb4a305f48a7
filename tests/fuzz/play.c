// What must hold of any level: what passes `check` loads, and no fault is put in Lua's own words.
#include <string.h>

#include "engine/entities.h"
#include "engine/internal.h"
#include "fuzz.h"
#include "present/draw/view.h"

enum { TICKS = 6, MOST_ENTITIES = 2000 };

static void check_messages(const fuzzer *f, const char *text) {
    static const char *const own_faults[] = {
        "beyond a limit of Lua", "attempt to ", "bad argument",   "has no integer representation",
        "stack overflow",        "(null)",      "table index is", "a nil value"};
    const char *messages = wf_text_string(&f->report.kept);
    for (int i = 0; i < WF_COUNT(own_faults); i++)
        if (strstr(messages, own_faults[i]) && !strstr(text, own_faults[i]))
            fuzz_fail("a fault must be the game's, not the engine's", messages);
}

static void keep_line(void *user, const wf_record *record) {
    if (record->kind != WF_RECORD_LOG) return;
    wf_text *log = user;
    if (log->length < 10000) wf_text_format(log, "%s\n", record->text);
}

void fuzz_listen(fuzzer *f, wf_engine *engine) {
    wf_text_clear(&f->log);
    wf_engine_listen(engine, (wf_record_listener){keep_line, &f->log});
}

bool fuzz_play_on(wf_engine *engine) {
    const wf_simulation *sim = wf_engine_simulation(engine);
    for (int i = 0; i < TICKS; i++)
        if (!wf_engine_tick(engine) || wf_world_count(sim->world, NULL) > MOST_ENTITIES)
            return false;
    wf_canvas canvas = {0};
    wf_canvas_begin(&canvas, 32, 24);
    wf_engine_draw(engine, &canvas, 0.5);
    fuzz_draw(&canvas);
    return true;
}

bool fuzz_play(fuzzer *f, const char *level, const char *text) {
    wf_engine *engine = fuzz_engine(f);
    wf_simulation *sim = &engine->sim;
    fuzz_listen(f, engine);
    wf_reset_globals(sim, &sim->game_variables);
    wf_engine_check(engine, &(wf_strings){&level, 1, 1}, WF_CHECK_GAME, NULL);
    bool accepted = !f->report.errors;
    if (accepted && !wf_engine_load(engine, level))
        fuzz_fail("what passes the check must load", wf_text_string(&f->report.kept));
    if (accepted) fuzz_play_on(engine);
    check_messages(f, text);
    return accepted;
}
