// The ranges of a script's integers at each node, so that a loop's counter needs no wrapping.
// It applies where one thread of control owns the variables: a script that is one goto function.
#include <math.h>
#include <string.h>

#include "graph/script.h"

// Larger scripts go without, which keeps compiling linear.
enum { MOST_CELLS = 4096, MOST_PASSES = 64 };

typedef struct analysis {
    wf_script *script;
    int width;
    wf_interval *after, *along;
    bool changed;
} analysis;

static bool is_tracked(const wf_variable *variable) {
    return variable->scope == WF_SCOPE_SCRIPT && variable->type.kind == WF_INTEGER;
}

static wf_operator opposite(wf_operator op) {
    static const wf_operator opposites[] = {WF_GREATER_EQUAL, WF_GREATER,   WF_LESS_EQUAL,
                                            WF_LESS,          WF_NOT_EQUAL, WF_EQUAL};
    return opposites[op - WF_LESS];
}

static wf_operator mirrored(wf_operator op) {
    static const wf_operator mirrors[] = {WF_GREATER,    WF_GREATER_EQUAL, WF_LESS,
                                          WF_LESS_EQUAL, WF_EQUAL,         WF_NOT_EQUAL};
    return mirrors[op - WF_LESS];
}

// Narrows `e`, if it is a variable, to the values for which `e op other` holds.
static void narrow(wf_interval *known, const wf_expression *e, wf_operator op, wf_interval other) {
    if (e->kind != WF_IS_VARIABLE || !is_tracked(e->variable)) return;
    wf_interval range = known[e->variable->index];
    if (op == WF_LESS || op == WF_LESS_EQUAL || op == WF_EQUAL)
        range.high = fmin(range.high, other.high - (op == WF_LESS));
    if (op == WF_GREATER || op == WF_GREATER_EQUAL || op == WF_EQUAL)
        range.low = fmax(range.low, other.low + (op == WF_GREATER));
    if (op == WF_NOT_EQUAL && other.low == other.high) {
        range.low += range.low == other.low;
        range.high -= range.high == other.low;
    }
    // An empty range means that the fiber is never followed, and then any range is right.
    if (range.low > range.high) range.low = range.high = known[e->variable->index].low;
    known[e->variable->index] = range;
}

static void assume(wf_interval *known, const wf_expression *e, bool truth) {
    wf_expression *const *operands = e->operands.items;
    if (e->kind == WF_IS_NOT) {
        assume(known, operands[0], !truth);
    } else if (e->kind == (truth ? WF_IS_AND : WF_IS_OR)) {
        assume(known, operands[0], truth);
        assume(known, operands[1], truth);
    } else if (e->kind == WF_IS_CONVERT) {
        narrow(known, operands[0], truth ? WF_NOT_EQUAL : WF_EQUAL, (wf_interval){0, 0});
    } else if (e->kind == WF_IS_BINARY && operands[0]->type.kind == WF_INTEGER &&
               operands[1]->type.kind == WF_INTEGER) {
        wf_operator op = truth ? e->op : opposite(e->op);
        narrow(known, operands[0], op, wf_interval_wrapped(operands[1]->interval));
        narrow(known, operands[1], mirrored(op), wf_interval_wrapped(operands[0]->interval));
    }
}

// A bound that keeps growing round a loop jumps to the next of a few steps, so the analysis ends.
static double widened(double bound, double last) {
    static const double steps[] = {-1, 0, 0x1p8, 0x1p15, 0x1p24, 0x1p30, INT32_MAX - 1};
    for (int i = 0; i < WF_COUNT(steps); i++)
        if (steps[i] >= bound) return steps[i];
    return last;
}

static void flow_into(analysis *a, const wf_fiber *fiber) {
    wf_node *to = fiber->to;
    if (!to->known) {
        to->known = memcpy(WF_NEW(a->script->arena, wf_interval, a->width), a->along,
                           sizeof(wf_interval) * (size_t)a->width);
        return;
    }
    for (int i = 0; i < a->width; i++) {
        wf_interval *known = &to->known[i], more = a->along[i];
        a->changed |= fiber->looping && (more.high > known->high || more.low < known->low);
        if (more.high > known->high)
            known->high = fiber->looping ? widened(more.high, INT32_MAX) : more.high;
        if (more.low < known->low)
            known->low = fiber->looping ? -widened(-more.low, -(double)INT32_MIN) : more.low;
    }
}

// Whatever a loop's body stores may be anything, in the next pass and after the last.
static void flow_into_body(analysis *a, const wf_node *loop) {
    WF_EACH (inner, &a->script->live)
        if (wf_dominates(loop->body->to, *inner) && (*inner)->store && is_tracked((*inner)->store))
            a->after[(*inner)->store->index] = wf_any_integer;
    memcpy(a->along, a->after, sizeof(wf_interval) * (size_t)a->width);
    // The path that it stores in is worked out on each pass.
    memcpy(loop->known, a->after, sizeof(wf_interval) * (size_t)a->width);
    if (loop->store && is_tracked(loop->store)) {
        wf_expression *times = wf_is_built_in(loop, "repeat") ? loop->settings[0] : NULL;
        if (times) wf_expression_measure(times, loop->known);
        a->along[loop->store->index] =
            times ? (wf_interval){1, fmax(1, wf_interval_wrapped(times->interval).high)}
                  : wf_any_integer;
    }
    flow_into(a, loop->body);
}

static void flow_through(analysis *a, const wf_node *node) {
    size_t size = sizeof(wf_interval) * (size_t)a->width;
    memcpy(a->after, node->known, size);
    if (node->body) flow_into_body(a, node);
    if (node->store && is_tracked(node->store)) {
        wf_expression_measure(node->stored, node->known);
        a->after[node->store->index] = wf_interval_wrapped(node->stored->interval);
    }
    if (node->truth) wf_expression_measure(node->truth, a->after);
    WF_EACH (each, &node->out) {
        const wf_fiber *fiber = *each;
        memcpy(a->along, a->after, size);
        if (node->truth && fiber->condition != WF_ALWAYS)
            assume(a->along, node->truth, fiber->condition == WF_WHEN_TRUE);
        flow_into(a, fiber);
    }
}

void wf_find_ranges(wf_script *script) {
    int width = script->variables.entries.count;
    if (!width || script->root.unit->shape != WF_SHAPE_GOTO ||
        width * script->live.count > MOST_CELLS)
        return;
    analysis a = {script, width, WF_NEW(script->arena, wf_interval, width),
                  WF_NEW(script->arena, wf_interval, width), true};
    script->root.known = WF_NEW(script->arena, wf_interval, width);
    for (int i = 0; i < width; i++) {
        wf_expression *initial = script->initial_values[i];
        if (!initial || initial->type.kind != WF_INTEGER) continue;
        wf_expression_measure(initial, NULL);
        script->root.known[i] = initial->interval;
    }
    for (int pass = 0; pass < MOST_PASSES && a.changed; pass++) {
        a.changed = false;
        WF_EACH (node, &script->live) flow_through(&a, *node);
    }
    if (a.changed)
        WF_EACH (node, &script->live) (*node)->known = NULL;
}
