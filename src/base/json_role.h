// What each part of a document is, as far as its place tells. The keys of a map are the user's, and
// their order is data, so that a key such as "name" means nothing there and is never moved.
#pragma once

#include <cJSON.h>

typedef enum wf_json_role {
    WF_ROLE_STRUCTURE,  // Its keys are the format's. A document's root is one.
    WF_ROLE_NAMED,      // Structures, by names that the user chose.
    WF_ROLE_CHILDREN,   // The same, but they spawn in the order written.
    WF_ROLE_COMPONENTS, // Fields, by component.
    WF_ROLE_FIELDS,     // Literals, by the names of fields or settings.
    WF_ROLE_SETTINGS,   // The same, of a node that has a setting made of fields or values.
    WF_ROLE_VALUES,     // Literals, by names that the user chose.
    WF_ROLE_LITERAL,    // A value, and all that is in it.
} wf_json_role;

wf_json_role wf_json_role_of(const cJSON *item, const cJSON *parent, wf_json_role parent_role);
