#include "world/physics/tree.h"

static double girth(cpBB bounds) { return bounds.r - bounds.l + bounds.t - bounds.b; }

static int taller_side(const wf_tree_node *node) {
    return node->children[1]->height > node->children[0]->height;
}

static void refit(wf_tree_node *node) {
    node->bounds = cpBBMerge(node->children[0]->bounds, node->children[1]->bounds);
    node->height = node->children[taller_side(node)]->height + 1;
}

static void adopt(wf_tree_node *parent, int side, wf_tree_node *child) {
    parent->children[side] = child;
    child->parent = parent;
}

static void replace(wf_tree *tree, const wf_tree_node *old, wf_tree_node *node) {
    node->parent = old->parent;
    if (old->parent)
        old->parent->children[old->parent->children[1] == old] = node;
    else
        tree->root = node;
}

// Swaps a short child with its sibling's taller child.
static void balance(wf_tree_node *node) {
    int side = taller_side(node);
    wf_tree_node *tall = node->children[side], *low = node->children[!side];
    if (tall->height - low->height < 2) return;
    int inner = taller_side(tall);
    adopt(node, !side, tall->children[inner]);
    adopt(tall, inner, low);
    refit(tall);
}

static void mend_upwards(wf_tree_node *node) {
    for (; node; node = node->parent) {
        balance(node);
        refit(node);
    }
}

static double cost_of_joining(const wf_tree_node *node, const wf_tree_node *branch) {
    double merged = girth(cpBBMerge(node->bounds, branch->bounds));
    return node->height > branch->height ? merged - girth(node->bounds) + girth(branch->bounds)
                                         : merged;
}

void wf_tree_graft(wf_tree *tree, wf_tree_node *branch) {
    wf_tree_node *sibling = tree->root;
    if (!branch) return;
    if (!sibling || sibling->height < branch->height) {
        tree->root = branch;
        wf_tree_graft(tree, sibling);
        return;
    }
    while (sibling->height && sibling->height > branch->height)
        sibling = sibling->children[cost_of_joining(sibling->children[1], branch) <
                                    cost_of_joining(sibling->children[0], branch)];
    wf_tree_node *fork = wf_pool_take(&tree->nodes);
    replace(tree, sibling, fork);
    adopt(fork, 0, sibling);
    adopt(fork, 1, branch);
    mend_upwards(fork);
}

wf_tree_node *wf_tree_set_aside(wf_tree *tree) {
    wf_tree_node *root = tree->root;
    tree->root = NULL;
    return root;
}

wf_tree_node *wf_tree_insert(wf_tree *tree, void *item, cpBB bounds) {
    wf_tree_node *leaf = wf_pool_take(&tree->nodes);
    *leaf = (wf_tree_node){.bounds = bounds, .item = item};
    wf_tree_graft(tree, leaf);
    return leaf;
}

void wf_tree_remove(wf_tree *tree, wf_tree_node *leaf) {
    wf_tree_node *fork = leaf->parent;
    if (fork) {
        replace(tree, fork, fork->children[fork->children[0] == leaf]);
        mend_upwards(fork->parent);
        wf_pool_give(&tree->nodes, fork);
    } else {
        tree->root = NULL;
    }
    wf_pool_give(&tree->nodes, leaf);
}

static void query(const wf_tree_node *node, const cpBB *bounds, wf_tree_visitor *visit,
                  void *user) {
    for (; cpBBIntersects(node->bounds, *bounds); node = node->children[1]) {
        if (!node->height) {
            visit(node->item, user);
            return;
        }
        query(node->children[0], bounds, visit, user);
    }
}

void wf_tree_query(const wf_tree *tree, cpBB bounds, wf_tree_visitor *visit, void *user) {
    if (tree->root) query(tree->root, &bounds, visit, user);
}

void wf_tree_free(wf_tree *tree) {
    wf_pool_free(&tree->nodes);
    tree->root = NULL;
}
