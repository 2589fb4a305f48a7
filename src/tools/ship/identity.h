// Reading a game's id, and giving it one.
#pragma once

#include "engine/project.h"

// The id of a game that has passed `check`. One that has none gets one in its game.json, and says
// so. NULL after reporting a fault, or with nothing reported if it is a packed game that has none.
const char *wf_project_require_id(wf_project *project);
// Appends `sample`, the text of a game.json, with an id of its own and no claim to older saves.
void wf_write_with_new_id(const char *sample, wf_text *text);
