// The Lua state that a game runs in: safe libraries only, repeatable `pairs` and `math.random`, a
// cap on memory, and a watchdog. Game code is entered only through the three functions below, and
// the cap and the watchdog hold only inside them, so the engine's own use of Lua cannot fail.
#pragma once

#include <lua.h>

#include "base/embedded.h"
#include "base/files.h"
#include "base/random.h"
#include "driver/watchdog.h"

typedef struct wf_sandbox wf_sandbox;

typedef struct wf_sandbox_desc {
    const char *root;    // The game's folder, for `require`. Outlives the sandbox.
    wf_random *random;   // Behind math.random. Outlives the sandbox.
    size_t memory_bytes; // 0: WF_DEFAULT_LUA_MEGABYTES.
    void (*print)(void *user, const char *line, size_t length); // Behind `print`.
    void *user;
} wf_sandbox_desc;

// Lua's memory comes from the heap that is current now, which cannot be the system's.
wf_sandbox *wf_sandbox_new(const wf_sandbox_desc *desc);
void wf_sandbox_free(wf_sandbox *sandbox);
lua_State *wf_sandbox_lua(const wf_sandbox *sandbox);
uint64_t wf_sandbox_allocations(const wf_sandbox *sandbox); // How many Lua has made so far.
size_t wf_sandbox_bytes(const wf_sandbox *sandbox);
// After loading: from now on garbage is collected while it is young, and what is old is left
// unwritten, so that snapshots share it. `constant_bytes` of Lua's memory never change.
void wf_sandbox_settle(wf_sandbox *sandbox, size_t constant_bytes);

// For the functions below: leaves the message for a limit that was reached on top of the stack.
int wf_sandbox_explain(wf_sandbox *sandbox, const wf_entry *entry, lua_State *L, int status);

// As lua_resume, lua_pcall and lua_resetthread. They may nest. A thread that the watchdog stopped
// gives LUA_ERRRUN, whatever lua_status says of it, and must be closed and not used again.
static inline int wf_sandbox_resume(wf_sandbox *sandbox, lua_State *thread, int arguments,
                                    int *results) {
    wf_entry entry;
    wf_entry_begin(&entry, (wf_watch *)sandbox, thread); // A sandbox starts with its watch.
    int status = lua_resume(thread, NULL, arguments, results);
    wf_entry_end(&entry);
    if (status <= LUA_YIELD && !entry.stopped) return status;
    return wf_sandbox_explain(sandbox, &entry, thread, status);
}
int wf_sandbox_call(wf_sandbox *sandbox, lua_State *L, int arguments, int results, int handler);
int wf_sandbox_close(wf_sandbox *sandbox, lua_State *thread);

// Does the engine's own work, such as a whole tick, from inside an entry and free of its limits.
// `work` must not raise a Lua error.
void wf_sandbox_exempt(void (*work)(void *user), void *user);

void wf_sandbox_new_weak_table(lua_State *L); // Its keys are weak.

// Gives the C functions their order as keys. Call it once, when all bindings are open.
void wf_sandbox_number_built_ins(lua_State *L);
// Call it before adding keys to a game's table with lua_rawset, which `next` would not notice.
void wf_sandbox_untrack(lua_State *L, int index);

// As luaL_tolstring, but a table or function shows a serial number in place of its address.
const char *wf_sandbox_to_string(lua_State *L, int index, size_t *length);

// Push the chunk of a game's file, or of one of the engine's, such as "nodes/flow.lua". On
// failure they push a message instead. Engine chunks are named "@weft/nodes/flow.lua".
bool wf_sandbox_load_file(wf_sandbox *sandbox, lua_State *L, const char *path);
bool wf_sandbox_load_embedded(lua_State *L, const wf_embedded_file *files, const char *path);

// The game's Lua file that is calling a C function, directly or through the engine's Lua. NULL if
// the caller is generated Lua, or there is none.
const char *wf_calling_file(lua_State *L);

void wf_sandbox_open_require(lua_State *L); // Called again, it forgets the modules.

// When a library call cannot be interrupted the process ends, and `describe` writes into `text`
// what was running. It is called from a signal handler.
void wf_sandbox_on_hang(wf_sandbox *sandbox, wf_describe_running *describe, void *user);
