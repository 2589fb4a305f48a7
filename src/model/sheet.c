// Finding things in a sheet, and keeping each sheet once.
#include "model/sheet.h"

#include "base/files.h"

int wf_sheet_frame_number(const wf_sheet *sheet, const char *name) {
    const wf_sheet_frame *frame = wf_map_get(&sheet->named, name);
    return frame ? (int)(frame - sheet->frames.items) : -1;
}

bool wf_sheet_clip(const wf_sheet *sheet, const char *name, wf_clip *clip) {
    const wf_clip *own = wf_map_get(&sheet->clips, name);
    int frame = own ? 0 : wf_sheet_frame_number(sheet, name);
    if (frame >= 0) *clip = own ? *own : (wf_clip){.first = frame, .last = frame};
    return frame >= 0;
}

void wf_sheet_offer_names(const wf_sheet *sheet, wf_spelling *spelling) {
    WF_EACH (entry, &sheet->clips.entries) wf_spelling_offer(spelling, entry->key);
    WF_EACH (entry, &sheet->named.entries) wf_spelling_offer(spelling, entry->key);
}

typedef struct outcome {
    const wf_sheet *sheet;
    const char *failure;
} outcome;

static bool load(wf_sheets *sheets, const char *path, outcome *known, wf_error *error) {
    wf_text text = {0};
    const char *clean = wf_path_clean(&sheets->arena, path, error);
    const wf_sheet *sheet = clean && wf_file_read(sheets->root, path, &text, error)
                                ? wf_sheet_read(&sheets->arena, clean, &text, error)
                                : NULL;
    wf_text_free(&text);
    if (sheet)
        known->sheet = sheet;
    else
        known->failure = wf_arena_copy(&sheets->arena, error->text);
    return sheet != NULL;
}

const wf_sheet *wf_sheets_get(wf_sheets *sheets, const char *path, wf_error *error) {
    outcome *known = wf_map_get(&sheets->loaded, path);
    if (!known) {
        wf_heap *outer = wf_heap_use(NULL); // Content is no part of a simulation.
        known = WF_NEW(&sheets->arena, outcome, 1);
        load(sheets, path, known, error);
        wf_map_set(&sheets->loaded, wf_arena_copy(&sheets->arena, path), known);
        wf_heap_use(outer);
    }
    if (!known->sheet) wf_fail(error, "%s", known->failure);
    return known->sheet;
}

bool wf_sheets_reload(wf_sheets *sheets, const char *path, wf_error *error) {
    bool fine = true;
    WF_EACH (entry, &sheets->loaded.entries)
        if (wf_path_means(entry->key, path)) fine &= load(sheets, path, entry->value, error);
    return fine;
}

void wf_sheets_free(wf_sheets *sheets) {
    wf_map_free(&sheets->loaded);
    wf_arena_free(&sheets->arena);
}
