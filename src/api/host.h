// What the Lua bindings act on. The engine owns all of it.
#pragma once

#include <lauxlib.h>

#include "base/random.h"
#include "world/game.h"
#include "world/input.h"
#include "world/spawn.h"

typedef struct wf_host wf_host;

struct wf_host {
    const char *root; // The game's folder.
    wf_names names;
    wf_random random;
    wf_report *report;
    wf_game game;
    wf_input input;
    wf_world *world;
    struct wf_sandbox *sandbox;
    struct wf_driver *driver;
    wf_map node_types; // Of wf_node_type, by name.
    wf_arena arena;    // Holds them.

    // Requests that the engine acts on at the end of the tick.
    const char *next_level, *arrival; // Interned, or NULL.
    bool quitting;

    // Told of each `log` line and each sound. Either may be NULL.
    void (*on_log)(void *user, int64_t tick, const char *message);
    void (*on_sound)(void *user, int64_t tick, const char *file);
    void *user;

    // Space for a binding's temporary results. A Lua error cannot leak what the host owns.
    wf_text scratch;
    wf_entities found;
    WF_ARRAY(wf_xy) points;
};

// Every thread of the host's Lua state starts with a copy of this pointer.
static inline wf_host *wf_host_of(lua_State *L) { return *(wf_host **)lua_getextraspace(L); }

// Queues an event after those that the world has raised. Raises a Lua error past the limit.
void wf_host_send(lua_State *L, wf_event event);
