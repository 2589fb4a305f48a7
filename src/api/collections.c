#include "api/collections.h"

#include <string.h>

#include "api/convert.h"
#include "api/tables.h"
#include "base/limits.h"
#include "model/hash.h"
#include "model/records.h"

#define TYPES "weft types"

static const char DESCRIPTOR = 0; // Its address is the key of a metatable's wf_type.

static int l_tostring(lua_State *L) {
    wf_check_value(L, 1, wf_type_of(WF_STRING), "value");
    return 1;
}

static bool holds_collections(wf_type type) {
    return wf_type_depth(type) > 1 || wf_type_contains(type, WF_ANY);
}

static void push_new_type(lua_State *L, wf_type type) {
    lua_newtable(L);
    *(wf_type *)lua_newuserdatauv(L, sizeof type, 0) =
        wf_type_copy(&wf_simulation_of(L)->arena, type);
    lua_rawsetp(L, -2, &DESCRIPTOR);
    wf_set_string(L, "kind", wf_type_name(wf_type_of(type.kind)));
    wf_set_flag(L, "nested", holds_collections(type));
    wf_set_flag(L, "dynamic", wf_type_contains(type, WF_ANY));
    wf_set_integer(L, "depth", wf_type_depth(type));
    lua_pushcfunction(L, l_tostring);
    lua_setfield(L, -2, "__tostring");
    if (!type.record) return;
    lua_createtable(L, type.record->fields.count, 0);
    for (int i = 0; i < type.record->fields.count; i++) {
        lua_pushstring(L, type.record->fields.items[i].name);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "fields");
}

void wf_push_type(lua_State *L, wf_type type) {
    wf_text *name = &wf_simulation_of(L)->scratch.type_name;
    wf_text_clear(name);
    wf_type_write(type, name);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_getfield(L, LUA_REGISTRYINDEX, TYPES);
    lua_pushlstring(L, name->bytes, name->length);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_type(L, type);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name->bytes);
    }
    lua_remove(L, -2);
}

// __index of `types`. Only the compiler writes these names.
static int l_make_type(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    wf_push_type(L, wf_type_written(&sim->game.records, lua_tostring(L, 2), &sim->arena));
    return 1;
}

void wf_open_types(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, TYPES);
    lua_newtable(L);
    lua_pushcfunction(L, l_make_type);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "types");
}

const wf_type *wf_described_type(lua_State *L, int metatable) {
    lua_rawgetp(L, metatable, &DESCRIPTOR);
    const wf_type *type = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return type;
}

const wf_type *wf_collection_type(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return NULL;
    const wf_type *type = wf_described_type(L, -1);
    lua_pop(L, 1);
    return type;
}

int wf_collection_depth(lua_State *L, int index) {
    const wf_type *type = wf_collection_type(L, index);
    if (!type) return 0;
    int depth = lua_getfield(L, index, "__depth") == LUA_TNIL ? wf_type_depth(*type)
                                                              : (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return depth;
}

void wf_share(lua_State *L, int index) {
    if (!wf_collection_type(L, index)) return;
    index = lua_absindex(L, index);
    lua_pushinteger(L, 0);
    lua_setfield(L, index, "__limit");
}

void wf_finish_collection(lua_State *L, wf_type type, int count) {
    if (type.kind == WF_MAP) {
        lua_createtable(L, 0, 4);
        lua_insert(L, -3);
        lua_setfield(L, -3, "keys");
        lua_setfield(L, -2, "values");
    }
    if (!type.record) wf_set_integer(L, "count", count);
    wf_set_integer(L, "__limit", WF_MAX_ITEMS);
    wf_push_type(L, type);
    lua_setmetatable(L, -2);
}

void wf_push_collection(lua_State *L, wf_entity from, wf_type type, wf_value value) {
    wf_collection contents = wf_contents(value);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, contents.keys ? 0 : contents.count, contents.keys ? contents.count + 1 : 2);
    int items = lua_gettop(L);
    if (type.kind == WF_MAP) lua_createtable(L, contents.count, 0);
    for (int i = 0; i < contents.count; i++) {
        wf_push_declared(L, from, wf_item_type(type, i), contents.items[i]);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
            lua_pushboolean(L, false);
        }
        if (contents.keys)
            lua_setfield(L, items, contents.keys[i]);
        else
            lua_rawseti(L, items, i + 1);
        if (type.kind != WF_MAP) continue;
        lua_pushstring(L, contents.keys[i]);
        lua_rawseti(L, -2, i + 1);
    }
    wf_finish_collection(L, type, contents.count);
}

// Replaces a map's array of keys, on top of the stack, with one that has only those that count.
static void drop_removed_keys(lua_State *L, const wf_items *items) {
    lua_createtable(L, items->count, 0);
    lua_newtable(L);
    int live = items->keys + 1, seen = live + 1, left = items->count;
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, items->keys); i > 0; i--) {
        lua_rawgeti(L, items->keys, i);
        lua_pushvalue(L, seen + 1);
        bool present = lua_rawget(L, items->values) != LUA_TNIL;
        lua_pushvalue(L, seen + 1);
        if (present && lua_rawget(L, seen) == LUA_TNIL) {
            lua_settop(L, seen + 1);
            lua_pushvalue(L, -1);
            lua_rawseti(L, live, left--);
            lua_pushboolean(L, true);
            lua_rawset(L, seen);
        }
        lua_settop(L, seen);
    }
    lua_pop(L, 1);
    lua_replace(L, items->keys);
}

wf_items wf_open_items(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    wf_items items = {*wf_collection_type(L, index), .values = lua_gettop(L) + 1};
    if (items.type.record) {
        items.count = items.type.record->fields.count;
    } else {
        lua_getfield(L, index, "count");
        items.count = (int)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    if (items.type.kind == WF_MAP) {
        lua_getfield(L, index, "values");
        lua_getfield(L, index, "keys");
    } else {
        lua_pushvalue(L, index);
        if (luaL_getmetafield(L, index, "fields") == LUA_TNIL) lua_pushnil(L);
    }
    if (items.type.kind != WF_LIST) items.keys = items.values + 1;
    if (items.keys && (int)lua_rawlen(L, items.keys) > items.count) drop_removed_keys(L, &items);
    return items;
}

const char *wf_push_item(lua_State *L, const wf_items *items, int index) {
    lua_rawgeti(L, items->keys ? items->keys : items->values, index + 1);
    if (!items->keys) return NULL;
    const char *key = lua_tostring(L, -1);
    lua_rawget(L, items->values);
    return key;
}

// The item on top of the stack, which is no collection, as its type has it.
static wf_value basic_item(lua_State *L, wf_type type) {
    wf_value value = {0};
    wf_to_value(L, -1, &value);
    if (type.kind == WF_FLOAT) return WF_FLOAT_VALUE(wf_value_number(value));
    return type.kind == WF_ENTITY && value.kind != WF_ENTITY ? wf_value_zero(type) : value;
}

// Its items at every depth, or any number above `most`. One collection may be an item many times
// over, so the table at `known` has the count of each that holds others.
static int64_t count_items(lua_State *L, int index, int known, int64_t most) {
    const void *address = lua_topointer(L, index);
    lua_rawgetp(L, known, address);
    int64_t count = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (count) return count;
    wf_items items = wf_open_items(L, index);
    bool is_nested = holds_collections(items.type);
    count = items.count;
    for (int i = 0; is_nested && i < items.count && count <= most; i++, lua_pop(L, 1)) {
        wf_push_item(L, &items, i);
        if (lua_istable(L, -1)) count += count_items(L, -1, known, most);
    }
    lua_pop(L, 2);
    if (!is_nested) return count;
    lua_pushinteger(L, count);
    lua_rawsetp(L, known, address);
    return count;
}

bool wf_collection_exceeds(lua_State *L, int index, int64_t items) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    bool exceeds = count_items(L, index, lua_gettop(L), items) > items;
    lua_pop(L, 1);
    return exceeds;
}

static bool read_items(lua_State *L, int index, wf_collection_reader *reader, wf_value *value) {
    wf_items items = wf_open_items(L, index);
    reader->room -= items.count;
    wf_collection *contents =
        wf_collection_new(reader->arena, items.type.kind, reader->room < 0 ? 0 : items.count);
    *value = (wf_value){items.type.kind, .collection = contents};
    for (int i = 0; i < contents->count && reader->room >= 0; i++, lua_pop(L, 1)) {
        const char *key = wf_push_item(L, &items, i);
        wf_value *item = &contents->items[i];
        if (key) reader->room -= (int64_t)strlen(contents->keys[i] = key);
        if (lua_istable(L, -1))
            read_items(L, -1, reader, item);
        else
            *item = basic_item(L, wf_item_type(items.type, i));
        if (item->kind == WF_ENTITY && reader->entity)
            *item = reader->entity(reader->user, item->entity);
        if (item->kind == WF_STRING) reader->room -= (int64_t)strlen(item->string);
    }
    lua_pop(L, 2);
    return reader->room >= 0;
}

bool wf_read_collection(lua_State *L, int index, wf_collection_reader *reader, wf_value *value) {
    return !wf_collection_exceeds(L, index, reader->room) && read_items(L, index, reader, value);
}

// One collection may be an item many times over, so the table at `known` has each one's hash.
static uint64_t hash_once(lua_State *L, int index, int known) {
    const void *address = lua_topointer(L, index);
    bool is_known = lua_rawgetp(L, known, address) != LUA_TNIL;
    uint64_t bits = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (is_known) return bits;
    wf_items items = wf_open_items(L, index);
    wf_hash hash = {0};
    WF_HASH_INTEGERS(&hash, items.type.kind, items.count);
    for (int i = 0; i < items.count; i++, lua_pop(L, 1)) {
        wf_hash_string(&hash, wf_push_item(L, &items, i));
        if (lua_istable(L, -1))
            wf_hash_add(&hash, (int64_t)hash_once(L, -1, known));
        else
            wf_hash_value(&hash, basic_item(L, wf_item_type(items.type, i)));
    }
    lua_pop(L, 2);
    lua_pushinteger(L, (lua_Integer)hash.bits);
    lua_rawsetp(L, known, address);
    return hash.bits;
}

uint64_t wf_collection_hash(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    uint64_t bits = hash_once(L, index, lua_gettop(L));
    lua_pop(L, 1);
    return bits;
}

typedef struct held_collection {
    wf_held held;
    lua_State *L; // The main thread.
    int reference;
} held_collection;

void wf_push_held(lua_State *L, const wf_held *held) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, ((const held_collection *)held)->reference);
}

static void drop(wf_held *held) {
    const held_collection *own = (const held_collection *)held;
    luaL_unref(own->L, LUA_REGISTRYINDEX, own->reference);
    wf_free(held);
}

static uint64_t hash_held(const wf_held *held) {
    lua_State *L = ((const held_collection *)held)->L;
    wf_push_held(L, held);
    uint64_t bits = wf_collection_hash(L, -1);
    lua_pop(L, 1);
    return bits;
}

wf_value wf_hold_collection(lua_State *L, int index) {
    wf_simulation *sim = wf_simulation_of(L);
    wf_share(L, index);
    lua_pushvalue(L, index);
    int reference = luaL_ref(L, LUA_REGISTRYINDEX);
    held_collection *own = wf_allocate(sizeof *own);
    *own = (held_collection){{1, drop, hash_held}, wf_sandbox_lua(sim->sandbox), reference};
    wf_value_release(&sim->scratch.held);
    return sim->scratch.held = (wf_value){WF_HELD, .held = &own->held};
}
