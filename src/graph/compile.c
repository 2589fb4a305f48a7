// The passes, in order.
#include "graph/script.h"

const wf_plan *wf_script_compile(wf_script *script, const wf_catalogue *catalogue, wf_arena *arena,
                                 wf_text *lua) {
    const wf_report *report = script->site.report;
    int errors = report->errors;
    wf_check(script, catalogue);
    if (script->errors || report->errors > errors) return NULL;
    wf_find_flow(script);
    wf_warn_of_hazards(script);
    wf_choose_shapes(script);
    wf_find_ranges(script);
    wf_loosen_counters(script);
    wf_plan *plan = wf_make_plan(script, arena);
    wf_emit(script, catalogue->trace, plan, arena, lua);
    return plan;
}
