// The text of each save, as the simulation knows it. A save that it writes leaves as a record.
// Reading a file, and asking whether one could be written, are input to the tick.
#pragma once

#include "base/report.h"

typedef struct wf_simulation wf_simulation;

// Kept variables are saved as a slot is, under a name that no slot can have.
#define WF_KEPT_SLOT ""

const char *wf_save_slot_path(const wf_simulation *sim, const char *slot,
                              wf_arena *arena); // For messages.
// False if there is no such save. One that cannot be read gives no text, and an `error`.
bool wf_save_slot_read(const wf_simulation *sim, const char *slot, wf_text *text, wf_error *error);
// With `keeps_old`, the file that is replaced stays under another name. A failure is also a
// warning.
bool wf_save_slot_write(wf_simulation *sim, const char *slot, const wf_text *text, bool keeps_old,
                        wf_error *error);

// These two change only what is in memory. A NULL text means that there is no save.
void wf_save_slot_set(wf_simulation *sim, const char *slot, const char *text);
void wf_save_slot_observe(wf_simulation *sim, const char *slot, const char *text);
void wf_save_slots_free(wf_simulation *sim);
