#include "editor/mentions.h"

#include <string.h>

#include "base/packages.h"
#include "model/json.h"
#include "model/records.h"
#include "model/table.h"

// A blueprint's own scripts, and the graphs that they call. It is that blueprint's `scripting`.
typedef struct owner {
    const wf_blueprint *blueprint; // NULL for a graph file that nothing uses.
    WF_ARRAY(wf_script *) scripts;
    wf_map variables; // Controller and Object, with its template's.
    wf_map called;    // Of wf_script, by the path as it is written.
} owner;

typedef struct owned_variable {
    const wf_blueprint *owner;
    wf_excerpt array; // The "variables" that declare it.
} owned_variable;

typedef WF_ARRAY(owned_variable) owned_variables;

typedef struct read_level {
    wf_level *level;
    wf_map variables, all_variables; // As in wf_catalogue.
    wf_map owned;                    // Of owned_variables, by name.
    WF_ARRAY(owner *) owners;
} read_level;

typedef struct search {
    const wf_mentions_desc *desc;
    wf_arena *arena;
    wf_excerpt game_array;
    wf_map game_variables, tables, used_graphs;
    wf_map levels; // Of read_level, by path.
    wf_resolved_mentions found;
    // Where it is.
    read_level *level;
    const owner *owner;
    const wf_script *script;
} search;

static wf_site site_in(const search *s, const wf_document *document) {
    return (wf_site){s->desc->documents->report, document, NULL};
}

static const wf_document *open_document(const search *s, const char *path) {
    return path ? wf_documents_open(s->desc->documents, path, NULL, NULL) : NULL;
}

static wf_excerpt variables_in(const wf_document *document, const cJSON *holder) {
    const cJSON *array = wf_json_member(holder, "variables");
    return (wf_excerpt){document, cJSON_IsArray(array) ? array : NULL};
}

// An object of game.json, or NULL.
static const cJSON *game_member(const search *s, const char *key) {
    const wf_document *game = s->game_array.document;
    const cJSON *member = game ? wf_json_member(game->root, key) : NULL;
    return cJSON_IsObject(member) ? member : NULL;
}

static wf_excerpt variables_of_script(const wf_script *script) {
    return variables_in(wf_script_site(script)->document, wf_script_json(script));
}

// Of the node that it is. They are its variables too.
static wf_excerpt settings_of_script(const wf_script *script) {
    const cJSON *array = wf_json_member(wf_json_member(wf_script_json(script), "node"), "settings");
    return (wf_excerpt){wf_script_site(script)->document, cJSON_IsArray(array) ? array : NULL};
}

// The "name" of a `state` node, or NULL.
static const cJSON *state_name_in(const search *s, const cJSON *node) {
    const wf_node_type *type = wf_map_get(s->desc->node_types, "state");
    const cJSON *name = wf_json_member(wf_json_member(node, "settings"), "name");
    bool is_state = type->built_in && wf_equal(wf_json_text(node, "type"), "state");
    return is_state && cJSON_IsString(name) ? name : NULL;
}

static void declare_variables(search *s, owner *to, const wf_script *script) {
    read_level *level = s->level;
    WF_EACH (entry, &wf_script_variables(script)->entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_SCRIPT) continue;
        wf_map_set(&to->variables, variable->name, variable);
        // Where declarations differ, a value that may be an entity's name is taken for one.
        if (wf_type_contains(variable->type, WF_ENTITY) ||
            !wf_map_get(&level->all_variables, variable->name))
            wf_map_set(&level->all_variables, variable->name, variable);
        owned_variables *owned = wf_map_get(&level->owned, variable->name);
        if (!owned) owned = WF_NEW(s->arena, owned_variables, 1);
        WF_PUSH_IN(s->arena, owned, (owned_variable){to->blueprint, variables_of_script(script)});
        wf_map_set(&level->owned, variable->name, owned);
    }
}

static void add_script(search *s, owner *to, wf_script *script) {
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

static void add_called(search *s, owner *to, const char *path) {
    wf_site site = site_in(s, wf_map_get(&to->called, path) ? NULL : open_document(s, path));
    wf_script *script = site.document ? wf_script_read_called(&site, s->arena) : NULL;
    if (script) wf_map_set(&to->called, path, script);
    add_script(s, to, script);
}

static void add_all_called(search *s, owner *to) {
    for (int i = 0; i < to->scripts.count; i++) {
        const char *from = wf_script_site(to->scripts.items[i])->document->path;
        wf_json_items paths =
            wf_script_mentions(to->scripts.items[i], s->desc->node_types, WF_NAME_GRAPH);
        WF_EACH (path, &paths)
            add_called(s, to, wf_written_path(s->arena, from, (*path)->valuestring));
        wf_strings files = wf_script_graph_nodes(to->scripts.items[i], s->desc->node_types);
        WF_EACH (file, &files) add_called(s, to, *file);
    }
}

static owner *new_owner(const search *s, const wf_blueprint *blueprint) {
    owner *made = WF_NEW(s->arena, owner, 1);
    *made = (owner){blueprint, .variables.arena = s->arena, .called.arena = s->arena};
    return made;
}

static const owner *owner_of(search *s, wf_blueprint *blueprint) {
    if (blueprint->scripting) return blueprint->scripting;
    owner *made = blueprint->scripting = new_owner(s, blueprint);
    WF_PUSH_IN(s->arena, &s->level->owners, made);
    if (blueprint->base)
        WF_EACH (entry, &owner_of(s, blueprint->base)->variables.entries)
            wf_map_set(&made->variables, entry->key, entry->value);
    WF_EACH (script, &blueprint->scripts) {
        wf_site site = site_in(s, script->document);
        add_script(s, made, wf_script_read(&site, script->json, 0, s->desc->documents, s->arena));
    }
    add_all_called(s, made);
    WF_EACH (child, &blueprint->children) owner_of(s, *child);
    return made;
}

static void add_level(search *s, const char *path) {
    wf_level *level = wf_level_read(s->desc->world, s->desc->documents, path);
    if (!level) return;
    read_level *read = s->level = WF_NEW(s->arena, read_level, 1);
    read->level = level;
    read->variables.arena = read->all_variables.arena = read->owned.arena = s->arena;
    wf_map_set(&s->levels, level->path, read);
    WF_EACH (array, &level->variables) {
        wf_site site = site_in(s, array->document);
        wf_variables_read(&site, array->json, WF_SCOPE_LEVEL, s->arena, &read->variables);
    }
    WF_EACH (template, &level->templates) owner_of(s, *template);
    WF_EACH (entity, &level->entities) owner_of(s, *entity);
}

static read_level *level_at(const search *s, const char *path) {
    const wf_document *document = open_document(s, path);
    return document ? wf_map_get(&s->levels, document->path) : NULL;
}

// A map's objects are in no document that could be edited.
static bool is_editable(const wf_document *document) { return document && !document->places; }

static void add_declaration(const search *s, wf_resolved_mention *to, wf_excerpt declaration) {
    if (is_editable(declaration.document)) WF_PUSH_IN(s->arena, &to->declarations, declaration);
}

static void add_variables_in(const search *s, wf_resolved_mention *to, wf_excerpt array) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, array.json)
        if (wf_equal(wf_json_text(json, "name"), to->written.name))
            add_declaration(s, to, (wf_excerpt){array.document, json});
}

static void add_script_variables(const search *s, wf_resolved_mention *to,
                                 const wf_script *script) {
    add_variables_in(s, to, variables_of_script(script));
    add_variables_in(s, to, settings_of_script(script));
}

static void add_own_variables(const search *s, wf_resolved_mention *to, const owner *of) {
    WF_EACH (script, &of->scripts) {
        const wf_variable *variable = wf_map_get(wf_script_variables(*script), to->written.name);
        if (variable && variable->scope != WF_SCOPE_SCRIPT)
            add_variables_in(s, to, variables_of_script(*script));
    }
}

// An entity has its template's variables, and a template's scripts may find those of its entities.
// NULL stands for any entity.
static void add_variables_of(const search *s, wf_resolved_mention *to, const wf_blueprint *entity) {
    if (entity) add_own_variables(s, to, entity->scripting);
    if (entity && !entity->is_template) {
        if (entity->base) add_own_variables(s, to, entity->base->scripting);
        return;
    }
    const owned_variables *owned = wf_map_get(&s->level->owned, to->written.name);
    if (!owned) return;
    WF_EACH (each, owned)
        if (!entity || (each->owner && !each->owner->is_template && each->owner->base == entity))
            add_variables_in(s, to, each->array);
}

static void resolve_variable(const search *s, wf_resolved_mention *to) {
    switch (to->written.variable->scope) {
    case WF_SCOPE_SCRIPT: add_script_variables(s, to, s->script); break;
    case WF_SCOPE_DATA:
        add_declaration(s, to,
                        (wf_excerpt){s->game_array.document,
                                     wf_json_member(game_member(s, "data"), to->written.name)});
        break;
    case WF_SCOPE_GAME: add_variables_in(s, to, s->game_array); break;
    case WF_SCOPE_LEVEL:
        WF_EACH (array, &s->level->level->variables) add_variables_in(s, to, *array);
        break;
    default:
        if (s->owner->blueprint)
            add_variables_of(s, to, s->owner->blueprint);
        else
            add_own_variables(s, to, s->owner);
    }
}

static void resolve_entity(const search *s, wf_resolved_mention *to, const read_level *level,
                           const wf_blueprint *from) {
    if (wf_equal(to->written.name, "self")) return; // It is nobody's name.
    wf_mention_kind kind = to->written.kind;
    wf_blueprints found = {0};
    if (level && wf_level_resolve(level->level, from, kind, to->written.name, &found))
        to->means = WF_DECLARED_LINK;
    WF_EACH (entity, &found)
        if (to->means != WF_DECLARED_LINK && (kind != WF_MENTIONS_ENTITY_CHILD || (*entity)->owner))
            add_declaration(s, to, (*entity)->source);
    WF_FREE(&found);
}

static void add_states_in(const search *s, wf_resolved_mention *to, const wf_script *script) {
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, wf_json_member(wf_script_json(script), "nodes"))
        if (wf_equal(cJSON_GetStringValue(state_name_in(s, node)), to->written.name))
            add_declaration(s, to, (wf_excerpt){wf_script_site(script)->document, node});
}

// As with variables, a template stands for its entities too, and NULL for any entity.
static void add_states_of(const search *s, wf_resolved_mention *to, const wf_blueprint *entity) {
    WF_EACH (each, &s->level->owners) {
        const wf_blueprint *other = (*each)->blueprint;
        if (!entity || other == entity || (!entity->is_template && entity->base == other) ||
            (!other->is_template && other->base == entity))
            WF_EACH (script, &(*each)->scripts) add_states_in(s, to, *script);
    }
}

static void resolve_member_of(const search *s, wf_resolved_mention *to,
                              const wf_blueprint *entity) {
    if (to->written.kind == WF_MENTIONS_STATE)
        add_states_of(s, to, entity);
    else if (to->written.kind != WF_MENTIONS_ENTITY_CHILD)
        add_variables_of(s, to, entity);
    else if (entity)
        resolve_entity(s, to, s->level, entity);
    else
        WF_EACH (each, &s->level->owners)
            if ((*each)->blueprint->owner && wf_equal((*each)->blueprint->name, to->written.name))
                add_declaration(s, to, (*each)->blueprint->source);
}

static void resolve_member(const search *s, wf_resolved_mention *to) {
    const wf_level *level = s->level->level;
    const wf_blueprint *from = s->owner->blueprint;
    const char *within = to->written.within;
    wf_blueprints entities = {0};
    wf_blueprint *template = NULL;
    if (within && to->written.kind != WF_MENTIONS_TEMPLATE_VARIABLE)
        wf_level_resolve(level, from, WF_MENTIONS_ENTITY, within, &entities);
    else if (within && (template = wf_level_template(level, from, within, NULL)))
        WF_PUSH(&entities, template);
    WF_EACH (entity, &entities) resolve_member_of(s, to, *entity);
    to->is_guess = !entities.count;
    if (to->is_guess) resolve_member_of(s, to, NULL);
    WF_FREE(&entities);
}

static void resolve_state(const search *s, wf_resolved_mention *to) {
    to->means = WF_DECLARED_STATE;
    if (wf_equal(to->written.within, "self") &&
        wf_script_states(s->script, s->desc->node_types).count)
        add_states_in(s, to, s->script);
    else
        resolve_member(s, to);
}

static void resolve_field(const search *s, wf_resolved_mention *to) {
    const cJSON *fields = NULL;
    to->means = WF_DECLARED_FIELD;
    to->is_guess = !to->written.within;
    cJSON_ArrayForEach (fields, game_member(s, "records"))
        if (to->is_guess || wf_equal(fields->string, to->written.within))
            add_variables_in(s, to, (wf_excerpt){s->game_array.document, fields});
}

static void resolve(const search *s, wf_resolved_mention *to) {
    const wf_mention *written = &to->written;
    const wf_blueprint *from = s->owner->blueprint;
    switch (written->kind) {
    case WF_MENTIONS_VARIABLE: resolve_variable(s, to); break;
    case WF_MENTIONS_ENTITY_VARIABLE:
    case WF_MENTIONS_TEMPLATE_VARIABLE: resolve_member(s, to); break;
    case WF_MENTIONS_GRAPH_VARIABLE: {
        const wf_script *called = wf_map_get(&s->owner->called, written->within);
        if (called) add_script_variables(s, to, called);
        break;
    }
    case WF_MENTIONS_FIELD: resolve_field(s, to); break;
    case WF_MENTIONS_STATE: resolve_state(s, to); break;
    case WF_MENTIONS_TEMPLATE: {
        const wf_blueprint *template =
            wf_level_template(s->level->level, from, written->name, NULL);
        to->means = WF_DECLARED_TEMPLATE;
        if (template) add_declaration(s, to, template->source);
        break;
    }
    default:
        to->means = WF_DECLARED_ENTITY;
        if (written->kind == WF_MENTIONS_ENTITY_CHILD)
            resolve_member(s, to);
        else if (written->kind == WF_MENTIONS_LEVEL_ENTITY)
            resolve_entity(s, to, level_at(s, written->within), NULL);
        else
            resolve_entity(s, to, s->level, from);
    }
}

static bool is_wanted(const search *s, const wf_mention *mention) {
    bool wanted = !s->desc->endings.count;
    size_t length = strlen(mention->name);
    WF_EACH (ending, &s->desc->endings)
        wanted |= strlen(*ending) <= length &&
                  wf_equal(mention->name + length - strlen(*ending), *ending);
    return wanted && is_editable(mention->document);
}

static void add_mention(search *s, wf_resolved_mention mention) {
    if (!is_wanted(s, &mention.written)) return;
    resolve(s, &mention);
    for (const wf_blueprint *user = s->owner->blueprint; user; user = user->owner)
        mention.user = is_editable(user->source.document) ? user->source : (wf_excerpt){0};
    WF_PUSH_IN(s->arena, &s->found, mention);
}

static void on_mention(void *user, const wf_mention *mention) {
    add_mention(user, (wf_resolved_mention){.written = *mention});
}

// What a name means is found out afterwards, so the compiler is told that each one is good.
static bool knows_entity(void *user, const char *name, wf_spelling *spelling) {
    (void)user, (void)name, (void)spelling;
    return true;
}

static bool lacks(void *user, const char *entity, wf_name_kind kind, const char *name) {
    (void)user, (void)entity, (void)kind, (void)name;
    return false;
}

static bool knows(void *user, wf_name_kind kind, const char *name, wf_error *error) {
    (void)user, (void)kind, (void)name, (void)error;
    return true;
}

static const wf_map *variables_of(void *user, wf_name_kind kind, const char *name) {
    const search *s = user;
    if (kind == WF_NAME_TEMPLATE) {
        const wf_blueprint *template =
            wf_level_template(s->level->level, s->owner->blueprint, name, NULL);
        return template ? &((const owner *)template->scripting)->variables : NULL;
    }
    const wf_script *called = wf_map_get(&s->owner->called, name);
    return called ? wf_script_variables(called) : NULL;
}

static void search_script(search *s, wf_script *script) {
    s->script = script;
    wf_script_find_mentions(script, &(wf_catalogue){.node_types = s->desc->node_types,
                                                    .components = wf_world_schemas(s->desc->world),
                                                    .game_variables = &s->game_variables,
                                                    .data = &s->tables,
                                                    .records = s->desc->documents->records,
                                                    .level_variables = &s->level->variables,
                                                    .own_variables = &s->owner->variables,
                                                    .all_variables = &s->level->all_variables,
                                                    .user = s,
                                                    .knows_entity = knows_entity,
                                                    .may_find = knows_entity,
                                                    .lacks = lacks,
                                                    .knows = knows,
                                                    .variables_of = variables_of,
                                                    .on_mention = on_mention});
}

static void search_formula(search *s, const wf_document *document, const cJSON *json) {
    wf_site site = site_in(s, document);
    if (json)
        search_script(s, wf_script_read_formula(&site, json, wf_type_of(WF_ANY), "", s->arena));
}

// The value of a variable, where it is declared or set.
static void search_value(search *s, const wf_variable *variable, wf_excerpt value) {
    if (variable)
        wf_literal_find_mentions(value.document, value.json, variable->type, on_mention, s);
}

static void search_records(search *s) {
    const cJSON *fields = NULL, *json = NULL;
    const wf_document *game = s->game_array.document;
    cJSON_ArrayForEach (fields, game_member(s, "records")) {
        const wf_record_type *record = wf_map_get(s->desc->documents->records, fields->string);
        cJSON_ArrayForEach (json, (record ? fields : NULL)) {
            const char *name = wf_json_text(json, "name");
            if (!name) continue;
            wf_mention written = {
                WF_MENTIONS_FIELD, WF_AS_VALUE,      name,
                record->name,      .document = game, .item = wf_json_member(json, "name")};
            add_mention(s, (wf_resolved_mention){written, .declares = true});
            const wf_field *field = wf_fields_find(record->fields, name, NULL);
            if (field)
                wf_literal_find_mentions(game, wf_json_member(json, "value"), field->type,
                                         on_mention, s);
        }
    }
}

static void search_declarations(search *s, wf_excerpt array, const wf_map *variables) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, array.json) {
        const char *name = wf_json_text(json, "name");
        const wf_variable *variable = name ? wf_map_get(variables, name) : NULL;
        if (!variable) continue;
        wf_mention written = {WF_MENTIONS_VARIABLE, WF_AS_VALUE,    name,
                              .variable = variable, array.document, wf_json_member(json, "name")};
        add_mention(s, (wf_resolved_mention){written, .declares = true});
        search_value(s, variable, (wf_excerpt){array.document, wf_json_member(json, "value")});
        search_value(s, variable, (wf_excerpt){array.document, wf_json_member(json, "default")});
    }
}

static void search_states(search *s, const wf_script *script) {
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, wf_json_member(wf_script_json(script), "nodes")) {
        const cJSON *name = state_name_in(s, node);
        if (!name) continue;
        wf_mention written = {WF_MENTIONS_STATE,
                              WF_AS_VALUE,
                              name->valuestring,
                              "self",
                              .document = wf_script_site(script)->document,
                              .item = name};
        add_mention(s, (wf_resolved_mention){written, .declares = true});
    }
}

static void search_values(search *s, wf_excerpt values) {
    for (const cJSON *item = values.json->child; item; item = item->next) {
        on_mention(s, &(wf_mention){WF_MENTIONS_ENTITY_VARIABLE, WF_AS_KEY, item->string, "self",
                                    .document = values.document, .item = item});
        search_value(s, wf_map_get(&s->owner->variables, item->string),
                     (wf_excerpt){values.document, item});
    }
}

// Its "values" are read as an expression's names are, here and in the level beneath.
static void search_tweakables(search *s, const wf_document *document, const cJSON *fields) {
    read_level *own_level = s->level, *beneath = level_at(s, wf_json_text(fields, "level"));
    const owner *own = s->owner;
    search_formula(s, document, wf_json_member(fields, "values"));
    if (!beneath) return;
    s->level = beneath;
    s->owner = new_owner(s, NULL);
    search_formula(s, document, wf_json_member(fields, "values"));
    s->level = own_level;
    s->owner = own;
}

static void search_components(search *s, wf_excerpt source) {
    const cJSON *components = wf_json_member(source.json, "components"), *fields = NULL;
    cJSON_ArrayForEach (fields, components) {
        for (const cJSON *field = fields->child; field; field = field->next)
            search_formula(s, source.document, wf_json_member(field, "expr"));
        if (wf_equal(fields->string, "tweakables")) search_tweakables(s, source.document, fields);
    }
}

// A child replaces the inherited one of its name, so those two must keep one name.
static void search_child_name(search *s, const wf_blueprint *child) {
    if (!child->owner || !child->name || !child->owner->base) return;
    WF_EACH (inherited, &child->owner->base->children) {
        if (!wf_equal((*inherited)->name, child->name)) continue;
        wf_mention written = {WF_MENTIONS_ENTITY, WF_AS_KEY, child->name,
                              .document = child->source.document, .item = child->source.json};
        wf_resolved_mention both = {written, WF_DECLARED_ENTITY, .declares = true};
        add_declaration(s, &both, child->source);
        add_declaration(s, &both, (*inherited)->source);
        if (is_wanted(s, &written)) WF_PUSH_IN(s->arena, &s->found, both);
    }
}

static void search_owner(search *s, const owner *each) {
    s->owner = each;
    WF_EACH (script, &each->scripts) {
        search_script(s, *script);
        search_declarations(s, variables_of_script(*script), wf_script_variables(*script));
        search_declarations(s, settings_of_script(*script), wf_script_variables(*script));
        search_states(s, *script);
    }
    if (!each->blueprint) return;
    wf_blueprint_find_mentions(each->blueprint, on_mention, s);
    search_child_name(s, each->blueprint);
    WF_EACH (values, &each->blueprint->values) search_values(s, *values);
    search_components(s, each->blueprint->source);
}

static void search_level(search *s, const wf_strings *unused_graphs) {
    s->owner = new_owner(s, NULL);
    search_records(s);
    search_declarations(s, s->game_array, &s->game_variables);
    WF_EACH (array, &s->level->level->variables)
        search_declarations(s, *array, &s->level->variables);
    WF_EACH (each, &s->level->owners) search_owner(s, *each);
    WF_EACH (path, unused_graphs) {
        owner *nobody = new_owner(s, NULL);
        add_called(s, nobody, *path);
        add_all_called(s, nobody);
        search_owner(s, nobody);
    }
}

wf_resolved_mentions wf_find_mentions(const wf_mentions_desc *desc, wf_arena *arena) {
    search s = {desc,
                arena,
                .game_variables.arena = arena,
                .used_graphs.arena = arena,
                .tables.arena = arena,
                .levels.arena = arena};
    wf_site game = site_in(&s, open_document(&s, "game.json"));
    if (game.document) s.game_array = variables_in(game.document, game.document->root);
    wf_records_read(&game, game_member(&s, "records"), arena, (wf_map *)desc->documents->records);
    wf_variables_read(&game, s.game_array.json, WF_SCOPE_GAME, arena, &s.game_variables);
    wf_tables tables = wf_tables_declare(&game, game_member(&s, "data"), desc->documents, arena);
    WF_EACH (table, &tables) wf_map_set(&s.tables, table->variable.name, &table->variable);
    WF_EACH (path, &desc->levels) add_level(&s, *path);
    wf_strings unused_graphs = {0};
    WF_EACH (path, &desc->graphs)
        if (!wf_map_get(&s.used_graphs, *path)) WF_PUSH_IN(arena, &unused_graphs, *path);
    // An included level may use names of the level that includes it, so both are searched as one.
    wf_strings outermost = wf_outermost_levels(desc->documents, &desc->levels, NULL);
    WF_EACH (path, &outermost)
        if ((s.level = level_at(&s, *path))) search_level(&s, &unused_graphs);
    WF_FREE(&outermost);
    WF_EACH (entry, &s.levels.entries) wf_level_free(((read_level *)entry->value)->level);
    return s.found;
}
