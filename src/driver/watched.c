#include "driver/watched.h"

#include <lauxlib.h>
#include <stdint.h>

// A userdata, which its table's metatable keeps under the variable's name.
struct wf_watched {
    wf_link watchers, in_stored;
    int users, reference; // It is in the registry while it has users.
    bool armed;
};

enum { TABLE = 1, NAME, VALUE, USER_VALUES = VALUE }; // VALUE is the one that it was armed with.

static const char stored_key = 0;

wf_link *wf_stored_variables(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &stored_key) == LUA_TNIL) {
        lua_pop(L, 1);
        wf_list_init(lua_newuserdatauv(L, sizeof(wf_link), 0));
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &stored_key);
    }
    wf_link *stored = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return stored;
}

// __newindex(table, name, value). A variable that holds the null entity comes here too.
static int l_store(lua_State *L) {
    lua_getmetatable(L, 1);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    wf_watched *watched = lua_touserdata(L, -1);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_rawset(L, 1);
    if (!watched || !watched->armed) return 0;
    lua_getfield(L, 4, "__index");
    lua_pushvalue(L, 2);
    lua_pushnil(L);
    lua_rawset(L, -3);
    watched->armed = false;
    wf_list_append(wf_stored_variables(L), &watched->in_stored);
    return 0;
}

bool wf_push_armed_variables(lua_State *L, int table) {
    if (luaL_getmetafield(L, table, "__newindex") == LUA_TNIL) return false;
    bool is_watched = lua_tocfunction(L, -1) == l_store;
    lua_pop(L, 1);
    return is_watched && luaL_getmetafield(L, table, "__index");
}

static void push_metatable(lua_State *L, int table) {
    if (lua_getmetatable(L, table)) return;
    lua_createtable(L, 0, 4);
    lua_newtable(L);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, l_store);
    lua_setfield(L, -2, "__newindex");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, table);
}

bool wf_watcher_open(lua_State *L, wf_watcher *watcher, const char *name) {
    if (name[0] == '_' && name[1] == '_') return false;
    int table = lua_gettop(L);
    push_metatable(L, table);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        wf_watched *made = lua_newuserdatauv(L, sizeof *made, USER_VALUES);
        *made = (wf_watched){0};
        wf_list_init(&made->watchers);
        lua_pushvalue(L, table);
        lua_setiuservalue(L, -2, TABLE);
        lua_pushstring(L, name);
        lua_setiuservalue(L, -2, NAME);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    wf_watched *watched = lua_touserdata(L, -1);
    if (!watched->users) watched->reference = luaL_ref(L, LUA_REGISTRYINDEX);
    watched->users++;
    watcher->watched = watched;
    lua_settop(L, table);
    return true;
}

// Where a variable's parts are on the stack.
typedef struct parts {
    int watched, table, name, value;
} parts;

static parts push_parts(lua_State *L, const wf_watched *watched) {
    int top = lua_gettop(L);
    parts p = {top + 1, top + 2, top + 3, top + 4};
    lua_rawgeti(L, LUA_REGISTRYINDEX, watched->reference);
    lua_getiuservalue(L, p.watched, TABLE);
    lua_getiuservalue(L, p.watched, NAME);
    lua_pushvalue(L, p.name);
    lua_gettable(L, p.table);
    return p;
}

// It adds the entry first, since only that can fail.
static void move_value(lua_State *L, parts p, int from, int to) {
    lua_pushvalue(L, p.name);
    lua_pushvalue(L, p.value);
    lua_rawset(L, to);
    lua_pushvalue(L, p.name);
    lua_pushnil(L);
    lua_rawset(L, from);
}

// A collection is changed where it is, with no store. api/collections.h has what forces one.
static void guard_collection(lua_State *L, int value) {
    if (lua_getfield(L, value, "__limit") != LUA_TNUMBER || lua_tointeger(L, -1) <= 0) return;
    lua_pushinteger(L, -1);
    lua_setfield(L, value, "__limit");
}

static void arm(lua_State *L, wf_watched *watched, parts p) {
    luaL_getmetafield(L, p.table, "__index");
    move_value(L, p, p.table, lua_gettop(L));
    watched->armed = true;
    if (lua_istable(L, p.value)) guard_collection(L, p.value);
    lua_settop(L, p.value);
    lua_setiuservalue(L, p.watched, VALUE);
}

void wf_watcher_arm(lua_State *L, wf_watcher *watcher) {
    wf_watched *watched = watcher->watched;
    int top = lua_gettop(L);
    if (!watched->armed) arm(L, watched, push_parts(L, watched));
    lua_settop(L, top);
    if (!watcher->link.next) wf_list_append(&watched->watchers, &watcher->link);
}

void wf_watcher_close(lua_State *L, wf_watcher *watcher) {
    wf_watched *watched = watcher->watched;
    wf_list_remove(&watcher->link);
    if (--watched->users) return;
    parts p = push_parts(L, watched);
    if (watched->armed) {
        luaL_getmetafield(L, p.table, "__index");
        move_value(L, p, lua_gettop(L), p.table);
    }
    watched->armed = false;
    wf_list_remove(&watched->in_stored);
    lua_pushnil(L);
    lua_setiuservalue(L, p.watched, VALUE);
    lua_settop(L, p.watched - 1);
    luaL_unref(L, LUA_REGISTRYINDEX, watched->reference);
}

// No expression may tell the two apart, as one can 0.0 from -0.0. A collection may have changed
// even if it is the same table.
static bool is_same(lua_State *L, int a, int b) {
    if (lua_type(L, a) != lua_type(L, b) || lua_istable(L, a)) return false;
    if (lua_type(L, a) != LUA_TNUMBER || lua_isinteger(L, a) || lua_isinteger(L, b))
        return lua_isinteger(L, a) == lua_isinteger(L, b) && lua_rawequal(L, a, b);
    union {
        double number;
        uint64_t bits;
    } first = {lua_tonumber(L, a)}, second = {lua_tonumber(L, b)};
    return first.bits == second.bits;
}

void wf_look_at_stores(lua_State *L, wf_link *stored, void (*changed)(void *user)) {
    for (int top = lua_gettop(L); !wf_list_empty(stored); lua_settop(L, top)) {
        wf_watched *watched = WF_OWNER(stored->next, wf_watched, in_stored);
        wf_list_remove(&watched->in_stored);
        if (wf_list_empty(&watched->watchers)) continue;
        parts p = push_parts(L, watched);
        lua_getiuservalue(L, p.watched, VALUE);
        if (is_same(L, p.value, p.value + 1)) {
            arm(L, watched, p);
            continue;
        }
        WF_EACH_LINK (link, &watched->watchers) {
            wf_list_remove(link);
            changed(WF_OWNER(link, wf_watcher, link)->user);
        }
    }
}
