// The whole game as text, for save_state and load_state.
#pragma once

#include "base/json_writer.h"
#include "engine/internal.h"
#include "world/save/numbers.h"

wf_state_uses wf_find_state_uses(const wf_documents *documents);
// A game may have the word for something of its own, even a node.
bool wf_surely_saves_state(const wf_engine *engine);

// Does what scripts have asked for in this tick. Between ticks, after the screens have changed.
void wf_state_end_tick(wf_engine *engine);

// screen_state.c
// Writes one value. False if something in it cannot be saved.
bool wf_write_screen(wf_engine *engine, wf_screen *screen, const wf_save_numbers *numbers,
                     wf_json_writer *writer, wf_error *error);
// The nodes at which the runs of a saved screen stand.
const wf_map *wf_entries_of(const wf_simulation *sim, const cJSON *saved, wf_arena *arena);
// These two make a screen that is on no stack. The first gives NULL after a fault at `site`. The
// second needs every screen's entities to have their numbers.
wf_screen *wf_read_screen_world(wf_engine *engine, const wf_site *site, const cJSON *json,
                                wf_screen *beneath, wf_save_numbers *numbers);
void wf_read_screen_scripts(wf_engine *engine, wf_screen *screen, const char *file,
                            const cJSON *json, const wf_save_numbers *numbers);
