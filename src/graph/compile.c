// The passes, in order.
#include "graph/script.h"

static void check_formula(wf_script *script, const wf_catalogue *catalogue) {
    wf_expression_context context = {script,        catalogue,    script->arena,
                                     &script->site, script->json, .before_run = true};
    script->entries.items[0].filter = wf_expression_convert(&context, wf_read_formula(context),
                                                            script->formula, "for this field");
    script->entries.items[0].filter->is_shown = script->formula_is_shown;
}

wf_type wf_script_formula_type(const wf_script *formula) {
    return formula->entries.items[0].filter->type;
}

const wf_plan *wf_script_compile(wf_script *script, const wf_catalogue *catalogue, wf_arena *arena,
                                 wf_text *lua) {
    const wf_report *report = script->site.report;
    int errors = report->errors;
    wf_check(script, catalogue);
    if (script->formula.kind != WF_NONE) check_formula(script, catalogue);
    if (catalogue->name_flow) wf_trace_names(script, catalogue);
    if (script->errors || report->errors > errors) return NULL;
    wf_mark_shown_text(script);
    wf_find_flow(script);
    if (script->formula.kind == WF_NONE) wf_warn_of_hazards(script);
    wf_mark_named_entries(script, catalogue->entries);
    wf_inline_loops(script);
    if (catalogue->enters_anywhere) wf_mark_every_entry(script);
    wf_find_passes(script);
    wf_choose_shapes(script);
    // These two rely on nothing but the script changing its variables.
    if (catalogue->trace != WF_DEBUGGABLE) {
        if (!wf_has_entries(script)) wf_find_ranges(script);
        wf_loosen_counters(script);
    }
    wf_plan *plan = wf_make_plan(script, arena);
    plan->edition = catalogue->edition;
    if (catalogue->trace) wf_plan_tracing(script, plan, arena);
    wf_emit(script, catalogue->trace, plan, arena, lua);
    return plan;
}
