// Saves on disk, in the player's data folder. They are the frontend's.
#pragma once

#include "model/observers.h"
#include "world/core/game.h"

wf_phrase wf_save_phrase(const char *slot); // For messages: `the save "options"`.
const char *wf_save_file_name(const char *slot, wf_arena *arena);
// NULL if there is no folder for saves.
const char *wf_save_file_path(const wf_game *game, const char *slot, wf_arena *arena);
// False if there is no such save. One that cannot be read gives no text, and an `error`.
bool wf_save_file_read(const wf_game *game, const char *slot, wf_text *text, wf_error *error);
// Whether this could be written now. It changes no save. If it `is_next` for its slot, writing it
// will only have to put it in place.
bool wf_save_file_try(const wf_game *game, const wf_record *save, bool is_next, wf_error *error);
void wf_save_file_write(const wf_game *game, const wf_record *save, wf_report *report);
void wf_save_warn_unwritten(wf_report *report, const char *slot, const wf_error *error);
