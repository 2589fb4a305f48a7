// `weft test --check-snapshots`: whether a snapshot holds all that a tick depends on.
#pragma once

#include "engine/engine.h"

// As wf_engine_tick, but first runs the tick unseen from a snapshot, and restores that. If the two
// do not run the same nodes, give the same records and end with the same hash, appends the first
// difference. Call it outside the sandbox's limits.
bool wf_tick_twice(wf_engine *engine, wf_text *difference);
