// Something that happened, as a plain record. The world raises events and the driver delivers them.
#pragma once

#include "model/value.h"

typedef enum wf_event_kind {
    WF_EVENT_PLAIN,
    WF_EVENT_SENT,      // By a script.
    WF_EVENT_BROADCAST, // For every entity: `tick`, `press`, `release`.
    WF_EVENT_SPAWN,   // The target was just made. A script that sends "spawn" makes no such event.
    WF_EVENT_DESTROY, // The target was destroyed, likewise.
    WF_EVENT_MOTION,  // A motion of the target ended. It has no name; `trigger` is the motion's
                      // handle, and `value` whether it arrived.
    WF_EVENT_STARTED, // A component that listens has first started, after the target's spawn. It
                      // has no name, and scripts do not hear it.
} wf_event_kind;

extern const char *const wf_event_kind_names[]; // Ends with NULL.

typedef WF_ARRAY(wf_entity) wf_initiators;

// Events in a row that differ only in their initiator may travel as one record, a *series*, so that
// a crowd's events cost next to nothing when nobody listens. These follow the record's own.
typedef struct wf_series {
    const wf_initiators *initiators; // Borrowed, until the tick ends.
    int first, count;
} wf_series;

typedef struct wf_event {
    wf_event_kind kind;
    bool owns_name;   // Only in the driver's queue.
    bool has_pointer; // A press, or what follows from one, carries where the pointer was then.
    bool is_series;   // It then has no pointer.
    const char *name; // Interned, unless it is owned.
    wf_entity target, initiator, trigger;
    wf_value value;
    union {
        wf_xy pointer;
        wf_series series;
    };
} wf_event;

typedef WF_ARRAY(wf_event) wf_events;

// Joins an event to the last of a list, if that is a plain one from the target to itself with this
// name. All the series that grow at one time share `initiators`.
static inline bool wf_series_extend(wf_events *events, wf_initiators *initiators, const char *name,
                                    wf_entity target, wf_entity initiator) {
    wf_event *last = events->count ? &events->items[events->count - 1] : NULL;
    if (!last || last->name != name || !wf_same(last->target, target) ||
        !wf_same(last->trigger, target) || last->kind != WF_EVENT_PLAIN)
        return false;
    if (!last->is_series) last->series = (wf_series){initiators, initiators->count, 0};
    last->is_series = true;
    last->series.count++;
    WF_PUSH(initiators, initiator);
    return true;
}

wf_event wf_series_take(wf_event *series); // Its first event. The record is left as the rest.
void wf_events_spread(wf_events *events,
                      int first); // Makes single events of the series from there.

// Events that only built-in nodes wait for.
#define WF_ANY_INPUT "any input"
#define WF_DIALOGUE_ANSWER "dialogue answer"
