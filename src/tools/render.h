// Drawing a whole level, or a Tiled map, as a PNG file.
#pragma once

#include "engine/project.h"

void wf_project_render(wf_project *project, const char *output);
