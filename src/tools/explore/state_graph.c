#include "tools/explore/state_graph.h"

#include <math.h>

enum { MOST_STATES = 1 << 18, MOST_EDGES = 1 << 20, NONE = -1 };

// A place, or a kind of change, that many states have in common.
typedef struct trait {
    int wins, trials; // Of the states that have it.
    bool is_fatal;    // One of them was a dead end.
} trait;

enum { PLACE, CHANGE, TRAITS };

typedef struct state {
    wf_route *route;
    wf_integers sources; // The states that led straight to it.
    int first_source;
    int traits[TRAITS]; // The change is the one that first led to it, or NONE.
    int visits, trial;  // The last trial that met it.
    bool wins, is_dead_end, is_tried;
    bool is_explained; // It came of the same step as a dead end that is known.
} state;

struct wf_state_graph {
    WF_ARRAY(state) states;
    WF_ARRAY(trait) traits;
    wf_index keys, edges, trait_keys;
    int64_t *moves_alive;
    int last;        // The state of the last visit.
    uint64_t change; // Since that.
    int trial, suspect;
    bool is_known;
};

wf_state_graph *wf_state_graph_new(int64_t *moves_alive) {
    wf_state_graph *graph = wf_allocate(sizeof *graph);
    graph->moves_alive = moves_alive;
    return graph;
}

void wf_state_graph_free(wf_state_graph *graph) {
    if (!graph) return;
    WF_EACH (each, &graph->states) {
        wf_route_set(&each->route, NULL, graph->moves_alive);
        WF_FREE(&each->sources);
    }
    WF_FREE(&graph->states);
    WF_FREE(&graph->traits);
    wf_index_free(&graph->trait_keys);
    wf_index_free(&graph->keys);
    wf_index_free(&graph->edges);
    wf_free(graph);
}

void wf_state_graph_begin(wf_state_graph *graph) {
    if (!graph) return;
    graph->last = NONE;
    graph->change = 0;
}

static void mark_winning(wf_state_graph *graph, int first) {
    wf_integers waiting = {0};
    WF_PUSH(&waiting, first);
    while (waiting.count) {
        state *each = &graph->states.items[waiting.items[--waiting.count]];
        for (int i = 0; i < TRAITS && !each->wins; i++)
            if (each->traits[i] != NONE) graph->traits.items[each->traits[i]].wins++;
        each->wins = true;
        WF_EACH (source, &each->sources) WF_PUSH(&waiting, *source);
        WF_FREE(&each->sources);
    }
    WF_FREE(&waiting);
}

void wf_state_graph_win(wf_state_graph *graph) {
    if (graph && graph->last != NONE) mark_winning(graph, graph->last);
}

static void connect(wf_state_graph *graph, int from, int to) {
    uint64_t edge = wf_hash_pair((uint64_t)from, (uint64_t)to);
    if (graph->states.items[to].wins) {
        if (!graph->states.items[from].wins) mark_winning(graph, from);
    } else if (graph->edges.count < MOST_EDGES && wf_index_get(&graph->edges, edge) < 0) {
        wf_index_set(&graph->edges, edge, 0);
        WF_PUSH(&graph->states.items[to].sources, from);
    }
}

static int trait_of(wf_state_graph *graph, uint64_t key) {
    int number = wf_index_get(&graph->trait_keys, key);
    if (number != NONE) return number;
    wf_index_set(&graph->trait_keys, key, graph->traits.count);
    WF_PUSH(&graph->traits, (trait){0});
    return graph->traits.count - 1;
}

bool wf_state_graph_visit(wf_state_graph *graph, const wf_game_look *look,
                          const wf_situation *situation, wf_route *route) {
    if (!graph) return false;
    graph->change += situation->change;
    // In the air, a jump across a pit would be taken for a jump from the bottom of it.
    if (look->is_in_air && look->health) return false;
    uint64_t key = wf_hash_pair(situation->key, look->place);
    int number = wf_index_get(&graph->keys, key);
    if (number == NONE) {
        if (graph->states.count == MOST_STATES) return false;
        wf_index_set(&graph->keys, key, number = graph->states.count);
        int place = trait_of(graph, wf_hash_pair(look->level, look->place));
        int change = graph->change ? trait_of(graph, graph->change) : NONE;
        WF_PUSH(&graph->states, (state){.first_source = graph->last, .traits = {place, change}});
    }
    state *here = &graph->states.items[number];
    if (!here->route || route->ticks < here->route->ticks)
        wf_route_set(&here->route, route, graph->moves_alive);
    here->visits += here->visits < INT32_MAX;
    here->trial = graph->trial;
    graph->is_known |= here->is_dead_end;
    if (graph->last != NONE && graph->last != number) connect(graph, graph->last, number);
    graph->last = number;
    graph->change = 0;
    return here->wins;
}

// Coins alone make more states than could be tried. So a place that has never been won from comes
// first, as does a change that seldom has been, and each takes its turn.
static double suspicion(const wf_state_graph *graph, const state *each) {
    double most = 0;
    for (int i = 0; i < TRAITS; i++) {
        if (each->traits[i] == NONE) continue;
        const trait *shared = &graph->traits.items[each->traits[i]];
        double doubt = (1 + shared->trials) * (1 + sqrt(shared->wins));
        most = fmax(most, (i == CHANGE ? 64 : shared->wins ? 1 : 16) / (doubt * doubt));
    }
    return most * log2(1 + each->visits);
}

wf_route *wf_state_graph_suspect(wf_state_graph *graph) {
    state *likeliest = NULL;
    double most = 0;
    WF_EACH (each, &graph->states) {
        int change = each->traits[CHANGE];
        each->is_explained =
            !each->wins &&
            (each->is_dead_end || (change != NONE && graph->traits.items[change].is_fatal) ||
             (each->first_source != NONE && graph->states.items[each->first_source].is_explained));
        if (each->wins || each->is_explained || each->is_tried || suspicion(graph, each) <= most)
            continue;
        most = suspicion(graph, each);
        likeliest = each;
    }
    if (!likeliest) return NULL;
    for (int i = 0; i < TRAITS; i++)
        if (likeliest->traits[i] != NONE) graph->traits.items[likeliest->traits[i]].trials++;
    likeliest->is_tried = true;
    graph->suspect = (int)(likeliest - graph->states.items);
    graph->trial++;
    graph->is_known = false;
    return likeliest->route;
}

bool wf_state_graph_is_known(const wf_state_graph *graph) { return graph->is_known; }

void wf_state_graph_judge(wf_state_graph *graph, bool is_dead_end) {
    int change = graph->states.items[graph->suspect].traits[CHANGE];
    if (!is_dead_end)
        mark_winning(graph, graph->suspect);
    else if (change != NONE)
        graph->traits.items[change].is_fatal = true;
    WF_EACH (each, &graph->states) each->is_dead_end |= is_dead_end && each->trial == graph->trial;
    graph->trial++;
}
