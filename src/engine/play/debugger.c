#include "engine/play/debugger.h"

#include <pthread.h>
#include <semaphore.h>
#include <string.h>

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
    pthread_t thread;
    sem_t games_turn, callers_turn;
    bool by_node, closing;
    wf_progress progress;
    const wf_step *stop;
    WF_ARRAY(sheet) sheets;
    wf_spots lit;
};

// The watchdog's timer must reach the thread that is working, and cannot count a stop as a hang.
static void await(sem_t *turn) {
    sigset_t timer, before;
    sigemptyset(&timer);
    sigaddset(&timer, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &timer, &before);
    while (sem_wait(turn) != 0) continue;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void hand_back(wf_debugger *debugger, wf_progress progress) {
    debugger->progress = progress;
    sem_post(&debugger->callers_turn);
    await(&debugger->games_turn);
}

static void *run_ticks(void *user) {
    wf_debugger *debugger = user;
    await(&debugger->games_turn);
    while (!debugger->closing)
        hand_back(debugger, wf_engine_tick(debugger->engine) ? WF_TICK_ENDED : WF_GAME_ENDED);
    return NULL;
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
    sem_init(&debugger->games_turn, 0, 0);
    sem_init(&debugger->callers_turn, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int fault = pthread_create(&debugger->thread, &attributes, run_ticks, debugger);
    pthread_attr_destroy(&attributes);
    if (fault) {
        wf_fail(error, "cannot start a thread for the game: %s", strerror(fault));
        free(debugger);
        return NULL;
    }
    debugger->other = wf_engine_host(engine)->observer;
    wf_engine_host(engine)->observer = (wf_observer){observe, debugger};
    return debugger;
}

void wf_debugger_free(wf_debugger *debugger) {
    wf_engine_host(debugger->engine)->observer = (wf_observer){0};
    if (debugger->stop) wf_debugger_advance(debugger, false);
    debugger->closing = true;
    sem_post(&debugger->games_turn);
    pthread_join(debugger->thread, NULL);
    sem_destroy(&debugger->games_turn);
    sem_destroy(&debugger->callers_turn);
    WF_EACH (each, &debugger->sheets) WF_FREE(&each->lines);
    WF_FREE(&debugger->sheets);
    WF_FREE(&debugger->lit);
    free(debugger);
}

wf_progress wf_debugger_advance(wf_debugger *debugger, bool by_node) {
    debugger->by_node = by_node;
    sem_post(&debugger->games_turn);
    await(&debugger->callers_turn);
    return debugger->progress;
}

const wf_step *wf_debugger_stop(const wf_debugger *debugger) { return debugger->stop; }

void wf_debugger_add_breakpoint(wf_debugger *debugger, wf_spot spot) {
    spot.file = wf_intern(&wf_engine_host(debugger->engine)->names, spot.file);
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
