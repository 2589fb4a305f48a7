#include "api/save_slots.h"

#include "api/host.h"
#include "api/save_files.h"
#include "base/limits.h"

const char *wf_save_slot_path(const wf_host *host, const char *slot, wf_arena *arena) {
    const wf_game *game = host->frontend->saved_game;
    return game ? wf_save_file_path(game, slot, arena) : wf_save_file_name(slot, arena);
}

bool wf_save_slot_read(const wf_host *host, const char *slot, wf_text *text, wf_error *error) {
    const wf_frontend *frontend = host->frontend;
    *error = (wf_error){0};
    if (frontend->saved_game && !wf_frontend_is_saving(frontend, slot))
        return wf_save_file_read(frontend->saved_game, slot, text, error);
    const char *kept = wf_map_get(&host->saves.slots, slot);
    if (kept) wf_text_add(text, kept);
    return kept != NULL;
}

static bool can_write(const wf_game *saved_game, const wf_record *save, wf_error *error) {
    if (save->length > WF_MAX_FILE_BYTES)
        return wf_fail(error, "it is larger than the limit of %d MB for a file",
                       WF_MAX_FILE_BYTES >> 20);
    return !saved_game || wf_save_file_try(saved_game, save, error);
}

bool wf_save_slot_write(wf_host *host, const char *slot, const wf_text *text, bool keeps_old,
                        wf_error *error) {
    wf_record save = {WF_RECORD_SAVE, .text = text->bytes, .length = text->length,
                      .save = {wf_intern(&host->names, slot), keeps_old}};
    if (!can_write(host->frontend->saved_game, &save, error)) {
        wf_save_warn_unwritten(host->report, slot, error);
        return false;
    }
    wf_save_slot_set(host, slot, text->bytes);
    wf_frontend_add(host->frontend, save);
    return true;
}

void wf_save_slot_set(wf_host *host, const char *slot, const char *text) {
    wf_heap *outer = wf_heap_use(host->heap);
    wf_free(wf_map_get(&host->saves.slots, slot));
    wf_map_set(&host->saves.slots, wf_intern(&host->names, slot), text ? wf_duplicate(text) : NULL);
    wf_heap_use(outer);
}

void wf_save_slot_observe(wf_host *host, const char *slot, const char *text) {
    const wf_save_observer *observer = &host->frontend->save_observer;
    if (!observer->tell || wf_equal(wf_map_get(&host->saves.slots, slot), text)) return;
    wf_save_slot_set(host, slot, text);
    wf_heap *outer = wf_heap_use(NULL);
    observer->tell(observer->user, slot, text);
    wf_heap_use(outer);
}

void wf_save_slots_free(wf_host *host) {
    WF_EACH (entry, &host->saves.slots.entries) wf_free(entry->value);
    wf_map_free(&host->saves.slots);
}
