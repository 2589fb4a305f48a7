// The values that variables, settings and component fields hold, and how they convert.
#pragma once

#include "base/geometry.h"
#include "base/text.h"
#include "model/handle.h"

typedef enum wf_type {
    WF_NONE, // No value. It converts to every type's zero.
    // The types of variables.
    WF_BOOLEAN,
    WF_INTEGER,
    WF_FLOAT,
    WF_STRING,
    WF_COLOR,
    WF_VECTOR,
    WF_POINT,
    WF_ENTITY,
    // A list of points, for fields and settings.
    WF_POINTS,
    // Types that a declaration may ask for, but that no wf_value has.
    WF_ANY,        // Whatever is given.
    WF_PLACE,      // A point or an entity.
    WF_MOTION,     // What a component's function gives when it takes time.
    WF_EXPRESSION, // A setting whose text is an expression; its value arrives.
    WF_CONDITION,  // The same, arriving as a function that gives a boolean.
    WF_FIELDS,     // A setting that maps components to their fields to values.
    WF_VALUES,     // A setting that maps names to values.
    WF_TYPE_COUNT
} wf_type;

// Strings and lists of points are borrowed.
typedef struct wf_value {
    wf_type type;
    union {
        double parts[4]; // x, y, z, or r, g, b, a. First, so that {.type = t} is all zero.
        bool boolean;
        int32_t integer;
        double number;
        const char *string;
        wf_entity entity;
        wf_points points;
    };
} wf_value;

#define WF_BOOLEAN_VALUE(b) ((wf_value){.type = WF_BOOLEAN, .boolean = (b)})
#define WF_INTEGER_VALUE(i) ((wf_value){.type = WF_INTEGER, .integer = (i)})
#define WF_FLOAT_VALUE(n) ((wf_value){.type = WF_FLOAT, .number = (n)})
#define WF_STRING_VALUE(s) ((wf_value){.type = WF_STRING, .string = (s)})
#define WF_ENTITY_VALUE(e) ((wf_value){.type = WF_ENTITY, .entity = (e)})
#define WF_POINT_VALUE(x, y) ((wf_value){.type = WF_POINT, .parts = {x, y}})
#define WF_VECTOR_VALUE(x, y) ((wf_value){.type = WF_VECTOR, .parts = {x, y}})

const char *wf_type_name(wf_type type);   // "integer"
const char *wf_type_phrase(wf_type type); // "an integer"
wf_type wf_type_named(const char *name);  // WF_NONE if there is none.
bool wf_type_is_variable(wf_type type);
int wf_type_part_named(wf_type type, const char *name); // "y" is 1. -1 if there is none.
bool wf_type_converts(wf_type from, wf_type to);

static inline int wf_type_parts(wf_type type) {
    return type == WF_COLOR ? 4 : type == WF_VECTOR || type == WF_POINT ? 3 : 0;
}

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

// A copy that owns its string or points, until wf_value_release.
wf_value wf_value_retain(wf_value value);
void wf_value_release(wf_value *value);

int32_t wf_wrap(int64_t integer);
int64_t wf_seconds_to_ticks(double seconds); // At least 1. `seconds` must be finite.
