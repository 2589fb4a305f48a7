// Levels that remember. Such a screen is not closed when it is left: it stands still, off the
// stack.
#pragma once

#include "engine/internal.h"

bool wf_remember_screen(wf_engine *engine,
                        wf_screen *screen); // False if it is not one to remember.
// Takes the level's screen back, and tells its entities. NULL if it has none.
wf_screen *wf_recall_screen(wf_engine *engine, const char *level);
void wf_forget_all_screens(wf_simulation *sim); // Those on the stack too.
void wf_drop_forgotten_screens(wf_engine *engine);
bool wf_is_in_use(const wf_simulation *sim,
                  const wf_screen *screen); // On the stack, or remembered.
