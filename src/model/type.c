#include "model/type.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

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
    [WF_LIST] = {"list", "a list", "lists"},
    [WF_ANY] = {"any", "any value", "values"},
    [WF_PLACE] = {"place", "a point or an entity", "points or entities"},
    [WF_MOTION] = {"motion", "a motion", "motions"},
};

const wf_type wf_point_type = {.kind = WF_POINT};

bool wf_type_is_variable(wf_type type) { return type.kind >= WF_BOOLEAN && type.kind <= WF_ENTITY; }

bool wf_type_converts(wf_type from, wf_type to) {
    if (from.kind == WF_NONE || from.kind == WF_ANY || to.kind == WF_ANY) return true;
    if (from.kind == to.kind) return !to.element || wf_type_converts(*from.element, *to.element);
    switch (to.kind) {
    case WF_BOOLEAN:
    case WF_STRING: return wf_type_is_variable(from);
    case WF_INTEGER:
    case WF_FLOAT: return from.kind <= WF_STRING;
    case WF_VECTOR:
    case WF_POINT: return wf_part_count(from.kind) == 3;
    case WF_PLACE: return wf_part_count(from.kind) == 3 || from.kind == WF_ENTITY;
    default: return false;
    }
}

const char *wf_type_name(wf_type type) {
    return wf_type_is_points(type) ? "points" : kinds[type.kind].name;
}

wf_type wf_type_named(const char *name) {
    for (wf_type_kind kind = WF_BOOLEAN; kind < WF_TYPE_KIND_COUNT; kind++)
        if (wf_equal(wf_type_name(wf_type_of(kind)), name)) return wf_type_of(kind);
    return wf_type_of(WF_NONE);
}

wf_phrase wf_type_phrase(wf_type type) {
    wf_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s", kinds[type.kind].one);
    for (const wf_type *element = type.element; element; element = element->element) {
        size_t used = strlen(phrase.text);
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
