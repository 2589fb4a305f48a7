// Reading what each blueprint declares: its scripts, the graphs that they call, its variables and
// its values. All of this comes before any compiling, since scripts use each other's variables.
#include "base/json.h"
#include "engine/widgets/bindings.h"

static wf_site site_of(const wf_builder *builder, const wf_blueprint *blueprint,
                       const wf_document *document) {
    return (wf_site){builder->host->report, document, blueprint ? blueprint->about : NULL};
}

// A placed entity's role is needed only until it has spawned.
static wf_arena *arena_for(const wf_builder *builder, const wf_blueprint *blueprint) {
    while (blueprint->owner) blueprint = blueprint->owner;
    return blueprint->is_template ? &builder->stage->arena : builder->scratch;
}

static void note_controller_variable(wf_builder *builder, const wf_variable *variable) {
    const wf_variable *other = wf_map_get(&builder->all_variables, variable->name);
    if (other && other->type != variable->type && other->type != WF_ANY) {
        wf_variable *mixed = WF_NEW(builder->scratch, wf_variable, 1);
        *mixed = (wf_variable){.name = variable->name, .type = WF_ANY, .scope = variable->scope};
        wf_map_set(&builder->all_variables, variable->name, mixed);
    } else if (!other) {
        wf_map_set(&builder->all_variables, variable->name, variable);
    }
}

static void declare_variables(wf_builder *builder, const wf_role *role, const wf_script *script) {
    WF_EACH (entry, &wf_script_variables(script)->entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_SCRIPT) continue;
        wf_variables_merge(wf_script_site(script), variable, &builder->stage->arena,
                           &role->cast->variables);
        if (variable->scope == WF_SCOPE_CONTROLLER) note_controller_variable(builder, variable);
    }
}

static void add_called(wf_builder *builder, wf_role *role, const char *path) {
    wf_error unreported; // Compiling the caller reports a missing file.
    wf_script *script = NULL;
    WF_EACH (called, &role->called)
        if (wf_equal(called->written, path)) return;
    if (!wf_documents_have(builder->desc.documents, path, &unreported)) return;
    const wf_document *document = wf_documents_open(builder->desc.documents, path, NULL, NULL);
    wf_site site = site_of(builder, role->blueprint, document);
    if (document) script = wf_script_read_called(&site, builder->scratch);
    WF_PUSH_IN(builder->scratch, &role->called, (wf_called){path, script});
}

static void declare_script(wf_builder *builder, wf_role *role, const wf_script *script) {
    declare_variables(builder, role, script);
    wf_json_items paths = wf_script_mentions(script, &builder->host->node_types, WF_NAME_GRAPH);
    WF_EACH (path, &paths) add_called(builder, role, (*path)->valuestring);
}

void wf_add_script(wf_builder *builder, wf_role *role, wf_script *script) {
    if (!script && role->blueprint) role->blueprint->incomplete = true;
    if (!script) return;
    WF_PUSH_IN(builder->scratch, &role->scripts, script);
    if (wf_script_name(script)) wf_map_set(&builder->script_names, wf_script_name(script), script);
    int known = role->called.count;
    declare_script(builder, role, script);
    for (; known < role->called.count; known++)
        if (role->called.items[known].script)
            declare_script(builder, role, role->called.items[known].script);
}

wf_cast *wf_new_cast(wf_builder *builder) {
    wf_arena *arena = &builder->stage->arena;
    wf_cast *cast = WF_NEW(arena, wf_cast, 1);
    *cast =
        (wf_cast){.variables = {.arena = arena}, .graphs = {.arena = arena}, .shared = LUA_NOREF};
    return cast;
}

static void note_links(wf_builder *builder, const wf_blueprint *blueprint) {
    wf_strings links = {0};
    wf_blueprint_links(blueprint, &links);
    WF_EACH (link, &links) wf_map_set(&builder->link_names, *link, *link);
    WF_EACH (child, &blueprint->children)
        if ((*child)->name) wf_map_set(&builder->link_names, (*child)->name, *child);
    WF_FREE(&links);
}

wf_role *wf_declare_role(wf_builder *builder, wf_blueprint *blueprint) {
    if (blueprint->scripting) return blueprint->scripting;
    wf_role *role = blueprint->scripting = WF_NEW(arena_for(builder, blueprint), wf_role, 1);
    role->blueprint = blueprint;
    if (builder->desc.reloads) wf_give_key(builder, role);
    WF_PUSH_IN(builder->scratch, &builder->roles, role);
    // A template already holds the scripts of the one that it extends.
    const wf_role *base = blueprint->base && !blueprint->is_template
                              ? wf_declare_role(builder, blueprint->base)
                              : NULL;
    bool has_own = blueprint->scripts.count || wf_rebinds(builder, blueprint);
    role->cast = has_own || blueprint->is_template ? wf_new_cast(builder)
                 : base                            ? base->cast
                                                   : NULL;
    if (base && has_own)
        WF_EACH (entry, &base->cast->variables.entries)
            wf_map_set(&role->cast->variables, entry->key, entry->value);
    for (int i = 0; i < blueprint->scripts.count; i++) {
        wf_excerpt script = blueprint->scripts.items[i];
        wf_site site = site_of(builder, blueprint, script.document);
        wf_add_script(
            builder, role,
            wf_script_read(&site, script.json, i + 1, builder->desc.documents, builder->scratch));
    }
    note_links(builder, blueprint);
    WF_EACH (child, &blueprint->children) wf_declare_role(builder, *child);
    return role;
}

static const wf_variable *find_settable(const wf_site *site, const wf_cast *cast,
                                        const cJSON *item) {
    const wf_variable *variable = cast ? wf_map_get(&cast->variables, item->string) : NULL;
    if (variable && variable->scope == WF_SCOPE_CONTROLLER) return variable;
    wf_spelling spelling = {.wanted = item->string};
    if (cast && !variable)
        WF_EACH (entry, &cast->variables.entries) wf_spelling_offer(&spelling, entry->key);
    // A map's objects may hold notes, and properties that are meant for other programs.
    bool in_map = site->document->places != NULL;
    wf_report_add(site->report, in_map ? WF_WARNING : WF_ERROR,
                  wf_document_key_position(site->document, item), site->about,
                  "%s \"%s\": none of its scripts declares it with \"scope\": \"controller\"%s",
                  in_map ? "ignoring the property" : "\"values\" sets unknown variable",
                  item->string, wf_spelling_hint(&spelling));
    return NULL;
}

static void check_entity_name(const wf_builder *builder, const wf_role *role, const wf_site *site,
                              const cJSON *item) {
    wf_spelling spelling = {.wanted = item->valuestring};
    if (role->used &&
        !wf_level_knows(builder->stage->level, role->blueprint, spelling.wanted, &spelling))
        wf_fault(site, item, "\"%s\" names unknown entity \"%s\"%s", item->string, spelling.wanted,
                 wf_spelling_hint(&spelling));
}

void wf_read_presets(wf_builder *builder, wf_role *role) {
    if (wf_is_incomplete(role->blueprint)) return;
    wf_arena *arena = arena_for(builder, role->blueprint);
    WF_EACH (values, &role->blueprint->values) {
        wf_site site = site_of(builder, role->blueprint, values->document);
        const cJSON *item = NULL;
        cJSON_ArrayForEach (item, values->json) {
            wf_preset preset = {.variable = find_settable(&site, role->cast, item)};
            if (!preset.variable ||
                !wf_json_value(&site, item, preset.variable->type, arena, &preset.value))
                continue;
            if (preset.variable->type == WF_ENTITY && preset.value.type == WF_STRING)
                check_entity_name(builder, role, &site, item);
            WF_PUSH_IN(arena, &role->presets, preset);
        }
    }
}

static const wf_variable *variable_named(const wf_builder *builder, const wf_role *role,
                                         const char *name) {
    const wf_variable *variable = wf_map_get(&builder->host->screen->variables.variables, name);
    if (!variable) variable = wf_map_get(&builder->host->game_variables.variables, name);
    WF_EACH (script, &role->scripts)
        if (!variable) variable = wf_map_get(wf_script_variables(*script), name);
    return variable;
}

void wf_check_links(wf_builder *builder, const wf_role *role) {
    const wf_blueprint *blueprint = role->blueprint;
    const wf_role *base =
        blueprint->base && !blueprint->is_template ? blueprint->base->scripting : NULL;
    wf_site site = site_of(builder, blueprint, blueprint->source.document);
    wf_strings links = {0};
    wf_blueprint_links(blueprint, &links);
    WF_EACH (link, &links) {
        const wf_variable *variable = variable_named(builder, role, *link);
        if (!variable && base) variable = variable_named(builder, base, *link);
        if (variable)
            wf_fault(&site, blueprint->source.json,
                     "link \"%s\" has the name of the variable at %s:%d; rename one of them", *link,
                     variable->position.file, variable->position.line);
    }
    WF_FREE(&links);
    if (!base) return;
    WF_EACH (name, &base->names_used)
        if (!wf_level_knows(builder->stage->level, blueprint, *name, NULL))
            wf_fault(&site, blueprint->source.json,
                     "the scripts of %s use \"%s\", which means nothing here; add it to \"links\", "
                     "as null if it may be absent",
                     blueprint->base->about, *name);
}
