// Reading a game's id, and giving it one.
#pragma once

#include "cli/project.h"

// A game.json read by itself, with nobody to hear of its faults.
typedef struct wf_lone_game {
    wf_game game;
    wf_names names;
    wf_map texts;
    wf_report unheard;
    wf_documents documents;
} wf_lone_game;

// `text`, if given, takes the place of the file's.
const wf_game *wf_lone_game_read(wf_lone_game *lone, const char *root, const char *text);
void wf_lone_game_free(wf_lone_game *lone);

// The id of a game that has passed `check`. One that has none gets one in its game.json, and says
// so. NULL after reporting a fault, or with nothing reported if it is a packed game that has none.
const char *wf_project_require_id(wf_project *project);
// Appends `sample`, the text of a game.json, with an id of its own and no claim to older saves.
void wf_write_with_new_id(const char *sample, wf_text *text);
