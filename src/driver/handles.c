// Two tables map packed handles to their boxes. A weak one has every box that Lua still holds. A
// strong one has those pushed lately and those of what exists, and is swept each time it doubles.
#include "driver/handles.h"

#include <lauxlib.h>

enum { KEPT = 1, ALL, STACK_ROOM = 6, FEWEST_TO_SWEEP = 1024 };

// Its address marks a box, and is the registry's key for the cache.
static const char BOXES = 0;

typedef struct box {
    wf_packed_handle packed;
    const char *mark;
} box;

// The two tables are its user values.
typedef struct box_cache {
    wf_handle_exists *exists;
    int kept, sweep_at;
} box_cache;

static box_cache *push_cache(lua_State *L) {
    luaL_checkstack(L, STACK_ROOM, NULL);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &BOXES) != LUA_TNIL) return lua_touserdata(L, -1);
    lua_pop(L, 1);
    box_cache *cache = lua_newuserdatauv(L, sizeof *cache, 2);
    *cache = (box_cache){.sweep_at = FEWEST_TO_SWEEP};
    lua_newtable(L);
    lua_setiuservalue(L, -2, KEPT);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_setiuservalue(L, -2, ALL);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &BOXES);
    return cache;
}

void wf_keep_handle_boxes(lua_State *L, wf_handle_exists *exists) {
    push_cache(L)->exists = exists;
    lua_pop(L, 1);
}

static void sweep(lua_State *L, box_cache *cache, int kept) {
    for (lua_pushnil(L); lua_next(L, kept);) {
        lua_pop(L, 1);
        lua_Integer key = lua_tointeger(L, -1);
        if (cache->exists && cache->exists(L, (wf_packed_handle)key)) continue;
        lua_pushnil(L);
        lua_rawseti(L, kept, key);
        cache->kept--;
    }
    cache->sweep_at = 2 * cache->kept + FEWEST_TO_SWEEP;
}

// Replaces the weak table, on top of the stack, with the handle's box.
static void find_or_make(lua_State *L, wf_packed_handle packed) {
    if (lua_rawgeti(L, -1, (lua_Integer)packed) == LUA_TNIL) {
        lua_pop(L, 1);
        *(box *)lua_newuserdatauv(L, sizeof(box), 0) = (box){packed, &BOXES};
        lua_pushlightuserdata(L, NULL);
        if (lua_getmetatable(L, -1)) lua_setmetatable(L, -3);
        lua_copy(L, -2, -1);
        lua_rawseti(L, -3, (lua_Integer)packed);
    }
    lua_remove(L, -2);
}

void wf_push_handle_box(lua_State *L, wf_packed_handle packed) {
    box_cache *cache = push_cache(L);
    int result = lua_gettop(L), kept = result + 1;
    lua_getiuservalue(L, result, KEPT);
    if (lua_rawgeti(L, kept, (lua_Integer)packed) == LUA_TNIL) {
        if (cache->kept >= cache->sweep_at) sweep(L, cache, kept);
        lua_getiuservalue(L, result, ALL);
        find_or_make(L, packed);
        lua_pushvalue(L, -1);
        lua_rawseti(L, kept, (lua_Integer)packed);
        cache->kept++;
    }
    lua_replace(L, result);
    lua_settop(L, result);
}

const wf_packed_handle *wf_to_handle_box(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || lua_rawlen(L, index) != sizeof(box)) return NULL;
    const box *found = lua_touserdata(L, index);
    return found->mark == &BOXES ? &found->packed : NULL;
}
