// Entities that go along to the next level. They go as text of the same form as a screen's in a
// save.
#pragma once

#include "engine/internal.h"

// Takes them from the bottom screen, which is about to close. NULL in a game that has none. If that
// level is starting again, they are as they were when they came.
wf_document *wf_send_off_travellers(wf_engine *engine, const char *destination);
// Into the screen that has been entered, whose stage has their scripts. `travellers` may be NULL.
// False if nobody came.
bool wf_receive_travellers(wf_engine *engine, const wf_document *travellers, bool is_return);
void wf_note_arrivals(wf_engine *engine, wf_screen *screen); // For starting its level again.
