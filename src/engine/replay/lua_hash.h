// Hashing all that can be reached from some Lua values: through tables, the upvalues of functions
// and the locals of coroutines. The result depends neither on addresses nor on the order in which
// Lua keeps a table's keys, and no Lua code runs.
#pragma once

#include <lua.h>

#include "model/hash.h"

typedef struct wf_lua_walk {
    lua_State *L;
    int seen, queue;           // On the stack: each object's number, and the reverse.
    WF_ARRAY(uint64_t) labels; // By number. A label stands for the ways to an object.
    int settled;               // The labels below this are final.
    uint64_t sum;
    int64_t words;
} wf_lua_walk;

void wf_lua_walk_begin(wf_lua_walk *walk, lua_State *L);
void wf_lua_walk_end(wf_lua_walk *walk);
// Each pops a value. The first is for a table that holds nothing of the game's, and must come
// first.
void wf_lua_walk_skip(wf_lua_walk *walk);
void wf_lua_walk_add(wf_lua_walk *walk, uint64_t place);
// Hashes what has been added since the last call. What an earlier one reached is not walked again.
void wf_lua_walk_finish(wf_lua_walk *walk, wf_hash *hash);
