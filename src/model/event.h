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

typedef struct wf_event {
    wf_event_kind kind;
    bool owns_name;   // Only in the driver's queue.
    bool has_pointer; // A press, or what follows from one, carries where the pointer was then.
    const char *name; // Interned, unless it is owned.
    wf_entity target, initiator, trigger;
    wf_value value;
    wf_xy pointer;
} wf_event;

typedef WF_ARRAY(wf_event) wf_events;

// Events that only built-in nodes wait for.
#define WF_ANY_INPUT "any input"
#define WF_DIALOGUE_ANSWER "dialogue answer"
