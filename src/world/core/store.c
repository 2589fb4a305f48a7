// What a world holds for its systems, and its list of events.
#include "world/core/store.h"

wf_names *wf_world_names(wf_world *world) { return world->names; }

const wf_game *wf_world_game(const wf_world *world) { return world->game; }

void wf_world_set_input(wf_world *world, const wf_input *input) { world->input = input; }

const wf_input *wf_world_input(const wf_world *world) { return world->input; }

struct wf_physics *wf_world_physics(wf_world *world) {
    return world->physics;
}

struct wf_motions *wf_world_motions(wf_world *world) {
    return world->motions;
}

wf_events *wf_world_events(wf_world *world) { return &world->events; }

void wf_world_raise(wf_world *world, wf_event event) {
    if (event.name) event.name = wf_intern(world->names, event.name);
    if (event.value.kind == WF_STRING)
        event.value.string = wf_intern(world->names, event.value.string);
    WF_PUSH(&world->events, event);
}

void wf_entities_hash(const wf_entities *entities, wf_hash *hash) {
    wf_hash_add(hash, entities->count);
    WF_EACH (entity, entities) wf_hash_handle(hash, *entity);
}
