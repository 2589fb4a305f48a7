// Fields in a component's struct, laid out as world/core/component.h says. Private to the world.
#pragma once

#include "world/core/component.h"

enum { WF_MAX_FIELDS = 64 }; // A bit each in the mask of the `changed` hook.

size_t wf_field_size(const wf_field *field);
wf_value wf_field_read(const wf_field *field, const void *data);
void wf_field_write(const wf_field *field, void *data, wf_value value); // Borrows the value.
void wf_fields_reset(wf_fields fields, void *data);                     // To their defaults.
