// Copying collections: into another type, in from a game's plain tables, and out to them.
#include <string.h>

#include "api/collections.h"
#include "api/entities.h"
#include "api/tables.h"
#include "base/limits.h"
#include "model/records.h"

// A plain copy's metatable has these, so that it comes back as it went. Their addresses are keys.
static const char TYPE_NAME = 0, KEY_ORDER = 0;

static const wf_type any = {.kind = WF_ANY};

static void push_note(lua_State *L, int index, const char *key) {
    if (!lua_getmetatable(L, index)) {
        lua_pushnil(L);
        return;
    }
    lua_rawgetp(L, -1, key);
    lua_remove(L, -2);
}

const char *wf_plain_type_name(lua_State *L, int index) {
    if (!lua_istable(L, index)) return NULL;
    push_note(L, index, &TYPE_NAME);
    const char *name = lua_tostring(L, -1);
    lua_pop(L, 1);
    return name;
}

// Adds the key on top of the stack to `keys`, if the table has it and it is not there yet. Pops it.
static void add_key(lua_State *L, int table, int keys, int seen) {
    int key = lua_gettop(L);
    lua_pushvalue(L, key);
    lua_pushvalue(L, key);
    bool is_new = lua_rawget(L, seen) == LUA_TNIL;
    lua_pop(L, 1);
    if (lua_rawget(L, table) != LUA_TNIL && is_new) {
        lua_pushvalue(L, key);
        lua_rawseti(L, keys, (lua_Integer)lua_rawlen(L, keys) + 1);
        lua_rawset(L, seen);
    }
    lua_settop(L, key - 1);
}

// Pushes a plain table's keys: those that it was made with in their order, and then the rest.
static void push_plain_keys(lua_State *L, int table, const char *what) {
    lua_newtable(L);
    lua_newtable(L);
    int keys = lua_gettop(L) - 1, seen = keys + 1;
    push_note(L, table, &KEY_ORDER);
    for (int i = 1; lua_istable(L, seen + 1) && lua_rawgeti(L, seen + 1, i) != LUA_TNIL; i++)
        add_key(L, table, keys, seen);
    wf_strings sorted = wf_check_keys(L, table, lua_pushfstring(L, "\"%s\"", what));
    WF_EACH (key, &sorted) {
        lua_pushstring(L, *key);
        add_key(L, table, keys, seen);
    }
    lua_settop(L, keys);
}

// The upvalues are a plain map, its keys, and how many of them have been passed.
static int next_in_order(lua_State *L) {
    lua_Integer passed = lua_tointeger(L, lua_upvalueindex(3));
    do {
        lua_settop(L, 0);
        if (lua_rawgeti(L, lua_upvalueindex(2), ++passed) == LUA_TNIL) return 1;
        lua_pushvalue(L, 1);
    } while (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL);
    lua_pushinteger(L, passed);
    lua_replace(L, lua_upvalueindex(3));
    return 2;
}

static int l_pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    push_plain_keys(L, 1, "a map");
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_in_order, 3);
    return 1;
}

// The metatable is hidden, so a game cannot change what it notes.
static void push_plain_metatable(lua_State *L, const wf_items *items) {
    if (items->type.kind != WF_MAP) {
        wf_push_type(L, items->type);
        if (lua_getfield(L, -1, "plain") != LUA_TNIL) {
            lua_remove(L, -2);
            return;
        }
        lua_pop(L, 1);
    }
    lua_newtable(L);
    wf_set_flag(L, "__metatable", false);
    lua_pushstring(L, wf_type_name(items->type));
    lua_rawsetp(L, -2, &TYPE_NAME);
    if (items->keys) {
        lua_pushcfunction(L, l_pairs);
        lua_setfield(L, -2, "__pairs");
        lua_createtable(L, items->count, 0);
        for (int i = 1; i <= items->count; i++) {
            lua_rawgeti(L, items->keys, i);
            lua_rawseti(L, -2, i);
        }
        lua_rawsetp(L, -2, &KEY_ORDER);
    }
    if (items->type.kind == WF_MAP) return;
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "plain");
    lua_remove(L, -2);
}

void wf_export(lua_State *L) {
    if (!wf_collection_type(L, -1)) return;
    wf_watchdog_poll(L); // What is shared many times over is copied as many times.
    int original = lua_gettop(L);
    wf_items items = wf_open_items(L, original);
    lua_createtable(L, items.keys ? 0 : items.count, items.keys ? items.count : 0);
    int copy = lua_gettop(L);
    for (int i = 0; i < items.count; i++) {
        const char *key = wf_push_item(L, &items, i);
        wf_export(L);
        if (key)
            lua_setfield(L, copy, key);
        else
            lua_rawseti(L, copy, i + 1);
    }
    push_plain_metatable(L, &items);
    lua_setmetatable(L, copy);
    lua_replace(L, original);
    lua_settop(L, original);
}

static int count_pairs(lua_State *L, int table) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
    return count;
}

// As wf_open_items.
static wf_items open_plain(lua_State *L, int table, const char *what) {
    wf_items items = {
        {WF_LIST, .element = &any}, lua_gettop(L) + 1, .count = count_pairs(L, table)};
    const char *noted = wf_plain_type_name(L, table);
    int length = 0;
    while (length < items.count && lua_rawgeti(L, table, length + 1) != LUA_TNIL) {
        lua_pop(L, 1);
        length++;
    }
    lua_settop(L, items.values - 1);
    lua_pushvalue(L, table);
    if (length == items.count && (length || !noted || wf_equal(noted, "list"))) {
        lua_pushnil(L);
        return items;
    }
    if (length)
        luaL_error(L, "\"%s\" must be a sequence with no gaps, or have only names as its keys",
                   what);
    push_plain_keys(L, table, what);
    items.type.kind = WF_MAP;
    items.keys = items.values + 1;
    items.count = (int)lua_rawlen(L, items.keys);
    return items;
}

static int convert_at(lua_State *L, int index, wf_type type, const char *what, int depth);

// Converts the item on top of the stack, and gives how deep it is.
static int convert_item(lua_State *L, wf_type type, const char *what, int depth) {
    int own = convert_at(L, lua_gettop(L), type, what, depth + 1);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushboolean(L, false);
    }
    return own;
}

static int push_record(lua_State *L, const wf_items *from, wf_type type, const char *what,
                       int depth) {
    wf_push_collection(L, (wf_entity){0}, type, type.record->zero);
    for (int i = 0; i < from->count; i++) {
        wf_spelling spelling = {.wanted = wf_push_item(L, from, i)};
        const wf_field *field = wf_fields_find(type.record->fields, spelling.wanted, &spelling);
        if (!field)
            return luaL_error(L, "\"%s\": record \"%s\" has no field \"%s\"%s", what,
                              type.record->name, spelling.wanted, wf_spelling_hint(&spelling));
        convert_item(L, field->type, field->name, depth);
        lua_setfield(L, -2, field->name);
    }
    return type.record->depth;
}

static int push_list_or_map(lua_State *L, const wf_items *from, wf_type type, const char *what,
                            int depth) {
    if (from->count > WF_MAX_ITEMS)
        luaL_error(L, "\"%s\" would pass the limit of %d items", what, WF_MAX_ITEMS);
    const char *each = lua_pushfstring(L, "%s[...]", what);
    lua_createtable(L, from->keys ? 0 : from->count, from->keys ? from->count : 2);
    int items = lua_gettop(L), deepest = 0;
    if (type.kind == WF_MAP) lua_createtable(L, from->count, 0);
    for (int i = 0; i < from->count; i++) {
        const char *key = wf_push_item(L, from, i);
        if (wf_item_type(from->type, i).kind == WF_ENTITY && !lua_toboolean(L, -1)) {
            lua_pop(L, 1);
            lua_pushnil(L);
        }
        int own = convert_item(L, *type.element, each, depth);
        if (own > deepest) deepest = own;
        if (!key) {
            lua_rawseti(L, items, i + 1);
            continue;
        }
        lua_setfield(L, items, key);
        lua_pushstring(L, key);
        lua_rawseti(L, -2, i + 1);
    }
    wf_finish_collection(L, type, from->count);
    if (wf_type_contains(type, WF_ANY)) wf_set_integer(L, "__depth", deepest + 1);
    return deepest + 1;
}

static int check_depth(lua_State *L, int depth, const char *what) {
    if (depth <= WF_MAX_NESTING) return depth;
    return luaL_error(L, "\"%s\" is nested deeper than the limit of %d, or contains itself",
                      lua_pushlstring(L, what, strcspn(what, "[")), WF_MAX_NESTING);
}

static int share_as_it_is(lua_State *L, int index, const char *what, int depth) {
    wf_share(L, index);
    int own = wf_collection_depth(L, index);
    check_depth(L, depth + own, what);
    return own;
}

static void replace_with_numbers(lua_State *L, int index, const wf_value *parts) {
    lua_createtable(L, parts->written, 0);
    for (int i = 0; i < parts->written; i++) {
        lua_Integer whole = 0;
        if (lua_numbertointeger(parts->parts[i], &whole) && (double)whole == parts->parts[i])
            lua_pushinteger(L, whole);
        else
            lua_pushnumber(L, parts->parts[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, index);
}

static int convert_collection(lua_State *L, int index, wf_type type, const char *what, int depth) {
    const wf_type *own = wf_collection_type(L, index);
    if (own && (type.kind == WF_ANY || wf_type_equal(*own, type)))
        return share_as_it_is(L, index, what, depth);
    check_depth(L, depth + 1, what);
    wf_watchdog_poll(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    int top = lua_gettop(L);
    wf_items from = own ? wf_open_items(L, index) : open_plain(L, index, what);
    if (type.kind == WF_ANY) type = from.type;
    if (from.count && (type.kind == WF_LIST) != !from.keys)
        luaL_error(L, "\"%s\" must be %s, not %s", what, wf_type_phrase(type).text,
                   wf_type_phrase(from.type).text);
    if (own && own->record && type.record)
        luaL_error(L, "\"%s\" must be %s, not %s", what, wf_type_phrase(type).text,
                   wf_type_phrase(*own).text);
    int deep = (type.record ? push_record : push_list_or_map)(L, &from, type, what, depth);
    lua_replace(L, index);
    lua_settop(L, top);
    return deep;
}

// Gives how deep the result is.
static int convert_at(lua_State *L, int index, wf_type type, const char *what, int depth) {
    if (wf_is_collection(type.kind)) {
        const wf_value *parts = wf_to_parts(L, index);
        if (parts && parts->written && type.kind == WF_LIST) replace_with_numbers(L, index, parts);
        if (lua_isnil(L, index)) {
            lua_newtable(L);
            lua_replace(L, index);
        }
    }
    if (lua_istable(L, index) &&
        (wf_is_collection(type.kind) || (type.kind == WF_ANY && !wf_spells_parts(L, index))))
        return convert_collection(L, index, type, what, depth);
    wf_value value = wf_check_value(L, index, type, what);
    wf_error error;
    if (value.kind == WF_STRING && !wf_field_accepts(&(wf_field){.name = what}, value, &error))
        wf_raise(L, &error);
    wf_push_value(L, value);
    lua_replace(L, index);
    return 0;
}

void wf_convert(lua_State *L, int index, wf_type type, const char *what) {
    convert_at(L, lua_absindex(L, index), type, what, 0);
}
