// Swept sensors. Only pairs with a body that has moved or changed are looked at, so a level full of
// zones costs nothing while nothing happens. Each such body goes through its neighbours and its
// overlaps side by side, both in order of rank, and marks the changes for visits.c to announce.
#include "world/physics/proxy.h"

// With more neighbours than this, a sensor shares its search with the sensors around it.
enum { CROWD = 16 };

static bool is_stirred_solid(const wf_collider *collider) {
    return !collider->sensor && collider->stirred.next;
}

// Always with the same one first, so that both get the same answer.
static wf_encounter encounter(const wf_collider *a, const wf_collider *b) {
    if (is_stirred_solid(b) ||
        (!is_stirred_solid(a) && b->stirred.next && (!a->stirred.next || b->rank < a->rank)))
        return encounter(b, a);
    if (a->compound || b->compound)
        return wf_colliders_encounter((wf_passing){a, a->from, a->pose},
                                      (wf_passing){b, b->from, b->pose});
    return (wf_encounter){wf_sweeps_end_overlapping(wf_collider_sweep(a), wf_collider_sweep(b)),
                          NAN};
}

double wf_sensor_meeting_time(const wf_collider *sensor, const wf_collider *visitor) {
    if (sensor->compound || visitor->compound) return encounter(sensor, visitor).time;
    return wf_sweeps_meet(wf_collider_sweep(sensor), wf_collider_sweep(visitor));
}

static wf_proxy_verdict judge(const wf_proxy *a, const wf_proxy *b) {
    if (!cpBBIntersects(a->swept, b->swept) || !wf_proxies_interact(a, b)) return WF_CLEAR;
    wf_proxy_verdict verdict = wf_proxies_compare(a, b);
    if (verdict != WF_UNSURE) return verdict;
    wf_encounter met = encounter(a->collider, b->collider);
    return met.inside ? WF_INSIDE : met.time > 1 ? WF_CLEAR : WF_OUTSIDE;
}

// What becomes of one side of a pair. `known` is its overlap, if it has one.
static inline wf_overlap_state next_state(const wf_collider *own, const wf_collider *other,
                                          const wf_overlap *known, wf_proxy_verdict verdict) {
    bool visits = known && known->arrival;
    if (verdict == WF_INSIDE) return own->sensor && !visits ? WF_ARRIVING : WF_STAYING;
    if (visits) return WF_LEAVING;
    return verdict == WF_OUTSIDE && own->sensor && wf_sensor_meeting_time(own, other) <= 1
               ? WF_PASSING
               : WF_GONE;
}

// For one that will not look for itself.
static void tell(wf_collider *own, wf_collider *other, wf_proxy_verdict verdict) {
    wf_overlap *known = wf_overlap_find(own, other);
    wf_overlap_state state = next_state(own, other, known, verdict);
    if (known)
        wf_overlap_mark(own, known, state);
    else if (state != WF_GONE)
        wf_overlaps_add(own, &(wf_overlap){other, .state = (uint8_t)state}, 1);
}

// It is no longer even near. A stirred solid sees to its own pairs with sensors.
static void part(wf_collider *own, wf_overlap *known) {
    wf_collider *other = known->other;
    if (is_stirred_solid(other)) return;
    wf_overlap_mark(own, known, next_state(own, other, known, WF_CLEAR));
    if (!own->sensor || !other->stirred.next) tell(other, own, WF_CLEAR);
}

static void meet_neighbours(wf_physics *physics, const wf_proxy *proxy) {
    wf_collider *own = proxy->collider;
    wf_overlap *next = own->overlaps.items, *end = next ? next + own->overlaps.count : NULL;
    own->looked = physics->step;
    physics->new_overlaps.count = 0;
    const wf_proxy *neighbour = physics->neighbours.items;
    for (int left = physics->neighbours.count; left > 0; left--, neighbour++) {
        wf_collider *other = neighbour->collider;
        // Most pairs of a pile are deep in each other, as they were before.
        if (next != end && next->other == other && next->arrival && neighbour->is_stirred_sensor &&
            wf_proxies_deep(proxy, neighbour) && wf_proxies_interact(proxy, neighbour)) {
            next++;
            continue;
        }
        while (next != end && next->other != other && next->other->rank < neighbour->rank)
            part(own, next++);
        wf_overlap *known = next != end && next->other == other ? next++ : NULL;
        wf_proxy_verdict verdict = other == own ? WF_CLEAR : judge(proxy, neighbour);
        if (verdict == WF_CLEAR && !known) continue;
        wf_overlap_state state = next_state(own, other, known, verdict);
        if (known)
            wf_overlap_mark(own, known, state);
        else if (state != WF_GONE)
            WF_PUSH(&physics->new_overlaps, (wf_overlap){other, .state = (uint8_t)state});
        if (!own->sensor || !neighbour->is_stirred_sensor) tell(other, own, verdict);
    }
    while (next != end) part(own, next++);
    wf_overlaps_add(own, physics->new_overlaps.items, physics->new_overlaps.count);
}

typedef struct search {
    wf_colliders *found;
    cpBB bounds;
} search;

static void offer_sensor(void *item, void *user) {
    wf_collider *sensor = item;
    const search *s = user;
    if (cpBBIntersects(sensor->swept, s->bounds)) WF_PUSH(s->found, sensor);
}

// A stirred solid finds the sensor itself, along the whole of its own path.
static void offer_solid(cpShape *shape, void *user) {
    wf_collider *solid = cpShapeGetUserData(shape);
    if (solid->stirred.next || solid->search == solid->physics->searches) return;
    solid->search = solid->physics->searches;
    WF_PUSH(((search *)user)->found, solid);
}

// Fills `scratch`, and gives its count.
static int find_near(wf_physics *physics, cpBB bounds, bool still_sensors, bool solids) {
    search s = {&physics->scratch, bounds};
    s.found->count = 0;
    wf_tree_query(&physics->sensors[true], bounds, offer_sensor, &s);
    if (still_sensors) wf_tree_query(&physics->sensors[false], bounds, offer_sensor, &s);
    physics->searches++;
    if (solids) cpSpaceBBQuery(physics->space, bounds, wf_groups_query_filter(), offer_solid, &s);
    return s.found->count;
}

static void look_around(wf_physics *physics, wf_collider *collider) {
    cpBB bounds = collider->swept;
    int found = find_near(physics, bounds, collider->mobile, collider->sensor);
    bool finds_itself = collider->sensor && collider->mobile;
    if (found == finds_itself && !collider->overlaps.count) return;
    bool shares = found > CROWD && finds_itself;
    if (shares) {
        bounds = wf_bb_widened(bounds, cpfmin(bounds.r - bounds.l, bounds.t - bounds.b));
        find_near(physics, bounds, true, true);
    }
    wf_colliders_sort_by_rank(&physics->scratch);
    physics->neighbours.count = 0;
    WF_EACH (other, &physics->scratch) WF_PUSH(&physics->neighbours, wf_proxy_of(*other));
    wf_proxy own = wf_proxy_of(collider);
    meet_neighbours(physics, &own);
    if (!shares) return;
    WF_EACH (other, &physics->neighbours)
        if (other->is_stirred_sensor && other->collider->looked != physics->step &&
            cpBBContainsBB(bounds, other->swept))
            meet_neighbours(physics, other);
}

static void find_changes(wf_physics *physics) {
    WF_EACH_LINK (link, &physics->stirred) {
        wf_collider *collider = WF_OWNER(link, wf_collider, stirred);
        if (collider->sensor)
            wf_collider_index(collider);
        else
            collider->swept = wf_sweep_bounds(wf_collider_sweep(collider));
    }
    WF_EACH_LINK (link, &physics->stirred) {
        wf_collider *collider = WF_OWNER(link, wf_collider, stirred);
        if (collider->looked != physics->step) look_around(physics, collider);
    }
}

void wf_sensors_step(wf_physics *physics) {
    wf_overlaps_tidy(physics);
    if (physics->sensors[false].root || physics->sensors[true].root) find_changes(physics);
    wf_visits_announce(physics);
    WF_EACH_LINK (link, &physics->stirred) {
        wf_collider *collider = WF_OWNER(link, wf_collider, stirred);
        collider->from = collider->pose;
        wf_list_remove(link);
    }
}
