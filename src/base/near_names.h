// A set of names that finds one a single slip away from another, however many it holds. A slip is
// a letter added, dropped, changed or swapped with the next; letter case is none.
#pragma once

#include "base/map.h"

// Start with {.arena = a}.
typedef struct wf_near_names {
    wf_arena *arena;
    wf_map shortened; // Each name in lower case, whole and with each of its letters left out.
} wf_near_names;

void wf_near_names_add(wf_near_names *names, const char *name); // Borrows it.
// NULL if there is none. Names that differ only in their numbers, as "wave1" and "wave2" do, are
// meant to differ.
const char *wf_near_names_find(const wf_near_names *names, const char *name);
