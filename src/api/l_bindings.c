// The player's keys and buttons: their names for prompts, and changing them.
#include "api/entities.h"
#include "api/modules.h"
#include "base/utf8.h"
#include "world/core/bindings.h"

static wf_input *input_of(lua_State *L) { return &wf_simulation_of(L)->input; }

// weft.binding_name(action [, device])
static int l_binding_name(lua_State *L) {
    const wf_input *input = input_of(L);
    const wf_action_state *action = wf_check_action(L, 1);
    const wf_binding *binding =
        *luaL_optstring(L, 2, "")
            ? wf_first_binding(action, (wf_device)luaL_checkoption(L, 2, NULL, wf_device_names))
            : wf_nearest_binding(action, input->device);
    uint32_t letter = binding ? wf_input_key_letter(input, binding->controls[0]) : 0;
    char bytes[5] = "";
    if (letter) wf_utf8_write(letter, bytes);
    if (letter || !binding) {
        lua_pushstring(L, bytes);
        return 1;
    }
    wf_phrase title = wf_binding_title(binding);
    lua_pushstring(L, wf_translate(wf_simulation_of(L)->translation, title.text));
    return 1;
}

static int l_input_device(lua_State *L) {
    lua_pushstring(L, wf_device_names[input_of(L)->device]);
    return 1;
}

// weft.rebind(action, binding)
static int l_rebind(lua_State *L) {
    const wf_action_state *action = wf_check_action(L, 1);
    wf_error error;
    const wf_binding *binding = wf_binding_find(luaL_checkstring(L, 2), &error);
    if (!binding) return wf_raise(L, &error);
    wf_rebind(input_of(L), action->name, binding);
    wf_simulation_of(L)->saves.bindings_changed = true;
    return 0;
}

static int l_reset_bindings(lua_State *L) {
    wf_reset_bindings(input_of(L));
    wf_simulation_of(L)->saves.bindings_changed = true;
    return 0;
}

void wf_open_binding_queries(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"binding_name", l_binding_name}, {"input_device", l_input_device}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}

void wf_open_bindings(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"rebind", l_rebind}, {"reset_bindings", l_reset_bindings}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    wf_open_binding_queries(L);
}
