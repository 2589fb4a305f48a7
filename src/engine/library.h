// Loading the declarations of nodes and components: the built-in ones, and then the game's.
#pragma once

#include "api/simulation.h"

void wf_load_library(wf_simulation *sim, const wf_documents *documents);
// Runs these of the game's node files again, and reads its graph nodes.
void wf_reload_library(wf_simulation *sim, const wf_documents *documents, const wf_strings *paths);
// graph_nodes.c. Reads them all afresh, as `like` would, and leaves no document open.
void wf_load_graph_nodes(wf_simulation *sim, const wf_documents *like);
