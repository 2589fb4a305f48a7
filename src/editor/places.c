#include "editor/places.h"

#include <lauxlib.h>

void wf_push_place(lua_State *L, int places, const cJSON *item) {
    if (lua_rawgetp(L, places, item) != LUA_TNIL || !item) return;
    lua_pop(L, 1);
    lua_createtable(L, 0, 3);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, places, item);
}

// The stack ends with the item's holder, key and value.
static void fill(lua_State *L, int places, const cJSON *item) {
    static const char *const names[] = {"holder", "key", "value"};
    luaL_checkstack(L, 5, NULL);
    if (lua_rawgetp(L, places, item) != LUA_TNIL)
        for (int i = 0; i < WF_COUNT(names); i++) {
            lua_pushvalue(L, i - 4);
            lua_setfield(L, -2, names[i]);
        }
    lua_pop(L, 1);
    if (!lua_istable(L, -1)) return;
    int index = 0;
    for (const cJSON *inner = item->child; inner; inner = inner->next) {
        if (inner->string)
            lua_pushstring(L, inner->string);
        else
            lua_pushinteger(L, ++index);
        lua_pushvalue(L, -1);
        lua_rawget(L, -3);
        fill(L, places, inner);
        lua_pop(L, 2);
    }
}

void wf_fill_places(lua_State *L, int places, const wf_documents *documents, int root_of) {
    WF_EACH (entry, &documents->open.entries) {
        const wf_document *document = entry->value;
        lua_pushnil(L);
        lua_pushnil(L);
        lua_pushvalue(L, root_of);
        lua_pushstring(L, document->path);
        // An error must not skip the caller's freeing of the documents.
        if (lua_pcall(L, 1, 1, 0) == LUA_OK && lua_istable(L, -1)) fill(L, places, document->root);
        lua_pop(L, 3);
    }
}
