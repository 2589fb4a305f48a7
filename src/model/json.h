// Reading typed things out of a document. Each function reports what is wrong and returns
// nothing, so that the reader can go on and find the other faults. `null` counts as absent.
#pragma once

#include "model/document.h"
#include "model/value.h"

const cJSON *wf_json_member(const cJSON *object, const char *key);
const char *wf_json_text(const cJSON *object, const char *key); // NULL, silently, if no string.
const cJSON *wf_json_array(const wf_site *site, const cJSON *object, const char *key);
const cJSON *wf_json_object(const wf_site *site, const cJSON *object, const char *key);
const char *wf_json_string(const wf_site *site, const cJSON *object, const char *key);
const char *wf_json_required_string(const wf_site *site, const cJSON *object, const char *key);
// The index in `choices`, which ends with NULL, or `fallback`.
int wf_json_choice(const wf_site *site, const cJSON *object, const char *key,
                   const char *const *choices, int fallback);
// An array of strings. A lone string counts as an array of one. `item` may be NULL.
wf_strings wf_json_strings(const wf_site *site, const cJSON *item, wf_arena *arena);

bool wf_json_expect_object(const wf_site *site, const cJSON *item, const char *what); // "a node"
// Warns of each key that is not in `known`, which ends with NULL.
void wf_json_check_keys(const wf_site *site, const cJSON *object, const char *const *known);
// Reports one unknown key, `what` being "key", "setting" or "field". It is a warning, unless it
// differs from a known one by letter case alone: then the writer surely meant that one.
void wf_json_unknown_key(const wf_site *site, const cJSON *member, const char *what,
                         wf_spelling *spelling);

// A literal of the given type; "1.5" does for 1.5. All that it holds is copied to `arena`.
// An entity is given by name, so it comes back as a WF_STRING, or as the null entity.
bool wf_json_value(const wf_site *site, const cJSON *item, wf_type type, wf_arena *arena,
                   wf_value *value);
// The same, but it reports nothing and knows no limits. NULL on success, else what was wanted.
const char *wf_json_try_value(const cJSON *item, wf_type type, wf_arena *arena, wf_value *value);
// Which field of a record a member of an object sets. -1 if none, which a `site` is told.
int wf_json_field_index(const wf_site *site, const cJSON *member, wf_type record);
