// What a scenario needs from C for the state hash and for saves.
#include "engine/replay/state_hash.h"
#include "tools/testing/scenario.h"

static void write_hash(void *user) {
    wf_trial *trial = user;
    wf_state_hash hash = wf_engine_hash(trial->engine);
    wf_text_clear(&trial->hash);
    wf_state_hash_write(&hash, &trial->hash);
}

static int l_hash(lua_State *L) {
    wf_trial *trial = lua_touserdata(L, lua_upvalueindex(1));
    if (trial->ticking) return luaL_error(L, "the state has no hash inside a tick");
    wf_sandbox_exempt(write_hash, trial);
    lua_pushstring(L, wf_text_string(&trial->hash));
    return 1;
}

static int l_set_save(lua_State *L) {
    wf_save_slot_set(wf_simulation_of(L), luaL_checkstring(L, 1), luaL_optstring(L, 2, NULL));
    return 0;
}

static int l_get_save(lua_State *L) {
    wf_text text = {0};
    wf_error unreadable;
    bool exists =
        wf_save_slot_read(wf_simulation_of(L), luaL_checkstring(L, 1), &text, &unreadable);
    lua_pushstring(L, exists ? wf_text_string(&text) : NULL);
    wf_text_free(&text);
    return 1;
}

const luaL_Reg wf_trial_state_bindings[] = {
    {"hash", l_hash}, {"set_save", l_set_save}, {"get_save", l_get_save}, {0}};
