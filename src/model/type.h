// The types of variables, fields, settings and expressions. A type is a small descriptor, passed by
// value: a kind, and for a list the type of its elements, which may be a list again. Its name, its
// phrase and what it converts to all follow from those. {0} is the type of no value.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Also a value's tag. The state hash takes in these numbers, so a new kind goes last.
typedef enum wf_type_kind {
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
    // For fields and settings.
    WF_LIST,
    // These stand for several types, so no value has them as its tag.
    WF_ANY,
    WF_PLACE, // A point or an entity.
    // What a component's function gives when it takes time.
    WF_MOTION,
    WF_TYPE_KIND_COUNT
} wf_type_kind;

typedef struct wf_type {
    wf_type_kind kind;
    const struct wf_type *element; // Of a list, and otherwise NULL. It is borrowed.
} wf_type;

extern const wf_type wf_point_type;

// The type of a value with this tag. The only lists that values hold are of points.
static inline wf_type wf_type_of(wf_type_kind kind) {
    return (wf_type){kind, kind == WF_LIST ? &wf_point_type : NULL};
}

static inline wf_type wf_list_of(const wf_type *element) { return (wf_type){WF_LIST, element}; }

static inline bool wf_type_equal(wf_type a, wf_type b) {
    if (a.kind != b.kind) return false;
    return !a.element || !b.element || wf_type_equal(*a.element, *b.element);
}

static inline bool wf_type_is_points(wf_type type) {
    return type.kind == WF_LIST && type.element->kind == WF_POINT;
}

bool wf_type_is_variable(wf_type type);
bool wf_type_converts(wf_type from, wf_type to);

// As a declaration writes it: "integer", "points". Any other list is just "list".
const char *wf_type_name(wf_type type);
wf_type wf_type_named(const char *name); // Of the kind WF_NONE if there is none.

// For messages: "an integer", "a list of lists of strings". One that does not fit is cut short.
typedef struct wf_phrase {
    char text[96];
} wf_phrase;

wf_phrase wf_type_phrase(wf_type type);

// The numbers of which a color, a vector or a point is made.
static inline int wf_part_count(wf_type_kind kind) {
    return kind == WF_COLOR ? 4 : kind == WF_VECTOR || kind == WF_POINT ? 3 : 0;
}

int wf_part_named(wf_type_kind kind, const char *name); // "y" is 1. -1 if there is none.
