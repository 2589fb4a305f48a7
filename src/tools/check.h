// Finding the faults of a game without running it.
#pragma once

#include "engine/project.h"

void wf_project_check(wf_project *project); // Reports them to the project.
