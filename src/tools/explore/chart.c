#include "tools/explore/chart.h"

#include <math.h>

enum { MOST_SQUARES = 1 << 18, MOST_LINKS_OF_ONE = 24, MOST_SIGHTS_OF_ONE = 512, NONE = -1 };
enum { MOST_STEPS = 1 << 15, MOST_WAYPOINTS = 160, LONGEST_VENTURE = 240 };
enum { SIGHT_REACH = 40, SIGHT_COST = 400, LEAP_COST = 48 }; // In pixels.

typedef struct link {
    int to;
    bool leaps;
} link;

typedef struct square {
    wf_xy at; // Of the places in it where the player has stood, the nearest to its middle.
    int layout;
    WF_ARRAY(link) links;

    // Of the last plan that came here.
    int64_t plan;
    double cost, toll;
    link back;
} square;

typedef struct layout {
    wf_sights sights;
    double passed, given; // Waypoints.
} layout;

struct wf_chart {
    WF_ARRAY(square) squares;
    WF_ARRAY(layout) layouts;
    wf_index square_keys, layout_keys, sight_keys;
    int64_t plan;
};

wf_chart *wf_chart_new(void) { return wf_allocate(sizeof(wf_chart)); }

void wf_chart_free(wf_chart *chart) {
    WF_EACH (each, &chart->squares) WF_FREE(&each->links);
    WF_EACH (each, &chart->layouts) WF_FREE(&each->sights);
    WF_FREE(&chart->squares);
    WF_FREE(&chart->layouts);
    wf_index_free(&chart->square_keys);
    wf_index_free(&chart->layout_keys);
    wf_index_free(&chart->sight_keys);
    wf_free(chart);
}

static double distance(wf_xy a, wf_xy b) { return hypot(a.x - b.x, a.y - b.y); }

static bool stands(const wf_game_look *look) {
    return !look->is_void && look->has_player && !look->is_in_air && !look->is_covered;
}

int wf_chart_square(const wf_chart *chart, const wf_game_look *look) {
    return stands(look) ? wf_index_get(&chart->square_keys, wf_square_key(look)) : NONE;
}

static int note_square(wf_chart *chart, const wf_game_look *look) {
    int number = wf_chart_square(chart, look);
    if (number != NONE) {
        wf_xy middle = {(look->column + 0.5) * WF_PLACE_SIZE, (look->row + 0.5) * WF_PLACE_SIZE};
        square *known = &chart->squares.items[number];
        if (distance(look->at, middle) < distance(known->at, middle)) known->at = look->at;
        return number;
    }
    if (chart->squares.count == MOST_SQUARES) return NONE;
    int in = wf_index_get(&chart->layout_keys, look->layout);
    if (in == NONE) {
        wf_index_set(&chart->layout_keys, look->layout, in = chart->layouts.count);
        WF_PUSH(&chart->layouts, (layout){.passed = 16, .given = 20});
    }
    wf_index_set(&chart->square_keys, wf_square_key(look), chart->squares.count);
    WF_PUSH(&chart->squares, (square){.at = look->at, .layout = in});
    return chart->squares.count - 1;
}

static void note_link(square *from, link found) {
    WF_EACH (each, &from->links)
        if (each->to == found.to) {
            each->leaps &= found.leaps;
            return;
        }
    if (from->links.count < MOST_LINKS_OF_ONE) WF_PUSH(&from->links, found);
}

static void note_sights(wf_chart *chart, const wf_job_result *result) {
    uint64_t in = result->looks.items[result->looks.count - 1].layout;
    int number = wf_index_get(&chart->layout_keys, in);
    if (number == NONE) return;
    layout *level = &chart->layouts.items[number];
    WF_EACH (sight, &result->sights) {
        uint64_t key = wf_hash_pair(in, sight->key);
        int known = wf_index_get(&chart->sight_keys, key);
        wf_sight charted = {sight->key, sight->at, number};
        if (known != NONE) {
            level->sights.items[known] = charted;
        } else if (level->sights.count < MOST_SIGHTS_OF_ONE &&
                   chart->sight_keys.count < MOST_SQUARES) {
            wf_index_set(&chart->sight_keys, key, level->sights.count);
            WF_PUSH(&level->sights, charted);
        }
    }
}

void wf_chart_learn(wf_chart *chart, const wf_play_job *job, const wf_job_result *result) {
    if (!result->looks.count) return;
    int last = NONE;
    WF_EACH (look, &result->looks) {

        // A pilot cannot make a script put the player somewhere else.
        if (look > result->looks.items && wf_was_put_elsewhere(look - 1, look)) last = NONE;
        if (!stands(look)) continue;
        int here = note_square(chart, look);
        if (last != NONE && here != NONE && here != last)
            note_link(&chart->squares.items[last], (link){here, look[-1].is_in_air});
        last = here;
    }
    note_sights(chart, result);
    int start = wf_chart_square(chart, result->looks.items);
    if (start == NONE || job->course.count < 2) return; // The last waypoint may be out of reach.
    layout *level = &chart->layouts.items[chart->squares.items[start].layout];
    level->given += fmin(job->course.count - 1, 4);
    level->passed += fmin(result->waypoints_passed, fmin(job->course.count - 1, 4));
}

double wf_chart_trust(const wf_chart *chart, int number) {
    const layout *level = &chart->layouts.items[chart->squares.items[number].layout];
    return level->passed / level->given;
}

const wf_sight *wf_chart_sight(const wf_chart *chart, int number, wf_random *random) {
    const wf_sights *sights = &chart->layouts.items[chart->squares.items[number].layout].sights;
    return sights->count ? &sights->items[wf_random_bits(random) % (uint64_t)sights->count] : NULL;
}

double wf_chart_distance(const wf_chart *chart, int number, const wf_sight *sight) {
    if (number == NONE) return INFINITY;
    const square *from = &chart->squares.items[number];
    return from->layout == sight->layout ? distance(from->at, sight->at) : INFINITY;
}

// Chance varies the way, in case a door now shuts the shortest. Other sights are mostly walked
// around, since stepping on the wrong switch may undo the right ones.
static double toll_of(wf_xy at, const layout *avoided, const wf_xy *aim, wf_random *random) {
    double toll = WF_PLACE_SIZE * wf_random_unit(random);
    for (int i = 0; avoided && i < avoided->sights.count; i++) {
        const wf_xy *sight = &avoided->sights.items[i].at;
        if (sight != aim && fmax(fabs(sight->x - at.x), fabs(sight->y - at.y)) < SIGHT_REACH)
            return toll + SIGHT_COST;
    }
    return toll;
}

// Finds the cheapest way to each square, and gives the one that is nearest to the aim.
static int spread(wf_chart *chart, int start, const layout *avoided, const wf_xy *aim,
                  wf_random *random) {
    square *squares = chart->squares.items;
    wf_integers queue = {0};
    int nearest = start;
    squares[start].plan = ++chart->plan;
    squares[start].cost = 0;
    WF_PUSH(&queue, start);
    for (int next = 0; next < queue.count && next < MOST_STEPS; next++) {
        const square *from = &squares[queue.items[next]];
        WF_EACH (each, &from->links) {
            square *to = &squares[each->to];
            if (to->plan != chart->plan) {
                to->plan = chart->plan;
                to->cost = INFINITY;
                to->toll = toll_of(to->at, avoided, aim, random);
                if (distance(to->at, *aim) < distance(squares[nearest].at, *aim))
                    nearest = each->to;
            }
            double cost =
                from->cost + distance(from->at, to->at) + to->toll + each->leaps * LEAP_COST;
            if (cost >= to->cost) continue;
            to->cost = cost;
            to->back = (link){queue.items[next], each->leaps};
            WF_PUSH(&queue, each->to);
        }
    }
    WF_FREE(&queue);
    return nearest;
}

static const wf_xy *next_sight(const layout *level, uint64_t present, unsigned *turn) {
    for (int i = 0; i < level->sights.count; i++) {
        const wf_sight *sight = &level->sights.items[(*turn)++ % (unsigned)level->sights.count];
        if (present & wf_sight_bit(sight->key)) return &sight->at;
    }
    return NULL;
}

wf_pilot_course wf_chart_errand(wf_chart *chart, int start, uint64_t present, unsigned *turn,
                                wf_random *random) {
    const square *squares = chart->squares.items;
    const layout *level = &chart->layouts.items[squares[start].layout];
    wf_pilot_course course = {0};
    const wf_xy *aim = next_sight(level, present, turn);
    if (!aim) return course;
    int end = spread(chart, start, wf_random_unit(random) < 0.8 ? level : NULL, aim, random);
    bool leaps = aim->y < squares[end].at.y - WF_PLACE_SIZE / 2.0 ||
                 (distance(*aim, squares[end].at) > SIGHT_REACH && wf_random_unit(random) < 0.5);
    WF_PUSH(&course, (wf_pilot_waypoint){*aim, leaps});
    for (; end != start; end = squares[end].back.to)
        WF_PUSH(&course, (wf_pilot_waypoint){squares[end].at, squares[end].back.leaps});
    for (int i = 0, j = course.count - 1; i < j; i++, j--) {
        wf_pilot_waypoint first = course.items[i];
        course.items[i] = course.items[j];
        course.items[j] = first;
    }
    if (course.count > MOST_WAYPOINTS) course.count = MOST_WAYPOINTS;
    return course;
}

wf_pilot_course wf_chart_dash(wf_xy to, wf_random *random) {
    wf_pilot_course course = {0};
    WF_PUSH(&course, (wf_pilot_waypoint){to, wf_random_unit(random) < 0.85});
    return course;
}

wf_pilot_course wf_chart_venture(const wf_chart *chart, int start, wf_random *random) {
    wf_xy at = chart->squares.items[start].at;
    at.x += LONGEST_VENTURE * (2 * wf_random_unit(random) - 1);
    at.y += LONGEST_VENTURE * (2 * wf_random_unit(random) - 1);
    return wf_chart_dash(at, random);
}
