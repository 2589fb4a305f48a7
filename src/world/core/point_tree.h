// A k-d tree of points that come, go and move, for finding the nearest. It keeps itself balanced,
// however the points are clustered.
#pragma once

#include <stdint.h>

#include "base/geometry.h"
#include "base/list.h"

// It lives inside its owner, and starts as {0}. The tree sets `at`.
typedef struct wf_tree_point {
    wf_xy at;
    uint64_t rank; // Of two as near, the lower wins. No two in a tree have the same.
    wf_link in_leaf;
    struct wf_point_node *leaf; // NULL while it is in no tree.
} wf_tree_point;

// {0} is empty, and an empty one holds no memory.
typedef struct wf_point_tree {
    struct wf_point_node *root;
    int insertions; // Since it was last built whole.
} wf_point_tree;

void wf_point_tree_remove(wf_point_tree *tree, wf_tree_point *point); // If it is there.
// Puts it there, whether or not it is in the tree yet.
void wf_point_tree_move(wf_point_tree *tree, wf_tree_point *point, wf_xy to);

// A search, and the best that it has found so far. Distances are as `hypot` rounds them.
typedef struct wf_point_search {
    wf_xy from;
    uint64_t ignored; // A rank.
    const wf_tree_point *nearest;
    double distance;
    double squared_limit; // What is further than this cannot win or tie.
} wf_point_search;

wf_point_search wf_point_search_begin(wf_xy from, uint64_t ignored);
void wf_point_search_offer(wf_point_search *search, const wf_tree_point *point);
void wf_point_tree_search(const wf_point_tree *tree, wf_point_search *search);
