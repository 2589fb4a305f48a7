#include "api/simulation.h"

#include "api/context.h"
#include "api/modules.h"
#include "driver/handles.h"

#define RUNTIME "weft runtime"

wf_entity wf_running_entity(lua_State *L) {
    const wf_simulation *sim = wf_simulation_of(L);
    return sim->running_for.entity.generation ? sim->running_for.entity : wf_task_self(sim->driver);
}

wf_entity wf_running_initiator(lua_State *L) {
    const wf_simulation *sim = wf_simulation_of(L);
    wf_entity initiator = sim->running_for.entity.generation
                              ? sim->running_for.initiator
                              : wf_task_cause(sim->driver)->initiator;
    return initiator.generation ? initiator : wf_running_entity(L);
}

int wf_simulation_lowest_running(const wf_simulation *sim) {
    int index = sim->screens.count ? sim->screens.count - 1 : 0;
    while (index > 0 && !sim->screens.items[index]->modal) index--;
    return index;
}

wf_screen *wf_scenario_screen(const wf_simulation *sim) {
    int top = wf_simulation_lowest_running(sim);
    while (top > 0 && (sim->screens.items[top]->is_dialogue_box || !sim->screens.items[top]->modal))
        top--;
    return sim->screens.items[top];
}

void wf_simulation_follow(lua_State *L) {
    wf_simulation *sim = wf_simulation_of(L);
    if (!sim->screens.count) return;
    wf_simulation_enter(sim, wf_scenario_screen(sim));
    if (wf_lua_type(L, 1) != LUA_TLIGHTUSERDATA ||
        wf_handle_tag(wf_to_packed_handle(L, 1)) == WF_TAG_MOTION)
        return;
    WF_EACH (screen, &sim->screens)
        if (wf_entity_exists((*screen)->world, wf_to_handle(L, 1)))
            wf_simulation_enter(sim, *screen);
}

void wf_simulation_post_world_events(wf_simulation *sim) {
    wf_events *events = wf_world_events(sim->world);
    WF_EACH (event, events) {
        if (event->kind == WF_EVENT_SPAWN)
            WF_PUSH(&sim->screen->newcomers, (wf_newcomer){event->target, event->initiator});
        wf_driver_post(sim->driver, *event);
    }
    events->count = 0;
}

void wf_simulation_send(lua_State *L, wf_event event) {
    wf_simulation *sim = wf_simulation_of(L);
    wf_simulation_post_world_events(sim);
    wf_error error;
    if (event.value.kind == WF_STRING &&
        !wf_field_accepts(&(wf_field){.name = "value"}, event.value, &error))
        wf_raise(L, &error);
    if (!wf_driver_send(sim->driver, event, &error)) wf_raise(L, &error);
}

void wf_simulation_open(wf_simulation *sim) {
    static void (*const modules[])(lua_State *) = {
        wf_open_values,    wf_open_entity,   wf_open_world,    wf_open_input,
        wf_open_variables, wf_open_declare,  wf_open_game,     wf_open_saves,
        wf_open_screens,   wf_open_sound,    wf_open_describe, wf_open_state_requests,
        wf_open_scene,     wf_open_bindings, wf_open_language};
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    *(wf_simulation **)lua_getextraspace(L) = sim;
    lua_newtable(L);
    for (int i = 0; i < WF_COUNT(modules); i++) modules[i](L);
    lua_setglobal(L, "weft");
    lua_getglobal(L, "next");
    lua_setfield(L, LUA_REGISTRYINDEX, WF_ORDERED_NEXT);
    wf_open_context(L);
    lua_newtable(L);
    wf_open_runtime(L);
    wf_open_beneath(L);
    wf_open_acting(L);
    wf_open_direct(L);
    wf_open_readers(L);
    wf_open_setters(L);
    wf_open_numbers(L);
    wf_open_game_functions(L);
    wf_open_spares(L);
    wf_open_scene(L);
    wf_open_collections(L);
    wf_open_language_queries(L);
    wf_open_marked_translation(L);
    wf_open_binding_queries(L);
    lua_setfield(L, LUA_REGISTRYINDEX, RUNTIME);
    wf_sandbox_number_built_ins(L);
}

static void set_table(lua_State *L, const char *name, int reference) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
    lua_setfield(L, -2, name);
}

static void fill_contexts(lua_State *L, const wf_program *program) {
    const wf_plan *plan = wf_program_plan(program);
    for (int i = 0; i < plan->nodes.count; i++) {
        if (!plan->nodes.items[i].needs_context) continue;
        wf_push_context(L, (wf_context){wf_program_number(program), i});
        lua_setfield(L, -2, plan->nodes.items[i].id);
    }
}

wf_program *wf_simulation_load_script(wf_simulation *sim, const wf_plan *plan, const wf_text *lua,
                                      int shared, wf_error *error) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    int base = lua_gettop(L), contexts = base + 1, script = base + 2;
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, contexts);
    lua_setfield(L, script, "at");
    lua_getfield(L, LUA_REGISTRYINDEX, WF_NODE_FUNCTIONS);
    lua_setfield(L, script, "node");
    set_table(L, "shared", shared);
    set_table(L, "level", sim->screen->variables.table);
    set_table(L, "game", sim->game_variables.table);
    set_table(L, "data", sim->data.table);

    int status = luaL_loadbufferx(L, lua->bytes, lua->length, WF_CHUNK_NAME, "t");
    if (status == LUA_OK) {
        lua_pushvalue(L, script);
        lua_getfield(L, LUA_REGISTRYINDEX, RUNTIME);
        status = lua_pcall(L, 2, 1, 0);
    }
    wf_program *program = NULL;
    if (status == LUA_OK) {
        lua_pushvalue(L, contexts);
        lua_setfield(L, -2, "at");
        program = wf_driver_add_program(sim->driver, plan);
        lua_pushlightuserdata(L, program);
        lua_rawseti(L, script, 0);
        lua_settop(L, contexts);
        fill_contexts(L, program);
    } else {
        wf_fail(error, "%s", lua_tostring(L, -1));
    }
    lua_settop(L, base);
    return program;
}
