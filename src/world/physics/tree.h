// A balanced tree of bounding boxes, for sensors. Chipmunk's own tree has no balance: a row of
// coins makes it a list.
#pragma once

#include <chipmunk/chipmunk.h>

#include "base/geometry.h"
#include "base/memory.h"

static inline cpBB wf_to_bb(wf_box box) {
    return cpBBNew(box.left, box.top, box.right, box.bottom);
}

typedef struct wf_tree_node {
    cpBB bounds;
    struct wf_tree_node *parent, *children[2];
    void *item; // Of a leaf.
    int height;
} wf_tree_node;

// Start with WF_EMPTY_TREE.
typedef struct wf_tree {
    wf_tree_node *root;
    wf_pool nodes;
} wf_tree;

#define WF_EMPTY_TREE ((wf_tree){.nodes = {.size = sizeof(wf_tree_node)}})

typedef void wf_tree_visitor(void *item, void *user);

wf_tree_node *wf_tree_insert(wf_tree *tree, void *item, cpBB bounds); // Gives the leaf.
// Neighbours are inserted faster while all else is set aside, to be grafted back after them.
wf_tree_node *wf_tree_set_aside(wf_tree *tree); // NULL if it is empty.
void wf_tree_graft(wf_tree *tree, wf_tree_node *branch);
void wf_tree_remove(wf_tree *tree, wf_tree_node *leaf);
void wf_tree_query(const wf_tree *tree, cpBB bounds, wf_tree_visitor *visit, void *user);
void wf_tree_free(wf_tree *tree); // Leaves it empty and usable.
