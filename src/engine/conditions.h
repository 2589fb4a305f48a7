// Up to 64 expressions that a tool asks about a running game, given as `conditions` in
// wf_engine_desc. Each level compiles them for itself, since names differ from level to level. They
// see what a script of the bottom level sees, but belong to no entity.
#pragma once

#include "engine/engine.h"

// Between ticks. It also holds if it did just before the last tick changed the level.
// It is false in a level where it has a fault, and whenever it raises an error.
bool wf_engine_condition_holds(wf_engine *engine, int index);
// Why the bottom level, which must be there, could not compile it. NULL if it could.
const char *wf_engine_condition_fault(const wf_engine *engine, int index);
