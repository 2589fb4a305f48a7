// Loading the declarations of nodes and components: the built-in ones, and then the game's.
#pragma once

#include "api/simulation.h"

void wf_load_library(wf_simulation *sim);
// Runs these of the game's node files again.
void wf_reload_library(wf_simulation *sim, const wf_strings *paths);
