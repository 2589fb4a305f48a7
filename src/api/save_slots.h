// Where the text of each save is kept: in the player's data folder, or only in memory.
#pragma once

#include "base/report.h"
#include "world/core/game.h"

// Is told what a save on disk holds as it is read, unless the game knows that already.
typedef struct wf_save_observer {
    void (*tell)(void *user, const char *slot, const char *text); // May be NULL, as may `text`.
    void *user;
} wf_save_observer;

// Start with the first three members.
typedef struct wf_save_slots {
    const wf_game *game;
    wf_names *names;
    bool on_disk;
    wf_map texts; // By slot, as the game last wrote or read it.
    wf_save_observer observer;
} wf_save_slots;

void wf_save_slots_free(wf_save_slots *slots);

// The slot's file, for messages and for the calls below. NULL if there is no folder for saves.
const char *wf_save_slot_path(const wf_save_slots *slots, const char *slot, wf_arena *arena);
// False if there is no such save. One that cannot be read gives no text, and an `error`.
bool wf_save_slot_read(const wf_save_slots *slots, const char *slot, wf_text *text,
                       wf_error *error);
// With `keep_old`, the file that is replaced stays under another name, which `kept_as` gets.
bool wf_save_slot_write(wf_save_slots *slots, const char *slot, const wf_text *text, bool keep_old,
                        wf_text *kept_as, wf_error *error);

// These two change only what is in memory. A NULL text means that there is no save.
void wf_save_slot_set(wf_save_slots *slots, const char *slot, const char *text);
void wf_save_slot_observe(wf_save_slots *slots, const char *slot, const char *text);
