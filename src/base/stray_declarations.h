// Lua files in subfolders of nodes/ are not loaded, which is easy to miss.
#pragma once

#include "base/text.h"

// The end of a message that a node or component is unknown: which of those files declares it, or
// else the spelling's hint. `what` is "node" or "component". `root` may be NULL.
const char *wf_declaration_hint(wf_arena *arena, const char *root, const char *what,
                                wf_spelling *spelling);
