// Which states have been seen to lead to which, and so to the goal. States in the same situation
// and place count as one here. Those that play has often been in, and never won from, may be dead
// ends. The functions that a search calls take a NULL graph, and do nothing.
#pragma once

#include "tools/explore/gauges.h"

typedef struct wf_state_graph wf_state_graph;

wf_state_graph *wf_state_graph_new(int64_t *moves_alive);
void wf_state_graph_free(wf_state_graph *graph);

void wf_state_graph_begin(wf_state_graph *graph); // Before the looks of each job.
// Whether this state is known to lead to the goal.
bool wf_state_graph_visit(wf_state_graph *graph, const wf_game_look *look,
                          const wf_situation *situation, wf_route *route);
void wf_state_graph_win(wf_state_graph *graph); // The goal followed the last visit.

// Opens a trial of the likeliest dead end, and gives the route there. NULL if none is left.
wf_route *wf_state_graph_suspect(wf_state_graph *graph);
// Whether the trial has met a state that an earlier one found to be a dead end.
bool wf_state_graph_is_known(const wf_state_graph *graph);
// Closes the trial. If it is a dead end, so is every state that it met.
void wf_state_graph_judge(wf_state_graph *graph, bool is_dead_end);
