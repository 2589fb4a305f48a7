// The tree of bounding boxes.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "world/physics/tree.h"

enum { SIDE = 64, COUNT = SIDE * SIDE };

static void count_visit(void *item, void *user) {
    (void)user;
    ++*(int *)item;
}

static void grafted_groups_are_found_and_keep_it_shallow(void **state) {
    (void)state;
    wf_tree tree = WF_EMPTY_TREE;
    int visits[COUNT] = {0};
    wf_tree_node *leaves[COUNT];
    // The groups are of each size from 0, and every third of the items is replaced.
    for (int pass = 0, stride = 1; pass < 2; pass++, stride = 3)
        for (int next = 0, size = 0; next < COUNT; size++) {
            for (int i = 0; pass && i < size && next + i * stride < COUNT; i++)
                wf_tree_remove(&tree, leaves[next + i * stride]);
            wf_tree_node *others = wf_tree_set_aside(&tree);
            for (int i = 0; i < size && next < COUNT; i++, next += stride) {
                int x = next % SIDE, y = next / SIDE;
                leaves[next] =
                    wf_tree_insert(&tree, &visits[next], cpBBNew(x, y, x + 0.5, y + 0.5));
            }
            wf_tree_graft(&tree, others);
        }
    assert_in_range(tree.root->height, 12, 18);
    wf_tree_query(&tree, cpBBNew(10, 20, 30, 50), count_visit, NULL);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(visits[i],
                         i % SIDE >= 10 && i % SIDE <= 30 && i / SIDE >= 20 && i / SIDE <= 50);
    wf_tree_free(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grafted_groups_are_found_and_keep_it_shallow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
