#include "tools/debugger.h"

#include <errno.h>
#include <string.h>

#include "base/platform.h"
#include "engine/inside.h"

enum { BREAKS = 1, LIT = 2 };
enum { STACK_BYTES = 16 << 20 }; // A tick may load a level, and call through Lua 200 deep.

// The marks on the lines of one file.
typedef struct sheet {
    const char *file; // Interned.
    int edition;
    wf_integers lines;
} sheet;

struct wf_debugger {
    wf_engine *engine;
    wf_observer other;
    wf_partner *thread; // The game's. The watchdog cannot count a stop as a hang.
    bool by_node, closing;
    wf_advance_result progress;
    const wf_step *stop;
    WF_ARRAY(sheet) sheets;
    wf_spots lit;
};

static void hand_back(wf_debugger *debugger, wf_advance_result progress) {
    debugger->progress = progress;
    wf_partner_switch(debugger->thread);
}

static void run_ticks(void *user) {
    wf_debugger *debugger = user;
    while (!debugger->closing)
        hand_back(debugger, wf_engine_tick(debugger->engine) ? WF_TICK_ENDED : WF_GAME_ENDED);
}

static int *marks_at(wf_debugger *debugger, wf_spot spot) {
    sheet *found = NULL;
    for (int i = debugger->sheets.count - 1; i >= 0 && !found; i--) {
        sheet *each = &debugger->sheets.items[i];
        if (each->file == spot.file && each->edition == spot.edition) found = each;
    }
    if (!found) {
        WF_PUSH(&debugger->sheets, (sheet){.file = spot.file, .edition = spot.edition});
        found = &debugger->sheets.items[debugger->sheets.count - 1];
    }
    while (found->lines.count <= spot.line) WF_PUSH(&found->lines, 0);
    return &found->lines.items[spot.line];
}

static void observe(void *user, const wf_step *step) {
    wf_debugger *debugger = user;
    if (debugger->other.tell) debugger->other.tell(debugger->other.user, step);
    wf_spot spot = wf_spot_of(step->plan, step->node ? step->node->line : step->fiber->line);
    if (step->node && (debugger->by_node || *marks_at(debugger, spot) & BREAKS)) {
        debugger->stop = step;
        hand_back(debugger, WF_TICK_STOPPED);
        debugger->stop = NULL;
    }
    int *marks = marks_at(debugger, spot);
    if (!(*marks & LIT)) WF_PUSH(&debugger->lit, spot);
    *marks |= LIT;
}

wf_debugger *wf_debugger_new(wf_engine *engine, wf_error *error) {
    wf_debugger *debugger = wf_allocate(sizeof *debugger);
    debugger->engine = engine;
    debugger->thread = wf_partner_new(run_ticks, debugger, STACK_BYTES);
    if (!debugger->thread) {
        wf_fail(error, "cannot start a thread for the game: %s", strerror(errno));
        wf_free(debugger);
        return NULL;
    }
    debugger->other = wf_engine_observe(engine, (wf_observer){observe, debugger});
    return debugger;
}

void wf_debugger_reset(wf_debugger *debugger) {
    wf_observer observer = wf_engine_observe(debugger->engine, (wf_observer){0});
    if (debugger->stop) wf_debugger_advance(debugger, false);
    wf_engine_observe(debugger->engine, observer);
    debugger->by_node = false;
    WF_EACH (each, &debugger->sheets) WF_FREE(&each->lines);
    WF_FREE(&debugger->sheets);
    WF_FREE(&debugger->lit);
}

void wf_debugger_free(wf_debugger *debugger) {
    wf_debugger_reset(debugger);
    wf_engine_observe(debugger->engine, (wf_observer){0});
    debugger->closing = true;
    wf_partner_finish(debugger->thread);
    wf_free(debugger);
}

wf_advance_result wf_debugger_advance(wf_debugger *debugger, bool by_node) {
    debugger->by_node = by_node;
    wf_partner_switch(debugger->thread);
    wf_engine_deliver(debugger->engine); // Whoever steps wants to see each line as it is logged.
    return debugger->progress;
}

const wf_step *wf_debugger_stop(const wf_debugger *debugger) { return debugger->stop; }

void wf_debugger_add_breakpoint(wf_debugger *debugger, wf_spot spot) {
    spot.file = wf_engine_intern(debugger->engine, spot.file);
    *marks_at(debugger, spot) |= BREAKS;
}

void wf_debugger_clear_breakpoints(wf_debugger *debugger) {
    WF_EACH (each, &debugger->sheets)
        WF_EACH (marks, &each->lines) *marks &= ~BREAKS;
}

wf_spots wf_debugger_take_lit(wf_debugger *debugger) {
    wf_spots lit = debugger->lit;
    WF_EACH (spot, &lit) *marks_at(debugger, *spot) &= ~LIT;
    debugger->lit.count = 0;
    return lit;
}
