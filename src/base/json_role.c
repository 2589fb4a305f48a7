#include "base/json_role.h"

#include "base/text.h"

static const char *const named[] = {"actions", "axes", "groups",  "templates",
                                    "links",   "data", "records", NULL};
// Any other node may have a setting that is called "values" and is a map.
static const char *const nodes_that_take_names[] = {
    "add_component",   "call",  "call_function", "change_settings",
    "fire_projectile", "spawn", "spawn_wave",    NULL};

static wf_json_role role_of_settings(const cJSON *owner) {
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(owner, "type"));
    return type && wf_choice_index(nodes_that_take_names, type) >= 0 ? WF_ROLE_SETTINGS
                                                                     : WF_ROLE_FIELDS;
}

static wf_json_role role_in_structure(const cJSON *item, const cJSON *parent) {
    const char *key = item->string;
    if (wf_equal(key, "value") || wf_equal(key, "default")) return WF_ROLE_LITERAL;
    if (!key || !cJSON_IsObject(item)) return WF_ROLE_STRUCTURE;
    if (wf_equal(key, "settings")) return role_of_settings(parent);
    if (wf_equal(key, "children")) return WF_ROLE_CHILDREN;
    if (wf_equal(key, "components")) return WF_ROLE_COMPONENTS;
    if (wf_equal(key, "values")) return WF_ROLE_VALUES;
    if (wf_equal(key, "variables")) return WF_ROLE_FIELDS; // Those of a save.
    return wf_choice_index(named, key) >= 0 ? WF_ROLE_NAMED : WF_ROLE_STRUCTURE;
}

static wf_json_role role_of_setting(const char *key) {
    if (wf_equal(key, "values") || wf_equal(key, "arguments")) return WF_ROLE_VALUES;
    if (wf_equal(key, "components")) return WF_ROLE_COMPONENTS;
    return wf_equal(key, "fields") ? WF_ROLE_FIELDS : WF_ROLE_LITERAL;
}

wf_json_role wf_json_role_of(const cJSON *item, const cJSON *parent, wf_json_role parent_role) {
    switch (parent_role) {
    case WF_ROLE_STRUCTURE: return role_in_structure(item, parent);
    case WF_ROLE_NAMED:
    case WF_ROLE_CHILDREN: return WF_ROLE_STRUCTURE;
    case WF_ROLE_COMPONENTS: return WF_ROLE_FIELDS;
    case WF_ROLE_SETTINGS: return role_of_setting(item->string);
    default: return WF_ROLE_LITERAL;
    }
}
