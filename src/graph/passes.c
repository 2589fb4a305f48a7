// A *pass* is what follows from one firing of an output. A loop that has no branch beside it, and
// whose passes are one thread of control that never waits, is written as a Lua `for`. Other passes
// may overlap, and then each keeps its own copy of the Script variable that the node stored.
#include "graph/script.h"

enum { DEEPEST_LOOP = 4 }; // Each takes five of Lua's 200 locals, and the innermost nine.

// The one fiber of a loop's `each`, if it alone leads into a closed branch.
static wf_fiber *sole_body(const wf_node *node) {
    enum { ITEMS = 2 }; // As `for_each` declares it.
    bool counted = wf_is_built_in(node, "repeat") || (wf_is_built_in(node, "for_each") &&
                                                      node->settings[ITEMS]->type.kind == WF_LIST);
    if (!counted || node->target) return NULL;
    WF_EACH (fiber, &node->side_out)
        if ((*fiber)->condition == WF_ON_OUTPUT) return NULL;
    wf_fiber *body = NULL;
    WF_EACH (fiber, &node->out) {
        if ((*fiber)->condition != WF_ON_OUTPUT) continue;
        if (body) return NULL;
        body = *fiber;
    }
    bool alone = body && body->to->dominator == node && body->to->forward_count == 1;
    return alone && body->to->closed && !node->settings[node->type->settings.count - 1]->impure
               ? body
               : NULL;
}

static void make_inline(wf_node *node, wf_fiber *body) {
    int kept = 0;
    WF_EACH (fiber, &node->out)
        if (*fiber != body) node->out.items[kept++] = *fiber;
    node->out.count = kept;
    node->body = body;
    node->form = WF_FORM_LOOP;
}

// By their order, the nodes that may start while another branch of their run is ready. The driver
// interleaves a loop's passes with such a branch, and a `first` that it reaches spares the pass.
static bool *find_parallel(const wf_script *script) {
    bool *parallel = WF_NEW(script->arena, bool, script->live.count);
    wf_nodes sources = {0};
    WF_EACH (node, &script->live)
        if (wf_splits(*node, script->arena)) WF_PUSH_IN(script->arena, &sources, *node);
    for (int i = 0; i < sources.count; i++)
        WF_EACH (fiber, &sources.items[i]->out) {
            wf_node *to = (*fiber)->to;
            if (!parallel[to->order]) WF_PUSH_IN(script->arena, &sources, to);
            parallel[to->order] = true;
        }
    return parallel;
}

void wf_inline_loops(wf_script *script) {
    const bool *parallel = find_parallel(script);
    // Of the nodes that each dominates: whether any forks or waits, and how deep their loops nest.
    bool *scheduled = WF_NEW(script->arena, bool, script->live.count);
    int *depth = WF_NEW(script->arena, int, script->live.count);
    for (int i = script->live.count - 1; i > 0; i--) {
        wf_node *node = script->live.items[i];
        wf_fiber *body = parallel[i] ? NULL : sole_body(node);
        if (body && !node->is_entry && !scheduled[body->to->order] &&
            depth[body->to->order] < DEEPEST_LOOP) {
            make_inline(node, body);
            node->forks = wf_is_fork(node, script->arena);
            if (depth[i] <= depth[body->to->order]) depth[i] = depth[body->to->order] + 1;
        }
        int above = node->dominator->order;
        scheduled[above] |= scheduled[i] =
            scheduled[i] || node->forks || node->is_entry || wf_may_suspend(node);
        if (depth[above] < depth[i]) depth[above] = depth[i];
    }
}

static wf_node *common_pass(wf_node *a, wf_node *b) {
    while (a && b && a != b) {
        if (a->order > b->order)
            a = a->pass;
        else
            b = b->pass;
    }
    return a == b ? a : NULL;
}

static wf_node *pass_along(const wf_fiber *fiber) {
    bool fired = fiber->condition == WF_ON_OUTPUT && fiber != fiber->from->body;
    return fired ? fiber->from : fiber->from->pass;
}

// A node is in a pass if every fiber into it is. Looping fibers count once their starts are known.
static bool narrow_passes(wf_script *script, bool looping_too) {
    bool changed = false;
    for (int i = 1; i < script->live.count; i++) {
        wf_node *node = script->live.items[i];
        wf_node *pass = looping_too ? node->pass : pass_along(node->in.items[node->in.count - 1]);
        WF_EACH (fiber, &node->in)
            if (looping_too || !(*fiber)->looping) pass = common_pass(pass, pass_along(*fiber));
        changed |= pass != node->pass;
        node->pass = pass;
    }
    return changed;
}

void wf_find_passes(wf_script *script) {
    narrow_passes(script, false);
    while (narrow_passes(script, true)) continue;
    bool *lasts = WF_NEW(script->arena, bool, script->live.count);
    for (int i = script->live.count - 1; i > 0; i--) {
        wf_node *node = script->live.items[i];
        // A target may be a link, whose entities all begin their passes together.
        bool overlaps = lasts[i] || (node->target && node->type->outputs.count);
        node->copies_store = overlaps && node->store && node->store->scope == WF_SCOPE_SCRIPT;
        if (node->pass)
            lasts[node->pass->order] |= lasts[i] || (wf_may_suspend(node) && !node->type->instant);
    }
}
