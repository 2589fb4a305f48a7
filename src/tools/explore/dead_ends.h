// Looks for states from which the goal is not found again, by a search of its own from each
// suspect.
#pragma once

#include "tools/explore/exploration.h"

// Once the goal has been reached. It starts no trial after that share of the budget is spent.
void wf_find_dead_ends(wf_exploration *exploration, double share);
