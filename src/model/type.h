// The types of variables, fields, settings and expressions. A type is a small descriptor, passed by
// value: a kind, and for a list or a map the type of its elements, which may have elements again.
// Its name, its phrase and what it converts to all follow from those. {0} is the type of no value.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/text.h"

// Also a value's tag. The state hash takes in these numbers, so a new kind goes last.
typedef enum wf_type_kind {
    WF_NONE, // No value. It converts to every type's zero, and `[]` is a list of it.
    // The basic types.
    WF_BOOLEAN,
    WF_INTEGER,
    WF_FLOAT,
    WF_STRING,
    WF_COLOR,
    WF_VECTOR,
    WF_POINT,
    WF_ENTITY,
    WF_POINTS, // Packed, for fields and settings. An expression sees a list of points.
    // These stand for several types, so no value has them as its tag.
    WF_ANY,
    WF_PLACE, // A point or an entity.
    // What a component's function gives when it takes time.
    WF_MOTION,
    // The collections.
    WF_LIST,
    WF_MAP,
    WF_RECORD,
    WF_HELD, // Only a tag: a collection that stays in Lua.
    WF_TYPE_KIND_COUNT
} wf_type_kind;

// What a string names, so that `check` can tell whether it exists.
typedef enum wf_name_kind {
    WF_NAME_NONE,
    WF_NAME_MESSAGE, // A text to translate. Nothing is declared as one, and any text will do.
    WF_NAME_ACTION,
    WF_NAME_AXIS,
    WF_NAME_FILE,
    WF_NAME_IMAGE,
    WF_NAME_SOUND,
    WF_NAME_MUSIC,
    WF_NAME_FONT,
    WF_NAME_SHEET,
    WF_NAME_MODEL,
    WF_NAME_MAP,
    WF_NAME_TEMPLATE,
    WF_NAME_LEVEL,
    WF_NAME_GRAPH,
    WF_NAME_GROUP,
    WF_NAME_COMPONENT,
    WF_NAME_FIELD,          // "sprite.visible"
    WF_NAME_FUNCTION,       // "health.heal"
    WF_NAME_VARIABLE,       // A Controller variable of some entity.
    WF_NAME_GAME_VARIABLES, // Any number, between commas.
    WF_NAME_SCRIPT,
    WF_NAME_LINK,
    WF_NAME_ARRIVAL, // An entity of the level that an earlier setting names.
    WF_NAME_STATE,
    WF_NAME_LANGUAGE,
    // Nothing declares these, so `check` matches each that is needed with one that is given.
    WF_NAME_EVENT,
    WF_NAME_EVENTS, // Any number, between commas.
    WF_NAME_SENT_EVENT,
    WF_NAME_CLIP,
    WF_NAME_TAG,
    WF_NAME_GIVEN_TAG,
    WF_NAME_KIND_COUNT
} wf_name_kind;

const char *wf_name_kind_name(wf_name_kind kind); // "action"

static inline bool wf_names_asset(wf_name_kind kind) {
    return kind >= WF_NAME_FILE && kind <= WF_NAME_MAP;
}

static inline bool wf_is_given_in_play(wf_name_kind kind) {
    return kind >= WF_NAME_EVENT && kind <= WF_NAME_GIVEN_TAG;
}

// Its pointers are borrowed.
typedef struct wf_type {
    wf_type_kind kind;
    wf_name_kind names;                  // Of a string. It is for `check`, and changes no value.
    const struct wf_type *element;       // Of a list or a map.
    const struct wf_record_type *record; // Of a record.
} wf_type;

static inline wf_type wf_type_of(wf_type_kind kind) { return (wf_type){.kind = kind}; }

wf_type wf_type_holding(wf_arena *arena, wf_type_kind kind, wf_type element); // A list or a map.
wf_type wf_type_copy(wf_arena *arena, wf_type type);

static inline bool wf_type_is_basic(wf_type type) {
    return type.kind >= WF_BOOLEAN && type.kind <= WF_ENTITY;
}

static inline bool wf_is_collection(wf_type_kind kind) { return kind >= WF_LIST; }

bool wf_type_equal(wf_type a, wf_type b);
bool wf_type_converts(wf_type from, wf_type to);
bool wf_type_contains(wf_type type, wf_type_kind kind); // It, or anything in it, is of this kind.
int wf_type_depth(wf_type type);                        // A list of integers is 1 deep.

// As a declaration's "type" has it: "integer", "points", "level", "list", or a record's name.
const char *wf_type_name(wf_type type);
// Of the kind WF_NONE, unless the name alone makes a type in every game.
wf_type wf_type_named(const char *name);
// What tells it from any type that is not equal: "list of map of item".
void wf_type_write(wf_type type, wf_text *text);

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
