// Game variables with "keep", which load and save themselves.
#pragma once

typedef struct wf_simulation wf_simulation;

// Loads those that are new: at first all of them, and later those that a reload adds. This waits
// for a tick so that a recording or a scenario can supply the file, as it does any save.
void wf_kept_begin_tick(wf_simulation *sim);
// Saves those that have changed. After a few writes in a row, it does so only once a second.
void wf_kept_end_tick(wf_simulation *sim);
void wf_kept_save_now(wf_simulation *sim);
