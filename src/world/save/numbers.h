// A handle means nothing in another process, so a save gives each entity and each motion of all its
// worlds a number from 1, and 0 to a handle that is null or stale. wf_world_number fills this in
// for writing, and wf_world_read for reading.
#pragma once

#include "world/core/entities.h"

// One world's entities, or its motions. Their numbers run on from `first`.
typedef struct wf_number_range {
    const wf_world *world;
    int first;
    WF_ARRAY(wf_handle) handles; // By number.
    wf_integers numbers;         // By a handle's index. Only for writing.
} wf_number_range;

typedef WF_ARRAY(wf_number_range) wf_number_ranges;

// {0} is empty.
typedef struct wf_save_numbers {
    wf_number_ranges entities, motions;
} wf_save_numbers;

void wf_save_numbers_free(wf_save_numbers *numbers);

int wf_entity_number(const wf_save_numbers *numbers, wf_entity entity);
// Null for a number that was not read, and for an entity that the changed game has lost.
wf_entity wf_numbered_entity(const wf_save_numbers *numbers, int64_t number);

// The number is all that need be written of a motion's handle: a world saves its ended motions too,
// each with its status, for as long as it would have kept them. Each world has handles of its own.
int wf_motion_number(const wf_save_numbers *numbers, const wf_world *world, wf_motion motion);
// For a number that was not read, a stale handle, which reads as arrived. Never the null one.
wf_motion wf_numbered_motion(const wf_save_numbers *numbers, int64_t number);

// The world's own. The range is valid until the next one is begun.
wf_number_range *wf_number_range_begin(wf_number_ranges *ranges, const wf_world *world);
void wf_number_range_add(wf_number_range *range, wf_handle handle); // For writing.
