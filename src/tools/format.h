// Rewriting a game's JSON files as canonical text.
#pragma once

#include "engine/project.h"

// Prints the path of each file that differs from its canonical text, and gives whether any did.
bool wf_project_format(wf_project *project, bool rewrite);
