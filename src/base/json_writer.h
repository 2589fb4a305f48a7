// Writes compact JSON as it goes, with no tree in between, and reads back the numbers and strings
// that JSON lacks: "nan", "inf" and "-inf", and { "bytes": "a921" } for text that is not UTF-8.
#pragma once

#include <cJSON.h>
#include <stdint.h>

#include "base/text.h"

// Start with {.text = t}. It puts in the commas; the caller must balance what it begins.
typedef struct wf_json_writer {
    wf_text *text;
    bool needs_comma;
} wf_json_writer;

void wf_write_begin_object(wf_json_writer *writer);
void wf_write_end_object(wf_json_writer *writer);
void wf_write_begin_array(wf_json_writer *writer);
void wf_write_end_array(wf_json_writer *writer);
// Gives the writer, for the value: wf_write_integer(wf_write_key(writer, "tick"), tick).
// A key must be UTF-8, so a name that play can make up belongs in a value.
wf_json_writer *wf_write_key(wf_json_writer *writer, const char *key);
void wf_write_null(wf_json_writer *writer);
void wf_write_boolean(wf_json_writer *writer, bool boolean);
// Beyond 2^53, where a reader's double would round it, it is a string of digits.
void wf_write_integer(wf_json_writer *writer, int64_t integer);
void wf_write_number(wf_json_writer *writer, double number);      // It reads back bit for bit.
void wf_write_string(wf_json_writer *writer, const char *string); // NULL is null.
// The same for a string that may hold NULs. One must follow it too, as in Lua's strings.
void wf_write_bytes(wf_json_writer *writer, const char *bytes, size_t length);
void wf_write_json(wf_json_writer *writer, const char *json); // A value that is JSON already.

// Each takes NULL, and is false or NULL for an item of another kind.
bool wf_read_integer(const cJSON *item, int64_t *integer);
bool wf_read_number(const cJSON *item, double *number);
// It is the item's own, or else in the arena. `length` may be NULL.
const char *wf_read_string(const cJSON *item, wf_arena *arena, size_t *length);
