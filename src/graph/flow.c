// The third pass: the order of nodes, looping fibers, dominators, forks and closed branches.
#include "graph/script.h"

bool wf_dominates(const wf_node *a, const wf_node *b) {
    return a->tree_first <= b->tree_first && b->tree_first <= a->tree_last;
}

bool wf_live_together(const wf_fiber *a, const wf_fiber *b) {
    if (a->condition > b->condition) return wf_live_together(b, a);
    if (a->condition == WF_ALWAYS || b->condition == WF_ON_OUTPUT) return true;
    if (a->condition != b->condition)
        return a->condition == WF_WHEN_TRUE && b->condition == WF_ON_CASE;
    return a->start == b->start && wf_equal(a->output, b->output);
}

bool wf_may_suspend(const wf_node *node) {
    return node->type && node->type->waits && node->form != WF_FORM_LOOP;
}

// Numbers the nodes in reverse postorder. A fiber back to a node on the current path loops.
static void order_nodes(wf_script *script) {
    enum { UNSEEN = -1, ON_PATH = -2 };
    typedef struct step {
        wf_node *node;
        int next;
    } step;
    int capacity = script->nodes.count + 1, depth = 0, first = capacity;
    step *path = WF_NEW(script->arena, step, capacity);
    wf_node **ordered = WF_NEW(script->arena, wf_node *, capacity);
    path[depth++] = (step){&script->root, 0};
    while (depth) {
        step *top = &path[depth - 1];
        if (top->next == top->node->out.count) {
            top->node->order = 0;
            ordered[--first] = top->node;
            depth--;
            continue;
        }
        wf_fiber *fiber = top->node->out.items[top->next++];
        fiber->looping = fiber->to->order == ON_PATH;
        if (fiber->to->order != UNSEEN) continue;
        fiber->to->order = ON_PATH;
        path[depth++] = (step){fiber->to, 0};
    }
    script->live = (wf_nodes){ordered + first, capacity - first, capacity - first};
    for (int i = 0; i < script->live.count; i++) script->live.items[i]->order = i;
}

// Leaves out fibers from dead code, and puts those from later nodes first.
static void gather_incoming(wf_script *script) {
    for (int i = 0; i < script->live.count; i++) script->live.items[i]->in.count = 0;
    for (int i = script->live.count - 1; i >= 0; i--)
        WF_EACH (fiber, &script->live.items[i]->out) {
            WF_PUSH_IN(script->arena, &(*fiber)->to->in, *fiber);
            (*fiber)->to->forward_count += !(*fiber)->looping;
        }
}

static wf_node *common_dominator(wf_node *a, wf_node *b) {
    while (a != b) {
        if (a->order > b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

static void find_dominators(wf_script *script) {
    WF_EACH (each, &script->live) {
        wf_node *node = *each;
        WF_EACH (fiber, &node->in)
            if (!(*fiber)->looping)
                node->dominator = node->dominator
                                      ? common_dominator(node->dominator, (*fiber)->from)
                                      : (*fiber)->from;
    }
    // Each node takes a run of numbers, which its children in the tree of dominators share out.
    int *sizes = WF_NEW(script->arena, int, script->live.count);
    for (int i = script->live.count - 1; i > 0; i--)
        sizes[script->live.items[i]->dominator->order] += ++sizes[i];
    for (int i = 1; i < script->live.count; i++) {
        wf_node *node = script->live.items[i];
        node->tree_first = node->tree_last = node->dominator->tree_last + 1;
        node->dominator->tree_last += sizes[i];
    }
}

// A node is closed when no fiber leaves the part of the graph that it dominates.
static void find_closed(wf_script *script) {
    int *lowest = WF_NEW(script->arena, int, script->live.count),
        *highest = WF_NEW(script->arena, int, script->live.count);
    WF_EACH (node, &script->live) {
        int order = (*node)->order;
        lowest[order] = highest[order] = (*node)->tree_first;
        WF_EACH (fiber, &(*node)->out) {
            int reached = (*fiber)->to->tree_first;
            if (reached < lowest[order]) lowest[order] = reached;
            if (reached > highest[order]) highest[order] = reached;
        }
    }
    for (int i = script->live.count - 1; i >= 0; i--) {
        wf_node *node = script->live.items[i];
        node->closed = lowest[i] >= node->tree_first && highest[i] <= node->tree_last;
        int above = i ? node->dominator->order : 0;
        if (lowest[i] < lowest[above]) lowest[above] = lowest[i];
        if (highest[i] > highest[above]) highest[above] = highest[i];
    }
}

bool wf_splits(const wf_node *node, wf_arena *arena) {
    int counts[WF_ON_START + 1] = {0}, roots = 0;
    wf_map named = {.arena = arena};
    WF_EACH (each, &node->out) {
        const wf_fiber *fiber = *each;
        counts[fiber->condition]++;
        roots += fiber->to->is_root;
        if (fiber->condition != WF_ON_CASE && fiber->condition != WF_ON_OUTPUT) continue;
        if (wf_map_get(&named, fiber->output)) return true;
        wf_map_set(&named, fiber->output, fiber);
    }
    return (counts[WF_ALWAYS] && node->out.count - counts[WF_ON_OUTPUT] > 1) || roots > 1 ||
           counts[WF_WHEN_FALSE] > 1 || counts[WF_WHEN_TRUE] + (counts[WF_ON_CASE] > 0) > 1;
}

static bool any_output(const wf_fibers *fibers) {
    WF_EACH (fiber, fibers)
        if ((*fiber)->condition == WF_ON_OUTPUT) return true;
    return false;
}

bool wf_is_fork(const wf_node *node, wf_arena *arena) {
    return any_output(&node->out) || any_output(&node->side_out) || wf_splits(node, arena);
}

void wf_find_flow(wf_script *script) {
    order_nodes(script);
    gather_incoming(script);
    find_dominators(script);
    find_closed(script);
    WF_EACH (node, &script->live) (*node)->forks = wf_is_fork(*node, script->arena);
}
