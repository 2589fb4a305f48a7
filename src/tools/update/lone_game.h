// A game.json read by itself, with nobody to hear of its faults.
#pragma once

#include "engine/project.h"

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
