// An XML file as a tree of elements that know their places.
#pragma once

#include "base/report.h"

typedef struct wf_xml {
    const char *name;
    const char *const *attributes; // Names and values in turn, ending with NULL.
    const char *text;              // All that stands directly inside it. Never NULL.
    int line, column;
    struct wf_xml *children, *next;
} wf_xml;

// Whether the text starts as XML does, after any byte order mark and spaces.
bool wf_xml_detect(const char *bytes, size_t length);
// The root element, in `arena`. On failure gives NULL, and sets the line and column of `fault`.
// Never opens another file, and refuses declared entities and nesting past WF_MAX_XML_DEPTH.
const wf_xml *wf_xml_parse(wf_arena *arena, const char *bytes, size_t length, wf_position *fault,
                           wf_error *error);
// These take a NULL element, and give NULL for what is absent.
const char *wf_xml_attribute(const wf_xml *element, const char *name);
const wf_xml *wf_xml_child(const wf_xml *element, const char *name); // The first of that name.
const wf_xml *wf_xml_next(const wf_xml *element);                    // The next of its own name.
