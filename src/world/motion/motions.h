// Motions: changes to an entity that take time, such as a move or an animation. The transform's
// functions start them. However one ends, it raises a WF_EVENT_MOTION.
#pragma once

#include "world/core/entities.h"

typedef struct wf_motions wf_motions;

typedef enum wf_motion_state {
    WF_MOTION_RUNNING,
    WF_MOTION_ARRIVED,
    WF_MOTION_STOPPED
} wf_motion_state;

wf_motions *wf_motions_new(wf_world *world);
void wf_motions_free(wf_motions *motions);
void wf_motions_clear(wf_motions *motions); // Raises nothing. Old handles stay stale.
void wf_motions_step(wf_motions *motions);
// After physics: ends the motions of solids that have arrived, or that a wall has stopped.
void wf_motions_settle(wf_motions *motions);
void wf_motions_stop_entity(wf_motions *motions, wf_entity entity);
bool wf_motions_idle(const wf_motions *motions);
void wf_motions_hash(const wf_motions *motions, wf_hash *hash);

void wf_motion_stop(wf_motions *motions, wf_motion motion); // Ignores a stale or ended handle.
// An ended motion keeps its status at least until the next step. A stale handle reads as arrived.
wf_motion_state wf_motion_status(const wf_motions *motions, wf_motion motion);
bool wf_motion_hit_wall(const wf_motions *motions, wf_motion motion);    // And was stopped by that.
wf_entity wf_motion_entity(const wf_motions *motions, wf_motion motion); // Null if it is stale.

enum { WF_TRANSFORM_FUNCTION_COUNT = 14 };
extern const wf_function wf_transform_functions[WF_TRANSFORM_FUNCTION_COUNT];
