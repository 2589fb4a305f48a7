// The `draggable` component. The engine tells it what the pointer does.
#pragma once

#include "world/core/entities.h"

typedef struct wf_draggable {
    const char *onto;
    double return_seconds, home[3];
    bool enabled, returns, lifts, dragging;
    int64_t home_by; // The tick at which it will be back, if it is on its way.
} wf_draggable;

extern const wf_component wf_draggable_component;

wf_draggable *wf_entity_draggable(const wf_world *world,
                                  wf_entity entity); // NULL unless it can be dragged now.
// Whether the pointer, or its way home, decides where it is.
bool wf_entity_is_carried(const wf_world *world, wf_entity entity);

// These ignore an entity that is not draggable.
void wf_draggable_take(wf_world *world, wf_entity entity);
void wf_draggable_follow(wf_world *world, wf_entity entity, wf_xy position);
void wf_draggable_let_go(wf_world *world, wf_entity entity, bool has_landed);
// If it is being dragged and `returns`, it is home at once.
void wf_draggable_put_back(wf_world *world, wf_entity entity);
