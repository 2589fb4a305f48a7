// Reads a level: its scopes, then its templates, then its entities, then what their names mean.
#include <string.h>

#include "base/limits.h"
#include "base/packages.h"
#include "model/json.h"
#include "world/core/bounds.h"
#include "world/core/store.h"
#include "world/level/blueprint.h"

wf_spelling *wf_level_spelling(const wf_level *level, wf_spelling *spelling) {
    return wf_report_full(level->store->documents->report) ? NULL : spelling;
}

static wf_site site_of(const wf_level *level, const wf_document *document) {
    return (wf_site){.report = level->store->documents->report, .document = document};
}

// The type's zero if it is absent or at fault.
static wf_value read_setting(wf_level *level, const wf_site *site, const cJSON *settings,
                             const wf_field *field) {
    const cJSON *item = wf_json_member(settings, field->name);
    wf_value value;
    wf_error error;
    if (!item || !wf_json_value(site, item, field->type, &level->store->arena, &value))
        return wf_value_zero(field->type);
    if (wf_field_accepts(field, value, &error)) return value;
    wf_fault(site, item, "%s", error.text);
    return wf_value_zero(field->type);
}

static void read_settings(wf_level *level, const wf_document *document, bool is_own) {
    static const char *const keys[] = {"gravity", "background", "remember", "y_sort", NULL};
    static const wf_field gravity_field = {.name = "gravity",
                                           .type.kind = WF_VECTOR,
                                           .minimum = -WF_MAX_SPEED,
                                           .maximum = WF_MAX_SPEED};
    static const wf_field background_field = {.name = "background", .type.kind = WF_COLOR};
    static const wf_field remember_field = {.name = "remember", .type.kind = WF_BOOLEAN};
    static const wf_field y_sort_field = {.name = "y_sort", .type.kind = WF_BOOLEAN};
    wf_site site = site_of(level, document);
    const cJSON *settings = wf_json_object(&site, document->root, "settings");
    wf_json_check_keys(&site, settings, keys);
    wf_value gravity = read_setting(level, &site, settings, &gravity_field),
             background = read_setting(level, &site, settings, &background_field),
             remember = read_setting(level, &site, settings, &remember_field),
             y_sort = read_setting(level, &site, settings, &y_sort_field);
    if (!is_own) return;
    level->y_sort = y_sort.boolean;
    level->remember = remember.boolean;
    level->gravity = (wf_xy){gravity.parts[0], gravity.parts[1]};
    for (int i = 0; i < 4; i++) level->background[i] = background.parts[i];
    level->has_background = wf_json_member(settings, "background") != NULL;
}

static wf_blueprint *add_template(wf_level *level, const char *name, wf_excerpt source,
                                  const wf_include_scope *scope) {
    wf_level_store *store = level->store;
    wf_blueprint *template = wf_blueprint_new(&store->arena, source, scope);
    template->is_template = true;
    template->name = wf_intern(store->world->names, name);
    template->about = wf_arena_format(&store->arena, "template \"%s\"", name);
    WF_PUSH_IN(&store->arena, &level->templates, template);
    return template;
}

// A file's templates belong to its first use, and the level's own settings alone count.
static void list_file(wf_level *level, const wf_include_scope *scope) {
    wf_level_store *store = level->store;
    wf_level_file *file = scope->file;
    if (!file || file->listed) return;
    file->listed = true;
    read_settings(level, file->document, !scope->outer);

    wf_site site = site_of(level, file->document);
    const cJSON *templates = wf_json_object(&site, file->document->root, "templates"), *json = NULL;
    cJSON_ArrayForEach (json, templates) {
        if (!wf_json_expect_object(&site, json, "a template")) continue;
        wf_blueprint *template =
            add_template(level, json->string, (wf_excerpt){file->document, json}, scope);
        wf_map_set(&file->templates, template->name, template);
        if (!wf_map_get(&store->included_templates, template->name))
            wf_map_set(&store->included_templates, template->name, template);
    }
}

static void list_game_templates(wf_level *level) {
    static const char folder[] = "templates", suffix[] = ".json";
    wf_level_store *store = level->store;
    store->broken_templates.arena = &store->arena;
    wf_strings paths = wf_documents_in(store->documents, folder, &store->arena);
    WF_EACH (path, &paths) {
        const char *own = *path + wf_package_length(*path);
        if (own != *path && wf_strings_find(&paths, own) >= 0) continue; // The game's own wins.
        const wf_document *document = wf_documents_open(store->documents, *path, NULL, NULL);
        const char *file = strrchr(*path, '/') + 1;
        const char *name = wf_arena_slice(&store->arena, file, strlen(file) - strlen(suffix));
        if (!document) {
            wf_map_set(&store->broken_templates, name, name);
            continue;
        }
        const wf_blueprint *other = wf_map_get(&store->game_templates, name);
        wf_site site = site_of(level, document);
        if (other && wf_package_length(other->source.document->path) && own != *path)
            wf_fault(&site, NULL, "template \"%s\" is also declared in %s; rename one of them",
                     name, other->source.document->path);
        wf_blueprint *template =
            add_template(level, name, (wf_excerpt){document, document->root}, &store->game_scope);
        wf_map_set(&store->game_templates, template->name, template);
    }
}

static wf_blueprint *find_template(const wf_map *templates, const char *name,
                                   wf_spelling *spelling) {
    if (spelling)
        WF_EACH (entry, &templates->entries) wf_spelling_offer(spelling, entry->key);
    return wf_map_get(templates, name);
}

static wf_blueprint *search_templates(const wf_level_store *store, const wf_include_scope *scope,
                                      const char *name, wf_spelling *spelling) {
    wf_blueprint *found = NULL;
    for (const wf_include_scope *at = scope; at && at->file && !found; at = at->outer)
        found = find_template(&at->file->templates, name, spelling);
    if (!found) found = find_template(&store->game_templates, name, spelling);
    if (!found && scope != &store->game_scope)
        found = find_template(&store->included_templates, name, spelling);
    return found;
}

wf_blueprint *wf_include_scope_template(const wf_level *level, const wf_include_scope *scope,
                                        const char *name, wf_spelling *spelling) {
    if (!scope) scope = level->store->scopes.items[0];
    wf_blueprint *found = search_templates(level->store, scope, name, NULL);
    if (!found && spelling) search_templates(level->store, scope, name, spelling);
    return found;
}

wf_blueprint *wf_level_template(const wf_level *level, const wf_blueprint *from, const char *name,
                                wf_spelling *spelling) {
    const wf_include_scope *scope = from && from->in_level_file ? from->makeup->scope : NULL;
    return wf_include_scope_template(level, scope, name, spelling);
}

static void name_entity(wf_level *level, wf_blueprint *entity) {
    wf_level_store *store = level->store;
    wf_arena *arena = &store->entity_arena;
    wf_site site = site_of(level, entity->source.document);
    const char *name = wf_json_string(&site, entity->source.json, "name");
    entity->about = "unnamed entity";
    if (!name || !*name) return;
    entity->name = wf_arena_format(arena, "%s%s", entity->makeup->scope->prefix, name);
    entity->about = wf_arena_format(arena, "entity \"%s\"", entity->name);

    wf_named *named = wf_map_get(&store->named, entity->name);
    if (named) {
        wf_excerpt other = named->blueprint->source;
        wf_position first = wf_document_position(other.document, other.json);
        wf_fault(&site, wf_json_member(entity->source.json, "name"),
                 "duplicate name: the entity at %s:%d is also named \"%s\"; %s", first.file,
                 first.line, entity->name,
                 named->scope == entity->makeup->scope ? "rename one"
                                                       : "give each include its own \"prefix\"");
        return;
    }
    named = WF_NEW(arena, wf_named, 1);
    *named = (wf_named){.scope = entity->makeup->scope, .blueprint = entity};
    wf_map_set(&store->named, entity->name, named);
}

static bool read_entities(wf_level *level, const wf_include_scope *scope, wf_excerpt array,
                          int *total) {
    wf_arena *arena = &level->store->entity_arena;
    wf_site site = site_of(level, array.document);
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, array.json) {
        if (!wf_json_expect_object(&site, json, "an entity")) continue;
        wf_blueprint *entity = wf_blueprint_new(arena, (wf_excerpt){site.document, json}, scope);
        name_entity(level, entity);
        wf_blueprint_read(level, entity, arena);
        *total += entity->makeup->size;
        if (*total > WF_MAX_ENTITIES) {
            wf_fault(&site, json, "too many entities: the limit is 1000000, children counted");
            return false;
        }
        WF_PUSH(&level->entities, entity);
    }
    return true;
}

static void find_parent(wf_level *level, wf_blueprint *entity) {
    wf_makeup *makeup = entity->makeup;
    const wf_named *named =
        wf_include_scope_find(makeup->scope, &level->store->named, makeup->parent_name);
    if (named) {
        makeup->parent = named->blueprint;
        return;
    }
    wf_spelling spelling = {.wanted = makeup->parent_name};
    wf_level_offer_entities(level, makeup->scope, &spelling);
    wf_site site = wf_blueprint_site(level, entity);
    wf_fault(&site, wf_json_member(entity->source.json, "parent"), "unknown parent \"%s\"%s",
             makeup->parent_name, wf_spelling_hint(&spelling));
}

static void place_entities(wf_level *level) {
    int total = 0;
    WF_EACH (scope, &level->store->scopes) {
        const wf_level_file *file = (*scope)->file;
        if (file &&
            !read_entities(level, *scope, (wf_excerpt){file->document, file->entities}, &total))
            return;
    }
    // A map that is itself an object of a map gives no entities, so this always ends.
    for (int i = 0, placed = level->entities.count; i < placed; i++) {
        const wf_blueprint *owner = level->entities.items[i];
        level->store->world->map_importer->take_background(level, owner);
        const wf_document *objects = level->store->world->map_importer->draft_objects(level, owner);
        if (objects && !read_entities(level, owner->makeup->scope,
                                      (wf_excerpt){objects, objects->root}, &total))
            return;
    }
    WF_EACH (entity, &level->entities)
        if ((*entity)->makeup->parent_name) find_parent(level, *entity);
    wf_blueprints_check_parents(level, &level->entities);
    wf_level_check_references(level);
}

static wf_level *read_level(const wf_world *world, wf_documents *documents, const char *path,
                            bool with_entities) {
    const wf_document *document = path ? wf_documents_open(documents, path, NULL, NULL) : NULL;
    if (path && !document) return NULL;
    wf_level *level = wf_allocate(sizeof *level);
    wf_level_store *store = wf_allocate(sizeof *store);
    *level = (wf_level){.path = document ? document->path : NULL, .store = store};
    *store = (wf_level_store){.world = world, .documents = documents, .game_scope.prefix = ""};
    store->files.arena = store->game_templates.arena = &store->arena;
    store->included_templates.arena = &store->arena;

    if (!wf_level_read_scopes(level, document)) return level;
    WF_EACH (scope, &store->scopes) list_file(level, *scope);
    list_game_templates(level);
    WF_EACH (template, &level->templates) wf_blueprint_read(level, *template, &store->arena);
    if (with_entities) place_entities(level);
    return level;
}

wf_level *wf_level_read(const wf_world *world, wf_documents *documents, const char *path) {
    return read_level(world, documents, path, true);
}

wf_level *wf_level_read_templates(const wf_world *world, wf_documents *documents,
                                  const char *path) {
    return read_level(world, documents, path, false);
}

int wf_blueprint_size(const wf_blueprint *blueprint) { return blueprint->makeup->size; }

int wf_blueprint_include(const wf_level *level, const wf_blueprint *blueprint) {
    const wf_include_scope *own = blueprint->makeup->scope;
    if (!own->outer) return 0;
    int number = 0;
    for (int next = 1; next <= own->first; next = level->store->scopes.items[next]->last + 1)
        number++;
    return number;
}

static void drop_entities(wf_level *level) {
    wf_level_store *store = level->store;
    store->has_dropped_entities = true;
    WF_EACH (template, &level->templates) {
        (*template)->makeup->users = (wf_blueprints){0};
        (*template)->makeup->last_plain_use = NULL;
    }
    WF_FREE(&level->entities);
    WF_FREE(&store->chain);
    WF_FREE(&store->work);
    wf_map_free(&store->named);
    wf_map_free(&store->missing_files);
    wf_map_free(&store->checked_maps);
    wf_arena_free(&store->entity_arena);
}

void wf_level_drop_entities(wf_level *level) {
    if (!level->remember && !level->store->has_travellers) drop_entities(level);
}

void wf_level_free(wf_level *level) {
    if (!level) return;
    WF_EACH (home, &level->homes) wf_level_free(*home);
    drop_entities(level);
    wf_arena_free(&level->store->arena);
    wf_free(level->store);
    wf_free(level);
}
