// Cuts the graph into functions, taking for each closed branch the simplest shape that fits it,
// and each function into blocks: trees of nodes that nest as `if` statements.
#include "graph/script.h"

enum { DEEPEST_IF = 8 };
// In one function. Each is a label, and Lua's parser compares each label with all before it.
enum { MOST_SLEEPS = 200 };
enum { HAS_FORK = 1, HAS_WAIT = 2, HAS_LOOP = 4, HAS_MEETING = 8 };

// For each node, what the nodes that it dominates have among them.
static int *find_features(const wf_script *script) {
    int *features = WF_NEW(script->arena, int, script->live.count);
    for (int i = script->live.count - 1; i >= 0; i--) {
        const wf_node *node = script->live.items[i];
        if (node->forks) features[i] |= HAS_FORK;
        if (wf_may_suspend(node) || node->is_entry) features[i] |= HAS_WAIT;
        if (node->in.count > node->forward_count || node->body) features[i] |= HAS_LOOP;
        if (i)
            features[node->dominator->order] |=
                features[i] | (node->in.count > 1 ? HAS_MEETING : 0);
    }
    return features;
}

static wf_unit_shape shape_for(int features) {
    if (!(features & HAS_FORK)) return WF_SHAPE_GOTO;
    return features & (HAS_WAIT | HAS_LOOP) ? WF_SHAPE_STRAND : WF_SHAPE_FLAGS;
}

static void begin_block(wf_script *script, wf_node *node) {
    node->begins_block = true;
    node->depth = 0;
    WF_PUSH_IN(script->arena, &node->unit->blocks, node);
}

static void begin_unit(wf_script *script, wf_node *node, int features) {
    node->unit = WF_NEW(script->arena, wf_unit, 1);
    node->unit->shape = node->closed ? shape_for(features) : WF_SHAPE_STRAND;
    node->certain = true;
    WF_PUSH_IN(script->arena, &script->units, node->unit);
    node->function = script->units.count;
    begin_block(script, node);
    if (!node->closed) return;
    node->opens = node->unit->shape == WF_SHAPE_STRAND ? script->regions.count : WF_NO_FRAME;
    if (node->opens >= 0)
        WF_PUSH_IN(script->arena, &script->regions, (wf_region){.head = node->order});
}

static void begin_body(wf_script *script, wf_node *node) {
    node->unit = WF_NEW(script->arena, wf_unit, 1);
    *node->unit = (wf_unit){WF_SHAPE_GOTO, .loop = node->dominator};
    node->certain = true;
    node->region = node->opens = WF_NO_FRAME;
    begin_block(script, node);
}

static void note_spending(const wf_node *node) {
    for (; node; node = node->unit->loop) node->unit->spends_loop_budget = true;
}

static bool begins_strand(const wf_node *node, int features) {
    const wf_node *above = node->dominator;
    if (above->unit->shape != WF_SHAPE_STRAND) return false;
    if (above->forks || node->in.count > 1) return true;
    // A closed branch needs joins of its own, unless the frame that it is in can enter it only
    // once.
    bool entered_once = above->closed && above->in.count == above->forward_count;
    return node->closed && features & HAS_MEETING && !entered_once;
}

bool wf_has_several_starts(const wf_script *script) {
    // With `on` but no root, a run can start that takes none of the root's fibers.
    bool has_on = script->on.count > 0 || script->called;
    return script->entries.count > 1 && (has_on || script->root.out.count > 1);
}

static bool always_follows(const wf_script *script, const wf_fiber *fiber) {
    if (fiber->condition == WF_ON_START) return !wf_has_several_starts(script);
    return fiber->condition == WF_ALWAYS;
}

static void join_unit(wf_script *script, wf_node *node) {
    const wf_node *above = node->dominator;
    node->unit = above->unit;
    WF_EACH (fiber, &node->in)
        node->certain |= (*fiber)->from->certain && always_follows(script, *fiber);
    node->depth = above->depth + !always_follows(script, node->in.items[0]);
    if (node->in.count > 1 || above->forks || node->is_entry || node->depth > DEEPEST_IF)
        begin_block(script, node);
}

bool wf_spends_loop_budget(const wf_fiber *looping) {
    const wf_node *wait = looping->from->last_wait;
    return !wait || !wf_dominates(looping->to, wait);
}

void wf_choose_shapes(wf_script *script) {
    const int *features = find_features(script);
    WF_EACH (each, &script->live) {
        wf_node *node = *each;
        const wf_node *above = node->dominator;
        node->opens = WF_SAME_FRAME;
        node->region = !above                          ? WF_NO_FRAME
                       : above->opens == WF_SAME_FRAME ? above->region
                                                       : above->opens;
        node->last_wait = node->form == WF_FORM_WAIT ? node : above ? above->last_wait : NULL;
        if (above && above->body && above->body->to == node)
            begin_body(script, node);
        else if (!above || begins_strand(node, features[node->order]))
            begin_unit(script, node, features[node->order]);
        else
            join_unit(script, node);
        node->unit->has_entries |= node->is_entry;
        node->sleeps = wf_may_wait_long(node) && node->unit->sleep_count < MOST_SLEEPS;
        node->unit->sleep_count += node->sleeps;
        if (node->sleeps && !node->begins_block) begin_block(script, node);
        WF_EACH (fiber, &node->out)
            if ((*fiber)->looping && node->unit->shape == WF_SHAPE_GOTO &&
                wf_spends_loop_budget(*fiber))
                note_spending(node);
        if (node->body) note_spending(node);
    }
}
