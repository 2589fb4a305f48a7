// Chipmunk's side of a world.
#pragma once

#include <chipmunk/chipmunk.h>

#include "base/memory.h"

cpSpace *wf_space_new(void); // Calling it is also what has the linker take the functions below.

void *wf_chipmunk_calloc(size_t count, size_t size);
void *wf_chipmunk_realloc(void *block, size_t size);
void wf_chipmunk_free(void *block);
int wf_chipmunk_puts(const char *line);
int wf_chipmunk_printf(const char *format, ...);
int wf_chipmunk_checked_printf(int flag, const char *format, ...);
