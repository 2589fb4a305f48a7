// What lies under a point of the window, by the order of drawing.
#pragma once

#include "world/scene/scene.h"

// The way from the window to a part of the world.
typedef struct wf_sightline {
    wf_entity camera; // Null in a level that has none.
    wf_xy parallax;
    bool in_window; // It ends at a widget, so a point stays as it is.
} wf_sightline;

// What the pointer is doing in one world.
typedef struct wf_pointer_state {
    wf_entity hovered;
    wf_entity pressed; // What the button went down on, while it is down.
    wf_entity dragged; // That or an ancestor, once the pointer has moved away.
    wf_xy pressed_at;  // In the window.
    wf_xy grip;        // From the pointer to what it may drag, in the world.
    wf_sightline sightline;
    bool lifts; // What is dragged is drawn in front of all else.
} wf_pointer_state;

wf_pointer_state *wf_world_pointer(const wf_world *world);
void wf_pointer_hash(const wf_world *world, wf_hash *hash);
void wf_pointer_transfer(wf_world *world, struct wf_transfer *t);

// Gives the entity that takes a hit on this one, such as its parent, or null to look behind it.
typedef wf_entity wf_taker(void *user, wf_entity hit);

typedef struct wf_pick {
    wf_entity entity; // Null if nothing took it.
    wf_sightline sightline;
} wf_pick;

// Goes from front to back: through each camera that shows the point, its figures, and then the
// bodies of entities that draw nothing.
wf_pick wf_scene_pick(wf_world *world, wf_xy at, wf_taker *take, void *user);
// Once the point has left that camera's view, it goes through the one that shows it.
wf_xy wf_sightline_point(wf_world *world, wf_sightline sightline, wf_xy at);
// Appends points of the window that may lie on an entity or its descendants, the middle first.
typedef WF_ARRAY(wf_xy) wf_aims;
void wf_scene_aims(wf_world *world, wf_entity entity, wf_aims *aims);
bool wf_entity_is_within(const wf_world *world, wf_entity entity, wf_entity tree);
