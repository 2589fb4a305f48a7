#include "driver/outlet.h"

void wf_outlet_open(wf_outlet *outlet, const char *key, bool is_list) {
    WF_PUSH(&outlet->open, (wf_container){key, is_list});
}

void wf_outlet_keep(wf_outlet *outlet) {
    for (; outlet->begun < outlet->open.count; outlet->begun++)
        outlet->begin(outlet, outlet->open.items[outlet->begun]);
}

void wf_outlet_close(wf_outlet *outlet) {
    if (outlet->begun > --outlet->open.count)
        outlet->end(outlet, outlet->open.items[--outlet->begun]);
    if (!outlet->open.count) WF_FREE(&outlet->open);
}

void wf_outlet_value(wf_outlet *outlet, const char *key) {
    if (lua_isnil(outlet->L, -1)) {
        lua_pop(outlet->L, 1);
        return;
    }
    wf_outlet_keep(outlet);
    outlet->take(outlet, key);
}

void wf_outlet_table(wf_outlet *outlet, const char *key) {
    lua_pushnil(outlet->L);
    bool has_items = lua_next(outlet->L, -2);
    lua_pop(outlet->L, has_items ? 2 : 1);
    if (has_items) wf_outlet_value(outlet, key);
}

void wf_outlet_text(wf_outlet *outlet, const char *key, const char *text) {
    lua_pushstring(outlet->L, text);
    wf_outlet_value(outlet, key);
}

void wf_outlet_number(wf_outlet *outlet, const char *key, int64_t number) {
    lua_pushinteger(outlet->L, number);
    wf_outlet_value(outlet, key);
}

void wf_outlet_flag(wf_outlet *outlet, const char *key, bool flag) {
    if (!flag) return;
    lua_pushboolean(outlet->L, true);
    wf_outlet_value(outlet, key);
}

// `tables` has the container at each depth, from 1.
static void put_in_table(wf_outlet *outlet, const char *key) {
    lua_State *L = outlet->L;
    lua_rawgeti(L, outlet->tables, outlet->begun);
    lua_insert(L, -2);
    if (key)
        lua_setfield(L, -2, key);
    else
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

static void begin_table(wf_outlet *outlet, wf_container container) {
    lua_newtable(outlet->L);
    if (outlet->begun) {
        lua_pushvalue(outlet->L, -1);
        put_in_table(outlet, container.key);
    }
    lua_rawseti(outlet->L, outlet->tables, outlet->begun + 1);
}

static void end_table(wf_outlet *outlet, wf_container container) { (void)outlet, (void)container; }

wf_outlet wf_outlet_to_tables(lua_State *L) {
    lua_newtable(L);
    return (wf_outlet){L, begin_table, end_table, put_in_table, .tables = lua_gettop(L)};
}

void wf_outlet_finish_tables(wf_outlet *outlet) {
    lua_rawgeti(outlet->L, outlet->tables, 1);
    lua_replace(outlet->L, outlet->tables);
}
