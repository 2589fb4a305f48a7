#include "world/physics/groups.h"

// Chipmunk's 32 bits reject most pairs before their shapes are compared. Groups from SHARED_BIT on
// share one, and are told apart by their lists.
enum { SHARED_BIT = 30, QUERY_BIT = 31 };

static cpBitmask bit_of(int group) { return 1U << (group < SHARED_BIT ? group : SHARED_BIT); }

static int compare_integers(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void restrict_rule(wf_groups *groups, wf_group_rule *rule, const wf_strings *hits) {
    rule->hits_all = false;
    rule->filter.mask = 1U << QUERY_BIT;
    WF_EACH (name, hits) {
        int other = wf_groups_find(groups, *name);
        if (!other) continue;
        WF_PUSH_IN(&groups->arena, &rule->hits, other);
        rule->filter.mask |= bit_of(other);
    }
    if (rule->hits.items)
        qsort(rule->hits.items, (size_t)rule->hits.count, sizeof(int), compare_integers);
}

void wf_groups_build(wf_groups *groups, const wf_game *game) {
    int count = game->groups.count;
    groups->rules = WF_NEW(&groups->arena, wf_group_rule, count + 1);
    for (int i = 0; i <= count; i++) {
        groups->rules[i].filter = cpShapeFilterNew(CP_NO_GROUP, bit_of(i), CP_ALL_CATEGORIES);
        groups->rules[i].hits_all = true;
        if (i) wf_map_set(&groups->by_name, game->groups.items[i - 1].name, &groups->rules[i]);
    }
    for (int i = 0; i < count; i++)
        if (!game->groups.items[i].hits_all)
            restrict_rule(groups, &groups->rules[i + 1], &game->groups.items[i].hits);
}

void wf_groups_free(wf_groups *groups) {
    wf_map_free(&groups->by_name);
    wf_arena_free(&groups->arena);
    *groups = (wf_groups){0};
}

int wf_groups_find(const wf_groups *groups, const char *name) {
    const wf_group_rule *rule = wf_map_get(&groups->by_name, name);
    return rule ? (int)(rule - groups->rules) : 0;
}

static bool hits(const wf_group_rule *rule, int other) {
    if (!(rule->filter.mask & bit_of(other))) return false;
    return rule->hits_all || other < SHARED_BIT ||
           bsearch(&other, rule->hits.items, (size_t)rule->hits.count, sizeof other,
                   compare_integers);
}

bool wf_groups_collide(const wf_groups *groups, int a, int b) {
    return hits(&groups->rules[a], b) && hits(&groups->rules[b], a);
}

cpShapeFilter wf_groups_query_filter(void) {
    return cpShapeFilterNew(CP_NO_GROUP, 1U << QUERY_BIT, CP_ALL_CATEGORIES);
}
