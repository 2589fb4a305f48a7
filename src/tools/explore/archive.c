#include "tools/explore/archive.h"

#include <math.h>

enum { MOST_CELLS = 1 << 20, MOST_MOVES = 1 << 21, MOST_GROUPS_IN_VIEW = 1 << 13, NONE = -1 };

enum { FRESH_EFFORT = 12, LURE_TRIES = 6, DEPTH_OF_NEW_GAME = -8, FAVOURED_JOBS = 100 };

static const double VIEW_HEATS[WF_ARCHIVE_VIEWS] = {
    [WF_BY_PLACE] = 6, [WF_BY_GAIN] = 16, [WF_BY_PROGRESS] = 5};

static const double VIEW_SHARES[WF_ARCHIVE_VIEWS] = {0.2, 0.08, 0.12, 0.3, 0.15, 0.12, 0.03};

typedef struct cell {
    uint64_t key;
    wf_route *route;  // NULL once it is known to belong elsewhere.
    int group, place; // The second is the cell of its place alone.
    int square;
    uint64_t present, style;
    bool is_in_air;
    int32_t health, progress, height;
    float wear; // It grows as jobs start here or pass by.
    int32_t last_job;
} cell;

// The cells of one gauge, situation or history, or all the places of a level.
typedef struct group {
    wf_archive_view view;
    int level, progress;
    int health, height; // The most that a cell has.
    int gauge;          // For a steady fact, the group that has each value of its gauge.
    bool is_damage;
    bool is_restless;       // That gauge has turned out to be.
    float effort;           // Jobs that began in it, less a part of those that added to it.
    float effort_on_values; // For a gauge, jobs that began in the groups of its values.
    int32_t last_job;       // That added to it.
    unsigned turn;
    wf_integers cells;
} group;

typedef struct level {
    int depth; // How many others came before it, on the first route there.
    int barren, places;
    bool has_carriers;
    double
        heat[WF_ARCHIVE_VIEWS]; // A view that has just broken a record gets more play for a while.
    wf_box reach;               // Of the places, in squares.
    int32_t farthest;           // The ticks of the longest route that widened it.
    int favoured_jobs;          // For so many it counts as the deepest.
    wf_integers groups[WF_ARCHIVE_VIEWS];
    int most_progress[WF_ARCHIVE_VIEWS];
} level;

struct wf_archive {
    WF_ARRAY(cell) cells;
    WF_ARRAY(group) groups;
    WF_ARRAY(level) levels;
    wf_index cell_keys, group_keys, level_keys;
    int64_t *moves_alive;
    bool presses_on;
    uint64_t title;
    WF_ARRAY(double) weights; // Room for them.

    int32_t job;
    uint64_t style;
    int origin;               // The cell where this job began.
    int level, place, square; // Those of its last look.
    int first_depth;          // That of its first.
    bool is_first_look, has_added, has_seen_menu;
};

wf_archive *wf_archive_new(int64_t *moves_alive, bool presses_on, uint64_t title) {
    wf_archive *archive = wf_allocate(sizeof *archive);
    archive->moves_alive = moves_alive;
    archive->presses_on = presses_on;
    archive->title = title;
    return archive;
}

void wf_archive_free(wf_archive *archive) {
    WF_EACH (each, &archive->cells) wf_route_set(&each->route, NULL, archive->moves_alive);
    WF_EACH (each, &archive->groups) WF_FREE(&each->cells);
    WF_EACH (each, &archive->levels)
        for (int view = 0; view < WF_ARCHIVE_VIEWS; view++) WF_FREE(&each->groups[view]);
    WF_FREE(&archive->cells);
    WF_FREE(&archive->groups);
    WF_FREE(&archive->levels);
    WF_FREE(&archive->weights);
    wf_index_free(&archive->cell_keys);
    wf_index_free(&archive->group_keys);
    wf_index_free(&archive->level_keys);
    wf_free(archive);
}

// Picks one of the weights by its share of them all, and empties the list. NONE if all are 0.
static int draw(wf_archive *archive, wf_random *random) {
    double total = 0;
    int chosen = NONE;
    WF_EACH (weight, &archive->weights) total += *weight;
    total *= wf_random_unit(random);
    for (int i = 0; i < archive->weights.count && total >= 0; i++) {
        if (archive->weights.items[i] > 0) chosen = i;
        total -= archive->weights.items[i];
    }
    archive->weights.count = 0;
    return chosen;
}

static double squared(double number) { return number * number; }

// 1 for the most, and smaller by so many halvings for each step below that.
static double falling_off(int value, int most, int halvings) {
    int64_t steps = (int64_t)most - value;
    return ldexp(1, -halvings * (steps < 0 ? 0 : steps < 6 ? (int)steps : 6));
}

static level *choose_level(wf_archive *archive, wf_random *random) {
    int deepest = 0;
    WF_EACH (each, &archive->levels)
        if (each->depth > deepest) deepest = each->depth;
    WF_EACH (each, &archive->levels)
        WF_PUSH(&archive->weights, falling_off(each->favoured_jobs ? deepest : each->depth, deepest,
                                               archive->presses_on ? 4 : 1) *
                                       fmin(each->places, 32) / (32 + each->barren));
    int chosen = draw(archive, random);
    return chosen == NONE ? NULL : &archive->levels.items[chosen];
}

// Effort is evened out, so a new group gets nearly all of it for a while. A gauge that keeps
// finding new values, such as a count of deaths, cannot have it all.
static double freshness(const wf_archive *archive, const group *each) {
    double effort = 4 + each->effort;
    if (each->view == WF_BY_STEADY_FACT) {
        const group *gauge = &archive->groups.items[each->gauge];
        if (gauge->is_restless) return 1e-12;
        effort += gauge->effort_on_values / 32;
    }
    // An enemy that has been hurt, and never beaten, may be what bars the way.
    if (each->is_damage) effort = 1 + effort / (each->height < WF_DAMAGE_STEPS ? 8 : 2);
    return 1 / (effort * squared(effort));
}

// A view that tells nearly every state from every other is no guide.
static double share_of(const level *in, wf_archive_view view) {
    int groups = in->groups[view].count;
    return groups ? VIEW_SHARES[view] * (1 + in->heat[view]) / (1 + groups / 500.0) : 0;
}

static group *choose_group(wf_archive *archive, const level *in, wf_random *random) {
    for (int i = 0; i < WF_ARCHIVE_VIEWS; i++)
        WF_PUSH(&archive->weights, share_of(in, (wf_archive_view)i));
    int view = draw(archive, random);
    int halvings =
        view == WF_BY_PROGRESS || (view > WF_BY_PROGRESS && wf_random_unit(random) < 0.5) ? 3 : 0;
    WF_EACH (number, &in->groups[view]) {
        const group *each = &archive->groups.items[*number];
        WF_PUSH(&archive->weights, falling_off(each->progress, in->most_progress[view], halvings) *
                                       squared(each->health + 0.5) * freshness(archive, each));
    }
    return &archive->groups.items[in->groups[view].items[draw(archive, random)]];
}

// How far on a cell is, in halvings of its weight. Health is worth much of the way, since what is
// lost early in a level is missed at its end.
static double lead_of(const level *in, const group *among, const cell *each) {
    double health = each->health - among->health;
    if (among->view == WF_BY_GAIN)
        return (among->is_damage ? 1.5 : 4) * ((double)each->height - among->height) + health;
    return fmin(each->route->ticks - in->farthest, 0) / 100 + health;
}

static int choose_cell(wf_archive *archive, const level *in, const group *among,
                       wf_random *random) {
    bool leads =
        among->view == WF_BY_GAIN ||
        (among->view == WF_BY_PLACE && wf_random_unit(random) < 0.4 + in->heat[WF_BY_PLACE] / 16);
    // Something new mostly calls for going over old ground, but also for pressing on.
    bool heads_outward = among->view >= WF_BY_STEADY_FACT && wf_random_unit(random) < 0.4;
    WF_EACH (number, &among->cells) {
        const cell *each = &archive->cells.items[*number];
        double health = (each->health + 0.5) / WF_FULL_HEALTH;
        double wear = 1 + each->wear + (heads_outward ? archive->cells.items[each->place].wear : 0);
        // There are many places in the air, and from most of them little can be changed.
        if (each->is_in_air) wear = 4 * wear + 4;
        double weight = !each->route ? 0 : leads ? exp2(fmax(lead_of(in, among, each), -500)) : 1;
        WF_PUSH(&archive->weights, weight * squared(health) / (wear * squared(wear)));
    }
    int chosen = draw(archive, random);
    return chosen == NONE ? NONE : among->cells.items[chosen];
}

static double distance_to(const wf_chart *chart, const cell *each, const wf_sight *sight) {
    return each->route && each->health && each->present & wf_sight_bit(sight->key)
               ? wf_chart_distance(chart, each->square, sight)
               : INFINITY;
}

// Once nothing is new, play is spread over every cell, and a hard jump gets little of it. So it
// also picks a sight that the group has not come to, and a cell that is about the nearest to that.
static int choose_by_lure(wf_archive *archive, const group *among, const wf_chart *chart,
                          wf_random *random, const wf_sight **lure) {
    for (int tries = 0; tries < LURE_TRIES; tries++) {
        int any = among->cells.items[wf_random_bits(random) % (uint64_t)among->cells.count];
        int square = archive->cells.items[any].square;
        const wf_sight *sight = square == NONE ? NULL : wf_chart_sight(chart, square, random);
        if (!sight) continue;
        double nearest = INFINITY;
        WF_EACH (number, &among->cells)
            nearest = fmin(nearest, distance_to(chart, &archive->cells.items[*number], sight));
        if (nearest < 1.5 * WF_PLACE_SIZE || isinf(nearest)) continue;
        WF_EACH (number, &among->cells) {
            const cell *each = &archive->cells.items[*number];
            WF_PUSH(&archive->weights,
                    exp2((nearest - distance_to(chart, each, sight)) / WF_PLACE_SIZE) *
                        squared(each->health) / (4 + each->wear));
        }
        *lure = sight;
        return among->cells.items[draw(archive, random)];
    }
    return NONE;
}

wf_departure wf_archive_choose(wf_archive *archive, const wf_chart *chart, wf_random *random) {
    for (level *in = NULL; (in = choose_level(archive, random));) {
        group *among = choose_group(archive, in, random);
        const wf_sight *lure = NULL;
        bool has_places = among->view != WF_BY_FACT && among->view != WF_BY_GAIN;
        int chosen = has_places && wf_random_unit(random) < 0.3
                         ? choose_by_lure(archive, among, chart, random, &lure)
                         : NONE;
        if (chosen == NONE) chosen = choose_cell(archive, in, among, random);
        among->effort += chosen == NONE ? 1024 : 1;
        if (chosen == NONE) continue;
        if (among->view == WF_BY_STEADY_FACT)
            archive->groups.items[among->gauge].effort_on_values++;
        cell *found = &archive->cells.items[chosen];
        found->wear += 2;
        in->barren++;
        in->heat[among->view] *= among->view == WF_BY_PROGRESS ? 0.99 : 0.97;
        in->favoured_jobs -= in->favoured_jobs > 0;
        return (wf_departure){
            chosen,       found->route, found->square,    found->present,
            found->style, among->view,  in->has_carriers, among->effort < FRESH_EFFORT,
            &among->turn, lure};
    }
    return (wf_departure){.cell = NONE};
}

void wf_archive_begin(wf_archive *archive, int cell_number, uint64_t style) {
    archive->style = style;
    archive->job++;
    archive->origin = cell_number;
    archive->level = NONE;
    archive->is_first_look = true;
    archive->has_seen_menu = false;
}

static int level_of(wf_archive *archive, uint64_t key) {
    int number = wf_index_get(&archive->level_keys, key);
    if (number != NONE) return number;
    int depth = archive->level == NONE ? 0 : archive->levels.items[archive->level].depth + 1;
    if (key == archive->title && archive->levels.count) depth = DEPTH_OF_NEW_GAME;
    wf_index_set(&archive->level_keys, key, archive->levels.count);
    WF_PUSH(&archive->levels, (level){.depth = depth});
    return archive->levels.count - 1;
}

// A visit to one cell of one view.
typedef struct visit {
    wf_archive_view view;
    uint64_t group, cell;
    int progress;
    const wf_game_look *look;
    wf_route *route;
    bool is_minor;  // A new cell of this kind is no sign that the search is getting anywhere.
    int32_t height; // Of a gain.
    bool is_damage; // That gain is.
    int gauge;      // As a group has it.
} visit;

static int group_of(wf_archive *archive, const visit *v) {
    level *in = &archive->levels.items[archive->level];
    int number = wf_index_get(&archive->group_keys, v->group);
    if (number != NONE) return number;
    // Once a view is crowded, it admits only those that are about as far on as any.
    if (in->groups[v->view].count >= MOST_GROUPS_IN_VIEW &&
        v->progress < in->most_progress[v->view])
        return NONE;
    wf_index_set(&archive->group_keys, v->group, archive->groups.count);
    WF_PUSH(&in->groups[v->view], archive->groups.count);
    WF_PUSH(&archive->groups, (group){v->view, archive->level, .progress = v->progress,
                                      .gauge = v->gauge, .turn = (unsigned)(v->group % 1021)});
    if (v->progress > in->most_progress[v->view]) in->most_progress[v->view] = v->progress;
    return archive->groups.count - 1;
}

// For a cell that is about to be added. A score or a clock could break records for ever.
static bool breaks_record(const level *in, const group *among, const visit *v) {
    if (!v->look->health) return false;
    if (v->view == WF_BY_PLACE)
        return v->look->has_player &&
               !wf_box_holds(in->reach, (wf_xy){v->look->column + 0.5, v->look->row + 0.5});
    if (v->view == WF_BY_GAIN) return v->is_damage && v->height > among->height;
    return v->view == WF_BY_PROGRESS && !among->cells.count &&
           v->progress == in->most_progress[v->view];
}

static void note_record(level *in, const visit *v) {
    in->heat[v->view] = VIEW_HEATS[v->view];
    if (v->view != WF_BY_PLACE) return;
    wf_box square = {v->look->column, v->look->row, v->look->column + 1, v->look->row + 1};
    in->reach = wf_box_empty(in->reach) ? square : wf_box_union(in->reach, square);
    if (v->route->ticks > in->farthest) in->farthest = v->route->ticks;
}

static void add_cell(wf_archive *archive, const visit *v, uint64_t key) {
    if (archive->cells.count == MOST_CELLS) return;
    int number = group_of(archive, v);
    if (number == NONE) return;
    level *in = &archive->levels.items[archive->level];
    group *among = &archive->groups.items[number];
    if (breaks_record(in, among, v)) note_record(in, v);
    among->is_damage = v->is_damage;
    wf_index_set(&archive->cell_keys, key, archive->cells.count);
    WF_PUSH(&among->cells, archive->cells.count);
    cell added = {key,
                  NULL,
                  number,
                  archive->place,
                  archive->square,
                  v->look->present,
                  archive->style,
                  v->look->is_in_air,
                  v->look->health,
                  v->progress,
                  v->height,
                  0,
                  archive->job};
    wf_route_set(&added.route, v->route, archive->moves_alive);
    WF_PUSH(&archive->cells, added);
    if (v->view == WF_BY_GAIN ? v->height > among->height : v->view == WF_BY_FACT && !v->is_minor)
        among->effort *= v->is_minor ? 0.97F : 0.25F;
    else if (v->view >= WF_BY_STEADY_FACT && among->last_job != archive->job && among->effort >= 1)
        among->effort -= 0.6F;
    among->last_job = archive->job;
    if (among->cells.count == 1 || v->height > among->height) among->height = v->height;
    if (v->look->health > among->health) among->health = v->look->health;
    if (v->view <= WF_BY_FACT && !v->is_minor) in->barren /= 2;
    in->places += v->view == WF_BY_PLACE;
    archive->has_added |= v->view == WF_BY_STEADY_FACT && among->cells.count == 1;
}

// Health comes first, since a state that is about to be lost leads nowhere.
static void improve(wf_archive *archive, cell *known, const visit *v) {
    int gain = v->look->health - known->health;
    if (!gain) gain = v->progress - known->progress;
    if (known->last_job != archive->job) known->wear += 1;
    known->last_job = archive->job;
    if (known->route && (gain < 0 || (!gain && v->route->ticks >= known->route->ticks))) return;
    if (gain > 0 && v->view != WF_BY_PLACE) known->wear /= 2;
    group *among = &archive->groups.items[known->group];
    if (v->look->health > among->health) among->health = v->look->health;
    known->place = archive->place;
    known->square = archive->square;
    known->present = v->look->present;
    known->style = archive->style;
    known->is_in_air = v->look->is_in_air;
    known->health = v->look->health;
    known->progress = v->progress;
    wf_route_set(&known->route, v->route, archive->moves_alive);
}

// As gauges turn out to be restless, a cell's key and progress may cease to be those of its state.
static void correct_origin(wf_archive *archive, const visit *v, uint64_t key) {
    cell *origin = &archive->cells.items[archive->origin];
    group *among = &archive->groups.items[origin->group];
    if (among->view != v->view || origin->route != v->route) return;
    origin->progress = v->progress;
    if ((v->view != WF_BY_SITUATION && v->view != WF_BY_PROGRESS) || origin->key == key) return;
    wf_route_set(&origin->route, NULL, archive->moves_alive);
    among->effort += 8;
    if (v->view == WF_BY_PROGRESS) return;
    among->progress = 0;
    level *in = &archive->levels.items[among->level];
    in->most_progress[v->view] = 0;
    WF_EACH (number, &in->groups[v->view])
        if (archive->groups.items[*number].progress > in->most_progress[v->view])
            in->most_progress[v->view] = archive->groups.items[*number].progress;
}

// Gives the cell's group, or NONE if there is no room for it.
static int pay_visit(wf_archive *archive, visit v) {
    v.group = wf_hash_pair(v.group + v.look->level, v.view);
    uint64_t key = wf_hash_pair(v.group, v.cell);
    if (archive->is_first_look && archive->origin != NONE) correct_origin(archive, &v, key);
    int number = wf_index_get(&archive->cell_keys, key);
    if (v.view == WF_BY_PLACE)
        archive->place = number != NONE ? number : archive->cells.count % MOST_CELLS;
    if (number != NONE) {
        improve(archive, &archive->cells.items[number], &v);
        return archive->cells.items[number].group;
    }
    add_cell(archive, &v, key);
    return wf_index_get(&archive->group_keys, v.group);
}

// A job counts against each steady fact that holds as it begins, so twenty coins in the purse do
// not call for twenty tours of the level.
static void visit_fact(wf_archive *archive, const wf_fact *fact, visit v) {
    int gauge = pay_visit(archive, (visit){fact->is_gain ? WF_BY_GAIN : WF_BY_FACT, fact->gauge,
                                           (uint64_t)fact->value, v.progress, v.look, v.route,
                                           fact->kind >= WF_GAUGE_CLOCK, .height = fact->value,
                                           .is_damage = fact->kind == WF_GAUGE_DAMAGE});
    if (gauge == NONE) return;
    archive->groups.items[gauge].is_restless = !fact->is_steady;
    if (!fact->is_steady || !v.look->health) return;
    v.view = WF_BY_STEADY_FACT;
    v.group = wf_hash_pair(fact->gauge, (uint64_t)fact->value);
    v.gauge = gauge;
    int number = pay_visit(archive, v);
    if (number != NONE && archive->is_first_look && archive->origin != NONE &&
        number != archive->cells.items[archive->origin].group)
        archive->groups.items[number].effort += 0.5F;
}

bool wf_archive_add(wf_archive *archive, const wf_game_look *look, const wf_situation *situation,
                    wf_route *route, int square) {
    if (*archive->moves_alive > MOST_MOVES) return false;
    archive->level = level_of(archive, look->level);
    archive->square = square;
    archive->has_added = false;
    // Where nobody is steered, as on a board, the variables are the only place that there is.
    uint64_t board = look->is_steered && !look->is_covered ? 0 : situation->restless;
    visit v = {WF_BY_PLACE,   0, look->place, look->health ? situation->progress : 0, look,
               .route = route};
    pay_visit(archive, v);
    v.cell = look->region + board;
    WF_EACH (fact, &situation->facts) visit_fact(archive, fact, v);
    v.view = WF_BY_PROGRESS;
    v.group = (uint64_t)v.progress;
    pay_visit(archive, v);
    v.view = WF_BY_SITUATION;
    v.group = situation->key;
    pay_visit(archive, v);
    if (look->health)
        pay_visit(archive, (visit){WF_BY_HISTORY, look->history, look->region, look->history_size,
                                   look, route, .is_minor = true});
    level *in = &archive->levels.items[archive->level];
    in->has_carriers |= look->has_carriers;
    if (archive->is_first_look) archive->first_depth = in->depth;
    archive->has_seen_menu |= look->is_covered || !look->is_steered;
    // The key to a door here may lie in a room further on.
    if (archive->has_added && !archive->has_seen_menu && in->depth < archive->first_depth) {
        in->favoured_jobs = FAVOURED_JOBS;
        in->barren = 0;
    }
    archive->is_first_look = false;
    return archive->has_added;
}
