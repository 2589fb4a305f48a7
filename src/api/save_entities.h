// A save knows an entity by its name. This carries the names of the entities in game variables
// over the time when their level is closed.
#pragma once

#include "api/screen.h"
#include "base/json_writer.h"
#include "model/json.h"
#include "model/variable.h"

typedef struct wf_simulation wf_simulation;

// {0} is empty.
typedef struct wf_entity_names {
    wf_map known; // By the variable's name and the handle.
    wf_arena arena;
    uint32_t stand_ins; // How many have been made.
} wf_entity_names;

// These two change a collection in place. The first turns handles into names, or the null entity.
void wf_entities_to_names(wf_simulation *sim, const wf_variable *variable, wf_value *value);
void wf_names_to_entities(wf_simulation *sim, const wf_variable *variable, wf_value *value);
void wf_entity_names_forget(wf_simulation *sim, const wf_variable *variable); // For a new game.

void wf_saves_before_closing(wf_simulation *sim, const wf_screen *screen);
void wf_saves_after_opening(wf_simulation *sim, const wf_screen *screen);
// A variable that held one of `before` now holds the one beside it in `after`.
void wf_saves_after_travel(wf_simulation *sim, const wf_entities *before, const wf_entities *after);

// For a save of the whole game, which has the handles. Read them once the variables are restored.
void wf_entity_names_write(wf_simulation *sim, wf_json_writer *writer);
void wf_entity_names_read(wf_simulation *sim, const cJSON *json);
void wf_entity_names_free(wf_entity_names *names);
