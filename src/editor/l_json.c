// JSON as Lua tables, with nothing lost on the way back.
#include <string.h>

#include "base/canonical.h"
#include "base/json_role.h"
#include "base/utf8.h"
#include "driver/sandbox.h"
#include "editor/native.h"
#include "model/document.h"

// Metatables. A number that a double cannot hold is a table with its `digits`.
#define ARRAY "editor array"
#define DIGITS "editor digits"

// A Lua table has no order, and children that are written by name spawn in theirs. So this weak
// table holds the place of each such child, which stays with it through a rename or an undo.
#define PLACES "editor places"
// And this one holds, for a map or a record, a table of the place of each key.
#define ORDERS "editor orders"

enum { DEEPEST = CJSON_NESTING_LIMIT };

void wf_push_json_array(lua_State *L) {
    lua_newtable(L);
    luaL_setmetatable(L, ARRAY);
}

static void push_number(lua_State *L, double number) {
    if (number == floor(number) && fabs(number) < 0x1p53 && !(number == 0 && signbit(number)))
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

void wf_push_strings(lua_State *L, const wf_strings *strings) {
    wf_push_json_array(L);
    WF_EACH (string, strings) {
        lua_pushstring(L, *string);
        wf_append(L);
    }
}

static void push_numbers(lua_State *L, const double *numbers, int count) {
    wf_push_json_array(L);
    for (int i = 0; i < count; i++) {
        push_number(L, numbers[i]);
        wf_append(L);
    }
}

// Of the object on top of the stack.
static void set_key_place(lua_State *L, const char *key, int place) {
    lua_getfield(L, LUA_REGISTRYINDEX, ORDERS);
    lua_pushvalue(L, -2);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -3);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    wf_set_integer(L, key, place);
    lua_pop(L, 2);
}

static void push_collection(lua_State *L, wf_value value) {
    wf_collection contents = wf_contents(value);
    luaL_checkstack(L, 6, NULL);
    if (value.kind == WF_LIST)
        wf_push_json_array(L);
    else
        lua_newtable(L);
    for (int i = 0; i < contents.count; i++) {
        if (value.kind != WF_LIST) set_key_place(L, contents.keys[i], i + 1);
        if (contents.items[i].kind == WF_ENTITY)
            lua_pushlightuserdata(L, NULL);
        else
            wf_push_json_value(L, contents.items[i]);
        if (value.kind == WF_LIST)
            lua_rawseti(L, -2, i + 1);
        else
            lua_setfield(L, -2, contents.keys[i]);
    }
}

void wf_push_json_value(lua_State *L, wf_value value) {
    switch (value.kind) {
    case WF_BOOLEAN: lua_pushboolean(L, value.boolean); break;
    case WF_INTEGER: lua_pushinteger(L, value.integer); break;
    case WF_FLOAT: push_number(L, value.number); break;
    case WF_STRING: lua_pushstring(L, value.string); break;
    case WF_COLOR: push_numbers(L, value.parts, 4); break;
    case WF_VECTOR:
    case WF_POINT: push_numbers(L, value.parts, value.parts[2] == 0 ? 2 : 3); break;
    case WF_POINTS:
        wf_push_json_array(L);
        WF_EACH (point, &value.points) {
            push_numbers(L, (double[]){point->x, point->y}, 2);
            wf_append(L);
        }
        break;
    case WF_LIST:
    case WF_MAP:
    case WF_RECORD: push_collection(L, value); break;
    default: lua_pushnil(L);
    }
}

// Of the child on top of the stack.
static void set_place(lua_State *L, int place) {
    lua_getfield(L, LUA_REGISTRYINDEX, PLACES);
    lua_pushvalue(L, -2);
    lua_pushinteger(L, place);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static void push_item(lua_State *L, const cJSON *item, wf_json_role role) {
    luaL_checkstack(L, 6, NULL);
    if (cJSON_IsString(item)) lua_pushstring(L, item->valuestring);
    if (cJSON_IsNumber(item)) push_number(L, item->valuedouble);
    if (cJSON_IsBool(item)) lua_pushboolean(L, cJSON_IsTrue(item));
    if (cJSON_IsNull(item)) lua_pushlightuserdata(L, NULL);
    if (cJSON_IsArray(item)) wf_push_json_array(L);
    if (cJSON_IsObject(item) || cJSON_IsRaw(item)) lua_newtable(L);
    if (cJSON_IsRaw(item)) {
        wf_set_string(L, "digits", item->valuestring);
        luaL_setmetatable(L, DIGITS);
    }
    int place = 0;
    for (const cJSON *child = item->child; child; child = child->next) {
        if (child->string && role == WF_ROLE_LITERAL) set_key_place(L, child->string, ++place);
        push_item(L, child, wf_json_role_of(child, item, role));
        if (role == WF_ROLE_CHILDREN && lua_istable(L, -1)) set_place(L, ++place);
        if (child->string)
            lua_setfield(L, -2, child->string);
        else
            wf_append(L);
    }
}

// decode(text, path)
static int l_decode(lua_State *L) {
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length), *path = luaL_checkstring(L, 2);
    wf_report report = {0};
    wf_text text = {0};
    wf_text_add_bytes(&text, bytes, length);
    wf_document *document = wf_document_parse(path, &text, &report);
    if (document) {
        wf_json_keep_digits(document->root, document->text.bytes);
        push_item(L, document->root, WF_ROLE_STRUCTURE);
    } else {
        lua_pushnil(L);
    }
    lua_pushstring(L, document ? NULL : wf_text_string(&report.kept));
    wf_document_free(document);
    wf_report_free(&report);
    return 2;
}

static bool has_metatable(lua_State *L, const char *name) {
    if (!lua_getmetatable(L, -1)) return false;
    luaL_getmetatable(L, name);
    bool same = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return same;
}

typedef struct member {
    const char *name; // The object keeps it alive.
    lua_Integer place;
} member;

typedef WF_ARRAY(member) members;

static int compare_members(const void *first, const void *second) {
    const member *a = first, *b = second;
    return a->place == b->place ? strcmp(a->name, b->name) : a->place < b->place ? -1 : 1;
}

// Of the object on top of the stack. Those that have no place come last, by name.
static members members_in_order(lua_State *L) {
    members all = {0};
    lua_getfield(L, LUA_REGISTRYINDEX, ORDERS);
    lua_pushvalue(L, -2);
    bool by_key = lua_rawget(L, -2) != LUA_TNIL;
    if (!by_key) lua_getfield(L, LUA_REGISTRYINDEX, PLACES);
    lua_replace(L, by_key ? -2 : -3);
    if (!by_key) lua_pop(L, 1);
    for (lua_pushnil(L); lua_next(L, -3); lua_pop(L, 1)) {
        if (by_key) lua_copy(L, -2, -1);
        lua_Integer place = lua_rawget(L, -3) == LUA_TNIL ? LUA_MAXINTEGER : lua_tointeger(L, -1);
        if (lua_type(L, -2) == LUA_TSTRING) WF_PUSH(&all, (member){lua_tostring(L, -2), place});
    }
    lua_pop(L, 1);
    if (all.count > 1) qsort(all.items, (size_t)all.count, sizeof(member), compare_members);
    return all;
}

// keys_in_order(object)
static int l_keys_in_order(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    members all = members_in_order(L);
    lua_createtable(L, all.count, 0);
    WF_EACH (each, &all) {
        lua_pushstring(L, each->name);
        wf_append(L);
    }
    WF_FREE(&all);
    return 1;
}

enum { ROOT = 1, TABLES }; // On the stack while encoding.

static cJSON *make_item(lua_State *L, int depth);

static cJSON *make_container(lua_State *L, int depth) {
    bool is_array = has_metatable(L, ARRAY) || lua_rawlen(L, -1) > 0;
    cJSON *item = is_array ? cJSON_CreateArray() : cJSON_CreateObject();
    item->valueint = (int)lua_rawlen(L, TABLES) + 1;
    lua_pushvalue(L, -1);
    lua_rawseti(L, TABLES, item->valueint);
    for (int i = 1; is_array && i <= (int)lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        cJSON_AddItemToArray(item, make_item(L, depth + 1));
    }
    if (is_array) return item;
    members all = members_in_order(L);
    WF_EACH (each, &all) {
        lua_getfield(L, -1, each->name);
        cJSON_AddItemToObject(item, each->name, make_item(L, depth + 1));
    }
    WF_FREE(&all);
    return item;
}

// Pops the value. It raises no error, so nothing leaks: what JSON cannot hold becomes null.
static cJSON *make_item(lua_State *L, int depth) {
    cJSON *item = NULL;
    int type = depth < DEEPEST && lua_checkstack(L, 5) ? lua_type(L, -1) : LUA_TNIL;
    if (type == LUA_TTABLE && has_metatable(L, DIGITS)) {
        lua_getfield(L, -1, "digits");
        item = cJSON_CreateRaw(lua_tostring(L, -1));
        lua_pop(L, 1);
    } else if (type == LUA_TTABLE) {
        item = make_container(L, depth);
    } else if (type == LUA_TNUMBER && isfinite(lua_tonumber(L, -1))) {
        item = cJSON_CreateNumber(lua_tonumber(L, -1));
        item->valueint = 0;
    } else if (type == LUA_TSTRING) {
        item = cJSON_CreateString(lua_tostring(L, -1));
    } else {
        item = type == LUA_TBOOLEAN ? cJSON_CreateBool(lua_toboolean(L, -1)) : cJSON_CreateNull();
    }
    lua_pop(L, 1);
    return item;
}

cJSON *wf_check_json(lua_State *L) {
    luaL_checktype(L, ROOT, LUA_TTABLE);
    lua_settop(L, ROOT);
    lua_newtable(L);
    lua_pushvalue(L, ROOT);
    return make_item(L, 0);
}

// A file with a byte that is not UTF-8, from the clipboard or a file's name, would not open again.
static void push_as_utf8(lua_State *L, const char *text) {
    wf_text valid = {0};
    const char *uncopied = text;
    for (const char *start = text; *text; start = text) {
        if (wf_utf8_next(&text) != WF_REPLACEMENT_CHARACTER) continue;
        wf_text_add_bytes(&valid, uncopied, (size_t)(start - uncopied));
        wf_text_add(&valid, "\uFFFD");
        uncopied = text;
    }
    wf_text_add(&valid, uncopied);
    lua_pushlstring(L, valid.bytes, valid.length);
    wf_text_free(&valid);
}

// encode(root) gives the text, and for each line the table that it is about, or false.
static int l_encode(lua_State *L) {
    cJSON *root = wf_check_json(L);
    wf_text text = {0};
    wf_json_list lines = {0};
    wf_json_write(root, &text, &lines);
    push_as_utf8(L, wf_text_string(&text));
    lua_createtable(L, lines.count, 0);
    WF_EACH (item, &lines) {
        if (cJSON_IsObject(*item) || cJSON_IsArray(*item))
            lua_rawgeti(L, TABLES, (*item)->valueint);
        else
            lua_pushboolean(L, false);
        wf_append(L);
    }
    WF_FREE(&lines);
    wf_text_free(&text);
    cJSON_Delete(root);
    return 2;
}

// print(root)
static int l_print(lua_State *L) {
    cJSON *root = wf_check_json(L);
    char *text = cJSON_PrintUnformatted(root);
    push_as_utf8(L, text);
    cJSON_free(text);
    cJSON_Delete(root);
    return 1;
}

void wf_push_json_module(lua_State *L) {
    static const luaL_Reg functions[] = {{"decode", l_decode},
                                         {"encode", l_encode},
                                         {"print", l_print},
                                         {"keys_in_order", l_keys_in_order},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    wf_sandbox_new_weak_table(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, PLACES);
    lua_setfield(L, -2, "places");
    wf_sandbox_new_weak_table(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, ORDERS);
    lua_setfield(L, -2, "orders");
    luaL_newmetatable(L, DIGITS);
    lua_setfield(L, -2, "digits_metatable");
    luaL_newmetatable(L, ARRAY);
    lua_setfield(L, -2, "array_metatable");
    lua_pushlightuserdata(L, NULL);
    lua_setfield(L, -2, "null");
}
