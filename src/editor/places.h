// From the engine's reading of a document to the editor's own tables for it. A place is a Lua table
// that is handed out empty, and filled in afterwards by one walk of each document.
#pragma once

#include <lua.h>

#include "model/document.h"

// `places` is the stack index of a table that starts empty. No item gives nil.
void wf_push_place(lua_State *L, int places, const cJSON *item);
// Sets the `holder`, `key` and `value` of each. `root_of` is the stack index of a function from a
// path to the editor's table for that file. Its arrays must be in the file's order. Where it gives
// nil, the places stay empty.
void wf_fill_places(lua_State *L, int places, const wf_documents *documents, int root_of);
