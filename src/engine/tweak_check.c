// Checking the names in a menu of tweakables, against its own level and the one that it names.
#include "engine/stage.h"
#include "engine/widgets/tweak_name.h"
#include "model/json.h"

// A level in which to look.
typedef struct ground {
    const wf_level *level;
    const wf_blueprint *from;
    const wf_map *variables;
    wf_documents *documents;
} ground;

typedef struct search {
    wf_builder *builder;
    wf_tweak_name name;
    wf_spelling entity, member;
    bool has_entity;
    wf_type type; // WF_NONE until it is found, and WF_ANY if only play will tell.
} search;

static void look_among(search *s, const wf_map *variables, bool of_entity) {
    WF_EACH (entry, &variables->entries) {
        const wf_variable *variable = entry->value;
        if (of_entity && variable->scope == WF_SCOPE_SCRIPT) continue;
        wf_spelling_offer(&s->member, entry->key);
        if (wf_equal(entry->key, s->name.member) && s->type.kind == WF_NONE)
            s->type = variable->type;
    }
}

static void look_in_scripts(search *s, const ground *g, const wf_blueprint *entity) {
    const wf_linked_blueprint *linked = entity->scripting;
    if (linked && linked->shared_scripts) look_among(s, &linked->shared_scripts->variables, true);
    for (; entity && !linked; entity = entity->base)
        WF_EACH (excerpt, &entity->scripts) {
            const wf_script *script =
                wf_script_read(&(wf_site){g->documents->report, excerpt->document, NULL},
                               excerpt->json, 0, g->documents, s->builder->scratch);
            if (script) look_among(s, wf_script_variables(script), true);
        }
}

static void look(search *s, const ground *g) {
    if (s->type.kind != WF_NONE) return;
    if (!*s->name.entity) {
        look_among(s, g->variables, false);
        return;
    }
    if (!wf_level_knows(g->level, g->from, s->name.entity, &s->entity)) return;
    s->has_entity = true;
    const wf_blueprint *entity = wf_level_lookup(g->level, g->from, s->name.entity);
    if (s->name.component) {
        if (!entity || wf_blueprint_has_component(entity, s->name.component->schema.name))
            s->type = s->name.field->type;
    } else if (entity) {
        look_in_scripts(s, g, entity);
    } else {
        s->type = wf_type_of(WF_ANY);
    }
}

static bool check_field(search *s, wf_error *error) {
    const wf_tweak_name *name = &s->name;
    if (!name->component) return true;
    if (wf_fields_find(name->component->schema.fields, name->member, &s->member))
        return !name->field->read_only || wf_fail(error, "it can only be read");
    return wf_fail(error, "\"%s\" has no field \"%s\"%s", name->component->schema.name,
                   name->member, wf_spelling_hint(&s->member));
}

static bool explain(search *s, bool looked_beneath, wf_error *error) {
    const wf_tweak_name *name = &s->name;
    if (s->type.kind != WF_NONE)
        return s->type.kind == WF_ANY || wf_tweak_rows(s->type) ||
               wf_fail(error, "it is %s, not a number, boolean, vector, point or color",
                       wf_type_phrase(s->type).text);
    if (s->has_entity)
        return wf_fail(error, "\"%s\" has no %s \"%s\"%s", name->entity,
                       name->component ? "component" : "variable",
                       name->component ? name->component->schema.name : name->member,
                       wf_spelling_hint(&s->member));
    wf_spelling *spelling = *name->entity ? &s->entity : &s->member;
    return wf_fail(error, "unknown %s \"%s\"%s", *name->entity ? "entity" : "variable",
                   spelling->wanted,
                   spelling->best || looked_beneath
                       ? wf_spelling_hint(spelling)
                       : "; if it is in the level beneath this screen, name that in \"level\"");
}

static void check_names(wf_builder *builder, const wf_blueprint *blueprint, const char *values,
                        const ground *beneath) {
    const wf_simulation *sim = builder->sim;
    const ground own = {builder->stage->level, blueprint, &sim->screen->variables.variables,
                        builder->desc.documents};
    const cJSON *json = blueprint->source.json,
                *item = wf_json_member(
                    wf_json_member(wf_json_member(json, "components"), "tweakables"), "values");
    wf_tweak tweak;
    wf_error error;
    while (wf_tweak_read(&values, &tweak, &error)) {
        search s = {.builder = builder, .name = wf_tweak_name_of(sim->world, &tweak)};
        s.entity.wanted = s.name.entity;
        s.member.wanted = s.name.member;
        if (check_field(&s, &error)) {
            look(&s, &own);
            if (!*s.name.entity) look_among(&s, &sim->game_variables.variables, false);
            if (beneath) look(&s, beneath);
            if (explain(&s, beneath != NULL, &error)) continue;
        }
        wf_fault(&(wf_site){sim->report, blueprint->source.document, blueprint->about},
                 item ? item : json, "cannot tweak \"%s\": %s", tweak.name, error.text);
    }
}

static bool is_extended(const wf_builder *builder, const wf_blueprint *template) {
    WF_EACH (linked, &builder->blueprints)
        if ((*linked)->used && (*linked)->blueprint->base == template) return true;
    return false;
}

void wf_check_tweakables(wf_builder *builder, const wf_blueprint *blueprint) {
    const wf_widget *menu = wf_blueprint_data(blueprint, &wf_tweakables_component);
    // What is placed from a template is checked where it stands, with its own links.
    if (!menu || (blueprint->is_template && is_extended(builder, blueprint))) return;
    if (!*menu->level) check_names(builder, blueprint, menu->values, NULL);
    if (!*menu->level || !builder->desc.thorough) return;
    // The other level's own faults are reported when it is checked.
    wf_report unheard = {0};
    wf_documents documents = {.root = builder->sim->root,
                              .names = &builder->sim->names,
                              .report = &unheard,
                              .records = &builder->sim->game.records};
    wf_level *level = wf_level_read(builder->sim->world, &documents, menu->level);
    wf_map variables = {.arena = builder->scratch};
    if (level) {
        WF_EACH (array, &level->variables)
            wf_variables_read(&(wf_site){&unheard, array->document, NULL}, array->json,
                              WF_SCOPE_LEVEL, builder->scratch, &variables);
        check_names(builder, blueprint, menu->values,
                    &(ground){level, NULL, &variables, &documents});
        wf_level_free(level);
    }
    wf_documents_close(&documents);
    wf_report_free(&unheard);
}
