// A value in a save. Unlike one in a level, it may be anything that play can make: NaN, a color
// beyond white, or text that is not UTF-8. An entity is its name, as a string.
#pragma once

#include <cJSON.h>

#include "model/schema.h"

cJSON *wf_saved_value_write(wf_value value);

typedef struct wf_saved_value {
    wf_value value;
    bool is_partial;       // It had a field that the record has lost, or one that does not fit.
    const cJSON *misfit;   // The first thing in it that does not fit.
    const wf_field *field; // The one that therefore takes its starting value, if any.
} wf_saved_value;

// Converts what a variable of another type left. False if that cannot be done.
bool wf_saved_value_read(const cJSON *item, wf_type type, wf_arena *arena, wf_saved_value *read);
