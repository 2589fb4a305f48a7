#include "model/type.h"

#include <stdio.h>
#include <string.h>

#include "model/records.h"

static const struct {
    const char *name, *one, *many;
} kinds[WF_TYPE_KIND_COUNT] = {
    [WF_NONE] = {"none", "nothing", "nothing"},
    [WF_BOOLEAN] = {"boolean", "a boolean", "booleans"},
    [WF_INTEGER] = {"integer", "an integer", "integers"},
    [WF_FLOAT] = {"float", "a float", "floats"},
    [WF_STRING] = {"string", "a string", "strings"},
    [WF_COLOR] = {"color", "a color", "colors"},
    [WF_VECTOR] = {"vector", "a vector", "vectors"},
    [WF_POINT] = {"point", "a point", "points"},
    [WF_ENTITY] = {"entity", "an entity", "entities"},
    [WF_POINTS] = {"points", "a list of points", "lists of points"},
    [WF_ANY] = {"any", "any value", "values"},
    [WF_PLACE] = {"place", "a point or an entity", "points or entities"},
    [WF_MOTION] = {"motion", "a motion", "motions"},
    [WF_LIST] = {"list", "a list", "lists"},
    [WF_MAP] = {"map", "a map", "maps"},
    [WF_RECORD] = {"record", "a record", "records"},
    [WF_HELD] = {"collection", "a collection", "collections"},
};

const char *wf_name_kind_name(wf_name_kind kind) {
    static const char *const names[WF_NAME_KIND_COUNT] = {
        [WF_NAME_NONE] = "string",       [WF_NAME_ACTION] = "action",
        [WF_NAME_FILE] = "file",         [WF_NAME_TEMPLATE] = "template",
        [WF_NAME_LEVEL] = "level",       [WF_NAME_GRAPH] = "graph",
        [WF_NAME_GROUP] = "group",       [WF_NAME_COMPONENT] = "component",
        [WF_NAME_FIELD] = "field",       [WF_NAME_FUNCTION] = "function",
        [WF_NAME_VARIABLE] = "variable", [WF_NAME_SCRIPT] = "script",
        [WF_NAME_LINK] = "link",         [WF_NAME_ARRIVAL] = "arrival",
        [WF_NAME_AXIS] = "axis",         [WF_NAME_IMAGE] = "image",
        [WF_NAME_SHEET] = "sheet",       [WF_NAME_MODEL] = "model",
        [WF_NAME_CLIP] = "animation",    [WF_NAME_SOUND] = "sound",
        [WF_NAME_FONT] = "font",         [WF_NAME_MAP] = "map",
        [WF_NAME_MUSIC] = "music",       [WF_NAME_GAME_VARIABLES] = "game_variables",
        [WF_NAME_STATE] = "state",       [WF_NAME_LANGUAGE] = "language",
        [WF_NAME_MESSAGE] = "message",   [WF_NAME_EVENT] = "event",
        [WF_NAME_EVENTS] = "events",     [WF_NAME_SENT_EVENT] = "sent_event",
        [WF_NAME_TAG] = "tag",           [WF_NAME_GIVEN_TAG] = "given_tag",
    };
    return names[kind];
}

wf_type wf_type_holding(wf_arena *arena, wf_type_kind kind, wf_type element) {
    wf_type *copy = WF_NEW(arena, wf_type, 1);
    *copy = element;
    return (wf_type){kind, .element = copy};
}

wf_type wf_type_copy(wf_arena *arena, wf_type type) {
    return type.element ? wf_type_holding(arena, type.kind, wf_type_copy(arena, *type.element))
                        : type;
}

bool wf_type_equal(wf_type a, wf_type b) {
    if (a.kind != b.kind || a.record != b.record) return false;
    return !a.element || !b.element || wf_type_equal(*a.element, *b.element);
}

bool wf_type_converts(wf_type from, wf_type to) {
    if (from.kind == WF_NONE || from.kind == WF_ANY || to.kind == WF_ANY) return true;
    if (from.kind == to.kind)
        return to.element ? wf_type_converts(*from.element, *to.element) : from.record == to.record;
    switch (to.kind) {
    case WF_BOOLEAN:
    case WF_STRING: return wf_type_is_basic(from) || wf_is_collection(from.kind);
    case WF_INTEGER:
    case WF_FLOAT: return from.kind <= WF_STRING;
    case WF_VECTOR:
    case WF_POINT: return wf_part_count(from.kind) == 3;
    case WF_PLACE: return wf_part_count(from.kind) == 3 || from.kind == WF_ENTITY;
    case WF_POINTS:
        return from.kind == WF_LIST && wf_type_converts(*from.element, wf_type_of(WF_POINT));
    case WF_RECORD: return from.kind == WF_MAP && from.element->kind == WF_ANY;
    default: return false;
    }
}

bool wf_type_contains(wf_type type, wf_type_kind kind) {
    if (type.kind == kind) return true;
    if (type.record) return type.record->kinds >> kind & 1;
    return type.element && wf_type_contains(*type.element, kind);
}

int wf_type_depth(wf_type type) {
    return type.record ? type.record->depth : type.element ? 1 + wf_type_depth(*type.element) : 0;
}

const char *wf_type_name(wf_type type) {
    if (type.names) return wf_name_kind_name(type.names);
    return type.record ? type.record->name : kinds[type.kind].name;
}

wf_type wf_type_named(const char *name) {
    for (wf_type_kind kind = WF_BOOLEAN; kind < WF_LIST; kind++)
        if (wf_equal(kinds[kind].name, name)) return wf_type_of(kind);
    return wf_type_of(WF_NONE);
}

void wf_type_write(wf_type type, wf_text *text) {
    for (; type.element; type = *type.element)
        wf_text_format(text, "%s of ", kinds[type.kind].name);
    wf_text_add(text, type.record ? type.record->name : kinds[type.kind].name);
}

wf_phrase wf_type_phrase(wf_type type) {
    wf_phrase phrase;
    if (type.record)
        snprintf(phrase.text, sizeof phrase.text, "a record \"%s\"", type.record->name);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s", kinds[type.kind].one);
    for (const wf_type *element = type.element; element; element = element->element) {
        size_t used = strlen(phrase.text);
        if (element->record)
            snprintf(phrase.text + used, sizeof phrase.text - used, " of \"%s\" records",
                     element->record->name);
        else if (element->kind != WF_NONE && element->kind != WF_ANY)
            snprintf(phrase.text + used, sizeof phrase.text - used, " of %s",
                     kinds[element->kind].many);
    }
    return phrase;
}

int wf_part_named(wf_type_kind kind, const char *name) {
    const char *letters = kind == WF_COLOR ? "rgba" : "xyz";
    const char *found = wf_part_count(kind) && name[0] && !name[1] ? strchr(letters, *name) : NULL;
    return found ? (int)(found - letters) : -1;
}
