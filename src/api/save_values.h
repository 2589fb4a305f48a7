// A value in a save. Unlike one in a level, it may be anything that play can make: NaN, a color
// beyond white, or text that is not UTF-8. An entity is its name, as a string.
#pragma once

#include <cJSON.h>

#include "model/value.h"

cJSON *wf_saved_value_write(wf_value value);
// Converts what a variable of another type left. False if that cannot be done.
bool wf_saved_value_read(const cJSON *item, wf_type type, wf_arena *arena, wf_value *value);
