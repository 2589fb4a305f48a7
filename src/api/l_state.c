// Asking for the whole game to be saved or loaded, and for a level to be forgotten. The engine does
// each at the end of the tick.
#include "api/entities.h"
#include "api/modules.h"
#include "api/paths.h"

static wf_state_save *find_request(const wf_simulation *sim, const char *slot) {
    WF_EACH (request, &sim->state_saves)
        if (wf_equal(request->slot, slot)) return request;
    return NULL;
}

void wf_ask_to_save_state(wf_simulation *sim, const char *slot) {
    if (!find_request(sim, slot))
        WF_PUSH(&sim->state_saves, (wf_state_save){.slot = wf_intern(&sim->names, slot)});
    find_request(sim, slot)->pending = true;
}

static int l_save_state(lua_State *L) {
    wf_ask_to_save_state(wf_simulation_of(L), wf_check_slot(L, 1));
    return 0;
}

// weft.state_failure([slot]): why the last save of a slot failed, or with none the last load.
static int l_state_failure(lua_State *L) {
    const wf_simulation *sim = wf_simulation_of(L);
    const wf_state_save *request =
        lua_isnoneornil(L, 1) ? NULL : find_request(sim, wf_check_slot(L, 1));
    lua_pushstring(L, lua_isnoneornil(L, 1) ? sim->state_load.failure
                      : request             ? request->failure
                                            : NULL);
    return 1;
}

static int l_load_state(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    const char *slot = wf_intern(&sim->names, wf_check_slot(L, 1));
    wf_error error;
    wf_document *document = wf_open_state(sim, slot, &error);
    if (document) {
        wf_document_free(sim->state_load.document);
        sim->state_load = (wf_state_load){slot, true, .document = sim->at_rest ? NULL : document};
    }
    lua_pushboolean(L, document != NULL);
    lua_pushstring(L, document || !*error.text ? NULL : error.text);
    if (sim->at_rest) wf_document_free(document);
    return 2;
}

static int l_times_loaded(lua_State *L) {
    lua_pushinteger(L, wf_simulation_of(L)->times_loaded);
    return 1;
}

int wf_l_has_save(lua_State *L) {
    return wf_return_boolean(L, wf_save_slot_exists(wf_simulation_of(L), wf_check_slot(L, 1)));
}

static int l_forget_level(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    const char *level = wf_check_file(L, 1);
    const wf_screens *lists[] = {&sim->screens, &sim->remembered};
    for (int i = 0; i < WF_COUNT(lists); i++)
        WF_EACH (screen, lists[i]) (*screen)->forgotten |= (*screen)->level == level;
    return 0;
}

void wf_open_state_requests(lua_State *L) {
    static const luaL_Reg functions[] = {{"save_state", l_save_state},
                                         {"load_state", l_load_state},
                                         {"state_failure", l_state_failure},
                                         {"has_save", wf_l_has_save},
                                         {"forget_level", l_forget_level},
                                         {"times_loaded", l_times_loaded},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
