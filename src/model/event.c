#include "model/event.h"

const char *const wf_event_kind_names[] = {"plain",   "sent",   "broadcast", "spawn",
                                           "destroy", "motion", "started",   NULL};
