// Giving a running game the scripts, nodes and images that its files have now.
#pragma once

#include "engine/engine.h"

typedef struct wf_reloader wf_reloader;

// The engine was made with `reloads`, has loaded a level, and outlives it.
wf_reloader *wf_reloader_new(wf_engine *engine);
void wf_reloader_free(wf_reloader *reloader); // Ignores NULL.

// Whether a file that could be reloaded has changed since this was last asked, or the last reload.
bool wf_reloader_notices(wf_reloader *reloader);
// Between ticks. False after reporting what is broken: then an image stays as it was, and if a
// script or a node is at fault they all do.
bool wf_reload(wf_reloader *reloader);
int wf_engine_edition(const wf_engine *engine); // How often its scripts have been reloaded.
