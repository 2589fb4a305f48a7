#include "tools/explore/search.h"

#include <math.h>

#include "tools/explore/state_graph.h"

enum { SHORTEST_JOB = 40, LONGEST_JOB = 240, LONGEST_PAUSE = 150, DISTRICT_SQUARES = 4 };

static void give(wf_game_search *search, int cell, wf_route *route, wf_play_job job) {
    wf_exploration *exploration = search->exploration;
    int slot = (int)(search->given++ % WF_JOBS_AHEAD);
    search->origins[slot].cell = cell;
    wf_route_set(&search->origins[slot].route, route, &exploration->moves_alive);
    job.moves = wf_route_moves(route);
    job.worker = route ? route->worker : 0;
    wf_worker_pool_give(exploration->pool, job);
}

static wf_pilot_course choose_course(wf_exploration *exploration, wf_departure from) {
    if (from.square < 0) return (wf_pilot_course){0};
    wf_random *random = &exploration->random;
    double trust = wf_chart_trust(exploration->chart, from.square), drawn = wf_random_unit(random);
    if (from.lure && drawn < trust / 3) return wf_chart_dash(from.lure->at, random);
    double errands = from.lure ? trust / 3
                               : trust * (from.is_fresh                    ? 0.8
                                          : from.view >= WF_BY_STEADY_FACT ? 0.6
                                                                           : 0.25);
    if (drawn < errands)
        return wf_chart_errand(exploration->chart, from.square, from.present, from.turn, random);
    return drawn < wf_mix(errands, 1, trust / 2)
               ? wf_chart_venture(exploration->chart, from.square, random)
               : (wf_pilot_course){0};
}

static void give_improvising(wf_game_search *search, wf_departure from) {
    wf_exploration *exploration = search->exploration;
    wf_random *random = &exploration->random;
    wf_play_job job = {.seed = wf_random_bits(random)};
    for (const wf_route *each = from.route; each; each = each->before) job.first_watched++;
    // A way of playing that has got somewhere may well get further.
    job.style = from.style && wf_random_unit(random) < 0.3 ? from.style : wf_random_bits(random);
    job.course = choose_course(exploration, from);
    // A lift must be waited for, and then ridden.
    if (from.square >= 0 && from.may_ride && wf_random_unit(random) < 0.25)
        job.pause = (int)(LONGEST_PAUSE * wf_random_unit(random));
    // Where there is no ground to cover, the first few presses are what counts.
    bool is_short =
        job.course.count ||
        (!search->is_steered && wf_random_unit(random) < (from.view == WF_BY_GAIN ? 0.6 : 0.9));
    job.improvised =
        (int)wf_mix(SHORTEST_JOB, LONGEST_JOB, wf_random_unit(random)) / (is_short ? 5 : 1);
    give(search, from.cell, from.route, job);
}

static bool enters_district(wf_game_search *search, const wf_game_look *look) {
    wf_hash key = {.bits = look->level};
    WF_HASH_INTEGERS(&key, look->column / DISTRICT_SQUARES, look->row / DISTRICT_SQUARES);
    if (wf_index_get(&search->districts, key.bits) >= 0) return false;
    wf_index_set(&search->districts, key.bits, 0);
    return true;
}

static void read_looks(wf_game_search *search, int cell, const wf_play_job *job,
                       const wf_job_result *result) {
    wf_exploration *exploration = search->exploration;
    const wf_notice *goal = wf_notices_find(&result->notices, WF_NOTICE_GOAL);
    const wf_reading *readings = result->readings.items;
    wf_archive_begin(search->archive, cell, job->style);
    wf_state_graph_begin(exploration->graph);
    for (int i = 0; i < result->looks.count; i++) {
        const wf_game_look *look = &result->looks.items[i];
        wf_route *route = search->routes.items[i];
        // What comes after the goal is no part of the way there.
        if (goal && route->ticks >= goal->ticks) break;
        if (look->is_void) continue;
        search->is_steered |= look->is_steered;
        wf_gauges_read(&exploration->gauges, look, readings,
                       i && !look[-1].is_void && look[-1].level == look->level, &search->situation);
        readings += look->reading_count;
        int square = wf_chart_square(exploration->chart, look);
        wf_game_look judged = *look;
        judged.health = (int32_t)ceil(look->health * search->situation.supplies);
        bool is_new = wf_archive_add(search->archive, &judged, &search->situation, route, square);
        if (enters_district(search, look) || is_new) search->last_gain = search->ticks;
        search->has_won |=
            wf_state_graph_visit(exploration->graph, look, &search->situation, route);
    }
    if (goal) wf_state_graph_win(exploration->graph);
    search->has_won |= goal != NULL;
}

static void take(wf_game_search *search) {
    wf_exploration *exploration = search->exploration;
    int64_t *alive = &exploration->moves_alive;
    int slot = (int)(search->taken++ % WF_JOBS_AHEAD);
    wf_play_job job;
    wf_job_result result;
    exploration->is_broken |= !wf_worker_pool_take(exploration->pool, &job, &result);
    // Even a job that finds the game over costs something, or a budget might never be spent.
    int64_t ticks = 1 + wf_moves_ticks(result.moves.items, result.moves.count) +
                    result.has_hung * WF_TICKS_OF_HANG;
    search->ticks += ticks;
    exploration->ticks += ticks;

    wf_route *route = search->origins[slot].route;
    search->origins[slot].route = NULL;
    search->routes.count = 0;
    WF_PUSH(&search->routes, route);
    WF_EACH (move, &result.moves) {
        route = wf_route_extend(route, *move, alive);
        route->worker = job.worker;
        WF_PUSH(&search->routes, route);
    }
    wf_exploration_note(exploration, &job, &result, search->routes.items);
    read_looks(search, search->origins[slot].cell, &job, &result);
    WF_EACH (each, &search->routes) wf_route_set(each, NULL, alive);
    wf_job_result_free(&result);
    wf_play_job_free(&job);
}

void wf_search_start(wf_game_search *search, wf_route *start) {
    wf_exploration *exploration = search->exploration;
    search->archive =
        wf_archive_new(&exploration->moves_alive, wf_quest_has_goal(&exploration->quest),
                       exploration->quest.title);
    if (start) {
        wf_route_set(&search->start, start, &exploration->moves_alive);
        give_improvising(search, (wf_departure){-1, start, .square = -1});
    } else {
        // A level has built itself only after its first tick, which is watched like any other.
        search->start = wf_route_extend(NULL, (wf_move){.ticks = 1}, &exploration->moves_alive);
        give(search, -1, search->start, (wf_play_job){0});
    }
    take(search);
}

// It starts with few at a time, since there is little to choose from, and many searches are short.
bool wf_search_step(wf_game_search *search) {
    while (search->given - search->taken < WF_JOBS_AHEAD &&
           search->given - search->taken < 2 + search->taken / 16) {
        wf_departure from = wf_archive_choose(search->archive, search->exploration->chart,
                                              &search->exploration->random);
        if (from.cell < 0) break;
        give_improvising(search, from);
    }
    if (search->given == search->taken) return false;
    take(search);
    return true;
}

void wf_search_pause(wf_game_search *search) {
    while (search->taken < search->given) take(search);
}

void wf_search_free(wf_game_search *search) {
    wf_route_set(&search->start, NULL, &search->exploration->moves_alive);
    wf_archive_free(search->archive);
    WF_FREE(&search->situation.facts);
    WF_FREE(&search->routes);
    wf_index_free(&search->districts);
}
