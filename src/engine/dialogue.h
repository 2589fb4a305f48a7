// The dialogue box is a modal screen that shows one line, and closes with the answer. The script
// that asked then needs a tick to say its next line. For that tick the box *rests*: it is off the
// stack but still drawn, and is put back if a line comes, so a talk neither flickers nor loads the
// level again for each line.
#pragma once

#include "engine/internal.h"

// dialogue_screen.c
void wf_dialogue_end_tick(wf_engine *engine); // After the screens have changed.
void wf_rest_dialogue_box(wf_engine *engine); // The top screen.
void wf_drop_resting_box(wf_engine *engine);
void wf_dialogue_before_closing(wf_engine *engine, const wf_screen *screen);

// dialogue_widgets.c
// Puts the line into the widgets of the screen that has been entered.
bool wf_show_line(wf_simulation *sim, const wf_dialogue_line *line, wf_error *error);
void wf_dialogue_tick(wf_ui_state *ui); // After the widgets have had the tick's input.

// dialogue_default.c. The level, for a window of the game's size.
const char *wf_default_dialogue_box(const wf_game *game, wf_arena *arena);
