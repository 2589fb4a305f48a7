// `next` in the order of sandbox_keys.h.
//
// `next(t)` must give the least key, and finding that means looking at them all. A loop that
// empties a table asks once for each key, so a large table that is asked twice is *tracked*: it
// gets a sorted list of its keys, from whose front those that are gone are dropped. Keys that are
// added meanwhile go into a binary heap behind that list. The only way to hear of them is
// `__newindex`, so a tracked table wears a hidden copy of its metatable with that added, and
// `getmetatable`, `setmetatable` and `rawset` allow for it. Tracking ends when the table is empty
// or the heap is full, so a table that is only being filled soon goes at Lua's own speed again.
#include "driver/sandbox_keys.h"

#include <math.h>

enum { MOST_UNTRACKED_KEYS = 32 };

// Their addresses are keys of the hidden metatable.
static const char SNAPSHOT = 0, OWN_METATABLE = 0;

enum { TABLE = 1, KEY, VALUE }; // The arguments of `next`, `rawset` and `__newindex`.

// Pushes the hidden metatable and the sorted list of a tracked table. Of any other value, nothing.
static wf_sorted_keys *push_tracking(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return NULL;
    if (lua_rawgetp(L, -1, &SNAPSHOT) != LUA_TNIL) return lua_touserdata(L, -1);
    lua_pop(L, 2);
    return NULL;
}

void wf_sandbox_untrack(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (!push_tracking(L, index)) return;
    lua_rawgetp(L, -2, &OWN_METATABLE);
    lua_setmetatable(L, index);
    lua_pop(L, 2);
}

// It has room for as many keys as the sorted list. Each unused entry holds a free slot.
static wf_table_key *heap_of(wf_sorted_keys *sorted) { return sorted->keys + sorted->count; }

static bool is_less(const wf_table_key *a, const wf_table_key *b) {
    return wf_table_key_compare(a, b) < 0;
}

static void heap_push(wf_sorted_keys *sorted, wf_table_key key) {
    wf_table_key *queue = heap_of(sorted);
    int at = sorted->added++;
    for (; at && is_less(&key, &queue[(at - 1) / 2]); at = (at - 1) / 2)
        queue[at] = queue[(at - 1) / 2];
    queue[at] = key;
}

static void heap_pop(wf_sorted_keys *sorted) {
    wf_table_key *queue = heap_of(sorted), last = queue[--sorted->added];
    int freed = queue[0].slot, at = 0;
    for (int child = 0; (child = 2 * at + 1) < sorted->added; at = child) {
        child += child + 1 < sorted->added && is_less(&queue[child + 1], &queue[child]);
        if (!is_less(&queue[child], &last)) break;
        queue[at] = queue[child];
    }
    queue[at] = last;
    queue[sorted->added].slot = freed;
}

static void note_key(lua_State *L) {
    wf_sorted_keys *sorted = push_tracking(L, TABLE);
    if (!sorted) return;
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, TABLE) != LUA_TNIL) return;
    if (sorted->added == sorted->count) {
        wf_sandbox_untrack(L, TABLE);
        return;
    }
    wf_table_key key = wf_table_key_at(L, KEY);
    key.slot = heap_of(sorted)[sorted->added].slot;
    lua_getiuservalue(L, -2, 1);
    lua_pushvalue(L, KEY);
    lua_rawseti(L, -2, key.slot);
    heap_push(sorted, key);
}

// It is also the `__newindex` of a tracked table that has none of its own.
static int l_rawset(lua_State *L) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    luaL_checkany(L, KEY);
    luaL_checkany(L, VALUE);
    if (lua_isnil(L, KEY)) return luaL_error(L, "table index is nil");
    if (lua_type(L, KEY) == LUA_TNUMBER && isnan(lua_tonumber(L, KEY)))
        return luaL_error(L, "table index is NaN");
    if (!lua_isnil(L, VALUE)) note_key(L);
    lua_settop(L, VALUE);
    lua_rawset(L, TABLE);
    return 1;
}

static int l_getmetatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) return 1;
    if (push_tracking(L, 1))
        lua_rawgetp(L, -2, &OWN_METATABLE);
    else if (!lua_getmetatable(L, 1))
        lua_pushnil(L);
    return 1;
}

static void push_hidden_metatable(lua_State *L) {
    lua_newtable(L);
    int hidden = lua_gettop(L);
    lua_pushcfunction(L, l_rawset);
    lua_setfield(L, hidden, "__newindex");
    if (!lua_getmetatable(L, TABLE)) return;
    for (lua_pushnil(L); lua_next(L, hidden + 1);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, hidden);
    }
    lua_rawsetp(L, hidden, &OWN_METATABLE);
    // One that the game slipped in after `setmetatable` must stay without effect.
    lua_pushnil(L);
    lua_setfield(L, hidden, "__gc");
}

static void track(lua_State *L, int count) {
    push_hidden_metatable(L);
    wf_sorted_keys *sorted = wf_push_sorted_keys(L, 2 * count);
    for (int i = sorted->count; i < 2 * sorted->count; i++) sorted->keys[i].slot = i + 1;
    // The sorted list must not keep a removed key alive. Strings stay even in a weak table.
    lua_getiuservalue(L, -1, 1);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
    lua_rawsetp(L, -2, &SNAPSHOT);
    lua_setmetatable(L, TABLE);
}

// The sorted list is on top of the stack.
static int first_tracked_pair(lua_State *L, wf_sorted_keys *sorted) {
    lua_getiuservalue(L, -1, 1);
    while (sorted->gone < sorted->count || sorted->added) {
        const wf_table_key *front = &sorted->keys[sorted->gone], *queue = heap_of(sorted);
        bool from_heap = sorted->added && (sorted->gone == sorted->count || is_less(queue, front));
        lua_rawgeti(L, -1, from_heap ? queue->slot : front->slot);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE) != LUA_TNIL) return 2;
        lua_pop(L, 2);
        if (from_heap)
            heap_pop(sorted);
        else
            sorted->gone++;
    }
    wf_sandbox_untrack(L, TABLE);
    lua_pushnil(L);
    return 1;
}

// Leaves the least key, or nil, at KEY, and returns how many there are.
static int find_least(lua_State *L) {
    wf_table_key least = {0};
    int count = 0;
    for (lua_pushnil(L); lua_next(L, TABLE); count++) {
        lua_pop(L, 1);
        wf_table_key key = wf_table_key_at(L, -1);
        if (count && is_less(&least, &key)) continue;
        least = key;
        lua_copy(L, -1, KEY);
    }
    return count;
}

// The upvalues of `next`, both weak tables by table: the sorted list of each that it is partway
// through, and the set of large ones that it has searched.
enum { TRAVERSALS = 1, SEARCHED };

static bool push_entry(lua_State *L, int upvalue) {
    lua_pushvalue(L, TABLE);
    return lua_rawget(L, lua_upvalueindex(upvalue)) != LUA_TNIL;
}

static void pop_into_entry(lua_State *L, int upvalue) {
    lua_pushvalue(L, TABLE);
    lua_insert(L, -2);
    lua_rawset(L, lua_upvalueindex(upvalue));
}

static void end_traversal(lua_State *L) {
    lua_pushnil(L);
    pop_into_entry(L, TRAVERSALS);
}

// Allocates nothing for a small table, since `next(t)` is how Lua asks whether one is empty.
static int first_pair(lua_State *L) {
    if (push_entry(L, TRAVERSALS)) end_traversal(L);
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, TABLE, 1) != LUA_TNIL) return 2;
    wf_sorted_keys *sorted = push_tracking(L, TABLE);
    if (sorted) return first_tracked_pair(L, sorted);
    int count = find_least(L);
    lua_settop(L, KEY);
    if (!count) return 1;
    if (count > MOST_UNTRACKED_KEYS && push_entry(L, SEARCHED)) {
        track(L, count);
        return first_tracked_pair(L, push_tracking(L, TABLE));
    }
    if (count > MOST_UNTRACKED_KEYS) {
        lua_pushboolean(L, true);
        pop_into_entry(L, SEARCHED);
    }
    lua_settop(L, KEY);
    lua_pushvalue(L, KEY);
    lua_rawget(L, TABLE);
    return 2;
}

static int following_pair(lua_State *L) {
    if (!push_entry(L, TRAVERSALS) || !wf_sorted_keys_stands_at_key(L, lua_touserdata(L, -1))) {
        const wf_sorted_keys *tracked = push_tracking(L, TABLE);
        bool is_sequence = false;
        // With an empty heap, the sorted list of a tracked table has all its keys.
        if (!tracked || tracked->added) wf_push_sorted_keys(L, wf_count_keys(L, &is_sequence));
        lua_pushvalue(L, -1);
        pop_into_entry(L, TRAVERSALS);
    }
    int results = wf_sorted_keys_advance(L, lua_gettop(L));
    if (results == 1) end_traversal(L);
    return results;
}

static int l_next(lua_State *L) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    return lua_isnil(L, KEY) ? first_pair(L) : following_pair(L);
}

void wf_sandbox_open_next(lua_State *L) {
    wf_sandbox_new_weak_table(L);
    wf_sandbox_new_weak_table(L);
    lua_pushcclosure(L, l_next, 2);
    lua_setglobal(L, "next");
    lua_register(L, "getmetatable", l_getmetatable);
    lua_register(L, "rawset", l_rawset);
}
