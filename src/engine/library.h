// Loading the declarations of nodes and components: the built-in ones, and then the game's.
#pragma once

#include "api/host.h"

void wf_load_library(wf_host *host);
// Runs these of the game's node files again.
void wf_reload_library(wf_host *host, const wf_strings *paths);
