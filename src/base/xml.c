#include "base/xml.h"

#include <expat.h>
#include <string.h>

#include "base/limits.h"

#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#define XML_GetCurrentColumnNumber64 XML_GetCurrentColumnNumber
#endif

typedef struct open_element {
    wf_xml *element, **tail;
    size_t text_start;
} open_element;

typedef struct reader {
    XML_Parser parser;
    wf_arena *arena;
    wf_error *error;
    bool refused;
    wf_xml *root;
    WF_ARRAY(open_element) open;
    wf_text text; // Of all the open elements, outermost first.
} reader;

static void refuse(reader *r) {
    r->refused = true;
    XML_StopParser(r->parser, XML_FALSE);
}

static const char *const *copy_attributes(wf_arena *arena, const char **attributes) {
    int count = 0;
    while (attributes[count]) count++;
    const char **copy = WF_NEW(arena, const char *, count + 1);
    for (int i = 0; i < count; i++) copy[i] = wf_arena_copy(arena, attributes[i]);
    return copy;
}

static void on_start(void *user, const char *name, const char **attributes) {
    reader *r = user;
    if (r->open.count == WF_MAX_XML_DEPTH) {
        wf_fail(r->error, "elements nest deeper than the limit of %d", WF_MAX_XML_DEPTH);
        refuse(r);
        return;
    }
    wf_xml *element = WF_NEW(r->arena, wf_xml, 1);
    *element = (wf_xml){.name = wf_arena_copy(r->arena, name),
                        .attributes = copy_attributes(r->arena, attributes),
                        .text = "",
                        .line = (int)XML_GetCurrentLineNumber64(r->parser),
                        .column = (int)XML_GetCurrentColumnNumber64(r->parser) + 1};
    if (r->open.count) {
        open_element *parent = &r->open.items[r->open.count - 1];
        *parent->tail = element;
        parent->tail = &element->next;
    } else {
        r->root = element;
    }
    WF_PUSH(&r->open, (open_element){element, &element->children, r->text.length});
}

static void on_end(void *user, const char *name) {
    (void)name;
    reader *r = user;
    if (r->refused) return;
    open_element closed = r->open.items[--r->open.count];
    if (r->text.length == closed.text_start) return;
    closed.element->text = wf_arena_slice(r->arena, r->text.bytes + closed.text_start,
                                          r->text.length - closed.text_start);
    r->text.length = closed.text_start;
}

static void on_text(void *user, const char *text, int length) {
    wf_text_add_bytes(&((reader *)user)->text, text, (size_t)length);
}

// Entities that expand to others can turn a few lines into gigabytes.
static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_declarations) {
    (void)name, (void)system, (void)public;
    reader *r = user;
    if (!has_declarations) return;
    wf_fail(r->error, "a DOCTYPE may not hold declarations of its own; remove it");
    refuse(r);
}

bool wf_xml_detect(const char *bytes, size_t length) {
    if (length >= 2 && (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2)))
        return true;
    size_t at = length >= 3 && !memcmp(bytes, "\xEF\xBB\xBF", 3) ? 3 : 0;
    while (at < length && bytes[at] && strchr(" \t\r\n", bytes[at])) at++;
    return at < length && bytes[at] == '<';
}

static void explain(const reader *r) {
    enum XML_Error code = XML_GetErrorCode(r->parser);
    bool cut_short = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                     code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
    const wf_xml *inner = r->open.count ? r->open.items[r->open.count - 1].element : NULL;
    if (inner && cut_short)
        wf_fail(r->error, "the file ends inside the <%s> of line %d; it may be truncated",
                inner->name, inner->line);
    else if (cut_short)
        wf_fail(r->error, "the file ends before its first element does; it may be truncated");
    else if (inner && code == XML_ERROR_TAG_MISMATCH)
        wf_fail(r->error, "expected </%s>, to close the element of line %d", inner->name,
                inner->line);
    else
        wf_fail(r->error, "this is not valid XML: %s", XML_ErrorString(code));
}

const wf_xml *wf_xml_parse(wf_arena *arena, const char *bytes, size_t length, wf_position *fault,
                           wf_error *error) {
    reader r = {.parser = XML_ParserCreate(NULL), .arena = arena, .error = error};
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    if (XML_Parse(r.parser, bytes, (int)length, XML_TRUE) != XML_STATUS_OK) {
        if (!r.refused) explain(&r);
        fault->line = (int)XML_GetCurrentLineNumber64(r.parser);
        fault->column = (int)XML_GetCurrentColumnNumber64(r.parser) + 1;
        r.root = NULL;
    }
    XML_ParserFree(r.parser);
    WF_FREE(&r.open);
    wf_text_free(&r.text);
    return r.root;
}

const char *wf_xml_attribute(const wf_xml *element, const char *name) {
    for (const char *const *at = element ? element->attributes : NULL; at && *at; at += 2)
        if (wf_equal(at[0], name)) return at[1];
    return NULL;
}

static const wf_xml *first_named(const wf_xml *element, const char *name) {
    while (element && !wf_equal(element->name, name)) element = element->next;
    return element;
}

const wf_xml *wf_xml_child(const wf_xml *element, const char *name) {
    return element ? first_named(element->children, name) : NULL;
}

const wf_xml *wf_xml_next(const wf_xml *element) {
    return element ? first_named(element->next, element->name) : NULL;
}
