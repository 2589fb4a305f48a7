// The game as a whole: its log, its clock and its end.
#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/tables.h"
#include "driver/task.h"

void wf_simulation_log(lua_State *L, int index) {
    const wf_simulation *sim = wf_simulation_of(L);
    wf_value value;
    bool is_collection = wf_plain_type_name(L, index) || wf_collection_type(L, index);
    const char *text = is_collection || (wf_to_value(L, index, &value) && value.kind != WF_NONE)
                           ? wf_check_value(L, index, wf_type_of(WF_STRING), "message").string
                           : wf_sandbox_to_string(L, index, NULL);
    wf_frontend_add(sim->frontend, (wf_record){WF_RECORD_LOG, .text = text});
}

static int l_log(lua_State *L) {
    lua_settop(L, 1);
    wf_simulation_log(L, 1);
    return 0;
}

static int l_tick(lua_State *L) {
    lua_pushinteger(L, wf_task_clock(wf_simulation_of(L)->driver));
    return 1;
}

static int l_ticks(lua_State *L) {
    lua_pushinteger(
        L, wf_seconds_to_ticks(
               wf_check_field(L, 1, &(wf_field){.name = "seconds", .type.kind = WF_FLOAT}).number));
    return 1;
}

static int l_quit(lua_State *L) {
    wf_simulation_of(L)->quitting = true;
    return 0;
}

static int close_deferred(lua_State *L) {
    lua_rawgeti(L, 1, 1);
    lua_call(L, 0, 0);
    return 0;
}

// weft.defer(function): a value for a to-be-closed variable. The upvalue is its metatable.
static int l_defer(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, -2);
    return 1;
}

void wf_open_game(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"log", l_log}, {"tick", l_tick}, {"ticks", l_ticks}, {"quit", l_quit}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_newtable(L);
    lua_pushcfunction(L, close_deferred);
    lua_setfield(L, -2, "__close");
    wf_set_flag(L, "__metatable", false);
    lua_pushcclosure(L, l_defer, 1);
    lua_setfield(L, -2, "defer");
}
