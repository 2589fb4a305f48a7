// What a scenario needs from C for the state hash and for saves.
#include "engine/replay/state_hash.h"
#include "tools/testing/scenario.h"

static void write_hash(void *user) {
    wf_engine *engine = user;
    wf_state_hash hash = wf_engine_hash(engine);
    wf_text *text = &wf_engine_host(engine)->scratch;
    wf_text_clear(text);
    wf_state_hash_write(&hash, text);
}

static int l_hash(lua_State *L) {
    const wf_trial *trial = lua_touserdata(L, lua_upvalueindex(1));
    if (trial->ticking) return luaL_error(L, "the state has no hash inside a tick");
    wf_sandbox_exempt(write_hash, trial->engine);
    lua_pushstring(L, wf_text_string(&wf_host_of(L)->scratch));
    return 1;
}

static int l_set_save(lua_State *L) {
    wf_save_slot_set(&wf_host_of(L)->saves.slots, luaL_checkstring(L, 1),
                     luaL_optstring(L, 2, NULL));
    return 0;
}

const luaL_Reg wf_trial_state_bindings[] = {{"hash", l_hash}, {"set_save", l_set_save}, {0}};
