// The inside of an engine, for the few that draw it, inspect it or run tests in its Lua. They may
// read the simulation, and only the engine changes it.
#pragma once

#include "api/simulation.h"
#include "engine/engine.h"

// The transition that is showing. It changes only what is drawn.
typedef struct wf_active_transition {
    wf_transition transition;
    int64_t began;
    int first_arriving; // In the stack. Its size, if screens only leave.
    wf_screens leaving; // Closed and still, but drawn until it ends.
    bool replaces;      // Others come in their place.
} wf_active_transition;

const wf_simulation *wf_engine_simulation(const wf_engine *engine);
const wf_active_transition *wf_engine_transition(const wf_engine *engine);
struct wf_ui_state *wf_engine_ui(wf_engine *engine);               // See engine/widgets/widgets.h.
const char *wf_engine_intern(wf_engine *engine, const char *name); // To compare with its own.

// For tools that read levels into an engine which is never played. Close the documents afterwards.
wf_documents *wf_engine_documents(wf_engine *engine);
wf_screen *wf_screen_take(wf_engine *engine); // An empty one, which the simulation enters.
void wf_screen_give(wf_engine *engine, wf_screen *screen);

// Around running its Lua between ticks. Leaving delivers the records.
wf_heap *wf_engine_enter(const wf_engine *engine);
void wf_engine_leave(const wf_engine *engine, wf_heap *outer);
