// Telling when a variable changes, at no cost to the stores of any other.
//
// A watched variable is *armed* by moving its value out of its table, into the `__index` of that
// table's metatable. Reading it works as before. The first store, whoever makes it, comes to
// `__newindex`, which puts the variable back and notes it. So a table of variables must never be
// read or written raw, except with wf_push_armed_variables.
#pragma once

#include <lua.h>

#include "base/list.h"

typedef struct wf_watched wf_watched; // One variable in one table.

typedef struct wf_watcher {
    wf_link link; // Among those that wait for it to change.
    wf_watched *watched;
    void *user;
} wf_watcher;

// The list of the variables that were stored in while armed. A Lua state has one.
wf_link *wf_stored_variables(lua_State *L);

// Ties a watcher to a variable of the table on top of the stack. False for one that is named like a
// metamethod.
bool wf_watcher_open(lua_State *L, wf_watcher *watcher, const char *name);
void wf_watcher_close(lua_State *L, wf_watcher *watcher);
// Waits for its value to differ from what it is now. No stored variable may be left in the list.
void wf_watcher_arm(lua_State *L, wf_watcher *watcher);
// Empties that list. Tells `changed` of each armed watcher whose variable has another value now.
void wf_look_at_stores(lua_State *L, wf_link *stored, void (*changed)(void *user));

// Pushes the table that has the rest of a table's variables, if there is one.
bool wf_push_armed_variables(lua_State *L, int table);
