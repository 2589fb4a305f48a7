// Writing a map's objects as the JSON of entities, for a level to read as it reads its own. Each
// item has its place in the map's files. Private to the world.
#pragma once

#include "world/level/blueprint.h"
#include "world/tiled/tilemap.h"

typedef struct wf_draft {
    const wf_tiled_object *object;
    const wf_tiled_layer *layer;
    wf_blueprint *template; // NULL for a plain object.
    const char *name;
    bool is_linked;
    cJSON *json; // NULL unless it becomes an entity.
} wf_draft;

// For one entity's map.
typedef struct wf_drafting {
    wf_level *level;
    const wf_blueprint *owner;
    const wf_tilemap *tilemap;
    const wf_tiled_map *map;
    wf_transform transform; // Of the map, in the owner's scope.
    wf_arena scratch;
    wf_draft *drafts; // By object.
    wf_map by_id;
    wf_map variables; // Of each template: the type of each Controller variable, by name.
    WF_ARRAY(wf_position) places;
} wf_drafting;

// entities.c

// These put the item at the place that wf_drafting_at last gave. `key` replaces a member.
void wf_drafting_at(wf_drafting *drafting, wf_position place);
cJSON *wf_draft_put(wf_drafting *drafting, cJSON *object, const char *key, cJSON *item);
cJSON *wf_draft_section(wf_drafting *drafting, cJSON *object, const char *key); // Made if absent.
void wf_draft_field(wf_drafting *drafting, const wf_draft *draft, const char *component,
                    const char *field, cJSON *item);
// The name of the object with this id, which then becomes an entity. NULL if there is none.
const char *wf_drafting_link(wf_drafting *drafting, int id);

// drafts_shape.c
void wf_draft_shape(wf_drafting *drafting, const wf_draft *draft);

// drafts_values.c
cJSON *wf_draft_color(wf_drafting *drafting, const double color[4]);
void wf_draft_properties(wf_drafting *drafting, const wf_draft *draft);
