// Starting a game from a sample, and the part of a game that serves a text editor.
#pragma once

#include "engine/project.h"

// Into the project's root. After a fault, nothing of it is left there.
void wf_new_game(wf_project *project, const char *sample);
// The JSON Schemas and Lua definitions. A NULL folder is the game's .weft.
void wf_write_definitions(wf_project *project, const char *folder);
