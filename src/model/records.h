// A game's kinds of record, and how a declaration in a file writes a type.
#pragma once

#include "model/document.h"

typedef struct wf_record_type {
    const char *name;
    wf_fields fields; // `initial` is WF_NONE in one that has no "value".
    wf_value zero;    // With each field as it starts.
    int depth;
    uint32_t kinds; // A bit for the kind of everything in it, however deep.
    wf_position position;
} wf_record_type;

// Reads game.json's "records", which may be NULL, into a map of wf_record_type by name.
void wf_records_read(const wf_site *site, const cJSON *object, wf_arena *arena, wf_map *records);

// The "type" and "of" of a variable, a field or a setting, among the document's records. WF_ANY
// after reporting a fault.
wf_type wf_type_read(const wf_site *site, const cJSON *declaration, wf_arena *arena);

// The type that a variable's declaration names with one word, or WF_NONE. `records` may be NULL.
wf_type wf_variable_type_named(const wf_map *records, wf_spelling *name);

// The game's, or one that a built-in component's field holds. `records` may be NULL.
const wf_record_type *wf_record_named(const wf_map *records, const char *name);

// With each field as it starts, to be set.
wf_collection *wf_record_new(wf_arena *arena, const wf_record_type *record);

// What wf_type_write wrote, or WF_NONE.
wf_type wf_type_written(const wf_map *records, const char *name, wf_arena *arena);

// The type of the item at this index of a collection.
static inline wf_type wf_item_type(wf_type collection, int index) {
    if (collection.record) return collection.record->fields.items[index].type;
    return collection.element ? *collection.element : wf_type_of(WF_ANY);
}
