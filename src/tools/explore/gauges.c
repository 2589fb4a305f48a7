#include "tools/explore/gauges.h"

#include <math.h>

enum { MOST_GAUGES = 1 << 18, MOST_VALUES = 1 << 20, FEWEST_CHANGES = 24, MOST_STEADY_VALUES = 28 };
enum { MOST_VALUES_OF_ONE = 2048, LEAST_SUPPLY = 8 };

// A gauge is restless if it changes more often than once in so many looks.
static const int CALM_LOOKS[] = {
    [WF_GAUGE_NUMBER] = 5, [WF_GAUGE_CHOICE] = 5,  [WF_GAUGE_POSITION] = 24,
    [WF_GAUGE_PUSHED] = 8, [WF_GAUGE_COUNTER] = 5, [WF_GAUGE_SPAWNED] = 32,
    [WF_GAUGE_WAIT] = 16};

static wf_gauge *gauge_of(wf_gauges *gauges, const wf_reading *reading, int level_looks) {
    int at = wf_index_get(&gauges->by_key, reading->gauge);
    if (at >= 0) return &gauges->all.items[at];
    if (gauges->all.count == MOST_GAUGES) return NULL;
    wf_index_set(&gauges->by_key, reading->gauge, gauges->all.count);
    // These are read only while there is something to read, and are 0 until then.
    bool starts_absent = reading->kind >= WF_GAUGE_COUNTER;
    WF_PUSH(&gauges->all,
            (wf_gauge){.first = starts_absent ? 0 : reading->value, .since = level_looks});
    return &gauges->all.items[gauges->all.count - 1];
}

// False for a new value that there is no room for.
static bool count_value(wf_gauges *gauges, wf_gauge *gauge, uint64_t fact) {
    if (wf_index_get(&gauges->values, fact) >= 0) return true;
    if (gauges->values.count == MOST_VALUES || gauge->values == MOST_VALUES_OF_ONE) return false;
    wf_index_set(&gauges->values, fact, 0);
    gauge->values++;
    return true;
}

static bool is_count(wf_gauge_kind kind) {
    return kind == WF_GAUGE_NUMBER || kind == WF_GAUGE_COUNTER;
}

static bool seems_restless(const wf_gauge *gauge, wf_gauge_kind kind, int level_looks) {
    return kind >= WF_GAUGE_ROUGH || (is_count(kind) && gauge->values > MOST_STEADY_VALUES) ||
           (gauge->changes >= FEWEST_CHANGES &&
            (int64_t)gauge->changes * CALM_LOOKS[kind] > level_looks - gauge->since);
}

static bool is_progress(const wf_gauge *gauge, const wf_reading *reading) {
    return is_count(reading->kind)
               ? reading->value > gauge->first
               : reading->kind < WF_GAUGE_SPAWNED && reading->value != gauge->first;
}

static bool is_supply(const wf_gauge *gauge, const wf_reading *reading) {
    return reading->is_players && reading->kind == WF_GAUGE_NUMBER && gauge->has_sunk &&
           gauge->first >= LEAST_SUPPLY;
}

void wf_gauges_read(wf_gauges *gauges, const wf_game_look *look, const wf_reading *readings,
                    bool follows, wf_situation *situation) {
    int level_looks = wf_index_get(&gauges->looks_by_level, look->level);
    if (level_looks < INT32_MAX - 1) level_looks++;
    wf_index_set(&gauges->looks_by_level, look->level, level_looks);
    gauges->looks++;
    situation->key = wf_hash_pair(look->level, look->health > 0);
    situation->progress = 0;
    situation->change = situation->restless = 0;
    situation->facts.count = 0;
    double supplies = 1, supply_count = 1;
    for (const wf_reading *reading = readings; reading < readings + look->reading_count;
         reading++) {
        wf_gauge *gauge = gauge_of(gauges, reading, level_looks);
        if (!gauge) continue;
        if (follows && gauge->last_look != gauges->looks &&
            (gauge->last_look != gauges->looks - 1 || gauge->last != reading->value)) {
            gauge->changes += gauge->changes < INT32_MAX;
            if (!gauge->is_restless)
                situation->change += wf_hash_pair(reading->gauge, is_count(reading->kind)
                                                                      ? reading->value > gauge->last
                                                                      : (uint64_t)reading->value);
        }
        gauge->last = reading->value;
        gauge->last_look = gauges->looks;
        gauge->is_restless =
            gauge->is_restless || seems_restless(gauge, reading->kind, level_looks);
        gauge->has_sunk |= reading->value < gauge->first;
        if (is_supply(gauge, reading)) {
            supplies += fmax(0, fmin(1, (double)reading->value / gauge->first));
            supply_count++;
        }
        uint64_t fact = wf_hash_pair(reading->gauge, (uint64_t)reading->value);
        if (!gauge->is_restless)
            situation->key += fact;
        else if (reading->kind <= WF_GAUGE_CHOICE)
            situation->restless += fact;
        // That the key is still there is a fact too, once it has been seen to go.
        if (reading->value == gauge->first && (gauge->is_restless || !gauge->values)) continue;
        bool is_gain = (is_count(reading->kind) || reading->kind == WF_GAUGE_DAMAGE ||
                        reading->kind == WF_GAUGE_CLOCK) &&
                       reading->value > gauge->first;
        if (count_value(gauges, gauge, fact))
            WF_PUSH(&situation->facts, (wf_fact){reading->gauge, reading->value, reading->kind,
                                                 !gauge->is_restless, is_gain});
        situation->progress += !gauge->is_restless && is_progress(gauge, reading);
    }
    situation->supplies = supplies / supply_count;
    // A level that has built itself anew differs in much, and none of that is the player's doing.
    if (wf_index_get(&gauges->first_progress, look->layout) < 0 &&
        gauges->first_progress.count < MOST_GAUGES)
        wf_index_set(&gauges->first_progress, look->layout, situation->progress);
    int first = wf_index_get(&gauges->first_progress, look->layout);
    situation->progress =
        first < 0 || first > situation->progress ? 0 : situation->progress - first;
}

void wf_gauges_free(wf_gauges *gauges) {
    WF_FREE(&gauges->all);
    wf_index_free(&gauges->by_key);
    wf_index_free(&gauges->values);
    wf_index_free(&gauges->first_progress);
    wf_index_free(&gauges->looks_by_level);
}
