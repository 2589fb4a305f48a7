// Keeping the fields that follow an expression up to date.
#include "api/convert.h"
#include "engine/widgets/internal.h"

static void refresh(wf_simulation *sim, wf_entity entity, const wf_bound_field *bound) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    if (!wf_driver_evaluate(sim->driver, entity, bound->program)) return;
    wf_assignment assignment = {.field = bound->field};
    wf_error error;
    wf_to_value(L, -1, &assignment.value);
    if (assignment.value.kind != bound->field->type.kind)
        assignment.value =
            wf_value_convert(assignment.value, bound->field->type, &sim->scratch.text);
    // A screen that is played alone reads zeros, so a share such as current / max is no number.
    bool lacks_level = sim->screen->reads_beneath && !sim->screen->beneath;
    if ((!lacks_level || wf_value_finite(assignment.value)) &&
        !wf_value_identical(assignment.value,
                            wf_entity_get(sim->world, entity, bound->component, bound->field)) &&
        !wf_entity_set(sim->world, entity, bound->component, &assignment, 1, &error))
        wf_driver_blame(sim->driver, entity, bound->program, error.text);
    lua_pop(L, 1);
}

void wf_bindings_refresh(wf_simulation *sim, const wf_widget *widget) {
    const wf_shared_scripts *shared_scripts = wf_entity_scripting(sim->world, widget->entity);
    if (!shared_scripts) return;
    WF_EACH (bound, &shared_scripts->bound)
        if (bound->component == wf_widget_components[widget->kind])
            refresh(sim, widget->entity, bound);
}
