// A formula is a lone expression, evaluated outside any run.
#include "driver/internal.h"

void wf_driver_blame(wf_driver *driver, wf_entity entity, const wf_program *formula,
                     const char *message) {
    driver->desc.complain(driver->desc.user, WF_ERROR, (wf_node_location){entity, formula->plan, 0},
                          message);
}

bool wf_driver_evaluate(wf_driver *driver, wf_entity entity, const wf_program *formula) {
    lua_State *L = driver->L;
    wf_script_instance instance = {.actor = wf_find_actor(driver, entity)};
    if (!instance.actor) return false;
    int arguments = wf_push_function(L, &instance, formula, formula->plan->starts.items[0].filter);
    if (wf_sandbox_call(driver->desc.sandbox, L, arguments, 1, 0) == LUA_OK) return true;
    wf_driver_blame(driver, entity, formula, wf_error_message(L));
    lua_pop(L, 1);
    return false;
}

bool wf_driver_holds(wf_driver *driver, const wf_program *formula) {
    lua_State *L = driver->L;
    wf_script_instance instance = {.actor = &(wf_actor){.variables = LUA_NOREF}};
    int arguments = wf_push_function(L, &instance, formula, formula->plan->starts.items[0].filter);
    bool holds =
        wf_sandbox_call(driver->desc.sandbox, L, arguments, 1, 0) == LUA_OK && lua_toboolean(L, -1);
    lua_pop(L, 1);
    return holds;
}
