// What cJSON leaves out: where each item stands, why text is not JSON, and the faults that it
// lets through (a repeated key, a bad escape that would cut a string short, bytes that are not
// UTF-8).
#pragma once

#include <cJSON.h>
#include <stdbool.h>

typedef void wf_json_fault(void *user, int offset, const char *message);

// `root` is cJSON's tree for `text`, or NULL if it refused. Each item's `valueint`, which nothing
// else reads, gets its offset: a member's is that of its key. False if the tree cannot be used.
bool wf_json_scan(const char *text, size_t length, cJSON *root, wf_json_fault *fault, void *user);
int wf_json_value_offset(const char *text, const cJSON *item);
