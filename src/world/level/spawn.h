// Making entities. Each is complete and can be found at once; its `spawn` event is raised.
#pragma once

#include "world/level/level.h"

extern const wf_component wf_spawner_component;

// How the engine gives an entity its scripts and variables. It is called for each new entity once
// its whole level or template is in place. A clone has an `original` and no blueprint.
typedef void wf_spawn_observer(void *user, wf_entity entity, wf_blueprint *blueprint,
                               wf_entity original);
void wf_world_observe_spawns(wf_world *world, wf_spawn_observer *observer, void *user);

// Sets the gravity and spawns the level's entities. The level outlives them, and is where
// components such as `spawner` find their templates.
bool wf_world_spawn_level(wf_world *world, wf_level *level, wf_error *error);
// Later spawns take their templates from this one. The level before must still outlive the world's
// entities.
void wf_world_replace_level(wf_world *world, wf_level *level);
// The template that a name means to an entity of the current level, which may be null.
wf_blueprint *wf_world_template(const wf_world *world, wf_entity from, const char *name,
                                wf_error *error);

typedef struct wf_spawn_desc {
    wf_blueprint *template; // NULL: a bare entity.
    const char *name;       // Optional. Refused if a living entity has it.
    wf_entity initiator;    // Of `spawn`. The new entity resolves names in the same include.
    wf_entity parent;
    const wf_xy *position;        // In the world. NULL: the template's.
    const double *angle;          // Likewise.
    const wf_override *overrides; // Components added or changed before any starts, each once.
    int override_count;
} wf_spawn_desc;

// Null on failure, such as the limit on entities.
wf_entity wf_world_spawn(wf_world *world, const wf_spawn_desc *desc, wf_error *error);
// Copies an entity as it is now, with its children, but not its name.
wf_entity wf_world_clone(wf_world *world, wf_entity original, wf_entity initiator, wf_error *error);

// Reports an error that no script is there to receive.
void wf_entity_complain(const wf_world *world, wf_entity entity, const char *what,
                        const wf_error *why);
