#include "tools/explore/shorten.h"

#include "base/platform.h"

enum { AT_ONCE = 4 };

typedef struct shortener {
    wf_exploration *exploration;
    wf_finding *finding;
    int64_t ticks_left;
    double deadline;
} shortener;

// Takes some moves away; or else some actions from them, with the pointer and typing if `hands`.
typedef struct edit {
    int first, count;
    bool removes, hands;
    bool repeats; // Or else it gives them all the actions of the first.
    uint64_t actions;
} edit;

static bool may_go_on(const shortener *s) {
    return s->ticks_left > 0 && !s->exploration->is_broken &&
           (s->deadline == 0 || wf_clock_seconds() < s->deadline);
}

// Gives no trial for an edit that changes nothing.
static void give_trial(shortener *s, edit change) {
    const wf_moves *moves = &s->finding->moves;
    wf_play_job job = {.first_watched = -1, .is_trial = true, .wanted = s->finding->key};
    for (int i = 0; i < moves->count; i++) {
        wf_move move = moves->items[i];
        bool is_edited = i >= change.first && i < change.first + change.count;
        if (is_edited && job.first_watched < 0 &&
            (change.removes || move.held & change.actions ||
             (change.repeats && move.held != moves->items[change.first].held) ||
             (change.hands && (move.pointing || move.typed))))
            job.first_watched = i;
        if (is_edited && change.repeats) move.held = moves->items[change.first].held;
        if (is_edited) move.held &= ~change.actions;
        if (is_edited && change.hands) move = (wf_move){.held = move.held, .ticks = move.ticks};
        if (!is_edited || !change.removes) WF_PUSH(&job.moves, move);
    }
    if (job.first_watched < 0 || !job.moves.count) {
        WF_FREE(&job.moves);
        return;
    }
    s->ticks_left -= 1 + wf_moves_ticks(job.moves.items + job.first_watched,
                                        job.moves.count - job.first_watched);
    wf_worker_pool_give(s->exploration->pool, job);
}

// Adopts the first of the waiting trials in which it still happens. False if there is none.
static bool take_trials(shortener *s) {
    bool has_adopted = false;
    while (wf_worker_pool_waiting(s->exploration->pool)) {
        wf_play_job job;
        wf_job_result result;
        s->exploration->is_broken |= !wf_worker_pool_take(s->exploration->pool, &job, &result);
        s->ticks_left -= result.has_hung * WF_TICKS_OF_HANG;
        const wf_notice *notice = wf_notices_find(&result.notices, s->finding->key);
        if (notice && !has_adopted) {
            has_adopted = true;
            s->finding->moves.count = 0;
            wf_moves_add(&s->finding->moves, job.moves.items, job.moves.count);
            wf_moves_cut(&s->finding->moves, notice->ticks);
        }
        WF_FREE(&job.moves);
        wf_job_result_free(&result);
    }
    wf_exploration_show(s->exploration, "Shortening");
    return has_adopted;
}

// From the end, where a trial has least to play.
static void sweep(shortener *s, edit change) {
    for (int end = s->finding->moves.count; end > 0 && may_go_on(s);) {
        int before = end;
        for (int i = 0; i < AT_ONCE && end > 0; i++, end -= change.count) {
            change.first = end > change.count ? end - change.count : 0;
            give_trial(s, change);
        }
        if (!take_trials(s)) continue;
        end = before - change.count; // The others may work too, but were tried without this one.
        if (end > s->finding->moves.count) end = s->finding->moves.count;
    }
}

static void drop_actions(shortener *s, int moves_at_a_time) {
    sweep(s, (edit){.count = moves_at_a_time, .hands = true});
    for (int i = 0; i < WF_MOST_ACTIONS; i++)
        sweep(s, (edit){.count = moves_at_a_time, .actions = (uint64_t)1 << i});
}

// A step up and a step down cannot be dropped one at a time.
static void keep_one_action(shortener *s) {
    uint64_t used = 0;
    WF_EACH (move, &s->finding->moves) used |= move->held;
    for (int i = 0; i < WF_MOST_ACTIONS; i++)
        if (used >> i & 1)
            sweep(s, (edit){.count = s->finding->moves.count, .actions = ~((uint64_t)1 << i)});
}

void wf_shorten(wf_exploration *exploration, wf_finding *finding, int64_t ticks, double deadline) {
    shortener s = {exploration, finding, ticks, deadline};
    keep_one_action(&s);
    drop_actions(&s, finding->moves.count);
    for (int before = INT32_MAX; finding->moves.count < before;) {
        before = finding->moves.count;
        for (int count = (before + 1) / 2; count; count /= 2) {
            sweep(&s, (edit){.count = count, .removes = true});
            sweep(&s, (edit){.count = count + 1, .repeats = true});
        }
    }
    for (int count = finding->moves.count; count; count /= 3) drop_actions(&s, count);
}
