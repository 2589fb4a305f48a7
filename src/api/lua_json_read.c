#include <math.h>
#include <string.h>

#include "api/collections.h"
#include "api/entities.h"
#include "api/lua_json.h"
#include "api/tables.h"
#include "base/limits.h"
#include "model/json.h"
#include "model/records.h"

typedef struct lua_reader {
    lua_State *L;
    const wf_save_numbers *numbers;
    int tables, count; // On the stack, each plain table by its number; and how many.
    wf_arena arena;
} lua_reader;

static void push_value(lua_reader *r, const cJSON *json);

static int l_convert(lua_State *L) {
    wf_convert(L, 1, *(const wf_type *)lua_touserdata(L, 2), "value");
    lua_settop(L, 1);
    return 1;
}

bool wf_try_converting(lua_State *L, wf_type type) {
    // In a collection or a save, false stands for the null entity.
    if (type.kind == WF_INTEGER && lua_isinteger(L, -1) &&
        wf_wrap(lua_tointeger(L, -1)) == lua_tointeger(L, -1))
        return true;
    // "sword" would become 0, which is no conversion of it.
    double number = 0;
    if ((type.kind == WF_INTEGER || type.kind == WF_FLOAT) && lua_type(L, -1) == LUA_TSTRING &&
        !wf_leading_number(lua_tostring(L, -1), &number))
        return false;
    lua_pushcfunction(L, l_convert);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, &type);
    return lua_pcall(L, 2, 1, 0) == LUA_OK;
}

static void push_string(lua_reader *r, const cJSON *json) {
    size_t length = 0;
    const char *bytes = wf_read_string(json, &r->arena, &length);
    if (bytes)
        lua_pushlstring(r->L, bytes, length);
    else
        lua_pushnil(r->L);
}

// One that is gone is not nil, which would leave a hole in an array, but a handle that means
// nobody.
static void push_entity(const lua_reader *r, const cJSON *json) {
    int64_t number = 0;
    wf_read_integer(json->child, &number);
    wf_entity entity = wf_numbered_entity(r->numbers, number);
    if (!entity.generation) entity = WF_STALE_ENTITY;
    const char *name = wf_json_text(json, "component");
    const wf_world *world = wf_simulation_of(r->L)->world;
    const wf_component *component = name ? wf_world_component(world, name) : NULL;
    wf_push_handle(r->L, entity,
                   component ? WF_TAG_FIRST_COMPONENT + wf_world_component_id(world, component)
                             : WF_TAG_ENTITY);
}

static void push_parts(const lua_reader *r, const cJSON *json, wf_type_kind kind) {
    wf_value value = {.kind = kind};
    int64_t written = 0;
    for (int i = 0; i < wf_part_count(kind); i++)
        wf_read_number(cJSON_GetArrayItem(json->child, i), &value.parts[i]);
    if (wf_read_integer(wf_json_member(json, "written"), &written) && written > 0 &&
        written <= wf_part_count(kind))
        value.written = (int)written;
    wf_push_value(r->L, value);
}

static bool push_items(lua_reader *r, const cJSON *json, wf_type type);

// Pushes something even if it gives false.
static bool push_item(lua_reader *r, const cJSON *json, wf_type type) {
    if (wf_is_collection(type.kind)) return push_items(r, json, type);
    push_value(r, json);
    if (!wf_try_converting(r->L, type)) return false;
    if (lua_isnil(r->L, -1)) {
        lua_pop(r->L, 1);
        lua_pushboolean(r->L, false);
    }
    return true;
}

// A field that is new, or no longer fits, is as the record starts.
static bool push_record(lua_reader *r, const cJSON *json, wf_type type) {
    wf_push_collection(r->L, (wf_entity){0}, type, type.record->zero);
    WF_EACH (field, &type.record->fields) {
        const cJSON *item = wf_json_member(json, field->name);
        if (item && push_item(r, item, field->type))
            lua_setfield(r->L, -2, field->name);
        else if (item)
            lua_pop(r->L, 1);
    }
    return cJSON_IsObject(json);
}

// Adds the key that is on top of the stack to a map's array of them. Then it stays there.
static bool add_key(lua_State *L, int values, int count) {
    if (lua_type(L, -1) != LUA_TSTRING || strlen(lua_tostring(L, -1)) != lua_rawlen(L, -1))
        return false;
    lua_pushvalue(L, -1);
    bool is_new = lua_rawget(L, values) == LUA_TNIL;
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, values + 1, count + 1);
    return is_new;
}

static bool push_items(lua_reader *r, const cJSON *json, wf_type type) {
    lua_State *L = r->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (type.record) return push_record(r, json, type);
    lua_newtable(L);
    int values = lua_gettop(L), count = 0, deepest = 0;
    bool sound = cJSON_IsArray(json), is_map = type.kind == WF_MAP;
    if (is_map) lua_newtable(L);
    for (const cJSON *item = sound ? json->child : NULL; item && sound; item = item->next) {
        if (is_map) push_string(r, item);
        sound = count < WF_MAX_ITEMS &&
                (!is_map || (add_key(L, values, count) && (item = item->next))) &&
                push_item(r, item, *type.element);
        if (!sound) break;
        if (type.element->kind == WF_ANY && wf_collection_depth(L, -1) > deepest)
            deepest = wf_collection_depth(L, -1);
        if (is_map)
            lua_rawset(L, values);
        else
            lua_rawseti(L, values, count + 1);
        count++;
    }
    lua_settop(L, values + (sound && is_map));
    if (!sound) return false;
    wf_finish_collection(L, type, count);
    if (type.element->kind == WF_ANY) wf_set_integer(L, "__depth", deepest + 1);
    return deepest < WF_MAX_NESTING;
}

static void push_collection(lua_reader *r, const cJSON *json) {
    const char *name = cJSON_GetStringValue(json->child);
    wf_type type =
        wf_type_written(&wf_simulation_of(r->L)->game.records, name ? name : "", &r->arena);
    if (!wf_is_collection(type.kind)) {
        lua_pushliteral(r->L, "a collection of a type that is gone");
    } else if (!push_items(r, wf_json_member(json, "items"), type)) {
        lua_pop(r->L, 1);
        lua_pushliteral(r->L, "a collection that does not fit its type");
    }
}

static void push_new_table(lua_reader *r) {
    luaL_checkstack(r->L, LUA_MINSTACK, NULL);
    lua_newtable(r->L);
    lua_pushvalue(r->L, -1);
    lua_rawseti(r->L, r->tables, ++r->count);
}

static void push_pairs(lua_reader *r, const cJSON *array) {
    lua_State *L = r->L;
    push_new_table(r);
    for (const cJSON *key = cJSON_IsArray(array) ? array->child : NULL; key && key->next;
         key = key->next->next) {
        push_value(r, key);
        push_value(r, key->next);
        if (lua_isnil(L, -2) || (lua_type(L, -2) == LUA_TNUMBER && isnan(lua_tonumber(L, -2))))
            lua_pop(L, 2);
        else
            lua_rawset(L, -3);
    }
}

static void push_tagged(lua_reader *r, const cJSON *json) {
    lua_State *L = r->L;
    const cJSON *item = json->child;
    const char *tag = item->string + 1;
    int64_t integer = 0;
    double number = 0;
    if (!r->numbers)
        lua_pushnil(L);
    else if (wf_equal(tag, "entity"))
        push_entity(r, json);
    else if (wf_equal(tag, "float") && wf_read_number(item, &number))
        lua_pushnumber(L, number);
    else if (wf_part_count(wf_type_named(tag).kind))
        push_parts(r, json, wf_type_named(tag).kind);
    else if (wf_equal(tag, "motion") && wf_read_integer(item, &integer))
        wf_push_handle(L, wf_numbered_motion(r->numbers, integer), WF_TAG_MOTION);
    else if (wf_equal(tag, "integer") && wf_read_integer(item, &integer))
        lua_pushinteger(L, integer);
    else if (wf_equal(tag, "table") && wf_read_integer(item, &integer))
        lua_rawgeti(L, r->tables, integer);
    else if (wf_equal(tag, "collection"))
        push_collection(r, json);
    else if (wf_equal(tag, "pairs"))
        push_pairs(r, item);
    else
        push_string(r, item);
}

static void push_value(lua_reader *r, const cJSON *json) {
    lua_State *L = r->L;
    int64_t integer = 0;
    if (cJSON_IsString(json)) {
        lua_pushstring(L, json->valuestring);
    } else if (cJSON_IsNumber(json)) {
        if (wf_read_integer(json, &integer))
            lua_pushinteger(L, integer);
        else
            lua_pushnumber(L, json->valuedouble);
    } else if (cJSON_IsBool(json)) {
        lua_pushboolean(L, cJSON_IsTrue(json));
    } else if (cJSON_IsObject(json) && json->child && *json->child->string == '$') {
        push_tagged(r, json);
    } else if (cJSON_IsObject(json) || cJSON_IsArray(json)) {
        push_new_table(r);
        for (const cJSON *item = json->child; item; item = item->next) {
            push_value(r, item);
            if (item->string)
                lua_setfield(L, -2, item->string);
            else
                lua_rawseti(L, -2, ++integer);
        }
    } else {
        lua_pushnil(L);
    }
}

void wf_push_json(lua_State *L, const cJSON *json, const wf_save_numbers *numbers) {
    lua_newtable(L);
    lua_reader r = {L, numbers, .tables = lua_gettop(L)};
    push_value(&r, json);
    lua_remove(L, r.tables);
    wf_arena_free(&r.arena);
}
