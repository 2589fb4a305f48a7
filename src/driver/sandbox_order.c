// `pairs`, `next` and `table.sort` that give the same order on every run. Lua's own depend on
// addresses and on the clock.
#include "driver/sandbox_parts.h"

#include <limits.h>
#include <string.h>

// The kinds of key, in the order of traversal. Within a kind, keys ascend.
typedef enum key_kind { INDEX, INTEGER, FLOAT, STRING, BOOLEAN, HANDLE, OBJECT } key_kind;

typedef struct table_key {
    key_kind kind;
    int slot; // In the snapshot's table of keys.
    union {
        lua_Integer integer; // Also a boolean, a handle's bits, or an object's address.
        lua_Number number;
        const char *bytes;
    };
    size_t length;
} table_key;

// A table's keys in order. It is a userdata, whose user value holds the keys themselves.
typedef struct snapshot {
    int count, passed;
    table_key keys[];
} snapshot;

static table_key key_at(lua_State *L, int index) {
    table_key key = {0};
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        key.kind = STRING;
        key.bytes = lua_tolstring(L, index, &key.length);
    } else if (type == LUA_TNUMBER) {
        int is_whole = 0;
        key.integer = lua_tointegerx(L, index, &is_whole);
        key.kind = !is_whole ? FLOAT : key.integer > 0 ? INDEX : INTEGER;
        if (!is_whole) key.number = lua_tonumber(L, index);
    } else if (type == LUA_TBOOLEAN) {
        key.kind = BOOLEAN;
        key.integer = lua_toboolean(L, index);
    } else {
        key.kind = type == LUA_TLIGHTUSERDATA ? HANDLE : OBJECT;
        key.integer = (lua_Integer)(uintptr_t)lua_topointer(L, index);
    }
    return key;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second) {
    const table_key *a = first, *b = second;
    if (a->kind != b->kind) return COMPARE(a->kind, b->kind);
    if (a->kind == FLOAT) return COMPARE(a->number, b->number);
    if (a->kind != STRING) return COMPARE(a->integer, b->integer);
    int order = memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
    return order ? order : COMPARE(a->length, b->length);
}

// In what follows, the table is at index 1 and the key to continue from at index 2.

static int count_keys(lua_State *L, bool *is_sequence) {
    int count = 0;
    *is_sequence = true;
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        count++;
        *is_sequence = *is_sequence && lua_isinteger(L, -1) && lua_tointeger(L, -1) == count;
    }
    return count;
}

static snapshot *push_snapshot(lua_State *L, int count) {
    snapshot *shot = lua_newuserdatauv(L, sizeof *shot + (size_t)count * sizeof(table_key), 1);
    shot->count = shot->passed = 0;
    lua_createtable(L, count, 0);
    // Allocating may have emptied a weak table a little, but cannot have added to it.
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        table_key *key = &shot->keys[shot->count++];
        *key = key_at(L, -1);
        key->slot = shot->count;
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, key->slot);
    }
    lua_setiuservalue(L, -2, 1);
    qsort(shot->keys, (size_t)shot->count, sizeof(table_key), compare_keys);
    return shot;
}

static bool stands_at_key(lua_State *L, const snapshot *shot) {
    table_key key = key_at(L, 2);
    return shot->passed && compare_keys(&shot->keys[shot->passed - 1], &key) == 0;
}

static void seek_key(lua_State *L, snapshot *shot) {
    table_key key = key_at(L, 2);
    int low = 0, high = lua_isnil(L, 2) ? 0 : shot->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_keys(&shot->keys[middle], &key) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    shot->passed = low;
}

// Returns the next key that has not been cleared and its value, or nil, as `next` does.
static int advance(lua_State *L, int snapshot_index) {
    snapshot *shot = lua_touserdata(L, snapshot_index);
    if (!stands_at_key(L, shot)) seek_key(L, shot);
    lua_getiuservalue(L, snapshot_index, 1);
    while (shot->passed < shot->count) {
        lua_rawgeti(L, -1, shot->keys[shot->passed++].slot);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

static int next_in_snapshot(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return advance(L, lua_upvalueindex(1));
}

static int next_in_sequence(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = lua_tointeger(L, lua_upvalueindex(1));
    for (lua_Integer i = lua_tointeger(L, 2); i < length;) {
        lua_pushinteger(L, ++i);
        if (lua_rawgeti(L, 1, i) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

static int return_three(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 3;
}

static int l_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, return_three);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    bool is_sequence = false;
    int count = count_keys(L, &is_sequence);
    if (is_sequence)
        lua_pushinteger(L, count);
    else
        push_snapshot(L, count);
    lua_pushcclosure(L, is_sequence ? next_in_sequence : next_in_snapshot, 1);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

// Allocates nothing, since `next(t)` is how Lua asks whether a table is empty.
static int first_pair(lua_State *L) {
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, 1, 1) != LUA_TNIL) return 2;
    lua_settop(L, 2);
    table_key least = {0};
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        table_key key = key_at(L, -1);
        if (!lua_isnil(L, 2) && compare_keys(&key, &least) > 0) continue;
        least = key;
        lua_copy(L, -1, 2);
    }
    if (lua_isnil(L, 2)) return 1;
    lua_pushvalue(L, 2);
    lua_rawget(L, 1);
    return 2;
}

// `next` keeps a snapshot for each table that it is partway through. This takes one off the stack.
static void keep_snapshot(lua_State *L) {
    lua_pushvalue(L, 1);
    lua_insert(L, -2);
    lua_rawset(L, lua_upvalueindex(1));
}

static int l_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    bool kept = lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL;
    bool starting = lua_isnil(L, 2);
    if (!starting && !(kept && stands_at_key(L, lua_touserdata(L, 3)))) {
        bool is_sequence = false;
        push_snapshot(L, count_keys(L, &is_sequence));
        lua_copy(L, -1, 3);
        keep_snapshot(L);
        kept = true;
    }
    int results = starting ? first_pair(L) : advance(L, 3);
    if (kept && (starting || results == 1)) {
        lua_pushnil(L);
        keep_snapshot(L);
    }
    return results;
}

// table.sort is a stable merge sort, between two tables on the stack.
enum { LIST = 1, BEFORE, FROM, TO, LEFT, RIGHT };

static bool right_goes_first(lua_State *L) {
    if (lua_isnil(L, BEFORE)) return lua_compare(L, RIGHT, LEFT, LUA_OPLT);
    lua_pushvalue(L, BEFORE);
    lua_pushvalue(L, RIGHT);
    lua_pushvalue(L, LEFT);
    lua_call(L, 2, 1);
    bool first = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return first;
}

static void merge(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end) {
    lua_Integer left = start, right = middle;
    lua_rawgeti(L, FROM, left);
    lua_rawgeti(L, FROM, right);
    for (lua_Integer out = start; out < end; out++) {
        bool from_right = left == middle || (right < end && right_goes_first(L));
        lua_pushvalue(L, from_right ? RIGHT : LEFT);
        lua_rawseti(L, TO, out);
        lua_rawgeti(L, FROM, from_right ? ++right : ++left);
        lua_replace(L, from_right ? RIGHT : LEFT);
    }
    lua_settop(L, TO);
}

static lua_Integer at_most(lua_Integer value, lua_Integer most) {
    return value < most ? value : most;
}

static int l_sort(lua_State *L) {
    luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, BEFORE)) luaL_checktype(L, BEFORE, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, LIST);
    luaL_argcheck(L, count < INT_MAX, LIST, "array too big");
    if (count < 2) return 0;
    lua_settop(L, BEFORE);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start <= count; start += 2 * width)
            merge(L, start, at_most(start + width, count + 1),
                  at_most(start + 2 * width, count + 1));
        lua_insert(L, FROM);
        wf_watchdog_poll(L);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

void wf_sandbox_open_order(lua_State *L) {
    lua_register(L, "pairs", l_pairs);
    wf_sandbox_new_weak_table(L);
    lua_pushcclosure(L, l_next, 1);
    lua_setglobal(L, "next");
    lua_getglobal(L, "table");
    lua_pushcfunction(L, l_sort);
    lua_setfield(L, -2, "sort");
    lua_pop(L, 1);
}
