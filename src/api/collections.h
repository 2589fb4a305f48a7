// Lists, maps and records in Lua.
//
// Generated code and the built-in nodes hold each as a table whose metatable is its type:
//
//   a list     { "ace", "two", count = 2 }
//   a map      { values = { herb = 2 }, keys = { "herb" }, count = 1 }
//   a record   { title = "Herb", price = 3 }
//
// The null entity is false in them. `keys` may also have keys that were removed since.
//
// Each is a value, and is copied only when it must be. Its `__limit` is how many items it may hold
// if it is changed where it is. Whatever makes a second reference to one *shares* it, by setting
// that to 0. Whatever changes one first puts a copy in place of each shared collection on its path,
// and a copy shares its items with the original. So one test tells an append that it has both the
// right and the room. A limit of -1 means that a `wait_until` watches the variable that has it: it
// is not copied, but is stored there again before it is changed.
//
// A game's own Lua never sees this form. It is given plain copies, and what it gives is copied.
#pragma once

#include "api/simulation.h"

// collections.c
// Pushes the metatable of a type, which is made when it is first wanted.
void wf_push_type(lua_State *L, wf_type type);
const wf_type *wf_described_type(lua_State *L, int metatable);
const wf_type *wf_collection_type(lua_State *L, int index); // NULL for any other value.
int wf_collection_depth(lua_State *L, int index);           // 0 for any other value.
void wf_share(lua_State *L, int index);                     // Ignores any other value.
void wf_open_types(lua_State *L); // Adds `types`, which has each metatable by wf_type_write's name.

// Makes the table on top of the stack a collection. A map's keys, as an array, are above it.
void wf_finish_collection(lua_State *L, wf_type type, int count);
// An entity in `value` may be a name: the one that `from` knows by it.
void wf_push_collection(lua_State *L, wf_entity from, wf_type type, wf_value value);

// A collection's items, to go through in order.
typedef struct wf_items {
    wf_type type;
    int values, keys; // On the stack. A list has no keys.
    int count;
} wf_items;

wf_items wf_open_items(lua_State *L, int index); // Pushes two values, and changes nothing.
// Pushes one item, counted from 0, and gives its key or NULL.
const char *wf_push_item(lua_State *L, const wf_items *items, int index);

typedef struct wf_collection_reader {
    wf_arena *arena;
    int64_t room; // Each item takes one of this, and so does each byte of its key and its text.
    wf_value (*entity)(void *user, wf_entity entity); // What stands for one. NULL: itself.
    void *user;
} wf_collection_reader;

// Whether it has more items than that, counting at every depth. What it shares is gone through
// once.
bool wf_collection_exceeds(lua_State *L, int index, int64_t items);
// The tree borrows Lua's strings. False if the reader runs out of room.
bool wf_read_collection(lua_State *L, int index, wf_collection_reader *reader, wf_value *value);
// By its contents alone: not by what it shares, or by which keys were once removed.
uint64_t wf_collection_hash(lua_State *L, int index);
// For an event. It lasts until the next call, unless it is retained.
wf_value wf_hold_collection(lua_State *L, int index);
void wf_push_held(lua_State *L, const wf_held *held);

// collection_copies.c
// Converts the Lua value at `index` in place, into the form that a variable of any type has. Raises
// an error that names `what`.
void wf_convert(lua_State *L, int index, wf_type type, const char *what);
// Replaces a collection on top of the stack with a plain copy, for a game's Lua.
void wf_export(lua_State *L);
const char *wf_plain_type_name(lua_State *L, int index); // Of such a copy. Otherwise NULL.
