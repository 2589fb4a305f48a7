// A Script integer that a loop only adds, subtracts or multiplies needs no wrapping as it is
// stored: its low 32 bits stay right in Lua's 64, and whatever reads it wraps it instead.
#include "graph/script.h"

typedef struct counter {
    // How deep in loops it is at most, from 1, where a store must wrap it and where it is read
    // whole.
    int wraps, needed_exact;
    WF_ARRAY(wf_expression *) uses;
} counter;

static bool is_script_integer(const wf_variable *variable) {
    return variable->scope == WF_SCOPE_SCRIPT && variable->type.kind == WF_INTEGER;
}

static bool is_sum(const wf_expression *e) {
    return e->kind == WF_IS_BINARY && e->type.kind == WF_INTEGER && e->op <= WF_MULTIPLY;
}

static void note_reads(wf_arena *arena, counter *counters, wf_expression *e, int depth,
                       bool in_sum) {
    if (!e) return;
    WF_EACH (operand, &e->operands) note_reads(arena, counters, *operand, depth, is_sum(e));
    if (e->kind != WF_IS_VARIABLE || !is_script_integer(e->variable)) return;
    counter *own = &counters[e->variable->index];
    if (!in_sum && depth > own->needed_exact) own->needed_exact = depth;
    WF_PUSH_IN(arena, &own->uses, e);
}

static void note_node(wf_arena *arena, counter *counters, const wf_node *node, int depth) {
    for (int i = 0; i < node->type->settings.count; i++)
        note_reads(arena, counters, node->settings[i], depth, false);
    note_reads(arena, counters, node->target, depth, false);
    note_reads(arena, counters, node->stored, depth, false);
    if (!node->store) note_reads(arena, counters, node->path, depth, false);
    if (wf_result_matters(node)) note_reads(arena, counters, node->truth, depth, false);
    if (!node->store || !is_script_integer(node->store) || !is_sum(node->stored)) return;
    wf_expression_measure(node->stored, node->known);
    counter *own = &counters[node->store->index];
    if (!wf_interval_fits(node->stored->interval) && depth > own->wraps) own->wraps = depth;
    WF_PUSH_IN(arena, &own->uses, node->stored);
}

// By a node's order: how many loops begin there, less those that ended just before it.
static int *find_loops(const wf_script *script) {
    int *changes = WF_NEW(script->arena, int, script->live.count + 1);
    WF_EACH (node, &script->live) {
        const wf_node *body = (*node)->body ? (*node)->body->to : NULL;
        if (body) changes[body->order]++;
        if (body) changes[body->order + body->tree_last - body->tree_first + 1]--;
        WF_EACH (fiber, &(*node)->out) {
            changes[(*fiber)->to->order] += (*fiber)->looping;
            changes[(*node)->order + 1] -= (*fiber)->looping;
        }
    }
    return changes;
}

void wf_loosen_counters(wf_script *script) {
    int count = script->variables.entries.count;
    counter *counters = WF_NEW(script->arena, counter, count);
    const int *loops = find_loops(script);
    int depth = 1;
    WF_EACH (node, &script->live) {
        depth += loops[(*node)->order];
        if ((*node)->type) note_node(script->arena, counters, *node, depth);
    }
    for (int i = 0; i < count; i++)
        WF_EACH (use, &counters[i].uses)
            (*use)->loose = counters[i].wraps > counters[i].needed_exact;
}
