// Swept sensors. Only pairs with a body that has moved or changed are looked at, so a level full of
// zones costs nothing while nothing happens.
#include "world/core/transfer.h"
#include "world/physics/internal.h"

static void announce(const wf_visit *visit, const char *name) {
    const wf_collider *sensor = visit->sensor;
    const wf_link *visits = &sensor->visits;
    sensor->fields->occupant =
        wf_list_empty(visits) ? (wf_entity){0} : WF_OWNER(visits->next, wf_visit, of_sensor)->who;
    wf_world_raise(sensor->physics->world, (wf_event){.name = name,
                                                      .target = sensor->entity,
                                                      .initiator = visit->who,
                                                      .trigger = sensor->entity});
}

static wf_visit *add_visit(wf_collider *sensor, wf_collider *visitor, wf_entity who) {
    wf_visit *visit = wf_pool_take(&sensor->physics->visits);
    *visit = (wf_visit){.sensor = sensor, .visitor = visitor, .who = who};
    wf_list_append(&sensor->visits, &visit->of_sensor);
    if (visitor) wf_list_append(&visitor->visiting, &visit->of_visitor);
    if (!sensor->fields->occupants++) sensor->fields->occupant = who;
    return visit;
}

static wf_visit *begin_visit(wf_collider *sensor, wf_collider *visitor) {
    wf_visit *visit = add_visit(sensor, visitor, visitor->entity);
    announce(visit, "enter");
    sensor->physics->hooks.visit(sensor->physics->world, sensor->entity, visit, true);
    return visit;
}

static void end_visit(wf_visit *visit) {
    wf_collider *sensor = visit->sensor;
    wf_list_remove(&visit->of_sensor);
    wf_list_remove(&visit->of_visitor);
    sensor->fields->occupants--;
    announce(visit, "exit");
    sensor->physics->hooks.visit(sensor->physics->world, sensor->entity, visit, false);
    wf_pool_give(&sensor->physics->visits, visit);
}

static void note_exit(wf_physics *physics, wf_visit *visit) {
    WF_PUSH(&physics->meetings,
            (wf_meeting){.first = visit->sensor, .second = visit->visitor, .ended = visit});
}

static void raise_entry(wf_physics *physics, const wf_meeting *meeting) {
    wf_visit *visit = begin_visit(meeting->first, meeting->second);
    wf_hits_note(physics, meeting->first, meeting->second, meeting->time);
    if (!meeting->second->sensor)
        wf_hits_note(physics, meeting->second, meeting->first, meeting->time);
    if (!meeting->stays) end_visit(visit);
}

static void raise_meetings(wf_physics *physics) {
    wf_meetings_sort(&physics->meetings);
    WF_EACH (meeting, &physics->meetings) {
        if (meeting->ended)
            end_visit(meeting->ended);
        else
            raise_entry(physics, meeting);
    }
    physics->meetings.count = 0;
}

void wf_sensor_close(wf_collider *collider) {
    wf_collider_unindex(collider);
    WF_EACH_LINK (link, &collider->visits)
        note_exit(collider->physics, WF_OWNER(link, wf_visit, of_sensor));
    raise_meetings(collider->physics);
}

void wf_visitor_leave(wf_collider *collider) {
    WF_EACH_LINK (link, &collider->visiting)
        note_exit(collider->physics, WF_OWNER(link, wf_visit, of_visitor));
    raise_meetings(collider->physics);
}

// A visit is in both lists, so the search ends with the shorter one.
static wf_visit *find_visit(const wf_collider *sensor, const wf_collider *visitor) {
    for (wf_link *a = sensor->visits.next, *b = visitor->visiting.next;
         a != &sensor->visits && b != &visitor->visiting; a = a->next, b = b->next) {
        wf_visit *of_sensor = WF_OWNER(a, wf_visit, of_sensor);
        wf_visit *of_visitor = WF_OWNER(b, wf_visit, of_visitor);
        if (of_sensor->visitor == visitor) return of_sensor;
        if (of_visitor->sensor == sensor) return of_visitor;
    }
    return NULL;
}

static void read_visits(wf_collider *sensor, wf_transfer *visits) {
    wf_physics *physics = sensor->physics;
    while (visits->next) {
        wf_transfer saved = wf_transfer_object(visits, NULL);
        wf_collider *visitor = wf_collider_transfer_name(&saved, "body", NULL);
        if (visitor && (visitor == sensor || find_visit(sensor, visitor))) continue;
        wf_visit *visit = add_visit(sensor, visitor, visitor ? visitor->entity : WF_STALE_ENTITY);
        visit->triggered = wf_take_flag(&saved, "triggered");
        physics->hooks.recall(physics->world, sensor->entity, visit);
    }
    WF_EACH_LINK (link, &sensor->visits) {
        wf_visit *visit = WF_OWNER(link, wf_visit, of_sensor);
        if (!visit->visitor || !sensor->sensor) end_visit(visit);
    }
}

void wf_sensor_transfer(wf_collider *sensor, wf_transfer *t) {
    wf_transfer visits = wf_transfer_array(t, "visits");
    if (wf_transfer_reads(t)) {
        read_visits(sensor, &visits);
        return;
    }
    WF_EACH_LINK (link, &sensor->visits) {
        const wf_visit *visit = WF_OWNER(link, wf_visit, of_sensor);
        wf_transfer saved = wf_transfer_object(&visits, NULL);
        wf_collider_transfer_name(&saved, "body", visit->visitor);
        wf_put_flag(&saved, "triggered", visit->triggered);
        wf_transfer_end(&saved);
    }
    wf_transfer_end(&visits);
}

// A NAN time is worked out only if it is needed.
static void examine(wf_collider *sensor, wf_collider *visitor, wf_encounter met) {
    wf_physics *physics = sensor->physics;
    wf_visit *visit = find_visit(sensor, visitor);
    if (visit) {
        if (met.inside) visit->checked_step = physics->step;
        return;
    }
    if (isnan(met.time))
        met.time = wf_sweeps_meet(wf_collider_sweep(sensor), wf_collider_sweep(visitor));
    if (met.inside || met.time <= 1)
        WF_PUSH(&physics->meetings, (wf_meeting){.first = sensor,
                                                 .second = visitor,
                                                 .time = fmin(met.time, 1),
                                                 .stays = met.inside});
}

static wf_encounter encounter(const wf_collider *a, const wf_collider *b) {
    if (a->compound || b->compound)
        return wf_colliders_encounter((wf_passing){a, a->from, a->pose},
                                      (wf_passing){b, b->from, b->pose});
    return (wf_encounter){wf_sweeps_end_overlapping(wf_collider_sweep(a), wf_collider_sweep(b)),
                          NAN};
}

static void examine_pair(wf_collider *a, wf_collider *b) {
    if (!(a->mobile || b->mobile) || !wf_colliders_interact(a, b)) return;
    wf_encounter met = encounter(a, b);
    if (a->sensor) examine(a, b, met);
    if (b->sensor) examine(b, a, met);
}

// Two stirred sensors find each other, and the older one deals with it.
static void offer_sensor(void *item, void *user) {
    wf_collider *found = item, *stirred = user;
    if (!cpBBIntersects(found->swept, stirred->swept)) return;
    if (!stirred->sensor || !found->stirred.next || stirred->serial < found->serial)
        examine_pair(stirred, found);
}

// A stirred solid finds the sensor itself, along the whole of its own path.
static void offer_solid(cpShape *shape, void *user) {
    wf_collider *found = cpShapeGetUserData(shape);
    if (found->stirred.next || found->search == found->physics->searches) return;
    found->search = found->physics->searches;
    examine_pair(user, found);
}

static void look_around(wf_physics *physics, wf_collider *collider) {
    cpBB bounds = collider->swept;
    wf_tree_query(&physics->sensors[true], bounds, offer_sensor, collider);
    if (collider->mobile) wf_tree_query(&physics->sensors[false], bounds, offer_sensor, collider);
    if (!collider->sensor) return;
    physics->searches++;
    cpSpaceBBQuery(physics->space, bounds, wf_groups_query_filter(), offer_solid, collider);
}

static void end_if_unchecked(wf_physics *physics, wf_visit *visit) {
    if (visit->checked_step != physics->step) note_exit(physics, visit);
    visit->checked_step = physics->step;
}

static void find_meetings(wf_physics *physics) {
    WF_EACH_LINK (link, &physics->stirred) {
        wf_collider *collider = WF_OWNER(link, wf_collider, stirred);
        if (collider->sensor)
            wf_collider_index(collider);
        else
            collider->swept = wf_sweep_bounds(wf_collider_sweep(collider));
    }
    WF_EACH_LINK (link, &physics->stirred)
        look_around(physics, WF_OWNER(link, wf_collider, stirred));
    WF_EACH_LINK (link, &physics->stirred) {
        wf_collider *collider = WF_OWNER(link, wf_collider, stirred);
        WF_EACH_LINK (visit, &collider->visits)
            end_if_unchecked(physics, WF_OWNER(visit, wf_visit, of_sensor));
        WF_EACH_LINK (visit, &collider->visiting)
            end_if_unchecked(physics, WF_OWNER(visit, wf_visit, of_visitor));
    }
}

void wf_sensors_step(wf_physics *physics) {
    if (physics->sensors[false].root || physics->sensors[true].root) find_meetings(physics);
    WF_EACH_LINK (link, &physics->stirred) {
        wf_collider *collider = WF_OWNER(link, wf_collider, stirred);
        collider->from = collider->pose;
        wf_list_remove(link);
    }
    raise_meetings(physics);
}
