// Finding the scripts of a game, to draw them.
#pragma once

#include "engine/engine.h"
#include "tools/diagram/diagram.h"

typedef struct wf_picture_desc {
    wf_strings files;   // Levels, templates and graphs.
    bool whole_game;    // Also the templates and graphs that those do not use, and the levels that
                        // they lead to.
    const char *owner;  // Only the scripts of the entity or template of this name. May be NULL.
    const char *script; // Only the scripts of this name. May be NULL.
    bool skips_layout, gives_pointers;
} wf_picture_desc;

// A diagram, laid out, for each script and each graph that they call. A script that several
// entities share comes once. Reports the faults that reading meets, and a name that matches
// nothing.
wf_diagrams wf_engine_diagrams(wf_engine *engine, const wf_picture_desc *desc, wf_arena *arena);
