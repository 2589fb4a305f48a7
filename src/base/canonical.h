// The one way in which Weft writes a JSON document, so that equal documents are equal text, and a
// small change is a small diff.
#pragma once

#include <cJSON.h>

#include "base/text.h"

typedef WF_ARRAY(const cJSON *) wf_json_list;

// Appends the text. `lines`, if given, gets the item that each line is about.
void wf_json_write(const cJSON *root, wf_text *text, wf_json_list *lines);
void wf_json_write_string(const char *string, wf_text *text);
void wf_json_write_number(double number, wf_text *text); // The shortest that reads back the same.
// Turns each number that a double cannot hold into a raw item with its text from `source`.
void wf_json_keep_digits(cJSON *item, const char *source);
// Sorts the objects whose order of keys would otherwise decide what a game does first.
void wf_json_settle(cJSON *root);
