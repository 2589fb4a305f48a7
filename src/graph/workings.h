// A node's workings are the Lua locals that come before its statement: what it reads of entities,
// all from one call, and the numbers that its vectors are made of. They hold only what cannot fail
// and draws no random number, so working them out early, or needlessly, changes nothing.
#pragma once

#include "graph/writer.h"

typedef enum wf_working_kind {
    WF_HOLDS_READ,   // A field, a Controller variable, or whether an entity is alive.
    WF_HOLDS_NUMBER, // Of an expression.
    WF_HOLDS_PARTS,  // Of a vector, point or color that is given whole.
} wf_working_kind;

typedef struct wf_working {
    const struct wf_working *earlier;
    wf_working_kind kind;
    wf_expression *source;
    const char *names[4];
    int count;
    bool is_used;
    bool reads_variable;
} wf_working;

// While one node is rewritten.
typedef struct wf_workings {
    wf_writer *w;
    wf_arena *arena;
    const wf_working *known;      // Those of earlier nodes that still hold, the last first.
    WF_ARRAY(wf_working *) added; // Each after those that it uses.
} wf_workings;

// workings.c
bool wf_can_be_read(const wf_expression *e);
// Gives the working that has this source, which it adds unless there is one.
const wf_working *wf_working_for(wf_workings *all, wf_working_kind kind, wf_expression *source,
                                 const char *name);

// scalars.c. Gives the same value from workings, and leaves `e` as it is. `is_planar`: if it is a
// vector or point, it goes to a function that refuses what is not finite, and has no use for z.
wf_expression *wf_with_workings(wf_workings *all, wf_expression *e, bool is_planar);
