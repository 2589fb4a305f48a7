// Reading what each blueprint declares: its scripts, the graphs that they call, its variables and
// its values. All of this comes before any compiling, since scripts use each other's variables.
#include "base/packages.h"
#include "engine/bound_fields.h"
#include "engine/data.h"
#include "model/json.h"

static wf_site site_of(const wf_builder *builder, const wf_blueprint *blueprint,
                       const wf_document *document) {
    return (wf_site){builder->sim->report, document, blueprint ? blueprint->about : NULL};
}

// A placed entity's blueprint is needed only until it has spawned.
static wf_arena *arena_for(const wf_builder *builder, const wf_blueprint *blueprint) {
    while (blueprint->owner) blueprint = blueprint->owner;
    return blueprint->is_template || builder->desc.keeps_entities ? &builder->stage->arena
                                                                  : builder->scratch;
}

static void note_controller_variable(wf_builder *builder, const wf_variable *variable) {
    const wf_variable *other = wf_map_get(&builder->all_variables, variable->name);
    if (other && !wf_type_equal(other->type, variable->type) && other->type.kind != WF_ANY) {
        wf_variable *mixed = WF_NEW(builder->scratch, wf_variable, 1);
        *mixed =
            (wf_variable){.name = variable->name, .type.kind = WF_ANY, .scope = variable->scope};
        wf_map_set(&builder->all_variables, variable->name, mixed);
    } else if (!other) {
        wf_map_set(&builder->all_variables, variable->name, variable);
    }
}

static void declare_variables(wf_builder *builder, const wf_linked_blueprint *linked,
                              const wf_script *script) {
    WF_EACH (entry, &wf_script_variables(script)->entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope == WF_SCOPE_SCRIPT) continue;
        wf_data_check_namesake(builder->sim, variable);
        wf_variables_merge(wf_script_site(script), variable, &builder->stage->arena,
                           &linked->shared_scripts->variables);
        if (variable->scope == WF_SCOPE_CONTROLLER) note_controller_variable(builder, variable);
    }
}

static void add_called(wf_builder *builder, wf_linked_blueprint *linked, const char *path) {
    wf_error unreported; // Compiling the caller reports a missing file.
    wf_script *script = NULL;
    WF_EACH (called, &linked->called)
        if (wf_equal(called->written, path)) return;
    if (!wf_documents_have(builder->desc.documents, path, &unreported)) return;
    const wf_document *document = wf_documents_open(builder->desc.documents, path, NULL, NULL);
    wf_site site = site_of(builder, linked->blueprint, document);
    if (document) script = wf_script_read_called(&site, builder->scratch);
    WF_PUSH_IN(builder->scratch, &linked->called, (wf_called){path, script});
}

static void declare_script(wf_builder *builder, wf_linked_blueprint *linked,
                           const wf_script *script) {
    declare_variables(builder, linked, script);
    wf_note_own_events(builder, script);
    wf_json_items paths = wf_script_mentions(script, &builder->sim->node_types, WF_NAME_GRAPH);
    WF_EACH (path, &paths)
        add_called(builder, linked,
                   wf_written_path(builder->scratch, wf_script_site(script)->document->path,
                                   (*path)->valuestring));
    wf_strings files = wf_script_graph_nodes(script, &builder->sim->node_types);
    WF_EACH (file, &files) add_called(builder, linked, *file);
    wf_strings states = wf_script_states(script, &builder->sim->node_types);
    WF_EACH (state, &states) wf_map_set(&builder->state_names, *state, script);
}

void wf_add_script(wf_builder *builder, wf_linked_blueprint *linked, wf_script *script) {
    if (!script && linked->blueprint) linked->blueprint->incomplete = true;
    if (!script) return;
    WF_PUSH_IN(builder->scratch, &linked->scripts, script);
    if (wf_script_name(script)) wf_map_set(&builder->script_names, wf_script_name(script), script);
    int known = linked->called.count;
    declare_script(builder, linked, script);
    for (; known < linked->called.count; known++)
        if (linked->called.items[known].script)
            declare_script(builder, linked, linked->called.items[known].script);
}

wf_shared_scripts *wf_new_shared_scripts(wf_builder *builder) {
    wf_arena *arena = &builder->stage->arena;
    wf_shared_scripts *shared_scripts = WF_NEW(arena, wf_shared_scripts, 1);
    *shared_scripts = (wf_shared_scripts){
        .variables = {.arena = arena}, .graphs = {.arena = arena}, .shared = LUA_NOREF};
    return shared_scripts;
}

static void note_links(wf_builder *builder, const wf_blueprint *blueprint) {
    wf_strings links = {0};
    wf_blueprint_links(blueprint, &links);
    WF_EACH (link, &links) wf_map_set(&builder->link_names, *link, *link);
    WF_EACH (child, &blueprint->children)
        if ((*child)->name) wf_map_set(&builder->link_names, (*child)->name, *child);
    WF_FREE(&links);
}

wf_linked_blueprint *wf_declare_blueprint(wf_builder *builder, wf_blueprint *blueprint) {
    if (blueprint->scripting) return blueprint->scripting;
    wf_linked_blueprint *linked = blueprint->scripting =
        WF_NEW(arena_for(builder, blueprint), wf_linked_blueprint, 1);
    linked->blueprint = blueprint;
    if (builder->desc.reloads) wf_give_key(builder, linked);
    WF_PUSH_IN(builder->scratch, &builder->blueprints, linked);
    // A template already holds the scripts of the one that it extends.
    const wf_linked_blueprint *base = blueprint->base && !blueprint->is_template
                                          ? wf_declare_blueprint(builder, blueprint->base)
                                          : NULL;
    bool has_own = blueprint->scripts.count || wf_rebinds(builder, blueprint);
    linked->shared_scripts = has_own || blueprint->is_template ? wf_new_shared_scripts(builder)
                             : base                            ? base->shared_scripts
                                                               : NULL;
    if (base && has_own)
        WF_EACH (entry, &base->shared_scripts->variables.entries)
            wf_map_set(&linked->shared_scripts->variables, entry->key, entry->value);
    for (int i = 0; i < blueprint->scripts.count; i++) {
        wf_excerpt script = blueprint->scripts.items[i];
        wf_site site = site_of(builder, blueprint, script.document);
        wf_add_script(
            builder, linked,
            wf_script_read(&site, script.json, i + 1, builder->desc.documents, builder->scratch));
    }
    note_links(builder, blueprint);
    WF_EACH (child, &blueprint->children) wf_declare_blueprint(builder, *child);
    return linked;
}

static const wf_variable *
find_settable(const wf_site *site, const wf_shared_scripts *shared_scripts, const cJSON *item) {
    const wf_variable *variable =
        shared_scripts ? wf_map_get(&shared_scripts->variables, item->string) : NULL;
    if (variable && variable->scope == WF_SCOPE_CONTROLLER) return variable;
    wf_spelling spelling = {.wanted = item->string};
    if (shared_scripts && !variable)
        WF_EACH (entry, &shared_scripts->variables.entries)
            wf_spelling_offer(&spelling, entry->key);
    // A map's objects may hold notes, and properties that are meant for other programs.
    bool in_map = site->document->places != NULL;
    wf_report_add(site->report, in_map ? WF_WARNING : WF_ERROR,
                  wf_document_key_position(site->document, item), site->about,
                  "%s \"%s\": none of its scripts declares it with \"scope\": \"controller\"%s",
                  in_map ? "ignoring the property" : "\"values\" sets unknown variable",
                  item->string, wf_spelling_hint(&spelling));
    return NULL;
}

static void check_entity_name(const wf_builder *builder, const wf_linked_blueprint *linked,
                              const wf_site *site, const cJSON *item) {
    wf_spelling spelling = {.wanted = item->valuestring};
    if (linked->used &&
        !wf_level_knows(builder->stage->level, linked->blueprint, spelling.wanted, &spelling))
        wf_fault(site, item, "\"%s\" names unknown entity \"%s\"%s", item->string, spelling.wanted,
                 wf_spelling_hint(&spelling));
}

void wf_read_presets(wf_builder *builder, wf_linked_blueprint *linked) {
    if (wf_is_incomplete(linked->blueprint)) return;
    wf_arena *arena = arena_for(builder, linked->blueprint);
    WF_EACH (values, &linked->blueprint->values) {
        wf_site site = site_of(builder, linked->blueprint, values->document);
        const cJSON *item = NULL;
        cJSON_ArrayForEach (item, values->json) {
            wf_preset preset = {.variable = find_settable(&site, linked->shared_scripts, item)};
            if (!preset.variable ||
                !wf_json_value(&site, item, preset.variable->type, arena, &preset.value))
                continue;
            if (preset.variable->type.kind == WF_ENTITY && preset.value.kind == WF_STRING)
                check_entity_name(builder, linked, &site, item);
            WF_PUSH_IN(arena, &linked->presets, preset);
        }
    }
}

static const wf_variable *variable_named(const wf_builder *builder,
                                         const wf_linked_blueprint *linked, const char *name) {
    const wf_variable *variable = wf_map_get(&builder->sim->screen->variables.variables, name);
    if (!variable) variable = wf_map_get(&builder->sim->game_variables.variables, name);
    WF_EACH (script, &linked->scripts)
        if (!variable) variable = wf_map_get(wf_script_variables(*script), name);
    return variable;
}

void wf_check_links(wf_builder *builder, const wf_linked_blueprint *linked) {
    const wf_blueprint *blueprint = linked->blueprint;
    const wf_linked_blueprint *base =
        blueprint->base && !blueprint->is_template ? blueprint->base->scripting : NULL;
    wf_site site = site_of(builder, blueprint, blueprint->source.document);
    wf_strings links = {0};
    wf_blueprint_links(blueprint, &links);
    WF_EACH (link, &links) {
        const wf_variable *variable = variable_named(builder, linked, *link);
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
