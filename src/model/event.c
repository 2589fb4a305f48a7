#include "model/event.h"

const char *const wf_event_kind_names[] = {"plain",   "sent",   "broadcast", "spawn",
                                           "destroy", "motion", "started",   NULL};

wf_event wf_series_take(wf_event *series) {
    wf_event first = *series;
    first.is_series = false;
    first.pointer = (wf_xy){0};
    series->initiator = series->series.initiators->items[series->series.first++];
    series->is_series = --series->series.count > 0;
    return first;
}

void wf_events_spread(wf_events *events, int first) {
    while (first < events->count && !events->items[first].is_series) first++;
    wf_events rest = {0};
    for (int i = first; i < events->count; i++) WF_PUSH(&rest, events->items[i]);
    events->count -= rest.count;
    WF_EACH (event, &rest) {
        while (event->is_series) WF_PUSH(events, wf_series_take(event));
        WF_PUSH(events, *event);
    }
    WF_FREE(&rest);
}
