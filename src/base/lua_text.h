// Finding the strings in Lua source, or in an expression, which quotes them in the same way.
#pragma once

#include "base/text.h"

// If a string starts at `*at`, gives its text, with escapes as written, and moves past it.
char *wf_lua_take_string(wf_arena *arena, const char **at);
bool wf_lua_skip_comment(wf_arena *arena, const char **at);    // False if none starts there.
char *wf_lua_module_file(wf_arena *arena, const char *module); // "lib.dice" is "lib/dice.lua".
