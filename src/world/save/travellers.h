// Entities that go along to the next level: those whose blueprint `travels`, with all that is
// attached to them. They go as JSON of the same kind as a whole world's.
//
//   old world:  wf_travellers_number, wf_travellers_write
//   new level:  wf_level_read, wf_level_add_guests, compile, then spawn or read its world
//   new world:  wf_travellers_read
//
// A world that is remembered keeps its travellers while it waits. They hold the places of those who
// come back, so that every handle which meant one means it again.
#pragma once

#include "world/save/save.h"

bool wf_world_has_travellers(wf_world *world);
// Numbers them and their motions, in `numbers` that are for this alone. Gives how many there are.
int wf_travellers_number(wf_save_numbers *numbers, wf_world *world);
// What they know of entities that stay behind becomes stale, and so does a parent that stays.
void wf_travellers_write(wf_world *world, const wf_save_numbers *numbers, wf_json_writer *writer);

// Reads the other levels that JSON from wf_travellers_write or wf_world_write draws on, into
// `level->homes`, and lists the placed entities and templates that it needs of them in
// `level->guests`. The documents must be open. It may be called again, and then only appends.
// The engine declares each home's templates and each guest, and compiles a blueprint against the
// names of its own `level`. A home that is gone is passed over, and reading then notes the loss.
void wf_level_add_guests(wf_level *level, const cJSON *json);

typedef struct wf_arrival_desc {
    const wf_site *site;
    const cJSON *json;
    wf_save_numbers *numbers; // Empty. It gets their numbers.
    // The world was remembered, so the travellers in it are those that left, and they all go.
    bool is_return;
    // Told of each entity that goes, while it is still whole, to drop its scripts, variables, runs
    // and events. If it `is_replaced`, its handle comes back to the spawn observer as a
    // traveller's.
    void (*displace)(void *user, wf_entity entity, bool is_replaced);
    void *user;
} wf_arrival_desc;

// Between steps, into a world whose level has the guests. A traveller takes the place and the
// handle of the entity that has its name, or that was placed from its own blueprint; so does each
// child of its template. What else was attached to that entity stays attached. None gets `spawn`,
// and none that goes gets `destroy`. Call it with no travellers too, on a return. False as
// wf_world_read.
bool wf_travellers_read(wf_world *world, const wf_arrival_desc *desc);
