// Puts each box below those that lead to it, as far as cycles allow.
#include <limits.h>

#include "tools/diagram/layout.h"

typedef struct candidate {
    wf_integers out;   // Fibers.
    int fibers, sides; // Those into it from boxes not yet ranked: ordinary ones, and side inputs.
    bool ranked, entered;
} candidate;

typedef struct ranking {
    wf_layout *layout;
    const wf_block *block;
    candidate *candidates;     // By place in the block, which `layout->vertices` holds meanwhile.
    wf_integers ready, nearly; // Those that wait for nothing; for side inputs only.
    int next_ready, next_nearly, next_any;
} ranking;

static candidate *candidate_of(const ranking *r, int box) {
    return &r->candidates[r->layout->vertices[box]];
}

static void offer(ranking *r, int box) {
    const candidate *c = candidate_of(r, box);
    if (!c->fibers) WF_PUSH_IN(r->layout->scratch, c->sides ? &r->nearly : &r->ready, box);
}

static int take_from(const ranking *r, const wf_integers *queue, int *next) {
    while (*next < queue->count)
        if (!candidate_of(r, queue->items[(*next)++])->ranked) return queue->items[*next - 1];
    return -1;
}

// A cycle is broken at a side input if it has one. Only dead code has a cycle with none.
static int take(ranking *r) {
    int box = take_from(r, &r->ready, &r->next_ready);
    if (box < 0) box = take_from(r, &r->nearly, &r->next_nearly);
    return box < 0 ? take_from(r, &r->block->boxes, &r->next_any) : box;
}

static void rank_below(ranking *r, int box) {
    int *ranks = r->layout->ranks;
    candidate_of(r, box)->ranked = true;
    WF_EACH (number, &candidate_of(r, box)->out) {
        const wf_drawn_fiber *fiber = &r->layout->diagram->fibers.items[*number];
        candidate *next = candidate_of(r, fiber->to.box);
        if (next->ranked) continue;
        if (ranks[fiber->to.box] <= ranks[box]) ranks[fiber->to.box] = ranks[box] + 1;
        next->entered = true;
        (*(fiber->enters_input ? &next->sides : &next->fibers))--;
        offer(r, fiber->to.box);
    }
}

// A box that nothing leads to sits just above the nearest one that it leads to.
static void sink(const ranking *r, int box) {
    int *ranks = r->layout->ranks, nearest = INT_MAX;
    if (candidate_of(r, box)->entered) return;
    WF_EACH (fiber, &candidate_of(r, box)->out) {
        int rank = ranks[r->layout->diagram->fibers.items[*fiber].to.box];
        if (rank < nearest) nearest = rank;
    }
    if (nearest != INT_MAX && nearest > ranks[box]) ranks[box] = nearest - 1;
}

void wf_rank_block(wf_layout *layout, wf_block *block) {
    ranking r = {.layout = layout,
                 .block = block,
                 .candidates = WF_NEW(layout->scratch, candidate, block->boxes.count)};
    for (int i = 0; i < block->boxes.count; i++) layout->vertices[block->boxes.items[i]] = i;
    WF_EACH (number, &block->fibers) {
        const wf_drawn_fiber *fiber = &layout->diagram->fibers.items[*number];
        if (fiber->looping || fiber->from.box == fiber->to.box) continue;
        candidate *to = candidate_of(&r, fiber->to.box);
        WF_PUSH_IN(layout->scratch, &candidate_of(&r, fiber->from.box)->out, *number);
        (*(fiber->enters_input ? &to->sides : &to->fibers))++;
    }
    WF_EACH (box, &block->boxes) offer(&r, *box);
    wf_integers sorted = {0};
    for (int box = take(&r); box >= 0; box = take(&r)) {
        rank_below(&r, box);
        WF_PUSH_IN(layout->scratch, &sorted, box);
    }
    WF_EACH (box, &sorted) sink(&r, *box);
    block->boxes = sorted;
}
