// The modules of the editor's Lua that are written in C and need no engine.
// lua/editor/native describes each.
#pragma once

#include <cJSON.h>
#include <lauxlib.h>

#include "api/tables.h"
#include "editor/gui/gui.h"
#include "model/value.h"

// Each pushes its module.
void wf_push_gui_module(lua_State *L, wf_gui *gui);
void wf_push_json_module(lua_State *L);
void wf_push_files_module(lua_State *L, const char *root); // `root` outlives the state.

// For the modules that the editor's parts add.
void wf_add_gui_drawing(lua_State *L, wf_gui *gui);    // To the table on top of the stack.
wf_box wf_check_box(lua_State *L, int first);          // Four numbers: x, y, width, height.
void wf_push_json_array(lua_State *L);                 // An empty table that is written as [].
void wf_push_json_value(lua_State *L, wf_value value); // As a level would have it, or nil.
// Argument 1 as JSON, for the caller to delete. The stack's second value becomes a list of its
// tables, in which each object's and array's `valueint` is its index. Other items have 0.
cJSON *wf_check_json(lua_State *L);
void wf_push_strings(lua_State *L, const wf_strings *strings);

static inline void wf_append(lua_State *L) { // To the array beneath the value.
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}
