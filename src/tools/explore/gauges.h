// Learns which gauges matter. One that seldom changes, such as a door's place or a count of keys,
// is *steady*. One that changes all the time, such as a lift's place, is not. The values of the
// steady ones together are a *situation*, and the player's places are searched afresh in each.
#pragma once

#include "tools/explore/look.h"

typedef struct wf_gauge {
    int32_t first, last; // Values.
    int64_t last_look;
    int32_t changes, values;
    int64_t since; // How many looks its level had had, when it was first read.
    bool is_restless;
    bool has_sunk; // Below its first value.
} wf_gauge;

// {0} is empty.
typedef struct wf_gauges {
    WF_ARRAY(wf_gauge) all;
    wf_index by_key, values, looks_by_level;
    wf_index first_progress; // By layout.
    int64_t looks;
} wf_gauges;

// That a gauge has some value. One that has never changed makes none.
typedef struct wf_fact {
    uint64_t gauge;
    int32_t value;
    wf_gauge_kind kind;
    bool is_steady;
    bool is_gain; // It has risen, and more may be better.
} wf_fact;

typedef struct wf_situation {
    uint64_t key;
    uint64_t change;   // Which steady gauges have changed since the last look, and how. 0: none.
    uint64_t restless; // The values of the restless variables.
    int progress;      // How many things play has changed for good, as far as can be told.
    double supplies;   // The share that is left of the player's counts that play runs down, such as
                       // ammunition.
    WF_ARRAY(wf_fact) facts;
} wf_situation;

// `follows`: the look comes straight after the one that was given before.
void wf_gauges_read(wf_gauges *gauges, const wf_game_look *look, const wf_reading *readings,
                    bool follows, wf_situation *situation);
void wf_gauges_free(wf_gauges *gauges);
