#include "world/core/point_tree.h"

#include <math.h>

#include "base/memory.h"

enum { FULL_LEAF = 12, NEW_LEAF = FULL_LEAF / 2 };

// Where a point comes along an axis. Ranks part those that lie on one spot.
typedef struct key {
    double along;
    uint64_t rank;
} key;

typedef struct wf_point_node {
    wf_box bounds; // Holds its points.
    uint64_t least_rank;
    struct wf_point_node *parent, *children[2]; // A leaf has no children.
    int count;
    bool by_y;
    key split; // What comes before it goes to the first child.
    wf_link points;
} node;

static wf_tree_point *point_at(wf_link *link) { return WF_OWNER(link, wf_tree_point, in_leaf); }

static key key_of(const wf_tree_point *point, bool by_y) {
    return (key){by_y ? point->at.y : point->at.x, point->rank};
}

static bool precedes(key a, key b) {
    return a.along < b.along || (a.along == b.along && a.rank < b.rank);
}

// Unlike fmin and fmax, these compile to one instruction.
static double lesser(double a, double b) { return a < b ? a : b; }

static double greater(double a, double b) { return a > b ? a : b; }

static void forget_contents(node *n) {
    n->bounds = (wf_box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    n->least_rank = UINT64_MAX;
    n->count = 0;
}

static void take_in(node *n, wf_box box, uint64_t rank, int count) {
    n->bounds =
        (wf_box){lesser(n->bounds.left, box.left), lesser(n->bounds.top, box.top),
                 greater(n->bounds.right, box.right), greater(n->bounds.bottom, box.bottom)};
    n->least_rank = rank < n->least_rank ? rank : n->least_rank;
    n->count += count;
}

static void take_in_point(node *n, const wf_tree_point *point) {
    take_in(n, (wf_box){point->at.x, point->at.y, point->at.x, point->at.y}, point->rank, 1);
}

static void refit(node *n) {
    forget_contents(n);
    WF_EACH_LINK (link, &n->points) take_in_point(n, point_at(link));
    for (int i = 0; i < 2 && n->children[i]; i++)
        take_in(n, n->children[i]->bounds, n->children[i]->least_rank, n->children[i]->count);
}

static node *new_leaf(node *parent) {
    node *n = wf_allocate(sizeof *n);
    n->parent = parent;
    wf_list_init(&n->points);
    forget_contents(n);
    return n;
}

static void hold(node *leaf, wf_tree_point *point) {
    point->leaf = leaf;
    wf_list_append(&leaf->points, &point->in_leaf);
}

// Quickselect. Its pivots are scattered, so that no order of points that a game has is a bad one.
static void put_median_at(wf_tree_point **points, int count, int middle, bool by_y) {
    uint32_t scatter = (uint32_t)count;
    for (int low = 0, high = count - 1; low < high;) {
        scatter = scatter * 1664525 + 1013904223;
        key pivot = key_of(points[low + (int)(scatter >> 8) % (high - low + 1)], by_y);
        int i = low, j = high;
        while (i <= j) {
            while (precedes(key_of(points[i], by_y), pivot)) i++;
            while (precedes(pivot, key_of(points[j], by_y))) j--;
            if (i > j) break;
            wf_tree_point *swapped = points[i];
            points[i++] = points[j];
            points[j--] = swapped;
        }
        if (j < middle) low = i;
        if (middle < i) high = j;
    }
}

// Fills an empty leaf, and splits it as often as it takes.
static void build(node *n, wf_tree_point **points, int count) {
    for (int i = 0; i < count; i++) take_in_point(n, points[i]);
    if (count <= NEW_LEAF + 1) {
        for (int i = 0; i < count; i++) hold(n, points[i]);
        return;
    }
    int half = count / 2;
    n->by_y = n->bounds.bottom - n->bounds.top > n->bounds.right - n->bounds.left;
    put_median_at(points, count, half, n->by_y);
    n->split = key_of(points[half], n->by_y);
    build(n->children[0] = new_leaf(n), points, half);
    build(n->children[1] = new_leaf(n), points + half, count - half);
}

// Leaves an empty leaf. Gives the end of the points that it has written.
static wf_tree_point **dismantle(node *n, wf_tree_point **points) {
    WF_EACH_LINK (link, &n->points) *points++ = point_at(link);
    wf_list_init(&n->points);
    forget_contents(n);
    for (int i = 0; i < 2 && n->children[i]; i++) {
        points = dismantle(n->children[i], points);
        wf_free(n->children[i]);
        n->children[i] = NULL;
    }
    return points;
}

static void rebuild(node *n) {
    wf_tree_point **points = (wf_tree_point **)wf_allocate((size_t)n->count * sizeof(void *));
    build(n, points, (int)(dismantle(n, points) - points));
    wf_free((void *)points);
}

static bool is_lopsided(const node *n) {
    if (!n->children[0]) return n->count > FULL_LEAF;
    int first = n->children[0]->count, fewer = first < n->count - first ? first : n->count - first;
    return fewer * 6 < n->count;
}

static void insert(wf_point_tree *tree, wf_tree_point *point) {
    if (!tree->root) tree->root = new_leaf(NULL);
    node *leaf = tree->root, *highest = NULL;
    while (leaf->children[0])
        leaf = leaf->children[!precedes(key_of(point, leaf->by_y), leaf->split)];
    hold(leaf, point);
    for (node *n = leaf; n; n = n->parent) {
        take_in_point(n, point);
        if (is_lopsided(n)) highest = n;
    }
    // Splits can stay balanced and yet come to lie along the wrong axes.
    if (++tree->insertions > 8 * tree->root->count) highest = tree->root;
    if (highest == tree->root) tree->insertions = 0;
    if (highest) rebuild(highest);
}

void wf_point_tree_remove(wf_point_tree *tree, wf_tree_point *point) {
    if (!point->leaf) return;
    wf_list_remove(&point->in_leaf);
    node *highest = NULL;
    for (node *n = point->leaf; n; n = n->parent) {
        refit(n);
        if (is_lopsided(n)) highest = n;
    }
    point->leaf = NULL;
    if (highest) rebuild(highest);
    if (tree->root->count) return;
    wf_free(tree->root);
    *tree = (wf_point_tree){0};
}

void wf_point_tree_move(wf_point_tree *tree, wf_tree_point *point, wf_xy to) {
    const wf_box *box = point->leaf ? &point->leaf->bounds : NULL;
    bool stays =
        box && to.x >= box->left && to.x <= box->right && to.y >= box->top && to.y <= box->bottom;
    if (!stays) wf_point_tree_remove(tree, point);
    point->at = to;
    if (!stays) insert(tree, point);
}

wf_point_search wf_point_search_begin(wf_xy from, uint64_t ignored) {
    return (wf_point_search){from, ignored, .distance = INFINITY, .squared_limit = INFINITY};
}

void wf_point_search_offer(wf_point_search *search, const wf_tree_point *point) {
    double x = point->at.x - search->from.x, y = point->at.y - search->from.y;
    if (x * x + y * y > search->squared_limit || point->rank == search->ignored) return;
    double distance = hypot(x, y);
    if (search->nearest && (distance == search->distance ? point->rank > search->nearest->rank
                                                         : distance > search->distance))
        return;
    search->nearest = point;
    search->distance = distance;
    // Squares round otherwise than `hypot` does, and tiny ones lose their digits.
    search->squared_limit = distance * distance * (1 + 1e-14) + 1e-300;
}

static double squared_gap(wf_xy from, wf_box box) {
    double x = greater(greater(box.left - from.x, from.x - box.right), 0);
    double y = greater(greater(box.top - from.y, from.y - box.bottom), 0);
    return x * x + y * y;
}

// So a crowd on one spot is not searched through.
static bool loses_every_tie(const node *n, const wf_point_search *search) {
    if (!search->nearest || n->least_rank < search->nearest->rank) return false;
    wf_box box = n->bounds;
    return search->distance == 0 ||
           (box.left == box.right && box.top == box.bottom &&
            hypot(box.left - search->from.x, box.top - search->from.y) >= search->distance);
}

static void descend(const node *n, wf_point_search *search) {
    if (loses_every_tie(n, search)) return;
    WF_EACH_LINK (link, &n->points) wf_point_search_offer(search, point_at(link));
    if (!n->children[0]) return;
    double gaps[] = {squared_gap(search->from, n->children[0]->bounds),
                     squared_gap(search->from, n->children[1]->bounds)};
    bool first = gaps[1] == gaps[0] ? n->children[1]->least_rank < n->children[0]->least_rank
                                    : gaps[1] < gaps[0];
    if (gaps[first] <= search->squared_limit) descend(n->children[first], search);
    if (gaps[!first] <= search->squared_limit) descend(n->children[!first], search);
}

void wf_point_tree_search(const wf_point_tree *tree, wf_point_search *search) {
    if (tree->root) descend(tree->root, search);
}
