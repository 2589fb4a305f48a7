// State on its way into a save, or back out of one. The same calls do both, so a piece of state is
// declared once: each writes what its pointer leads to, or reads into it.
//
// In an object, a value goes by its key, is left out if it is zero or empty, and reads as zero if
// it is absent. In an array the key is NULL, and values go by their order. What is read is held
// within the given bounds, so no save can carry a number that the simulation cannot work with. An
// item of the wrong kind reads as zero, and is noted as damage.
#pragma once

#include "base/json_writer.h"
#include "model/document.h"
#include "model/period.h"
#include "world/core/entities.h"

struct wf_save_numbers;

// What all the parts of one world's transfer share.
typedef struct wf_transfer_context {
    wf_world *world;
    wf_json_writer *writer; // NULL while reading.
    const struct wf_save_numbers *numbers;
    int (*number_of)(const struct wf_save_numbers *numbers, wf_entity entity);
    wf_entity (*entity_of)(const struct wf_save_numbers *numbers, int64_t number);
    wf_entity entity; // Whose components are being transferred.
    bool arrives;     // They are travellers, so what they knew and left behind is looked up again.
    wf_arena scratch;
    const wf_site *site;
    const cJSON *damage; // The first.
} wf_transfer_context;

// An object or an array.
typedef struct wf_transfer {
    wf_transfer_context *context;
    bool is_array;
    const cJSON *json, *next; // While reading. NULL if it is absent, or at its end.
    size_t start, inside;     // While writing: where it and its first value begin.
    bool had_comma, is_kept, keeps_next;
} wf_transfer;

#define WF_MAX_TICK (INT64_C(1) << 61)

static inline bool wf_transfer_reads(const wf_transfer *t) { return !t->context->writer; }

// The outermost object. `json` is NULL for writing.
wf_transfer wf_transfer_begin(wf_transfer_context *context, const cJSON *json);
wf_transfer wf_transfer_object(wf_transfer *t, const char *key);
wf_transfer wf_transfer_array(wf_transfer *t, const char *key);
void wf_transfer_end(wf_transfer *t); // Of any of those three. Reading can do without it.
// Whether an array has another value: in writing, whether `index` is below `count`.
bool wf_transfer_more(const wf_transfer *array, int index, int count);
// For a value that may be absent, and is then not zero. In writing it gives `is_present`, and the
// next value is written whatever it is.
bool wf_transfer_has(wf_transfer *t, const char *key, bool is_present);

void wf_transfer_boolean(wf_transfer *t, const char *key, bool *boolean);
void wf_transfer_int(wf_transfer *t, const char *key, int *integer, int least, int most);
void wf_transfer_ticks(wf_transfer *t, const char *key, int64_t *ticks);  // From 0 to WF_MAX_TICK.
void wf_transfer_count(wf_transfer *t, const char *key, uint64_t *count); // Likewise.
void wf_transfer_bits(wf_transfer *t, const char *key, uint64_t *bits);
void wf_transfer_number(wf_transfer *t, const char *key, double *number, double least, double most);
// `doubles` is an array of them, or a struct of nothing else. Each is within `limit` of 0.
void wf_transfer_numbers(wf_transfer *t, const char *key, void *doubles, size_t size, double limit);
#define WF_TRANSFER_NUMBERS(t, key, doubles, limit)                                                \
    wf_transfer_numbers(t, key, doubles, sizeof *(doubles), limit)
// What is read lasts as long as the transfer. NULL is its zero.
void wf_transfer_string(wf_transfer *t, const char *key, const char **string);
void wf_transfer_entity(wf_transfer *t, const char *key, wf_entity *entity);
void wf_transfer_entities(wf_transfer *t, const char *key, wf_entities *entities);
void wf_transfer_period(wf_transfer *t, const char *key, wf_period *period);
// Of a basic type, or points. An integer reads as a float, and a point as a vector.
void wf_transfer_value(wf_transfer *t, const char *key, wf_value *value);

// For what only one direction does, with values that are no variables.
void wf_put_flag(wf_transfer *t, const char *key, bool flag);
void wf_put_index(wf_transfer *t, const char *key, int index);
void wf_put_string(wf_transfer *t, const char *key, const char *string);
void wf_put_entity(wf_transfer *t, const char *key, wf_entity entity);
bool wf_take_flag(wf_transfer *t, const char *key);
int wf_take_index(wf_transfer *t, const char *key); // 0 or more.
const char *wf_take_string(wf_transfer *t, const char *key);
wf_entity wf_take_entity(wf_transfer *t, const char *key);

void wf_transfer_damaged(const wf_transfer *t); // What was read does not fit together.
// Warns of something in the save that the game can no longer take.
void wf_transfer_note(const wf_transfer *t, const char *format, ...) WF_PRINTF(2);

// Writes the fields that differ from those of `usual`, but for those in the mask `skipped`.
void wf_put_fields(wf_transfer *t, wf_fields fields, const void *data, const void *usual,
                   uint64_t skipped);
// Converts what was saved for a field. False, with a note, if the field cannot take it.
bool wf_take_field(wf_transfer *t, const wf_component *component, const wf_field *field,
                   wf_value *value);
