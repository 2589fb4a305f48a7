// A template compiles once, so what its scripts take for granted is checked at each use of it.
#include "engine/stage.h"

bool wf_is_incomplete(const wf_blueprint *blueprint) {
    while (blueprint && !blueprint->incomplete) blueprint = blueprint->base;
    return blueprint != NULL;
}

bool wf_has_variable(const wf_blueprint *blueprint, const char *name) {
    const wf_linked_blueprint *linked = blueprint->scripting;
    return (linked->shared_scripts && wf_map_get(&linked->shared_scripts->variables, name)) ||
           wf_is_incomplete(blueprint);
}

void wf_note_variable_use(wf_builder *builder, const char *entity, const char *variable) {
    wf_linked_blueprint *linked = builder->linked;
    WF_EACH (use, &linked->variables_used)
        if (wf_equal(use->entity, entity) && wf_equal(use->variable, variable)) return;
    WF_PUSH_IN(builder->scratch, &linked->variables_used, (wf_variable_use){entity, variable});
}

static void check_variables_used(const wf_builder *builder, const wf_site *site,
                                 const wf_blueprint *entity, const wf_linked_blueprint *template) {
    WF_EACH (use, &template->variables_used) {
        const wf_blueprint *owner =
            use->entity ? wf_level_lookup(builder->stage->level, entity, use->entity) : entity;
        if (owner && !wf_has_variable(owner, use->variable))
            wf_fault(site, entity->source.json,
                     "the scripts of %s use \"%s.%s\", but %s has no Controller variable \"%s\"",
                     entity->base->about, use->entity ? use->entity : "self", use->variable,
                     owner->about, use->variable);
    }
}

// These share one table, although neither entity's scripts see the other's declarations.
static void check_added_variables(const wf_builder *builder, const wf_linked_blueprint *linked,
                                  wf_linked_blueprint *template) {
    if (!template->added_variables) {
        template->added_variables = WF_NEW(builder->scratch, wf_map, 1);
        template->added_variables->arena = builder->scratch;
    }
    WF_EACH (script, &linked->scripts)
        WF_EACH (entry, &wf_script_variables(*script)->entries)
            if (((const wf_variable *)entry->value)->scope == WF_SCOPE_OBJECT)
                wf_variables_merge(wf_script_site(*script), entry->value, builder->scratch,
                                   template->added_variables);
}

static void check_spawned(const wf_builder *builder, const wf_site *site,
                          const wf_linked_blueprint *template) {
    WF_EACH (name, &template->names_used)
        if (!wf_level_spawn_knows(builder->stage->level, template->blueprint, *name))
            wf_fault(
                site, template->blueprint->source.json,
                "its scripts use \"%s\", which means nothing when it is spawned; add it to the "
                "template's \"links\", as null if it may be absent",
                *name);
}

static const wf_strings *names_used(const wf_blueprint *blueprint) {
    return &((const wf_linked_blueprint *)blueprint->scripting)->names_used;
}

void wf_check_use(wf_builder *builder, const wf_linked_blueprint *linked) {
    const wf_blueprint *blueprint = linked->blueprint;
    wf_site site = {builder->sim->report, blueprint->source.document, blueprint->about};
    if (blueprint->is_template) {
        check_spawned(builder, &site, linked);
    } else if (blueprint->base) {
        check_added_variables(builder, linked, blueprint->base->scripting);
        check_variables_used(builder, &site, blueprint, blueprint->base->scripting);
        if (!blueprint->owner)
            wf_level_check_children(builder->stage->level, blueprint, names_used);
    }
}
