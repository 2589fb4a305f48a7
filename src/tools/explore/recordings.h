// Replays what was found from tick 0, in a fresh engine and with no snapshot, and writes the
// recordings.
#pragma once

#include "engine/project.h"
#include "tools/coverage/coverage.h"
#include "tools/explore/exploration.h"

// Gives each finding that happens again its file in the folder, and adds those that cover the
// fibers. `covered` gets the nodes and fibers of the latter.
void wf_write_findings(wf_exploration *exploration, wf_project *project, const char *folder,
                       wf_tally *covered);
bool wf_is_finding_file(const char *name); // Whether it is named as one of those recordings.
