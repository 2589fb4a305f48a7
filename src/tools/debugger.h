// Runs the ticks of a traced engine, and can stop one before any node. The tick runs on a thread
// of its own, which keeps its place while it is stopped. That thread and the caller's take strict
// turns, so nothing needs a lock, and a stop cannot change what the tick does.
#pragma once

#include "engine/engine.h"

typedef struct wf_debugger wf_debugger;

// The line of a node or a fiber, in a file as it was at one edition.
typedef struct wf_spot {
    const char *file;
    int edition, line;
} wf_spot;

typedef WF_ARRAY(wf_spot) wf_spots;

// It becomes the observer of the engine, which outlives it, and passes each step on to the one
// that was there. NULL on failure.
wf_debugger *wf_debugger_new(wf_engine *engine, wf_error *error);
// Runs a tick that is stopped to its end, and forgets the breakpoints and what is lit. They point
// into the simulation, so call it before a restore.
void wf_debugger_reset(wf_debugger *debugger);
void wf_debugger_free(wf_debugger *debugger); // Resets it first.

typedef enum wf_advance_result { WF_TICK_ENDED, WF_TICK_STOPPED, WF_GAME_ENDED } wf_advance_result;

// Goes on with the tick that is stopped, or else begins one. It stops at a breakpoint, or with
// `by_node` before whichever node comes next. Until that tick ends, the engine may be inspected
// and given input, but not drawn or reloaded.
wf_advance_result wf_debugger_advance(wf_debugger *debugger, bool by_node);
const wf_step *wf_debugger_stop(const wf_debugger *debugger); // NULL between ticks.

void wf_debugger_add_breakpoint(wf_debugger *debugger, wf_spot spot);
void wf_debugger_clear_breakpoints(wf_debugger *debugger);
// The nodes and fibers that have run since the last call, each once. Good until it advances.
wf_spots wf_debugger_take_lit(wf_debugger *debugger);

static inline wf_spot wf_spot_of(const wf_plan *plan, int line) {
    return (wf_spot){plan->file, plan->edition, line};
}
