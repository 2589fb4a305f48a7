// The order of a table's keys, which is the same in every process and build.
#pragma once

#include "driver/sandbox_parts.h"

// In the order of traversal.
typedef enum wf_key_kind {
    WF_KEY_INDEX,
    WF_KEY_INTEGER,
    WF_KEY_FLOAT,
    WF_KEY_STRING,
    WF_KEY_BOOLEAN,
    WF_KEY_HANDLE,
    WF_KEY_BUILT_IN, // A C function with no upvalues, which Lua does not allocate.
    WF_KEY_OBJECT
} wf_key_kind;

// What a key is sorted by. It is compared without touching Lua, so it may outlive an object.
typedef struct wf_table_key {
    wf_key_kind kind;
    int slot;          // In a sorted list's table of keys.
    uint64_t rank;     // Within its kind. Of a string, its first bytes.
    const char *bytes; // Of a string.
    size_t length;
} wf_table_key;

wf_table_key wf_table_key_at(lua_State *L, int index);
int wf_table_key_compare(const void *first, const void *second);

// A table's keys in order. It is a userdata, whose user value holds the keys themselves.
typedef struct wf_sorted_keys {
    int count;
    int passed; // By the traversal that last used it.
    // For sandbox_next.c: how many at the front are gone, and how many keys have been added since.
    int gone, added;
    wf_table_key keys[];
} wf_sorted_keys;

// In these, the table is at index 1, and the key to continue from at index 2.
int wf_count_keys(lua_State *L, bool *is_sequence);
wf_sorted_keys *wf_push_sorted_keys(lua_State *L,
                                    int room); // For at least as many keys as there are.
bool wf_sorted_keys_stands_at_key(lua_State *L, const wf_sorted_keys *sorted);
// Returns the next key that has not been cleared and its value, or nil, as `next` does.
int wf_sorted_keys_advance(lua_State *L, int index);
