// One running game. A process may hold several.
#pragma once

#include "api/host.h"
#include "engine/assets.h"
#include "media/canvas.h"

typedef struct wf_engine wf_engine;

typedef struct wf_engine_desc {
    // The game's folder. Outlives the engine, as does the report. NULL: there is no game, and the
    // engine is good only for its built-in declarations.
    const char *root;
    wf_report *report; // Gets faults in files, and errors and warnings of scripts.
    uint64_t seed;
    wf_tracing trace;      // For the host's observer, and for wf_engine_recent_nodes.
    bool reloads;          // Keep what engine/reload.h needs.
    bool uses_assets;      // A level whose images, fonts or sounds do not load then has faults.
    bool silent;           // Except for its sounds, which need only exist.
    bool saves_on_disk;    // Otherwise they stay in memory, and the player's are never touched.
    const wf_map *unsaved; // See wf_documents. May be NULL.
} wf_engine_desc;

// The transition that is showing. It changes only what is drawn.
typedef struct wf_active_transition {
    wf_transition transition;
    int64_t began;
    int first_arriving; // In the stack. Its size, if screens only leave.
    wf_screens leaving; // Closed and still, but drawn until it ends.
    bool replaces;      // Others come in their place.
} wf_active_transition;

// Reads game.json and nodes/*.lua. Faults go to the report, and leave the engine usable.
wf_engine *wf_engine_new(const wf_engine_desc *desc);
void wf_engine_free(wf_engine *engine);
wf_host *wf_engine_host(wf_engine *engine);
wf_assets *wf_engine_assets(wf_engine *engine);
struct wf_ui_state *wf_engine_ui(wf_engine *engine); // See engine/widgets/widgets.h.

// Reads, compiles and spawns a level, in place of all screens. False if it has faults.
bool wf_engine_load(wf_engine *engine, const char *level);
// Reports the faults of these levels without spawning them. With `whole_game`, also those of the
// templates and graphs that none of them uses. If `lua` is given, appends the generated Lua.
void wf_engine_check(wf_engine *engine, const wf_strings *levels, bool whole_game, wf_text *lua);

// Runs one tick. False once the game has quit, or the level it changed to has faults.
bool wf_engine_tick(wf_engine *engine);
// The same, and adds the real time that motion and physics took.
bool wf_engine_tick_timed(wf_engine *engine, double *physics_seconds);
int64_t wf_engine_ticks(const wf_engine *engine); // How many have run.
// True when no tick can change anything more without input: no script is due or listens to
// `tick`, no event waits, and nothing moves.
bool wf_engine_idle(const wf_engine *engine);
const wf_active_transition *wf_engine_transition(const wf_engine *engine);
// Appends a line for each of the last nodes that ran, the oldest first.
void wf_engine_recent_nodes(const wf_engine *engine, wf_text *lines);
