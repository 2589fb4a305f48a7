// The variables through which a repeater's copies see their items.
#include "engine/stage.h"
#include "world/widgets/repeater.h"

static wf_blueprint *template_of(const wf_builder *builder, const wf_blueprint *blueprint) {
    const wf_repeater *repeater = wf_blueprint_data(blueprint, &wf_repeater_component);
    return repeater && *repeater->template
               ? wf_level_template(builder->stage->level, blueprint, repeater->template, NULL)
               : NULL;
}

void wf_note_repeater(wf_builder *builder, const wf_blueprint *blueprint) {
    for (const wf_blueprint *each = template_of(builder, blueprint); each; each = each->base)
        if (each->scripting) ((wf_linked_blueprint *)each->scripting)->is_repeated = true;
}

static const wf_variable *variable_of(const wf_blueprint *blueprint, const char *name) {
    const wf_shared_scripts *scripts =
        ((const wf_linked_blueprint *)blueprint->scripting)->shared_scripts;
    return scripts ? wf_map_get(&scripts->variables, name) : NULL;
}

// A template that this level does not use may be for a repeater in another.
const wf_variable *wf_find_repeated(void *user, const char *name) {
    const wf_builder *builder = user;
    const wf_blueprint *asker = builder->linked->blueprint;
    if (!asker || !wf_repeater_fills_in(name)) return NULL;
    bool may_be =
        !builder->linked->used && !wf_level_knows(builder->stage->level, asker, name, NULL);
    for (const wf_blueprint *owner = asker->owner; owner; owner = owner->owner) {
        const wf_variable *variable = variable_of(owner, name);
        may_be |= ((const wf_linked_blueprint *)owner->scripting)->is_repeated;
        if (variable) return may_be && variable->scope == WF_SCOPE_CONTROLLER ? variable : NULL;
    }
    return NULL;
}

static bool takes(wf_type variable, wf_type given) {
    if (variable.element && given.element && variable.kind == given.kind)
        return takes(*variable.element, *given.element);
    return wf_type_equal(variable, given) || given.kind == WF_ANY || given.kind == WF_NONE ||
           (variable.kind == WF_FLOAT && given.kind == WF_INTEGER);
}

static void check_variable(const wf_builder *builder, const wf_blueprint *user,
                           const wf_blueprint *template, const char *name, wf_type given) {
    const wf_simulation *sim = builder->sim;
    const wf_variable *variable = variable_of(template, name);
    if (!variable) return;
    const wf_variable *namesake = wf_map_get(&sim->screen->variables.variables, name);
    if (!namesake) namesake = wf_map_get(&sim->game_variables.variables, name);
    if (variable->scope != WF_SCOPE_CONTROLLER)
        wf_report_add(sim->report, WF_ERROR, variable->position, template->about,
                      "\"%s\" needs \"scope\": \"controller\", since the repeater of %s gives each "
                      "copy its own",
                      name, user->about);
    else if (!takes(variable->type, given))
        wf_report_add(sim->report, WF_ERROR, variable->position, template->about,
                      "\"%s\" is %s, but the repeater of %s gives it %s", name,
                      wf_type_phrase(variable->type).text, user->about, wf_type_phrase(given).text);
    else if (namesake)
        wf_report_add(
            sim->report, WF_ERROR, namesake->position, NULL,
            "variable \"%s\" hides the one that the repeater of %s gives its copies; rename it",
            name, user->about);
}

static const wf_bound_field *items_of(const wf_linked_blueprint *linked) {
    if (!linked->shared_scripts) return NULL;
    WF_EACH (bound, &linked->shared_scripts->bound)
        if (bound->component == &wf_repeater_component) return bound;
    return NULL;
}

void wf_check_repeater(const wf_builder *builder, const wf_linked_blueprint *linked) {
    const wf_blueprint *user = linked->blueprint, *template = template_of(builder, user);
    const wf_bound_field *items = items_of(linked);
    if (!template || !items) return;
    check_variable(builder, user, template, "item",
                   items->type.element ? *items->type.element : items->type);
    check_variable(builder, user, template, "index", wf_type_of(WF_INTEGER));
    const wf_variable *key = variable_of(template, "key");
    if (key && items->type.kind == WF_LIST)
        wf_report_add(builder->sim->report, WF_ERROR, key->position, template->about,
                      "the repeater of %s follows a list, which has no \"key\"; use \"index\"",
                      user->about);
    else
        check_variable(builder, user, template, "key", wf_type_of(WF_STRING));
}
