// The game that a command's PATH names, and how the command went.
#pragma once

#include "engine/engine.h"

typedef struct wf_project {
    wf_arena arena;
    wf_report report; // To standard error.
    const char *path; // As the user gave it.
    const char *root;
    const char *file; // Relative to `root`. NULL when PATH is the game itself.
} wf_project;

// False after reporting why. With a NULL path there is no game, and no `root`.
bool wf_project_open(wf_project *project, const char *path);
// The same for a command that writes into the game, which it cannot do to a packed one.
bool wf_project_open_folder(wf_project *project, const char *path);
int wf_project_close(wf_project *project); // Gives the exit status.

wf_engine *wf_project_engine(wf_project *project, wf_engine_desc desc); // Adds its root and report.
bool wf_project_file_is_lua(const wf_project *project);
// Those in levels/ and game.json's own; failing those, the JSON files of the folder itself.
wf_strings wf_project_levels(wf_project *project, const wf_game *game);
// game.json's level, else the only one. NULL if the game does not say where to start.
const char *wf_project_first_level(wf_project *project, const wf_game *game, wf_error *error);
// A flag's level is relative to the game, but a path that a shell completed does as well.
const char *wf_project_named_level(wf_project *project, const char *path, wf_error *error);
// The one that is named, or PATH's, or the first. NULL after reporting why there is none.
const char *wf_project_start_level(wf_project *project, const wf_game *game, const char *named);
void wf_project_fault(wf_project *project, const char *message);
// Writes a command's result to a file, or to standard output if that is NULL.
void wf_project_output(wf_project *project, const char *file, const wf_text *text);
void wf_project_save_picture(wf_project *project, const wf_canvas *canvas, const char *file);
// The level that PATH names, or else all, the packages' too. Reports a game that has none.
wf_strings wf_project_chosen_levels(wf_project *project, const wf_game *game);
