// Reading each level's scripts and variables. The linker does so too, but needs a simulation to
// load them into, and leaves out what has faults.
#include "base/packages.h"
#include "editor/mention_search.h"
#include "model/json.h"

wf_site wf_search_site(const wf_search *s, const wf_document *document) {
    return (wf_site){s->desc->documents->report, document, NULL};
}

const wf_document *wf_search_open(const wf_search *s, const char *path) {
    return path ? wf_documents_open(s->desc->documents, path, NULL, NULL) : NULL;
}

wf_excerpt wf_variables_in(const wf_document *document, const cJSON *holder) {
    const cJSON *array = wf_json_member(holder, "variables");
    return (wf_excerpt){document, cJSON_IsArray(array) ? array : NULL};
}

const cJSON *wf_search_game_member(const wf_search *s, const char *key) {
    const wf_document *game = s->game_array.document;
    const cJSON *member = game ? wf_json_member(game->root, key) : NULL;
    return cJSON_IsObject(member) ? member : NULL;
}

wf_excerpt wf_variables_of_script(const wf_script *script) {
    return wf_variables_in(wf_script_site(script)->document, wf_script_json(script));
}

wf_excerpt wf_settings_of_script(const wf_script *script) {
    const cJSON *array = wf_json_member(wf_json_member(wf_script_json(script), "node"), "settings");
    return (wf_excerpt){wf_script_site(script)->document, cJSON_IsArray(array) ? array : NULL};
}

const cJSON *wf_state_name_in(const wf_search *s, const cJSON *node) {
    const wf_node_type *type = wf_map_get(s->desc->node_types, "state");
    const cJSON *name = wf_json_member(wf_json_member(node, "settings"), "name");
    bool is_state = type->built_in && wf_equal(wf_json_text(node, "type"), "state");
    return is_state && cJSON_IsString(name) ? name : NULL;
}

static void declare_variables(wf_search *s, wf_script_owner *to, const wf_script *script) {
    wf_searched_level *level = s->level;
    WF_EACH (entry, &wf_script_variables(script)->entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_SCRIPT) continue;
        wf_map_set(&to->variables, variable->name, variable);
        // Where declarations differ, a value that may be an entity's name is taken for one.
        if (wf_type_contains(variable->type, WF_ENTITY) ||
            !wf_map_get(&level->all_variables, variable->name))
            wf_map_set(&level->all_variables, variable->name, variable);
        wf_owned_variables *owned = wf_map_get(&level->owned, variable->name);
        if (!owned) owned = WF_NEW(s->arena, wf_owned_variables, 1);
        WF_PUSH_IN(s->arena, owned,
                   (wf_owned_variable){to->blueprint, wf_variables_of_script(script)});
        wf_map_set(&level->owned, variable->name, owned);
    }
}

static void add_script(wf_search *s, wf_script_owner *to, wf_script *script) {
    if (!script) return;
    WF_PUSH_IN(s->arena, &to->scripts, script);
    wf_map_set(&s->used_graphs, wf_script_site(script)->document->path, script);
    declare_variables(s, to, script);
    wf_json_items spawned = wf_script_mentions(script, s->desc->node_types, WF_NAME_TEMPLATE);
    WF_EACH (name, &spawned) {
        wf_blueprint *template =
            wf_level_template(s->level->level, to->blueprint, (*name)->valuestring, NULL);
        if (template) wf_level_check_spawn(s->level->level, to->blueprint, template);
    }
}

void wf_search_add_called(wf_search *s, wf_script_owner *to, const char *path) {
    wf_site site =
        wf_search_site(s, wf_map_get(&to->called, path) ? NULL : wf_search_open(s, path));
    wf_script *script = site.document ? wf_script_read_called(&site, s->arena) : NULL;
    if (script) wf_map_set(&to->called, path, script);
    add_script(s, to, script);
}

void wf_search_add_all_called(wf_search *s, wf_script_owner *to) {
    for (int i = 0; i < to->scripts.count; i++) {
        const char *from = wf_script_site(to->scripts.items[i])->document->path;
        wf_json_items paths =
            wf_script_mentions(to->scripts.items[i], s->desc->node_types, WF_NAME_GRAPH);
        WF_EACH (path, &paths)
            wf_search_add_called(s, to, wf_written_path(s->arena, from, (*path)->valuestring));
        wf_strings files = wf_script_graph_nodes(to->scripts.items[i], s->desc->node_types);
        WF_EACH (file, &files) wf_search_add_called(s, to, *file);
    }
}

wf_script_owner *wf_search_new_owner(const wf_search *s, const wf_blueprint *blueprint) {
    wf_script_owner *made = WF_NEW(s->arena, wf_script_owner, 1);
    *made = (wf_script_owner){blueprint, .variables.arena = s->arena, .called.arena = s->arena};
    return made;
}

static const wf_script_owner *owner_of(wf_search *s, wf_blueprint *blueprint) {
    if (blueprint->scripting) return blueprint->scripting;
    wf_script_owner *made = blueprint->scripting = wf_search_new_owner(s, blueprint);
    WF_PUSH_IN(s->arena, &s->level->owners, made);
    if (blueprint->base)
        WF_EACH (entry, &owner_of(s, blueprint->base)->variables.entries)
            wf_map_set(&made->variables, entry->key, entry->value);
    WF_EACH (script, &blueprint->scripts) {
        wf_site site = wf_search_site(s, script->document);
        add_script(s, made, wf_script_read(&site, script->json, 0, s->desc->documents, s->arena));
    }
    wf_search_add_all_called(s, made);
    WF_EACH (child, &blueprint->children) owner_of(s, *child);
    return made;
}

void wf_search_add_level(wf_search *s, const char *path) {
    wf_level *level = wf_level_read(s->desc->world, s->desc->documents, path);
    if (!level) return;
    wf_searched_level *read = s->level = WF_NEW(s->arena, wf_searched_level, 1);
    read->level = level;
    read->variables.arena = read->all_variables.arena = read->owned.arena =
        read->outer_variables.arena = s->arena;
    wf_map_set(&s->levels, level->path, read);
    WF_EACH (array, &level->variables) {
        wf_site site = wf_search_site(s, array->document);
        wf_variables_read(&site, array->json, WF_SCOPE_LEVEL, s->arena, &read->variables);
    }
    WF_EACH (template, &level->templates) owner_of(s, *template);
    WF_EACH (entity, &level->entities) owner_of(s, *entity);
}

wf_searched_level *wf_search_level_at(const wf_search *s, const char *path) {
    const wf_document *document = wf_search_open(s, path);
    return document ? wf_map_get(&s->levels, document->path) : NULL;
}

static void add_screens_of(const wf_search *s, wf_searched_level *level, const wf_script *script) {
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, wf_json_member(wf_script_json(script), "nodes")) {
        const char *type = wf_json_text(node, "type"),
                   *path = wf_json_text(wf_json_member(node, "settings"), "level");
        if (!path || (!wf_equal(type, "push_screen") && !wf_equal(type, "replace_screen")))
            continue;
        wf_searched_level *screen = wf_search_level_at(
            s, wf_written_path(s->arena, wf_script_site(script)->document->path, path));
        if (screen &&
            (!screen->beneath.count || screen->beneath.items[screen->beneath.count - 1] != level))
            WF_PUSH_IN(s->arena, &screen->beneath, level);
    }
}

// A screen's own entities hide the variables of the levels beneath it.
static void add_missing(const wf_searched_level *screen, wf_map *to, const wf_map *from) {
    WF_EACH (entry, &from->entries)
        if (!wf_map_get(to, entry->key) && !wf_level_knows(screen->level, NULL, entry->key, NULL))
            wf_map_set(to, entry->key, entry->value);
}

static void add_names_beneath(wf_searched_level *screen, wf_searched_level *level) {
    if (level->is_asked) return;
    level->is_asked = true;
    add_missing(screen, &screen->outer_variables, &level->variables);
    add_missing(screen, &screen->all_variables, &level->all_variables);
    WF_EACH (lower, &level->beneath) add_names_beneath(screen, *lower);
}

void wf_search_stack_levels(const wf_search *s) {
    WF_EACH (entry, &s->levels.entries) {
        wf_searched_level *level = entry->value;
        WF_EACH (each, &level->owners)
            WF_EACH (script, &(*each)->scripts) add_screens_of(s, level, *script);
    }
    WF_EACH (entry, &s->levels.entries) {
        wf_searched_level *level = entry->value;
        WF_EACH (table, &s->tables.entries)
            wf_map_set(&level->outer_variables, table->key, table->value);
        add_names_beneath(level, level);
        WF_EACH (asked, &s->levels.entries) ((wf_searched_level *)asked->value)->is_asked = false;
    }
}
