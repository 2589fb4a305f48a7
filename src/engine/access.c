// What an engine shows of itself, and how its frontend is set up.
#include "engine/internal.h"

const char *wf_engine_root(const wf_engine *engine) { return engine->sim.root; }

const wf_game *wf_engine_game(const wf_engine *engine) { return &engine->sim.game; }

const wf_map *wf_engine_functions(const wf_engine *engine) { return &engine->sim.functions; }

const wf_map *wf_engine_node_types(const wf_engine *engine) { return &engine->sim.node_types; }

const wf_schemas *wf_engine_components(const wf_engine *engine) {
    return wf_world_schemas(engine->sim.world);
}

wf_assets *wf_engine_assets(const wf_engine *engine) { return engine->assets; }

wf_report *wf_engine_report(const wf_engine *engine) { return engine->sim.frontend->report; }

wf_input *wf_engine_input(wf_engine *engine) { return &engine->sim.input; }

bool wf_engine_is_over(const wf_engine *engine) {
    return engine->sim.quitting || !engine->sim.screens.count;
}

bool wf_engine_has_quit(const wf_engine *engine) { return engine->sim.quitting; }

void wf_engine_listen(wf_engine *engine, wf_record_listener listener) {
    engine->sim.frontend->listener = listener;
}

void wf_engine_keep_cues(wf_engine *engine, wf_cues *cues) { engine->sim.frontend->cues = cues; }

void wf_engine_time(wf_engine *engine, wf_stopwatch stopwatch) {
    engine->sim.frontend->stopwatch = stopwatch;
}

wf_observer wf_engine_observe(wf_engine *engine, wf_observer observer) {
    wf_observer before = engine->sim.frontend->observer;
    engine->sim.frontend->observer = observer;
    return before;
}

const wf_simulation *wf_engine_simulation(const wf_engine *engine) { return &engine->sim; }

struct wf_ui_state *wf_engine_ui(wf_engine *engine) {
    return &engine->ui;
}

const char *wf_engine_intern(wf_engine *engine, const char *name) {
    wf_heap *outer = wf_engine_enter(engine);
    const char *interned = wf_intern(&engine->sim.names, name);
    wf_heap_use(outer);
    return interned;
}

wf_documents *wf_engine_documents(wf_engine *engine) { return &engine->documents; }
