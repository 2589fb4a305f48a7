// The Lua of a game's scripts, for reading. A script is compiled for each level that may have its
// owner, and is listed once.
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "model/plan.h"

// Start with `chunks.arena`.
typedef struct wf_listing {
    wf_map chunks; // By the script's place, and its heading, which names the file and the owner.
} wf_listing;

// Of a script's chunks it keeps the first that a level uses, if any does.
void wf_listing_add(wf_listing *listing, const wf_plan *plan, const char *lua, bool is_used);
void wf_listing_write(const wf_listing *listing, wf_text *text);
