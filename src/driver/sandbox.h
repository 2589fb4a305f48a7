// The Lua state that a game runs in: safe libraries only, repeatable `pairs` and `math.random`, a
// cap on memory, and a watchdog. Game code is entered only through the three functions below, and
// the cap and the watchdog hold only inside them, so the engine's own use of Lua cannot fail.
#pragma once

#include <lua.h>

#include "base/files.h"
#include "base/random.h"

typedef struct wf_sandbox wf_sandbox;

typedef struct wf_sandbox_desc {
    const char *root;  // The game's folder, for `require`. Outlives the sandbox.
    wf_random *random; // Behind math.random. Outlives the sandbox.
    size_t memory_bytes;
} wf_sandbox_desc;

wf_sandbox *wf_sandbox_new(const wf_sandbox_desc *desc);
void wf_sandbox_free(wf_sandbox *sandbox);
lua_State *wf_sandbox_lua(const wf_sandbox *sandbox);
size_t wf_sandbox_allocations(const wf_sandbox *sandbox); // How many Lua has made so far.

// As lua_resume, lua_pcall and lua_resetthread. They may nest.
int wf_sandbox_resume(wf_sandbox *sandbox, lua_State *thread, int arguments, int *results);
int wf_sandbox_call(wf_sandbox *sandbox, lua_State *L, int arguments, int results, int handler);
int wf_sandbox_close(wf_sandbox *sandbox, lua_State *thread);

// Push the chunk of a game's file, or of one of the engine's, such as "nodes/flow.lua". On
// failure they push a message instead. Engine chunks are named "@weft/nodes/flow.lua".
bool wf_sandbox_load_file(wf_sandbox *sandbox, lua_State *L, const char *path);
bool wf_sandbox_load_embedded(lua_State *L, const char *path);

// When a library call cannot be interrupted the process ends, and `describe` writes into `text`
// what was running. It is called from a signal handler.
typedef void wf_describe_running(void *user, char *text, size_t size);
void wf_sandbox_on_hang(wf_sandbox *sandbox, wf_describe_running *describe, void *user);
