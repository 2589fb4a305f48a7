// The values that variables, settings and component fields hold, and how they convert.
#pragma once

#include "base/geometry.h"
#include "base/text.h"
#include "model/handle.h"
#include "model/type.h"

// A collection that stays in Lua while an event carries it, so that sending one copies nothing.
typedef struct wf_held {
    int users;
    void (*drop)(struct wf_held *held); // When the last user lets go.
    uint64_t (*hash)(const struct wf_held *held);
} wf_held;

// Strings, points and collections are borrowed.
typedef struct wf_value {
    wf_type_kind kind;
    // Of a vector or color that was written as plain numbers, with no type to tell it from a list:
    // how many there were. Otherwise 0.
    int written;
    union {
        double parts[4]; // x, y, z, or r, g, b, a. First, so that {.kind = k} is all zero.
        bool boolean;
        int32_t integer;
        double number;
        const char *string;
        wf_entity entity;
        wf_points points;
        const struct wf_collection *collection; // NULL in an empty list or map.
        wf_held *held;
    };
} wf_value;

// A list, map or record outside Lua: as a file gives it, or as it is saved or shown. It never
// changes. An entity in it is a name, as a string, unless it came from Lua.
typedef struct wf_collection {
    wf_value *items; // A record's are in the order of its fields.
    int count;
    const char **keys; // Of a map or a record.
} wf_collection;

static inline wf_collection wf_contents(wf_value value) {
    return value.collection ? *value.collection : (wf_collection){0};
}

// With room for `count` items, and unless it is a list, for their keys.
wf_collection *wf_collection_new(wf_arena *arena, wf_type_kind kind, int count);

#define WF_BOOLEAN_VALUE(b) ((wf_value){.kind = WF_BOOLEAN, .boolean = (b)})
#define WF_INTEGER_VALUE(i) ((wf_value){.kind = WF_INTEGER, .integer = (i)})
#define WF_FLOAT_VALUE(n) ((wf_value){.kind = WF_FLOAT, .number = (n)})
#define WF_STRING_VALUE(s) ((wf_value){.kind = WF_STRING, .string = (s)})
#define WF_ENTITY_VALUE(e) ((wf_value){.kind = WF_ENTITY, .entity = (e)})
#define WF_POINT_VALUE(x, y) ((wf_value){.kind = WF_POINT, .parts = {x, y}})
#define WF_VECTOR_VALUE(x, y) ((wf_value){.kind = WF_VECTOR, .parts = {x, y}})

wf_value wf_value_zero(wf_type type);
// An entity counts as true unless it is the null handle; only the world knows if it is alive.
bool wf_value_truth(wf_value value);
double wf_value_number(wf_value value);
int32_t wf_value_integer(wf_value value);
bool wf_leading_number(const char *text, double *number);
// Entities have no text here, since only the world knows their names.
void wf_value_write(wf_value value, wf_text *text);
// Needs wf_type_converts. A new string goes into `scratch`, which is cleared first.
wf_value wf_value_convert(wf_value value, wf_type to, wf_text *scratch);
bool wf_value_identical(wf_value a, wf_value b);
bool wf_value_finite(wf_value value);
bool wf_color_parse(const char *text, wf_value *color); // "#rrggbb" or "#rrggbbaa".

wf_value wf_value_copy(wf_arena *arena, wf_value value); // With all that it borrows.
// Copies a collection and all that it holds into one block of wf_packed_size bytes.
size_t wf_packed_size(wf_value collection);
wf_value wf_value_pack(wf_value collection, void *block);
// The entries of a map, with those of another in their places or after them.
wf_value wf_maps_merge(wf_arena *arena, wf_value under, wf_value over);
// A copy that owns its string, points or collection, or its share of what is held, until
// wf_value_release.
wf_value wf_value_retain(wf_value value);
void wf_value_release(wf_value *value);

int32_t wf_wrap(int64_t integer);
int64_t wf_seconds_to_ticks(double seconds); // At least 1. `seconds` must be finite.
