#include "driver/sandbox_keys.h"

#include "driver/handles.h"
#include <string.h>

static const char BUILT_INS = 0; // Its address is the registry's key of their numbers.

#define SIGN_BIT (UINT64_C(1) << 63)

static bool is_built_in(lua_State *L, int index) {
    if (!lua_iscfunction(L, index)) return false;
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

static wf_table_key built_in_key(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &BUILT_INS);
    lua_pushvalue(L, index);
    bool numbered = lua_rawget(L, -2) != LUA_TNIL;
    uint64_t rank = numbered ? (uint64_t)lua_tointeger(L, -1) : (uintptr_t)lua_topointer(L, index);
    lua_pop(L, 2);
    return (wf_table_key){WF_KEY_BUILT_IN, .rank = rank};
}

static wf_table_key string_key(lua_State *L, int index) {
    wf_table_key key = {.kind = WF_KEY_STRING};
    key.bytes = lua_tolstring(L, index, &key.length);
    for (size_t i = 0; i < key.length && i < sizeof key.rank; i++)
        key.rank |= (uint64_t)(uint8_t)key.bytes[i] << (56 - 8 * i);
    return key;
}

// Its bits are arranged so that they ascend as the numbers do.
static wf_table_key number_key(lua_State *L, int index) {
    int is_whole = 0;
    lua_Integer whole = lua_tointegerx(L, index, &is_whole);
    if (is_whole)
        return (wf_table_key){whole > 0 ? WF_KEY_INDEX : WF_KEY_INTEGER,
                              .rank = (uint64_t)whole ^ SIGN_BIT};
    lua_Number number = lua_tonumber(L, index);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (wf_table_key){WF_KEY_FLOAT, .rank = bits & SIGN_BIT ? ~bits : bits | SIGN_BIT};
}

wf_table_key wf_table_key_at(lua_State *L, int index) {
    switch (wf_lua_type(L, index)) {
    case LUA_TSTRING: return string_key(L, index);
    case LUA_TNUMBER: return number_key(L, index);
    case LUA_TBOOLEAN:
        return (wf_table_key){WF_KEY_BOOLEAN, .rank = (uint64_t)lua_toboolean(L, index)};
    case LUA_TLIGHTUSERDATA: // Always a handle, and never an address.
        return (wf_table_key){WF_KEY_HANDLE, .rank = wf_to_packed_handle(L, index) ^ SIGN_BIT};
    default:
        if (is_built_in(L, index)) return built_in_key(L, index);
        return (wf_table_key){WF_KEY_OBJECT, .rank = wf_sandbox_allocation_of(L, index)};
    }
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

int wf_table_key_compare(const void *first, const void *second) {
    const wf_table_key *a = first, *b = second;
    if (a->kind != b->kind) return COMPARE(a->kind, b->kind);
    if (a->rank != b->rank || a->kind != WF_KEY_STRING) return COMPARE(a->rank, b->rank);
    int order = memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
    return order ? order : COMPARE(a->length, b->length);
}

int wf_count_keys(lua_State *L, bool *is_sequence) {
    int count = 0;
    *is_sequence = true;
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        count++;
        *is_sequence = *is_sequence && lua_isinteger(L, -1) && lua_tointeger(L, -1) == count;
    }
    return count;
}

wf_sorted_keys *wf_push_sorted_keys(lua_State *L, int room) {
    wf_sorted_keys *sorted =
        lua_newuserdatauv(L, sizeof *sorted + (size_t)room * sizeof *sorted->keys, 1);
    *sorted = (wf_sorted_keys){0};
    lua_createtable(L, room, 0);
    // Allocating may have emptied a weak table a little, but cannot have added to it.
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        wf_table_key *key = &sorted->keys[sorted->count++];
        *key = wf_table_key_at(L, -1);
        key->slot = sorted->count;
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, key->slot);
    }
    lua_setiuservalue(L, -2, 1);
    qsort(sorted->keys, (size_t)sorted->count, sizeof *sorted->keys, wf_table_key_compare);
    return sorted;
}

bool wf_sorted_keys_stands_at_key(lua_State *L, const wf_sorted_keys *sorted) {
    if (!sorted->passed || lua_isnil(L, 2)) return false;
    wf_table_key key = wf_table_key_at(L, 2);
    return wf_table_key_compare(&sorted->keys[sorted->passed - 1], &key) == 0;
}

static int keys_up_to(const wf_sorted_keys *sorted, wf_table_key key) {
    int low = 0, high = sorted->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (wf_table_key_compare(&sorted->keys[middle], &key) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int wf_sorted_keys_advance(lua_State *L, int index) {
    wf_sorted_keys *sorted = lua_touserdata(L, index);
    if (!wf_sorted_keys_stands_at_key(L, sorted))
        sorted->passed = lua_isnil(L, 2) ? 0 : keys_up_to(sorted, wf_table_key_at(L, 2));
    lua_getiuservalue(L, index, 1);
    while (sorted->passed < sorted->count) {
        lua_rawgeti(L, -1, sorted->keys[sorted->passed++].slot);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

typedef struct numbering {
    lua_State *L;
    int numbers; // On the stack. Every other value gets one too, which marks it as seen.
    lua_Integer count;
} numbering;

static void number_all(numbering *n);

// Returns a table's values in the order of their keys, as an array. A key that is light userdata
// may be an address in the engine's own tables, so its value is left out.
static int l_values_in_order(lua_State *L) {
    bool is_sequence = false;
    const wf_sorted_keys *sorted = wf_push_sorted_keys(L, wf_count_keys(L, &is_sequence));
    lua_getiuservalue(L, -1, 1);
    lua_createtable(L, sorted->count, 0);
    for (int i = 0; i < sorted->count && sorted->keys[i].kind < WF_KEY_HANDLE; i++) {
        lua_rawgeti(L, -2, sorted->keys[i].slot);
        lua_rawget(L, 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void number_contents(numbering *n, int index) {
    lua_State *L = n->L;
    for (int i = 1; lua_isfunction(L, index) && lua_getupvalue(L, index, i); i++) number_all(n);
    if (!lua_istable(L, index)) return;
    lua_pushcfunction(L, l_values_in_order);
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) number_all(n);
}

// Pops a value, and numbers it and all that it leads to.
static void number_all(numbering *n) {
    lua_State *L = n->L;
    int index = lua_gettop(L);
    luaL_checkstack(L, 4, NULL);
    lua_pushvalue(L, index);
    if (lua_rawget(L, n->numbers) == LUA_TNIL && !lua_isnil(L, index)) {
        lua_pushvalue(L, index);
        lua_pushinteger(L, ++n->count);
        lua_rawset(L, n->numbers);
        if (lua_getmetatable(L, index)) number_all(n);
        number_contents(n, index);
    }
    lua_settop(L, index - 1);
}

void wf_sandbox_number_built_ins(lua_State *L) {
    // What the standard libraries give out, but hold in no table.
    static const char iterators[] = "return { ipairs {}, utf8.codes '', (utf8.codes('', true)) }";
    lua_rawgetp(L, LUA_REGISTRYINDEX, &BUILT_INS);
    numbering n = {L, lua_gettop(L), 0};
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    number_all(&n);
    lua_pushlightuserdata(L, NULL); // For the metatable of handles.
    number_all(&n);
    luaL_loadstring(L, iterators);
    lua_call(L, 0, 1);
    number_all(&n);
    lua_pop(L, 1);
}

void wf_sandbox_open_keys(lua_State *L) {
    wf_sandbox_new_weak_table(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &BUILT_INS);
}
