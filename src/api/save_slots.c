#include "api/save_slots.h"

#include "api/save_files.h"
#include "api/simulation.h"
#include "base/limits.h"

const char *wf_save_slot_path(const wf_simulation *sim, const char *slot, wf_arena *arena) {
    const wf_game *game = sim->frontend->saved_game;
    return game ? wf_save_file_path(game, slot, arena) : wf_save_file_name(slot, arena);
}

bool wf_save_slot_read(const wf_simulation *sim, const char *slot, wf_text *text, wf_error *error) {
    const wf_frontend *frontend = sim->frontend;
    *error = (wf_error){0};
    if (frontend->saved_game && !wf_frontend_is_saving(frontend, slot))
        return wf_save_file_read(frontend->saved_game, slot, text, error);
    const char *kept = wf_map_get(&sim->saves.slots, slot);
    if (kept) wf_text_add(text, kept);
    return kept != NULL;
}

static bool can_write(const wf_frontend *frontend, const wf_record *save, wf_error *error) {
    if (save->length > WF_MAX_FILE_BYTES)
        return wf_fail(error, "it is larger than the limit of %d MB for a file",
                       WF_MAX_FILE_BYTES >> 20);
    bool is_next = !wf_frontend_is_saving(frontend, save->save.slot);
    return !frontend->saved_game || wf_save_file_try(frontend->saved_game, save, is_next, error);
}

bool wf_save_slot_write(wf_simulation *sim, const char *slot, const wf_text *text, bool keeps_old,
                        wf_error *error) {
    wf_record save = {WF_RECORD_SAVE, .text = text->bytes, .length = text->length,
                      .save = {wf_intern(&sim->names, slot), keeps_old}};
    if (!can_write(sim->frontend, &save, error)) {
        wf_save_warn_unwritten(sim->report, slot, error);
        return false;
    }
    wf_save_slot_set(sim, slot, text->bytes);
    wf_frontend_add(sim->frontend, save);
    return true;
}

void wf_save_slot_set(wf_simulation *sim, const char *slot, const char *text) {
    wf_heap *outer = wf_heap_use(sim->heap);
    wf_free(wf_map_get(&sim->saves.slots, slot));
    wf_map_set(&sim->saves.slots, wf_intern(&sim->names, slot), text ? wf_duplicate(text) : NULL);
    wf_heap_use(outer);
}

void wf_save_slot_observe(wf_simulation *sim, const char *slot, const char *text) {
    const wf_save_observer *observer = &sim->frontend->save_observer;
    if (!observer->tell || wf_equal(wf_map_get(&sim->saves.slots, slot), text)) return;
    wf_save_slot_set(sim, slot, text);
    wf_heap *outer = wf_heap_use(NULL);
    observer->tell(observer->user, slot, text);
    wf_heap_use(outer);
}

void wf_save_slots_free(wf_simulation *sim) {
    WF_EACH (entry, &sim->saves.slots.entries) wf_free(entry->value);
    wf_map_free(&sim->saves.slots);
}
