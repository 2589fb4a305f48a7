// A place in a document where the name of a variable, an entity, a template or a field is written.
// The compiler and the level reader hand these out, for tools that follow or rewrite names.
#pragma once

#include "model/document.h"
#include "model/variable.h"

typedef enum wf_mention_kind {
    WF_MENTIONS_VARIABLE,    // `variable`.
    WF_MENTIONS_ENTITY,      // A link, a child or an entity of the level.
    WF_MENTIONS_LINK_TARGET, // The same, but for its entity's own links.
    WF_MENTIONS_PARENT,
    WF_MENTIONS_TEMPLATE,
    // Each of these is of what `within` names. NULL: that is known only in play.
    WF_MENTIONS_ENTITY_VARIABLE,
    WF_MENTIONS_ENTITY_CHILD, // Or a link.
    WF_MENTIONS_TEMPLATE_VARIABLE,
    WF_MENTIONS_GRAPH_VARIABLE,
    WF_MENTIONS_LEVEL_ENTITY,
    WF_MENTIONS_FIELD, // Of a record.
    WF_MENTIONS_STATE, // Of an entity.
} wf_mention_kind;

// How the name is written.
typedef enum wf_mention_form {
    WF_AS_VALUE, // It is the item's whole string.
    WF_AS_KEY,
    // Each of these is a part of the string.
    WF_AS_WORD,
    WF_AS_MEMBER, // After a dot.
    WF_AS_QUOTED, // The part includes its quotes.
} wf_mention_form;

typedef struct wf_mention {
    wf_mention_kind kind;
    wf_mention_form form;
    const char *name, *within;
    const wf_variable *variable;
    const wf_document *document;
    const cJSON *item;
    int offset, length; // Of a part, in bytes.
} wf_mention;

typedef void wf_mention_visitor(void *user, const wf_mention *mention);

// Gives the entities, the templates and the fields that a value of this type names. `json` may be
// NULL.
void wf_literal_find_mentions(const wf_document *document, const cJSON *json, wf_type type,
                              wf_mention_visitor *visit, void *user);
