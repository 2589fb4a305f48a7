// A Script integer that is only ever added, subtracted or multiplied needs no wrapping as it is
// stored: its low 32 bits stay right in Lua's 64, and each sum that reads it is wrapped anyway.
#include "graph/script.h"

typedef struct counter {
    bool wraps, needed_exact;
    WF_ARRAY(wf_expression *) uses;
} counter;

static bool is_script_integer(const wf_variable *variable) {
    return variable->scope == WF_SCOPE_SCRIPT && variable->type.kind == WF_INTEGER;
}

static bool is_sum(const wf_expression *e) {
    return e->kind == WF_IS_BINARY && e->type.kind == WF_INTEGER && e->op <= WF_MULTIPLY;
}

static void note_reads(wf_arena *arena, counter *counters, wf_expression *e, bool in_sum) {
    if (!e) return;
    WF_EACH (operand, &e->operands) note_reads(arena, counters, *operand, is_sum(e));
    if (e->kind != WF_IS_VARIABLE || !is_script_integer(e->variable)) return;
    counters[e->variable->index].needed_exact |= !in_sum;
    WF_PUSH_IN(arena, &counters[e->variable->index].uses, e);
}

static void note_node(wf_arena *arena, counter *counters, const wf_node *node) {
    for (int i = 0; i < node->type->settings.count; i++)
        note_reads(arena, counters, node->settings[i], false);
    note_reads(arena, counters, node->target, false);
    note_reads(arena, counters, node->stored, false);
    if (!node->store) note_reads(arena, counters, node->path, false);
    if (wf_result_matters(node)) note_reads(arena, counters, node->truth, false);
    if (!node->store || !is_script_integer(node->store) || !is_sum(node->stored)) return;
    wf_expression_measure(node->stored, node->known);
    counters[node->store->index].wraps |= !wf_interval_fits(node->stored->interval);
    WF_PUSH_IN(arena, &counters[node->store->index].uses, node->stored);
}

void wf_loosen_counters(wf_script *script) {
    int count = script->variables.entries.count;
    counter *counters = WF_NEW(script->arena, counter, count);
    WF_EACH (node, &script->live)
        if ((*node)->type) note_node(script->arena, counters, *node);
    for (int i = 0; i < count; i++)
        WF_EACH (use, &counters[i].uses)
            (*use)->loose = counters[i].wraps && !counters[i].needed_exact;
}
