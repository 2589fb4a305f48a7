// Any Lua value that a save can hold, as JSON. What JSON has stands for itself: a table is an array
// or an object. The rest is an object with one key that begins with "$", such as { "$entity": 7 }.
#pragma once

#include "api/simulation.h"
#include "base/json_writer.h"
#include "driver/outlet.h"
#include "world/save/numbers.h"

// For one container. Motions in it are of `world`. It keeps two values on the stack until it is
// finished, which gives false if it has had one that cannot be saved, such as a function.
wf_outlet *wf_outlet_to_json(lua_State *L, wf_json_writer *writer, const wf_save_numbers *numbers,
                             const wf_world *world);
bool wf_outlet_finish_json(wf_outlet *outlet, wf_error *error); // The error says where that is.
// Pushes what `json` stands for. Whatever in it is damaged is nil. With NULL `numbers`, so is every
// handle, and only plain tables are read.
void wf_push_json(lua_State *L, const cJSON *json, const wf_save_numbers *numbers);

// As wf_convert, on the top of the stack, but it raises no error.
bool wf_try_converting(lua_State *L, wf_type type);
