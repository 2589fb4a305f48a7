// Entities that go along to the next level. They go as text of the same form as a screen's in a
// save.
#pragma once

#include "engine/internal.h"

// {0} is nobody.
typedef struct wf_journey {
    wf_document *document;
    wf_entities before, after; // Their handles in each level, side by side. A lost one's is null.
} wf_journey;

// Takes them from the bottom screen, which is about to close. If its level `restarts`, they are as
// they were when they came.
wf_journey wf_send_off_travellers(wf_engine *engine, bool restarts);
// Into the screen that has been entered, whose stage has their scripts. False if nobody came.
bool wf_receive_travellers(wf_engine *engine, wf_journey *journey);
void wf_journey_free(wf_journey *journey);
void wf_note_arrivals(wf_engine *engine, wf_screen *screen); // For starting its level again.

// Whether any of the game's levels places an entity of this name that travels.
bool wf_game_has_traveller(wf_world *world, const wf_documents *documents, const char *name);
