// The game's collision groups, by number. 0 stands for a body with no group.
#pragma once

#include <chipmunk/chipmunk.h>

#include "world/core/game.h"

typedef struct wf_group_rule {
    cpShapeFilter filter;
    bool hits_all;
    wf_integers hits; // Sorted.
} wf_group_rule;

typedef struct wf_groups {
    wf_arena arena;
    wf_map by_name;
    wf_group_rule *rules;
} wf_groups;

void wf_groups_build(wf_groups *groups, const wf_game *game);
void wf_groups_free(wf_groups *groups);
int wf_groups_find(const wf_groups *groups, const char *name); // 0 if there is none.
bool wf_groups_collide(const wf_groups *groups, int a, int b);
cpShapeFilter wf_groups_query_filter(void); // Finds the shapes of every group.
