#include "tools/explore/exploration.h"

#include <math.h>

#include "base/platform.h"

enum { MOST_FAULTS = 100, MOST_LAYOUTS = 1024, MOST_SQUARES = 1 << 19 };

void wf_exploration_free(wf_exploration *self) {
    WF_EACH (finding, &self->findings) WF_FREE(&finding->moves);
    WF_EACH (fiber, &self->fibers) wf_route_set(&fiber->route, NULL, &self->moves_alive);
    WF_EACH (layout, &self->layouts) {
        wf_route_set(&layout->route, NULL, &self->moves_alive);
        WF_FREE(&layout->squares);
    }
    WF_FREE(&self->findings);
    WF_FREE(&self->fibers);
    WF_FREE(&self->layouts);
    wf_index_free(&self->finding_keys);
    wf_index_free(&self->fiber_keys);
    wf_index_free(&self->layout_keys);
    wf_index_free(&self->square_keys);
    wf_gauges_free(&self->gauges);
    wf_chart_free(self->chart);
    wf_arena_free(&self->arena);
}

static double share_of(double spent, double most) {
    return most < 0 ? 0 : spent < most ? spent / most : 1;
}

double wf_exploration_spent(const wf_exploration *self) {
    return self->is_broken ? 1
                           : fmax(share_of((double)self->ticks, (double)self->most_ticks),
                                  share_of(wf_clock_seconds() - self->began, self->seconds));
}

void wf_exploration_show(wf_exploration *self, const char *doing) {
    double now = wf_clock_seconds();
    if ((doing && now - self->shown_at < 0.2) || !wf_stream_is_terminal(stderr)) return;
    self->shown_at = now;
    fputs("\r\033[K", stderr);
    if (doing)
        fprintf(stderr, "%s: %.0f s, %lld ticks, %u places, %d fibers, %d found", doing,
                now - self->began, (long long)self->ticks, self->square_keys.count,
                self->fibers.count, self->findings.count);
}

static void note_finding(wf_exploration *self, const wf_play_job *job, const wf_job_result *result,
                         const wf_notice *notice) {
    bool is_goal = notice->kind == WF_NOTICE_GOAL;
    int known = wf_index_get(&self->finding_keys, notice->key);
    if (known < 0) {
        if (!is_goal && self->findings.count >= MOST_FAULTS) return;
        wf_index_set(&self->finding_keys, notice->key, known = self->findings.count);
        WF_PUSH(&self->findings, (wf_finding){is_goal ? WF_FOUND_GOAL : WF_FOUND_FAULT, notice->key,
                                              .ticks = INT64_MAX});
    }
    if (is_goal && !self->goal_ticks) self->goal_ticks = self->ticks;
    wf_finding *finding = &self->findings.items[known];
    if (notice->ticks >= finding->ticks) return;
    finding->ticks = notice->ticks;
    finding->moves.count = 0;
    wf_moves_add(&finding->moves, job->moves.items, job->moves.count);
    wf_moves_add(&finding->moves, result->moves.items, result->moves.count);
    wf_moves_cut(&finding->moves, notice->ticks);
}

// A route on which no script fails makes the better test, and after that a short one.
static void note_fiber(wf_exploration *self, uint64_t key, wf_route *route, bool has_failed) {
    int known = wf_index_get(&self->fiber_keys, key);
    if (known < 0) {
        wf_index_set(&self->fiber_keys, key, known = self->fibers.count);
        WF_PUSH(&self->fibers, (wf_followed_fiber){.key = key});
    }
    wf_followed_fiber *fiber = &self->fibers.items[known];
    if (fiber->route &&
        (has_failed != fiber->has_failed ? has_failed : route->ticks >= fiber->route->ticks))
        return;
    fiber->has_failed = has_failed;
    wf_route_set(&fiber->route, route, &self->moves_alive);
}

static void note_place(wf_exploration *self, const wf_notices *notices, const wf_game_look *look,
                       wf_route *route) {
    int known = wf_index_get(&self->layout_keys, look->layout);
    if (known < 0) {
        const wf_notice *level = wf_notices_find(notices, look->level);
        if (!level || self->layouts.count == MOST_LAYOUTS) return;
        const char *path = wf_arena_copy(&self->arena, notices->texts.bytes + level->text);
        wf_index_set(&self->layout_keys, look->layout, known = self->layouts.count);
        WF_PUSH(&self->layouts, (wf_reached_layout){look->level, .path = path});
        wf_route_set(&self->layouts.items[known].route, route, &self->moves_alive);
    }
    uint64_t key = wf_square_key(look);
    if (!look->has_player || self->square_keys.count == MOST_SQUARES ||
        wf_index_get(&self->square_keys, key) >= 0)
        return;
    wf_index_set(&self->square_keys, key, 0);
    WF_PUSH(&self->layouts.items[known].squares, (wf_square){look->column, look->row});
}

void wf_exploration_note(wf_exploration *self, const wf_play_job *job, const wf_job_result *result,
                         wf_route *const *routes) {
    wf_chart_learn(self->chart, job, result);
    WF_EACH (notice, &result->notices.all) {
        int at = 0;
        while (at + 1 < result->looks.count && routes[at]->ticks < notice->ticks) at++;
        if (notice->kind == WF_NOTICE_FIBER)
            note_fiber(self, notice->key, routes[at], result->looks.items[at].has_failed);
        else if (notice->kind != WF_NOTICE_LEVEL)
            note_finding(self, job, result, notice);
    }
    for (int i = 0; i < result->looks.count; i++)
        if (!result->looks.items[i].is_void)
            note_place(self, &result->notices, &result->looks.items[i], routes[i]);
}

bool wf_stands_for_level(const wf_exploration *exploration, const wf_reached_layout *layout) {
    WF_EACH (other, &exploration->layouts)
        if (other->level == layout->level &&
            (other->squares.count > layout->squares.count ||
             (other->squares.count == layout->squares.count && other < layout)))
            return false;
    return true;
}
