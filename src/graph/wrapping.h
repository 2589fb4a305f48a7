// Breaking a long line of generated Lua into several that mean the same.
#pragma once

#include "base/text.h"

// Appends the line, with a line break after each part. Gives how many parts there are.
int wf_add_wrapped_line(wf_text *lua, int indent, const char *line, size_t length);
