// Turning a recording into a scenario.
#pragma once

#include "engine/project.h"

// To `file`, or to standard output if that is NULL.
void wf_write_scenario(wf_project *project, const char *recording, const char *file);
// Whether this is a scenario as that wrote it, which its last line tells.
bool wf_scenario_is_unedited(const char *bytes, size_t length);
