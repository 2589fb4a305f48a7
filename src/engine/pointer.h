// The pointer on entities, in the world or among the widgets: `hover`, `unhover`, `click`, `drag`
// and `drop`.
#pragma once

#include "engine/widgets/widgets.h"

typedef enum wf_pointer_event {
    WF_HOVER,
    WF_UNHOVER,
    WF_CLICK,
    WF_DRAG,
    WF_DROP,
    WF_POINTER_EVENTS
} wf_pointer_event;
extern const char *const wf_pointer_event_names[]; // Ends with NULL.

void wf_pointer_tick(wf_ui_state *ui); // After wf_ui_tick.

// For tools, between ticks and in the simulation's heap. The widgets must have been gathered.
bool wf_pointer_is_used(const wf_simulation *sim);
// Whether it listens to the pointer, or can be dragged.
bool wf_takes_pointer(const wf_simulation *sim, const wf_screen *screen, wf_entity entity);
// Finds a point of the window at which the pointer is on an entity. If there is none: `*covered`
// tells whether it is in sight at all, and `*at` is then on it, beneath something else.
bool wf_pointer_aim(const wf_ui_state *ui, wf_screen *screen, wf_entity entity, wf_xy *at,
                    bool *covered);
