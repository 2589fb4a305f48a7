// Who is inside each sensor, and the `enter` and `exit` that tell of it. Two bodies have an overlap
// with each other for as long as either visits the other.
#include "world/core/transfer.h"
#include "world/physics/internal.h"

wf_overlap *wf_overlap_find(const wf_collider *own, const wf_collider *other) {
    for (int low = 0, high = own->overlaps.count; low < high;) {
        int middle = (low + high) / 2;
        wf_overlap *overlap = &own->overlaps.items[middle];
        if (overlap->other == other) return overlap;
        if (overlap->other->rank < other->rank)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void wf_collider_note_change(wf_collider *collider) {
    if (!collider->has_changes) WF_PUSH(&collider->physics->changed, collider);
    collider->has_changes = true;
}

void wf_overlaps_add(wf_collider *own, const wf_overlap *added, int count) {
    if (!count) return;
    int old = own->overlaps.count, total = own->overlaps.count += count;
    if (total > own->overlaps.capacity) {
        own->overlaps.capacity = total + old / 2;
        own->overlaps.items =
            wf_reallocate(own->overlaps.items, (size_t)own->overlaps.capacity * sizeof *added);
    }
    wf_overlap *items = own->overlaps.items;
    while (count)
        items[--total] = old && items[old - 1].other->rank > added[count - 1].other->rank
                             ? items[--old]
                             : added[--count];
    wf_collider_note_change(own);
}

void wf_overlaps_tidy(wf_physics *physics) {
    WF_EACH (changed, &physics->changed) {
        wf_collider *collider = *changed;
        int kept = 0;
        WF_EACH (overlap, &collider->overlaps)
            if (overlap->state != WF_GONE) collider->overlaps.items[kept++] = *overlap;
        collider->overlaps.count = kept;
        if (!kept) WF_FREE(&collider->overlaps);
        collider->has_changes = false;
    }
    physics->changed.count = 0;
}

wf_entity wf_visitor_of(const wf_overlap *visit) {
    return visit->other ? visit->other->entity : WF_STALE_ENTITY;
}

static int compare_arrivals(const void *a, const void *b) {
    uint32_t p = (*(wf_overlap *const *)a)->arrival, q = (*(wf_overlap *const *)b)->arrival;
    return (p > q) - (p < q);
}

wf_visits wf_sensor_visits(const wf_collider *sensor) {
    wf_visits visits = {0};
    WF_EACH (overlap, &sensor->overlaps)
        if (overlap->arrival) WF_PUSH(&visits, overlap);
    if (visits.count > 1)
        qsort((void *)visits.items, (size_t)visits.count, sizeof(void *), compare_arrivals);
    return visits;
}

static void number_afresh(wf_collider *sensor) {
    wf_visits visits = wf_sensor_visits(sensor);
    sensor->last_arrival = 0;
    sensor->first_arrival = 1;
    WF_EACH (visit, &visits) (*visit)->arrival = ++sensor->last_arrival;
    WF_FREE(&visits);
}

static void admit(wf_collider *sensor, wf_overlap *visit) {
    if (sensor->last_arrival == UINT32_MAX) number_afresh(sensor);
    visit->arrival = ++sensor->last_arrival;
    visit->state = WF_STAYING;
    if (sensor->fields->occupants++) return;
    sensor->fields->occupant = wf_visitor_of(visit);
    sensor->first_arrival = visit->arrival;
}

// The search starts at the one that left, since the next to have come is often beside it.
static void find_occupant(wf_collider *sensor, const wf_overlap *left) {
    const wf_overlap *items = sensor->overlaps.items, *at = left, *oldest = NULL;
    for (int i = sensor->fields->occupants ? sensor->overlaps.count : 0; i > 0; i--) {
        if (++at == items + sensor->overlaps.count) at = items;
        if (at->arrival && (!oldest || at->arrival < oldest->arrival)) oldest = at;
        if (at->arrival && at->arrival == sensor->first_arrival + 1) break;
    }
    sensor->fields->occupant = oldest ? wf_visitor_of(oldest) : (wf_entity){0};
    sensor->first_arrival = oldest ? oldest->arrival : 0;
}

// What is the same for all of a sensor's news.
typedef struct herald {
    wf_collider *sensor;
    wf_events *events;
    bool has_trigger;
    bool in_series; // Its events may be joined into those.
} herald;

static herald herald_of(wf_collider *sensor, bool in_series) {
    wf_physics *physics = sensor->physics;
    return (herald){sensor, wf_world_events(physics->world),
                    wf_entity_data(physics->world, sensor->entity, physics->hooks.host) != NULL,
                    in_series};
}

static void announce(const herald *h, wf_overlap *visit, bool inside) {
    wf_physics *physics = h->sensor->physics;
    wf_entity entity = h->sensor->entity;
    const char *name = inside ? physics->enter_name : physics->exit_name;
    if (!h->in_series ||
        !wf_series_extend(h->events, &physics->visitors, name, entity, wf_visitor_of(visit)))
        WF_PUSH(h->events, (wf_event){.name = name,
                                      .target = entity,
                                      .initiator = wf_visitor_of(visit),
                                      .trigger = entity});
    if (h->has_trigger) physics->hooks.visit(physics->world, entity, visit, inside);
}

// Gives whether it was the occupant.
static bool dismiss(const herald *h, wf_overlap *visit) {
    bool was_occupant = visit->arrival == h->sensor->first_arrival;
    visit->arrival = 0;
    h->sensor->fields->occupants--;
    announce(h, visit, false);
    return was_occupant;
}

static void announce_exits(wf_collider *sensor) {
    herald h = herald_of(sensor, true);
    const wf_overlap *occupant = NULL;
    WF_EACH (overlap, &sensor->overlaps) {
        if (overlap->state != WF_LEAVING) continue;
        if (dismiss(&h, overlap)) occupant = overlap;
        overlap->state = WF_GONE;
    }
    if (occupant) find_occupant(sensor, occupant);
}

static void note_hits(wf_collider *sensor, const wf_collider *visitor, bool sensor_hits) {
    wf_physics *physics = sensor->physics;
    bool hits =
        sensor_hits && (!visitor->sensor ||
                        physics->hooks.can_hurt(physics->world, sensor->entity, visitor->entity));
    bool is_hit =
        !visitor->sensor && wf_entity_data(physics->world, visitor->entity, physics->hooks.hitter);
    if (!hits && !is_hit) return;
    double time = fmin(wf_sensor_meeting_time(sensor, visitor), 1);
    if (hits) wf_hits_note(physics, sensor, visitor, time);
    if (is_hit) wf_hits_note(physics, visitor, sensor, time);
}

static void announce_entries(wf_collider *sensor) {
    const wf_physics *physics = sensor->physics;
    herald h = herald_of(sensor, true);
    bool hits = wf_entity_data(physics->world, sensor->entity, physics->hooks.hitter);
    WF_EACH (overlap, &sensor->overlaps) {
        bool passes = overlap->state == WF_PASSING;
        if (!passes && overlap->state != WF_ARRIVING) continue;
        if (!passes) admit(sensor, overlap);
        announce(&h, overlap, true);
        if (hits || !overlap->other->sensor) note_hits(sensor, overlap->other, hits);
        if (!passes) continue;
        announce(&h, overlap, false);
        overlap->state = WF_GONE;
    }
}

void wf_visits_announce(wf_physics *physics) {
    physics->visitors.count = 0;
    wf_colliders_sort_by_rank(&physics->changed);
    WF_EACH (collider, &physics->changed)
        if ((*collider)->sensor) announce_exits(*collider);
    WF_EACH (collider, &physics->changed)
        if ((*collider)->sensor) announce_entries(*collider);
    wf_overlaps_tidy(physics);
}

static void forget(wf_collider *own, wf_overlap *overlap, wf_overlap *mirror) {
    wf_overlap_mark(own, overlap, WF_GONE);
    wf_overlap_mark(overlap->other, mirror, WF_GONE);
}

void wf_sensor_close(wf_collider *collider) {
    wf_collider_unindex(collider);
    if (!collider->overlaps.count) return;
    herald h = herald_of(collider, false);
    WF_EACH (overlap, &collider->overlaps) {
        if (!overlap->arrival) continue;
        dismiss(&h, overlap);
        wf_overlap *mirror = wf_overlap_find(overlap->other, collider);
        if (!mirror->arrival) forget(collider, overlap, mirror);
    }
    collider->fields->occupant = (wf_entity){0};
}

void wf_visitor_leave(wf_collider *collider) {
    WF_EACH (overlap, &collider->overlaps) {
        if (overlap->state == WF_GONE) continue;
        wf_overlap *visit = wf_overlap_find(overlap->other, collider);
        herald h = herald_of(overlap->other, false);
        if (dismiss(&h, visit)) find_occupant(overlap->other, visit);
        forget(collider, overlap, visit);
    }
}

static wf_overlap *overlap_with(wf_collider *own, wf_collider *other) {
    if (!wf_overlap_find(own, other)) wf_overlaps_add(own, &(wf_overlap){.other = other}, 1);
    return wf_overlap_find(own, other);
}

static void read_visits(wf_collider *sensor, wf_transfer *visits) {
    wf_physics *physics = sensor->physics;
    WF_ARRAY(wf_overlap) ended = {0};
    wf_overlaps_tidy(physics);
    while (visits->next) {
        wf_transfer saved = wf_transfer_object(visits, NULL);
        wf_collider *visitor = wf_collider_transfer_name(&saved, "body", NULL);
        if (visitor == sensor) continue;
        bool lasts = visitor && sensor->sensor;
        if (lasts) overlap_with(visitor, sensor);
        if (!lasts) WF_PUSH(&ended, (wf_overlap){.other = visitor});
        wf_overlap *visit = lasts ? overlap_with(sensor, visitor) : &ended.items[ended.count - 1];
        if (visit->arrival) continue;
        if (lasts) admit(sensor, visit);
        visit->triggered = wf_take_flag(&saved, "triggered");
        physics->hooks.recall(physics->world, sensor->entity, visit);
    }
    herald h = herald_of(sensor, false);
    WF_EACH (visit, &ended) announce(&h, visit, false);
    WF_FREE(&ended);
}

void wf_sensor_transfer(wf_collider *sensor, wf_transfer *t) {
    wf_transfer all = wf_transfer_array(t, "visits");
    if (wf_transfer_reads(t)) {
        read_visits(sensor, &all);
        return;
    }
    wf_visits visits = wf_sensor_visits(sensor);
    WF_EACH (visit, &visits) {
        wf_transfer saved = wf_transfer_object(&all, NULL);
        wf_collider_transfer_name(&saved, "body", (*visit)->other);
        wf_put_flag(&saved, "triggered", (*visit)->triggered);
        wf_transfer_end(&saved);
    }
    WF_FREE(&visits);
    wf_transfer_end(&all);
}
