// JSON Schemas (draft 7) of a game's files. schema_frame.json has what every game shares,
// and the rest comes from the declarations of nodes and components.
#pragma once

#include "engine/project.h"

// Writes KIND.schema.json into a folder, for the game, level, template and graph files.
void wf_write_json_schemas(wf_project *project, const wf_engine *engine, const char *folder);
