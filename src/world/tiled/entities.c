// The maps that a level names: checking them, and adding their objects to its entities.
#include "base/files.h"
#include "model/json.h"
#include "world/core/store.h"
#include "world/tiled/drafts.h"

static bool check_images(const wf_documents *documents, const wf_site *site,
                         const wf_tiled_map *map) {
    bool found = true;
    WF_EACH (image, &map->images) {
        wf_error error;
        if (!(*image)->path || wf_file_check(documents->root, (*image)->path, &error)) continue;
        // A run that draws nothing can do without a picture.
        wf_report_add(site->report, documents->inspect ? WF_ERROR : WF_WARNING, (*image)->position,
                      site->about, "cannot load the image: %s", error.text);
        found = false;
    }
    return found;
}

static const wf_tiled_map *map_of(const wf_level *level, const char *path, wf_tiled_fault *fault) {
    const wf_level_store *store = level->store;
    return wf_tiled_get(wf_world_maps(store->world), store->documents->root, path, fault);
}

static bool check_map(wf_level *level, const wf_site *site, const cJSON *item, const char *path) {
    wf_tiled_fault fault;
    const wf_tiled_map *map = map_of(level, path, &fault);
    if (!map) {
        wf_report_add(site->report, WF_ERROR,
                      fault.position.line ? fault.position
                                          : wf_document_position(site->document, item),
                      site->about, "%s", fault.error.text);
        return false;
    }
    if (wf_map_get(&level->store->checked_maps, map->path)) return false;
    wf_map_set(&level->store->checked_maps, map->path, map);
    if (map->warning)
        wf_report_add(site->report, WF_WARNING, map->warning_position, site->about, "%s",
                      map->warning);
    return check_images(level->store->documents, site, map);
}

void wf_drafting_at(wf_drafting *drafting, wf_position place) { WF_PUSH(&drafting->places, place); }

static void locate(cJSON *item, int place) {
    item->valueint = place;
    for (cJSON *part = item->child; part; part = part->next) locate(part, place);
}

cJSON *wf_draft_put(wf_drafting *drafting, cJSON *object, const char *key, cJSON *item) {
    locate(item, drafting->places.count - 1);
    if (!key) {
        cJSON_AddItemToArray(object, item);
        return item;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, item);
    return item;
}

cJSON *wf_draft_section(wf_drafting *drafting, cJSON *object, const char *key) {
    cJSON *section = cJSON_GetObjectItemCaseSensitive(object, key);
    return section ? section : wf_draft_put(drafting, object, key, cJSON_CreateObject());
}

void wf_draft_field(wf_drafting *drafting, const wf_draft *draft, const char *component,
                    const char *field, cJSON *item) {
    cJSON *components = wf_draft_section(drafting, draft->json, "components");
    wf_draft_put(drafting, wf_draft_section(drafting, components, component), field, item);
}

static const char *id_key(wf_drafting *drafting, int id) {
    return wf_arena_format(&drafting->scratch, "%d", id);
}

static const wf_named *bearer_of(wf_drafting *drafting, const char *name) {
    const char *prefix = drafting->owner->makeup->scope->prefix;
    return wf_map_get(&drafting->level->store->named,
                      wf_arena_format(&drafting->scratch, "%s%s", prefix, name));
}

// Such as "coin#12". Old maps have no ids, and a level may place one map twice.
static const char *numbered_name(wf_drafting *drafting, const wf_draft *draft) {
    const wf_tiled_object *object = draft->object;
    const char *stem = *object->name     ? object->name
                       : draft->template ? draft->template->name
                                         : "object";
    bool has_id = wf_map_get(&drafting->by_id, id_key(drafting, object->id)) == draft;
    const char *first = wf_arena_format(&drafting->scratch, has_id ? "%s#%d" : "%s##%d", stem,
                                        has_id ? object->id : object->index + 1);
    const char *name = first;
    for (int copy = 2; bearer_of(drafting, name); copy++)
        name = wf_arena_format(&drafting->scratch, "%s#%d", first, copy);
    return name;
}

const char *wf_drafting_link(wf_drafting *drafting, int id) {
    wf_draft *draft = wf_map_get(&drafting->by_id, id_key(drafting, id));
    if (!draft) return NULL;
    draft->is_linked = true;
    if (!draft->name) draft->name = numbered_name(drafting, draft);
    return draft->name;
}

static void list_objects(wf_drafting *drafting) {
    const wf_tiled_map *map = drafting->map;
    drafting->drafts = WF_NEW(&drafting->scratch, wf_draft, map->object_count);
    WF_EACH (layer, &map->layers)
        WF_EACH (object, &(*layer)->objects) {
            wf_draft *draft = &drafting->drafts[object->index];
            *draft = (wf_draft){.object = object, .layer = *layer};
            draft->template =
                wf_include_scope_template(drafting->level, drafting->owner->makeup->scope,
                                          wf_tiled_object_class(map, object), NULL);
            if (object->id) wf_map_set(&drafting->by_id, id_key(drafting, object->id), draft);
        }
}

// Copying an object in Tiled copies its name, so one that is repeated is no fault. A plain object
// keeps its name only if nothing else has it.
static void name_drafts(wf_drafting *drafting) {
    static const wf_draft several;
    wf_map bearers = {.arena = &drafting->scratch};
    wf_draft *first = drafting->drafts, *end = first + drafting->map->object_count;
    for (const wf_draft *draft = first; draft < end; draft++) {
        const wf_draft *other = wf_map_get(&bearers, draft->object->name);
        bool is_taken = other && other->template;
        if (draft->template || !is_taken)
            wf_map_set(&bearers, draft->object->name, is_taken ? &several : draft);
    }
    for (wf_draft *draft = first; draft < end; draft++) {
        const char *name = draft->object->name;
        const wf_named *named = *name ? bearer_of(drafting, name) : NULL;
        bool yields = named && (!draft->template || named->blueprint->source.document->places);
        if (*name && wf_map_get(&bearers, name) == draft && !yields)
            draft->name = name;
        else if (*name && draft->template)
            draft->name = numbered_name(drafting, draft);
    }
}

static void write_draft(wf_drafting *drafting, wf_draft *draft, cJSON *entities) {
    wf_drafting_at(drafting, draft->object->position);
    draft->json = wf_draft_put(drafting, entities, NULL, cJSON_CreateObject());
    draft->json->valuedouble = draft->object->id;
    wf_draft_shape(drafting, draft);
    if (!draft->template) return;
    wf_draft_put(drafting, draft->json, "template", cJSON_CreateString(draft->template->name));
    wf_draft_properties(drafting, draft);
}

static const wf_document *write_document(wf_drafting *drafting) {
    wf_document *document = wf_allocate(sizeof *document);
    *document = (wf_document){.path = drafting->map->path, .root = cJSON_CreateArray()};
    WF_PUSH(&drafting->level->store->documents->drafted, document);
    wf_drafting_at(drafting, (wf_position){document->path, 1, 1});
    wf_draft *first = drafting->drafts, *end = first + drafting->map->object_count;
    for (wf_draft *draft = first; draft < end; draft++)
        if (draft->template) write_draft(drafting, draft, document->root);
    for (wf_draft *draft = first; draft < end; draft++) {
        if (draft->is_linked && !draft->json) write_draft(drafting, draft, document->root);
        if (!draft->json || !draft->name) continue;
        wf_drafting_at(drafting, draft->object->position);
        wf_draft_put(drafting, draft->json, "name", cJSON_CreateString(draft->name));
    }
    document->places = drafting->places.items;
    return document;
}

static wf_transform own_transform(const wf_blueprint *entity) {
    const wf_transform *own = wf_blueprint_data(entity, &wf_transform_component);
    return own ? *own : (wf_transform){.scale_x = 1, .scale_y = 1};
}

// As the level's spawning does it: by those includes that the parent, if any, is not in.
static void shift(wf_transform *at, const wf_include_scope *scope, const wf_blueprint *parent,
                  double sign) {
    for (; scope->outer && !(parent && wf_include_scope_contains(scope, parent->makeup->scope));
         scope = scope->outer) {
        at->x += sign * scope->offset.x;
        at->y += sign * scope->offset.y;
    }
}

// Parents are not yet checked, so a cycle of them is cut short here and reported later.
static wf_transform world_transform(const wf_level *level, const wf_blueprint *entity, int depth) {
    const wf_makeup *makeup = entity->makeup;
    const wf_named *parent =
        makeup->parent_name && depth < WF_MAX_TEMPLATE_DEPTH
            ? wf_include_scope_find(makeup->scope, &level->store->named, makeup->parent_name)
            : NULL;
    wf_transform at = own_transform(entity);
    shift(&at, makeup->scope, parent ? parent->blueprint : NULL, 1);
    if (!parent) return at;
    wf_transform frame = world_transform(level, parent->blueprint, depth + 1);
    return wf_transform_compose(&frame, &at);
}

static void take_map_background(wf_level *level, const wf_blueprint *entity) {
    const wf_tilemap *tilemap = wf_blueprint_data(entity, &wf_tilemap_component);
    if (level->has_background || !tilemap || !tilemap->visible || !*tilemap->file) return;
    wf_tiled_fault reported;
    const wf_tiled_map *map = map_of(level, tilemap->file, &reported);
    level->has_background = map && map->background.kind == WF_COLOR;
    for (int i = 0; level->has_background && i < 4; i++)
        level->background[i] = map->background.parts[i];
}

static const wf_document *draft_objects(wf_level *level, const wf_blueprint *entity) {
    const wf_tilemap *tilemap = wf_blueprint_data(entity, &wf_tilemap_component);
    if (!tilemap || !tilemap->objects || !*tilemap->file) return NULL;
    wf_tiled_fault reported;
    wf_drafting drafting = {.level = level,
                            .owner = entity,
                            .tilemap = tilemap,
                            .map = map_of(level, tilemap->file, &reported),
                            .transform = world_transform(level, entity, 0)};
    if (!drafting.map || !drafting.map->object_count) return NULL;
    drafting.by_id.arena = drafting.variables.arena = &drafting.scratch;
    shift(&drafting.transform, entity->makeup->scope, NULL, -1);
    list_objects(&drafting);
    name_drafts(&drafting);
    const wf_document *document = write_document(&drafting);
    wf_arena_free(&drafting.scratch);
    return document;
}

const wf_map_importer wf_tiled_importer = {check_map, take_map_background, draft_objects};
