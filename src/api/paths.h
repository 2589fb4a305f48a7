// Paths between Lua and the engine. The engine's start at the game's folder, and those of a
// package's Lua at that package.
#pragma once

#include "api/simulation.h"

// Replaces the string at `index` with the path that the calling Lua means by it, and gives that.
const char *wf_check_path(lua_State *L, int index);
const char *wf_check_file(lua_State *L, int index); // The same, interned. The file must exist.
const char *wf_check_path_from(lua_State *L, int index, const char *file); // What that file means.
// Pushes one of the engine's paths, or nil, so that the Lua file `reader` can hand it back.
void wf_push_path(lua_State *L, const char *reader, const char *path);
// Does that to the paths among the arguments of the function on top of the stack, by replacing it.
// `settings` declares its arguments from the one at `first`, and outlives it.
void wf_adapt_path_arguments(lua_State *L, const char *file, const wf_fields *settings, int first);
void wf_strip_path_adapter(lua_State *L); // Undoes that.
