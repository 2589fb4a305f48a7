#include "engine/conditions.h"

#include <string.h>

#include "base/markup.h"
#include "engine/internal.h"

#define LABEL "the expression"

static const char *first_cause(const wf_report *report, wf_arena *arena) {
    const char *cause = strstr(wf_text_string(&report->kept), ": error: ");
    if (!cause) return "it is not an expression";
    cause += strlen(": error: ");
    if (wf_starts_with(cause, LABEL ": ")) cause += strlen(LABEL ": ");
    return wf_arena_slice(arena, cause, strcspn(cause, "\n"));
}

// The compiler reads documents, so the expression is made into one.
static wf_tool_condition compile(wf_builder *builder, const char *expression) {
    wf_report faults = {0};
    wf_text json = {0};
    wf_text_add(&json, "{\"format\": 1, \"condition\": {\"expr\": ");
    wf_markup_add_json(&json, expression);
    wf_text_add(&json, "}}");
    wf_document *document = wf_document_parse(LABEL, &json, &faults);
    wf_tool_condition condition = {0};
    if (document) {
        wf_site site = {&faults, document, NULL};
        condition.program = wf_compile_script(
            builder, wf_script_read_formula(&site, document->root->child->next,
                                            wf_type_of(WF_BOOLEAN), LABEL, builder->scratch));
        wf_document_free(document);
    }
    if (!condition.program) condition.fault = first_cause(&faults, &builder->stage->arena);
    wf_report_free(&faults);
    return condition;
}

void wf_compile_conditions(wf_builder *builder) {
    WF_EACH (expression, &builder->desc.conditions) {
        builder->linked = WF_NEW(builder->scratch, wf_linked_blueprint, 1);
        builder->linked->shared_scripts = wf_new_shared_scripts(builder);
        builder->linked->used = true; // So that an unknown name is a fault.
        wf_tool_condition condition = compile(builder, *expression);
        WF_PUSH_IN(&builder->stage->arena, &builder->stage->conditions, condition);
    }
}

static bool holds_now(wf_engine *engine, int index) {
    wf_simulation *sim = &engine->sim;
    wf_screen *bottom = sim->screens.count ? sim->screens.items[0] : NULL, *entered = sim->screen;
    if (!bottom || !bottom->stage->conditions.items[index].program) return false;
    // Asking must not change the game, even if the expression calls random().
    wf_random random = sim->random;
    bool at_rest = sim->at_rest;
    wf_heap *outer = wf_engine_enter(engine);
    sim->at_rest = false;
    sim->has_no_self = true;
    wf_simulation_enter(sim, bottom);
    bool holds = wf_driver_holds(bottom->driver, bottom->stage->conditions.items[index].program);
    wf_simulation_enter(sim, entered);
    sim->at_rest = at_rest;
    sim->has_no_self = false;
    sim->random = random;
    wf_engine_leave(engine, outer);
    return holds;
}

void wf_note_last_conditions(wf_engine *engine) {
    engine->last_conditions = 0;
    for (int i = 0; engine->sim.changes.count && i < engine->conditions.count; i++)
        engine->last_conditions |= (uint64_t)holds_now(engine, i) << i;
}

bool wf_engine_condition_holds(wf_engine *engine, int index) {
    return engine->last_conditions >> index & 1 || holds_now(engine, index);
}

const char *wf_engine_condition_fault(const wf_engine *engine, int index) {
    return engine->sim.screens.items[0]->stage->conditions.items[index].fault;
}
