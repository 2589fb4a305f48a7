// An exploration as JSON, for the editor and other programs.
#pragma once

#include "tools/coverage/coverage.h"
#include "tools/explore/exploration.h"

// With no coverage, the search is still under way, and it has only the places so far.
void wf_write_exploration_json(const wf_exploration *exploration, const wf_coverage *coverage,
                               wf_text *json);
